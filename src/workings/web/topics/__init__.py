"""Each module has one topic's routes, as `api`, and its `pages`, which call the same code."""
