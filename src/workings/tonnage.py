"""The tonnage balance and the month's closing, from Python."""

from typing import Any

from workings.api.calling import act, call
from workings.api.files import Input
from workings.api.results import Report, Results

__all__ = ["balance", "close"]


def balance(*sources: Input, **options: Any) -> Results:
    """Balance period files or scale exports, as `workings tonnage balance` does.

    A source is a path, a folder, a wildcard, or a pandas or Polars frame. The options are the
    command's flags, with underscores; `--from` is `from_`, and `KEY=VALUE` flags take a dict:

        balance("tickets.csv", from_="2026-03-02", to="2026-03-08", opening=10, closing=12,
                column={"weight": "Net"}, weight_unit="lb")

    Raises ValueError for a wrong option, and RefusedError if no source could be used. If only
    some could not, their refusals are in `Results.refused`.
    """
    return call("tonnage", sources, options)


def close(*sources: Input, **options: Any) -> Report:
    """End a month, as `workings tonnage close` does, with its flags as options.

    Raises RefusedError unless the month is closed, or `preview=True` asks only for the draft.
    """
    return act("tonnage", "close", sources, options)
