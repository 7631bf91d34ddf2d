"""What a donation delivers, from Python."""

from typing import Any

from workings.api.calling import act, call
from workings.api.files import Input
from workings.api.results import Report, Results

__all__ = ["notarise", "price", "register"]


def price(*sources: Input, **options: Any) -> Results:
    """Price manifests, as `workings donation price` does, with its flags as options."""
    return call("donation", sources, options)


def notarise(manifest: Input, **options: Any) -> Report:
    """Price one, and enter it in the register."""
    return act("donation", "notarise", [manifest], options)


def register(**options: Any) -> Report:
    """Every entry, priced again. Its "passed" says whether they all hold."""
    return act("donation", "register", [], options)
