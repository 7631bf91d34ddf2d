"""From files and flags to cases, one for each station and period."""
