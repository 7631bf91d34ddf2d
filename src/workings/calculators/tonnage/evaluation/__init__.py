"""Measures the readers on labelled periods: ours, generated from a seed, or a user's."""
