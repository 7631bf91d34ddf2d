"""Finds every quantity in prose, and holds each against a result. What it cannot read, fails."""
