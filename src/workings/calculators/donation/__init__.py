"""What a donation of goods delivers, once its journey is paid for (docs/donation.md)."""
