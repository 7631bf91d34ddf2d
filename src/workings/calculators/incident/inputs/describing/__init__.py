"""An incident in an operator's own words. A reader only points; code parses what it points at."""
