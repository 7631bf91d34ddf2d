"""The tonnage report, for each medium."""
