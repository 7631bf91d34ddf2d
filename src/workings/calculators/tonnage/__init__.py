"""A transfer station's tonnage balance, by procedure TB-2026 (docs/tonnage.md)."""
