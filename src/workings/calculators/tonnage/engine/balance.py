"""Strikes the balance: from a case and choices to a result."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from workings.calculators.tonnage.engine import mentions, refusals
from workings.calculators.tonnage.engine.answer import answer_of
from workings.calculators.tonnage.engine.bridge import bridge_of
from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.engine.choosing import PREVIOUS_CLOSING
from workings.calculators.tonnage.engine.destination import by_facility, destination_findings
from workings.calculators.tonnage.engine.doubts import ABOUT_THE_NOTE, Doubt
from workings.calculators.tonnage.engine.figures import figures_of
from workings.calculators.tonnage.engine.items import NO_COUNT
from workings.calculators.tonnage.engine.keys import floor_key
from workings.calculators.tonnage.engine.outlook import Priced, priced
from workings.calculators.tonnage.engine.panel import repeating_panel
from workings.calculators.tonnage.engine.period_checks import period_findings
from workings.calculators.tonnage.engine.row_checks import (
    MISSING_WEIGHT,
    UNPLACED,
    as_finding,
    row_checks,
)
from workings.calculators.tonnage.engine.tally import Tally, tally_of
from workings.calculators.tonnage.engine.totals import breakdowns_of, calendar_of, treatments_of
from workings.core.choices import Choice, Choices, Option, Outcome, Question, Worth
from workings.core.findings import Finding, Level
from workings.core.fingerprints import fingerprint
from workings.core.refusals import Refusal
from workings.core.results import Breakdown, Result
from workings.core.text import quoted

REVIEW = "review"
FILE_REFUSED = "tonnage.file-refused"
_HOLES = (MISSING_WEIGHT, UNPLACED, FILE_REFUSED)


def balance(case: Case, choices: Choices) -> Result:
    tally = tally_of(case, choices)
    doubts = sorted((priced(tally, doubt) for doubt in tally.doubts), key=_largest_first)
    review = [item for item in doubts if not item.doubt.is_hole]
    findings = sorted(_findings(tally), key=gravest_first)
    holes = [f.code for f in findings if f.code in _HOLES] + [REVIEW] * bool(review)
    figures = figures_of(tally, tuple(holes))
    answer = answer_of(tally, figures, review, provisional=bool(holes))
    offer = _with_previous_closing(tally, choices)
    result = Result(
        subject=subject_of(case),
        answer=answer,
        figures=figures,
        headline=(
            "imbalance" if "imbalance" in figures else "expected_closing",
            "inbound",
            "outbound",
        ),
        verdict=answer["verdict"],
        questions=(
            *_opening_question(tally, offer, choices),
            *(_question(tally, item) for item in doubts),
        ),
        findings=tuple(findings),
        refusals=tuple(_refusals(tally, offer)),
        breakdowns=dict(_breakdowns(tally, choices)),
        quantities=mentions.quantities_of(tally, answer),
        identifiers=mentions.identifiers_of(tally, answer),
        dates=mentions.dates_of(tally),
    )
    return repeating_panel(result, case.panel) if case.panel and case.repeats_panel else result


def subject_of(case: Case) -> str:
    period = case.period
    days = f"{period.first_day} to {period.last_day}" if period.first_day else "undated"
    return ", ".join(filter(None, (period.id, case.terms.title, days)))


def _largest_first(item: Priced) -> tuple[Decimal, str]:
    return -(item.worth.change or Decimal()), item.doubt.key


def gravest_first(finding: Finding) -> tuple[bool, bool, Decimal]:
    is_hole = finding.code in _HOLES
    return finding.level is Level.NOTICE, not is_hole, -(finding.worth or Decimal())


def _findings(tally: Tally) -> Iterator[Finding]:
    yield from (as_finding(tally, check) for check in row_checks(tally))
    yield from period_findings(tally)
    yield from destination_findings(tally)
    yield from tally.case.findings


def _breakdowns(tally: Tally, choices: Choices) -> Iterator[tuple[str, Breakdown]]:
    yield "bridge", bridge_of(tally)
    yield "rows", treatments_of(tally)
    yield from breakdowns_of(tally)
    if tally.case.matching:
        yield "destination", by_facility(tally, tally.case.matching)
    if tally.case.calendar:
        yield "calendar", calendar_of(tally, choices)


def _question(tally: Tally, item: Priced) -> Question:
    doubt = item.doubt
    ticket = (
        "Station note" if doubt.row is None else tally.case.ledger.ticket_id(doubt.row) or "A row"
    )
    note = f" {quoted(doubt.span.text, 500)}" if doubt.span.text else ""
    about = f"{ticket}: {doubt.why}.{note}"
    return Question(
        doubt.key, about, item.options, item.worth, str(doubt.span), _alike(tally, doubt)
    )


def _alike(tally: Tally, doubt: Doubt) -> str:
    """Equal notes, on loads that go the same way and are in doubt for nothing else.

    Loads with no weight must also be of one material.
    """
    if doubt.row is None:
        return doubt.key
    if not (doubt.is_hole or doubt.why in ABOUT_THE_NOTE):
        return ""
    ledger = tally.case.ledger
    material = [ledger.material[doubt.row]] * doubt.is_hole
    return fingerprint(doubt.span.text.casefold(), int(ledger.direction[doubt.row]), *material)[:16]


def _with_previous_closing(tally: Tally, choices: Choices) -> Outcome | None:
    """What a missing opening would come to if the floor was as the last period left it."""
    if tally.opening or not tally.case.period.previous_closing:
        return None
    what_if = {floor_key(tally.case, "opening"): Choice.what_if(PREVIOUS_CLOSING)}
    return tally_of(tally.read.case, {**choices, **what_if}).outcome


def _opening_question(tally: Tally, offer: Outcome | None, choices: Choices) -> Iterator[Question]:
    key, previous = floor_key(tally.case, "opening"), tally.case.period.previous_closing
    if offer and previous and key not in choices:
        yield Question(
            key,
            f"There is no opening count. The previous period closed at {previous.tons}.",
            (Option(NO_COUNT, tally.outcome), Option(PREVIOUS_CLOSING, offer)),
            Worth.between(tally.outcome, [offer]),
        )


def _refusals(tally: Tally, offer: Outcome | None) -> Iterator[Refusal]:
    case, where = tally.case, subject_of(tally.case)
    for direction in case.absent:
        yield refusals.NO_DIRECTION.at(where, direction=direction.name.lower())
    if tally.opening is None:
        previous = case.period.previous_closing
        hint = f"; the previous period closed at {previous.tons}" if previous else ""
        worth = ""
        if offer and offer.verdict:
            imbalance = (
                ""
                if offer.value is None
                else f", with an imbalance of {offer.value} {case.terms.unit}"
            )
            worth = f"The previous closing would give {offer.verdict}{imbalance}."
        yield replace(refusals.NO_OPENING.at(where, offer=hint), worth=worth)
    if case.period.closing is None and tally.outcome.verdict is None:
        yield refusals.NO_CLOSING.at(where)
