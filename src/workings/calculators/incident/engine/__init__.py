"""Plays a night out many times. It is pure, and knows no domain's nouns."""

VERSION = "1"
