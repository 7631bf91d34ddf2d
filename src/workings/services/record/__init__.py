"""Keeping the record: runs, decisions, the change log, frozen reports and packs."""
