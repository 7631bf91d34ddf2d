"""Calculations that show their workings.

>>> import workings
>>> week = workings.tonnage.balance("examples/tonnage/periods/balanced.txt")[0]
>>> week.verdict
'BALANCED'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from workings import tonnage
    from workings.api.results import Results
    from workings.core.refusals import RefusedError

__all__ = ["RefusedError", "Results", "tonnage"]
_HOMES = {"Results": "workings.api.results", "RefusedError": "workings.core.refusals"}


def __getattr__(name: str) -> Any:
    # Nothing is imported until it is used, so that each command starts quickly.
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    if name in __all__:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
