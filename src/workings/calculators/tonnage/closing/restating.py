"""The inputs from which a closed month is calculated again."""

from collections.abc import Iterator, Sequence

from workings.calculators.tonnage.closing import carrying
from workings.calculators.tonnage.closing.carrying import TICKETS, Options
from workings.calculators.tonnage.closing.closed import Closed
from workings.calculators.tonnage.engine.amendments import compared
from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.engine.identity import Overlap
from workings.core.choices import NO_CHOICES
from workings.core.text import folded


def inputs_again(closed: Closed, month: str, given: Options) -> Options:
    """With no export given, those that showed the month to have changed."""
    tickets = carrying.tickets_in(given)
    options = carrying.inputs(closed, closed.reports[month].id)
    options |= {name: value for name, value in given.items() if name not in TICKETS}
    for export in [tickets] if tickets else _later_exports(closed, month):
        options = _with_export(closed, month, options, export)
    return options


def _later_exports(closed: Closed, month: str) -> Iterator[Options]:
    """Oldest first."""
    standing = closed.reports[month]
    ids = list(closed.revisers(month))
    for id in filter(None, map(closed.archive.successor, standing.runs)):
        ids.insert(0 if id in closed.compared else len(ids), id)
    return (carrying.tickets_in(carrying.inputs(closed, id)) for id in ids)


def _with_export(closed: Closed, month: str, options: Options, export: Options) -> Options:
    """One that holds only part of the month is read beside the rest, and has the last word."""

    def cases(of: Options) -> Sequence[Case]:
        return closed.archive.cases(carrying.month_request(of, closed, month))

    new = {n: [s for s in sources if s not in options.get(n, ())] for n, sources in export.items()}
    if not any(new.values()):
        return options
    alone = {n: v for n, v in options.items() if n not in (*TICKETS, "replaced")} | export
    later = cases(alone)
    if not later or all(closed.is_repeated(line, later) for line in closed.lines(month)):
        return alone
    pairs = [
        (a, b)
        for a in cases(options)
        for b in later
        if folded(a.terms.station) == folded(b.terms.station)
    ]
    changes = [it for was, now in pairs for it in compared(was, NO_CHOICES, now).amendments]
    if not changes and len(pairs) == len(later):
        return options
    return options | {
        **{name: [*options.get(name, ()), *sources] for name, sources in new.items()},
        "replaced": [*options.get("replaced", ()), *(it.replaces for it in changes if it.replaces)],
        "overlap": options.get("overlap", str(Overlap.ONCE)),
    }
