"""Rebuilds the local note reader from the notes in `data/`."""
