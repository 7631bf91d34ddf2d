"""The record, from Python. Each function mirrors the command of its name, and gives its JSON.

A run is named by a result, any unique start of its id, "last", or a closed month.
"""

import os
from datetime import date
from pathlib import Path
from typing import Any

from workings.api import finding, recorded
from workings.api.calling import is_offline, warn
from workings.api.finding import Named, project_named
from workings.api.results import Report
from workings.core import wire
from workings.services.record import listings

_Path = str | os.PathLike[str]


def runs(
    words: str = "",
    *,
    project: str | None = None,
    calculator: str | None = None,
    verdict: str | None = None,
    from_: date | str | None = None,
    to: date | str | None = None,
    open: bool = False,
    all: bool = False,
    limit: int | None = None,
) -> list[dict[str, Any]]:
    """The current runs, or `all`, newest first. `words` must be in the subject."""
    within = project_named(project)
    wanted = recorded.run_filter(
        within,
        words=words,
        calculator=calculator,
        verdict=verdict,
        from_=from_,
        to=to,
        open=open,
        all=all,
    )
    return list(map(wire.plain, listings.runs_in(within, wanted, limit)))


def show(run: Named, *, project: str | None = None) -> Report:
    """A recorded run or a frozen report, to read or to save."""
    return Report(recorded.shown(project_named(project), run)[0])


def decide(
    run: Named,
    act: str,
    *items: str,
    to: str = "",
    value: object = "",
    reason: str = "",
    preview: bool = False,
    project: str | None = None,
    author: str | None = None,
) -> list[dict[str, Any]]:
    """Confirm, overturn, exclude, supply, override, waive or withdraw. Gives the changes."""
    within = project_named(project, author)
    changes = recorded.decided(
        within, run, act, items, to=to, value=str(value), reason=reason, preview=preview
    )
    return list(map(listings.change_data, changes))


def log(
    run: Named | None = None, *, project: str | None = None, limit: int | None = None
) -> list[dict[str, Any]]:
    """The project's changes, or those of one run's subject and period, newest first."""
    within = project_named(project)
    only = None if run is None else finding.one_run(within, run)
    return list(map(listings.change_data, listings.changes_in(within, only, "", limit)))


def diff(before: Named, after: Named, *, project: str | None = None) -> Report:
    """Every figure that differs between two results."""
    return Report(recorded.difference(project_named(project), before, after))


def pack(
    run: Named,
    output: _Path,
    *,
    without_sources: bool = False,
    project: str | None = None,
    author: str | None = None,
) -> str:
    """Write a signed pack. Gives the id of the key that signed it."""
    within = project_named(project, author)
    return recorded.packed(within, run, Path(output), with_sources=not without_sources).signer


def verify(pack: _Path | None = None, *, signer: _Path | None = None, head: str = "") -> Report:
    """Check a pack, or else the store. Its "passed" says whether the command would exit with 0."""
    return Report(recorded.verified(None if pack is None else Path(pack), signer, head)[0])


def anchor(
    target: _Path, *, rpc: str, keypair: _Path | None = None, check: str | None = None
) -> Report:
    """Anchor a pack or a hash on Solana, or `check` a signature. See its "passed"."""
    payer = None if keypair is None else Path(keypair)
    return Report(
        recorded.anchored(os.fspath(target), rpc, payer, check, warn, offline=is_offline())
    )
