"""The pricing, as pure functions. Rules are cited as D-1 to D-8 (docs/donation.md)."""

VERSION = "1"  # raise it when the same case could give another result
