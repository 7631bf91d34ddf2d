"""From the site's figure, or the export's plain totals, to ours: one step for each cause."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from workings.calculators.tonnage.engine.admission import Basis, Treatment
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.readings import REMOVALS, meaning_is
from workings.calculators.tonnage.engine.tally import Tally
from workings.calculators.tonnage.engine.verdicts import PLACES
from workings.core.columns import Mask
from workings.core.exact import ZERO, fixed, places_of, rounded
from workings.core.results import Breakdown, Cell

_BASES = {
    Basis.CONVERTED: "Converted from the memo (B-4)",
    Basis.ESTIMATED: "Estimated in the register",
    Basis.SUPPLIED: "Supplied by a person",
}
_OFF_THE_FLOOR = (Treatment.OVERLAP, Treatment.REWEIGH, Treatment.VOID, Treatment.UNPLACED)


@dataclass(frozen=True)
class _Step:
    label: str
    rows: int | None
    inbound: Fraction
    outbound: Fraction


def bridge_of(tally: Tally) -> Breakdown:
    """Running totals are rounded, not steps, so that the printed steps add up."""
    steps = list(_steps(tally))
    inbound = tally.sums.inbound - sum(step.inbound for step in steps)
    outbound = tally.outbound - sum(step.outbound for step in steps)
    books = tally.books(ZERO, ZERO)
    floors = Fraction(books.imbalance, 10**PLACES) if tally.can_be_struck else ZERO

    def totals() -> list[Fraction]:
        tons_in, tons_out = rounded(inbound, PLACES), rounded(outbound, PLACES)
        return [tons_in, tons_out, floors + tons_in - tons_out]

    def row(
        label: str, count: int | None, now: list[Fraction], before: list[Fraction]
    ) -> tuple[Cell, ...]:
        return label, count, *(fixed(a - b, PLACES) for a, b in zip(now, before, strict=True))

    nothing, site = [ZERO] * 3, _site(tally)
    posted = len(tally.case.ledger) - (
        _never_posted(tally).sum() if tally.case.is_period_file else 0
    )
    if site:
        rows = [row("The site system's figure", None, site, nothing)]
        if site != totals():
            rows.append(row("The site's figure is not the sum of its ledger", None, totals(), site))
    else:
        rows = [row("Plain totals, as posted", int(posted), totals(), nothing)]
    for step in steps:
        before = totals()
        inbound, outbound = inbound + step.inbound, outbound + step.outbound
        rows.append(row(step.label, step.rows, totals(), before))
    rows.append(row("Our figure", int(tally.admission.counted().sum()), totals(), nothing))
    last = "Imbalance" if tally.can_be_struck else "In less out"
    return Breakdown(
        "From the site's figure to ours" if site else "From the plain totals to ours",
        "Each step sums the rows that its cause treats differently from the ledger.",
        ("Cause", "Rows", "Inbound", "Outbound", last),
        tuple(rows),
    )


def _site(tally: Tally) -> list[Fraction] | None:
    figures = tally.case.panel.figures if tally.case.panel else {}
    names = ("site_inbound", "site_outbound", "site_imbalance")
    if not tally.can_be_struck or any(name not in figures for name in names):
        return None
    return [rounded(figures[name].exact, PLACES) for name in names]


def _never_posted(tally: Tally) -> Mask:
    """Rows that a site system leaves out by itself, though a plain sum of an export would not."""
    return tally.admission.treated(Treatment.VOID, Treatment.REWEIGH)


def _steps(tally: Tally) -> Iterator[_Step]:
    ledger, admission, unit = tally.case.ledger, tally.admission, tally.case.terms.unit
    counted = admission.counted()
    for label, rows in _causes(tally):
        if tally.case.is_period_file:
            rows = rows & ~_never_posted(tally)
        if rows.any():
            was = ledger.weight.totals(ledger.direction, rows, unit)
            now = admission.weight.totals(admission.direction, rows & counted, unit)
            moved = (
                now.get(d, ZERO) - was.get(d, ZERO) for d in (Direction.INBOUND, Direction.OUTBOUND)
            )
            yield _Step(label, int(rows.sum()), *moved)
    for code, deduction in sorted(tally.deductions.items()):
        rate = fixed(deduction.rate_pct, places_of(deduction.rate_pct, least=2))
        tons = tally.sums.outbound.get(code, ZERO) * deduction.rate_pct / 100
        yield _Step(f"Moisture, {rate}% at {code} (B-3)", None, ZERO, -tons)


def _causes(tally: Tally) -> Iterator[tuple[str, Mask]]:
    case, admission = tally.case, tally.admission
    yield "Outside the period", admission.treated(Treatment.OUTSIDE)
    excluded, rules = admission.treated(Treatment.EXCLUDED), case.ledger.exclusion
    for rule in sorted(set(rules.texts()) - {""}):
        yield f"Excluded: {rule}", excluded & rules.convert(rule.__eq__, bool)
    for treatment in _OFF_THE_FLOOR:
        yield treatment.label.capitalize(), admission.treated(treatment)
    removed = admission.treated(Treatment.REMOVED)
    for meaning, reason in REMOVALS.items():
        yield f"Note: {reason} (B-1)", removed & meaning_is(case.readings, meaning)
    yield "Set aside by a person", admission.treated(Treatment.SET_ASIDE)
    placed = admission.based(Basis.SCALE) & (admission.direction != case.ledger.direction)
    yield "Given a direction by a person", placed
    for basis, label in _BASES.items():
        yield label, admission.based(basis)
