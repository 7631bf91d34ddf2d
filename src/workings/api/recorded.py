"""What the record's commands and Python functions share: names and paths in, services called."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from workings.api import finding
from workings.api.files import read_file, write_file
from workings.api.finding import Named
from workings.core.decisions import Act
from workings.core.moments import DAY, moment_of
from workings.core.refusals import RefusedError
from workings.core.results import Result
from workings.core.text import listed, tidy
from workings.intake.decoding import text_of
from workings.intake.settings import Day, Settings
from workings.records import keys
from workings.records.changes import Change
from workings.records.home import keys_folder
from workings.records.keys import Keyring
from workings.records.runs import Filter
from workings.services import refusals
from workings.services.options import OptionError, request_of
from workings.services.projects import Project
from workings.services.record import (
    anchoring,
    deciding,
    differences,
    keeping,
    loading,
    packing,
    showing,
    verifying,
)
from workings.services.record.currency import Currency
from workings.services.record.differences import Side
from workings.services.record.packing import Packed
from workings.services.record.proposals import Proposal
from workings.services.reporting import Printable

WITHDRAW = "withdraw"
ACTS = (*map(str, Act), WITHDRAW)


class _Wanted(Settings):
    words: str = ""
    calculator: str | None = None
    verdict: str | None = None
    from_: Day | None = None
    to: Day | None = None
    open: bool = False
    all: bool = False


def run_filter(project: Project, **options: Any) -> Filter:
    wanted = request_of(_Wanted, options)
    return Filter(
        project=project.name,
        words=tidy(wanted.words),
        calculator=wanted.calculator and tidy(wanted.calculator),
        verdict=wanted.verdict and tidy(wanted.verdict),
        starts=moment_of(wanted.from_) if wanted.from_ else None,
        ends=moment_of(wanted.to) + DAY if wanted.to else None,
        only_open=wanted.open,
        only_current=not wanted.all,
    )


def shown(project: Project, name: Named) -> tuple[Printable, Currency]:
    try:
        return showing.shown(project, finding.recorded(project, name))
    except RefusedError as error:
        if error.refusals[0].code != refusals.NOT_RECORDED.code:
            raise
        return showing.shown_from_a_file(finding.result_named(name))


def difference(project: Project, *names: Named) -> Printable:
    def side(name: Named) -> Side:
        if isinstance(name, Result) or finding.in_a_file(name):
            return {"": finding.result_named(name).data}
        return loading.results_in(project, finding.recorded(project, name))

    return differences.difference(*map(side, names))


def decided(
    project: Project,
    run: Named,
    act: str,
    items: Sequence[object],
    *,
    to: str,
    value: str,
    reason: str,
    preview: bool,
) -> list[Change]:
    names = list(map(str, items))
    if act not in ACTS or not names:
        raise OptionError([("", f"Give one of {listed(ACTS, 'or')}, and what it is done to")])
    if act == WITHDRAW and (to or value):
        raise OptionError([("to" if to else "value", "A withdrawal takes only a reason")])
    seen = finding.one_run(project, run)
    if act == WITHDRAW:
        return deciding.withdraw(project, seen, names, reason, preview=preview)
    proposals = [(seen, Proposal(Act(act), name, to, value)) for name in names]
    return deciding.decide(project, proposals, reason, preview=preview)


def keyring() -> Keyring:
    return Keyring(keys_folder())


def packed(project: Project, name: Named, output: Path, *, with_sources: bool) -> Packed:
    if output.suffix.lower() != ".zip":
        raise OptionError([("output", "End it with .zip")])
    made = packing.pack(
        project, finding.recorded(project, name), keyring(), with_sources=with_sources
    )
    write_file(output, made.data)
    return made


def verified(
    pack: Path | None, signer: str | os.PathLike[str] | None, head: str
) -> tuple[Printable, bool]:
    """The report on a pack or else on the store, and whether it passed."""
    if (pack and head) or (signer is not None and not pack):
        raise OptionError([("", "A signer goes with a pack, and a head without one")])
    if pack is None:
        return keeping.checked(finding.project_named().store, head)
    expected = None if signer is None else _ids(os.fspath(signer))
    checked = verifying.verify(read_file(pack), keyring(), expected)
    return verifying.printable(checked), checked.passed


def anchored(
    target: str,
    rpc: str,
    keypair: Path | None,
    check: str | None,
    notice: Callable[[str], None],
    *,
    offline: bool,
) -> Printable:
    """`target` is a pack's path, or a hash."""
    if (keypair is None) == (check is None):
        raise OptionError([("", "Give a keypair to anchor with, or a signature to check")])
    is_hash = re.fullmatch("[0-9a-fA-F]{64}", target)
    digest = target.lower() if is_hash else anchoring.digest_of(read_file(Path(target)))
    by = read_file(keypair) if keypair else tidy(check or "")
    return anchoring.anchored(digest, rpc, by, notice, offline=offline)


def _ids(signer: str) -> list[str]:
    """From an exported key, the start of an id, or a trusted key's name."""
    if os.path.isfile(signer):  # noqa: PTH113
        return [keys.id_of(keys.public_key(text_of(read_file(Path(signer))), signer))]
    return keyring().ids_for(signer)
