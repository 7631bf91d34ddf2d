"""Sites, tables and an operator's own words."""
