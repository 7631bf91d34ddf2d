"""Paths in, results out: what the Python functions and the command line share."""
