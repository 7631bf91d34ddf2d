"""Response plans, compared by paired simulation."""
