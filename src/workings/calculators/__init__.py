"""The calculators. None imports another."""
