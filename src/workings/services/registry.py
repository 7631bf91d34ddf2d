"""Finds the calculators that are installed, ours and anyone's."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from workings.core.calculator import AnyCalculator

GROUP = "workings.calculators"


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in sorted(entry_points(group=GROUP), key=lambda e: e.name)}


def names() -> list[str]:
    return list(_installed())


@cache
def calculator(name: str) -> AnyCalculator:
    """Imports only the one that is asked for."""
    found: AnyCalculator = _installed()[name].load()()
    return found
