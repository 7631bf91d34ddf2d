"""Ends a month: one frozen report for all stations, and what later exports do to it."""
