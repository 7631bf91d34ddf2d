"""Response plans, from Python."""

from typing import Any

from workings.api.calling import call
from workings.api.files import Input
from workings.api.results import Results

__all__ = ["compare"]


def compare(*sites: Input, **options: Any) -> Results:
    """Compare each site's plans, as `workings incident compare` does, with its flags as options."""
    return call("incident", sites, options)
