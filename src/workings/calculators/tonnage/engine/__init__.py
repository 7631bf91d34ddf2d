"""The rules of TB-2026, as pure functions. Rules are cited as B-1 to B-7 (docs/tonnage.md)."""

VERSION = "1"  # raise it when the same case could give another result
