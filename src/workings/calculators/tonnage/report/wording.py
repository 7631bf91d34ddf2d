"""What the report says of one period, in sentences."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from workings.calculators.tonnage.engine.ledger import Book
from workings.calculators.tonnage.engine.verdicts import Verdict
from workings.core.documents import Banner, Paragraph, Tone
from workings.core.exact import fixed
from workings.core.figures import Assumed
from workings.core.results import Result
from workings.core.text import counted, listed
from workings.reports.parts import added_up

NEVER = (
    "Workings never adjusts a ticket or a floor count, never estimates a weight, never files or"
    " certifies a report or says what a permit requires, and never names who is responsible."
)
NO_VERDICT = "NO VERDICT"
TONES: Mapping[str | None, Tone] = {
    Verdict.TICKETS_BROKEN: Tone.BAD,
    Verdict.ESCALATE: Tone.BAD,
    Verdict.OUTBOUND_SHORT: Tone.WARN,
    Verdict.INBOUND_SHORT: Tone.WARN,
    Verdict.BALANCED: Tone.GOOD,
    None: Tone.PLAIN,
}


def banner(result: Result) -> Banner:
    word = (result.verdict or NO_VERDICT) + (
        ", PROVISIONAL" if result.answer["provisional"] else ""
    )
    return Banner(word, " ".join([_conclusion(result), *_caveats(result)]), TONES[result.verdict])


def _conclusion(result: Result) -> str:
    figures, answer = result.figures, result.answer
    if result.verdict is None:
        totals = [
            f"{figures[n]} {n}"
            for n in ("inbound", "outbound")
            if n in figures and figures[n].value is not None
        ]
        return f"Totals only: {listed(totals)}." if totals else "There are no totals."
    if "imbalance" not in figures:
        short = figures.get("expected_closing")
        by = f" by {-short.decimal:,f} {short.unit}" if short and short.decimal else ""
        return (
            f"The tickets send out more than was ever"
            f" on the floor{by}, so no balance can be struck."
        )
    gap, share = figures["imbalance"], figures.get("imbalance_pct")
    size = f"{abs(gap.decimal or Decimal()):,.3f} {gap.unit}"
    size += f" ({abs(share.decimal or Decimal()):.2f}% of throughput)" if share else ""
    against = ", against default limits" if answer["default_limits"] else ""
    if result.verdict == Verdict.BALANCED:
        against *= isinstance(figures["tolerance_pct"].origin, Assumed)  # no threshold bears on it
        return (
            f"The imbalance, {size}, is within the tolerance"
            f" of {figures['tolerance_pct']}{against}."
        )
    limit = f"past the tolerance of {figures['tolerance_pct']}"
    if result.verdict == Verdict.ESCALATE:
        limit = (
            f"at or past both thresholds, {figures['threshold_tons']}"
            f" and {figures['threshold_pct']}"
        )
    side = "outbound" if gap.exact > 0 else "inbound"
    return f"{size} is unaccounted on the {side} side: {limit}{against}."


def _caveats(result: Result) -> Iterator[str]:
    answer, unit = result.answer, result.answer["unit"]
    low, high = map(Decimal, answer["imbalance_range_tons"] or "00")
    others = [verdict for verdict in answer["possible_verdicts"] if verdict != result.verdict]
    if low != high or others:
        cause = (
            "Depending on the review" if answer["review"] else "Within the floor counts' margins"
        )
        verdicts = f"the verdict could be {listed(others, 'or')}" if others else "the verdict stays"
        yield f"{cause}, the imbalance lies between {low:,f} and {high:,f} {unit}, and {verdicts}."
    if (weighed := answer["on_scale_weights"]) and weighed["verdict"]:
        alone = (
            " The deduction alone changes the verdict."
            if weighed["verdict"] != result.verdict
            else ""
        )
        yield (
            f"On scale weights, with no moisture deduction, it is {_outcome(weighed, unit)}.{alone}"
        )
    if (ticketed := answer["as_ticketed"]) and ticketed["verdict"]:
        yield (
            f"As ticketed, with no supplied or estimated weight, it is {_outcome(ticketed, unit)}."
        )


def _outcome(outcome: Mapping[str, Any], unit: str) -> str:
    gap = outcome["imbalance_tons"]
    return str(outcome["verdict"]) + (f" ({Decimal(gap):,f} {unit})" if gap else "")


def tons(result: Result, name: str) -> Decimal | None:
    return result.figures[name].decimal if name in result.figures else None


def total_tons(results: Sequence[Result], name: str) -> Decimal | None:
    """Missing is not zero: with one figure withheld, or with units that differ, there is no sum."""
    parts = [tons(result, name) for result in results]
    if None in parts or len({result.answer["unit"] for result in results}) > 1:
        return None
    return sum(filter(None, parts), Decimal("0.000"))


def diversion(results: Sequence[Result]) -> list[Paragraph]:
    names, unit = ("recovery", "disposal", "unclassified"), results[0].answer["unit"]
    recovery, disposal, rest = (total_tons(results, name) for name in names)
    if recovery is None or disposal is None or recovery + disposal <= 0:
        return []
    rate = fixed(100 * Fraction(recovery) / Fraction(recovery + disposal), 2)
    text = (
        f"Diversion is {rate}%: {recovery:,f} {unit} recovered, of {recovery + disposal:,f} {unit}"
        " sent to recovery or disposal."
    )
    apart = f" {rest:,f} {unit} to unclassified facilities is left out." if rest else ""
    return [Paragraph(text + apart)]


def accounting(results: Sequence[Result]) -> Paragraph:
    """What became of every row."""
    rows: Any = added_up([result.breakdowns["rows"] for result in results]).rows
    parts = (f"{count:,} {treatment}" for treatment, count in rows)
    return Paragraph(f"{counted(sum(count for _, count in rows), 'row')}: {', '.join(parts)}.")


def how_read(book: Book) -> str:
    def one(field: str, heading: str, how: str) -> str:
        how = "" if f"({how})" in heading else how
        return " ".join(filter(None, (field, heading and f"= {heading}", how and f"({how})")))

    return ", ".join(one(taken.field, taken.heading, taken.how) for taken in book.taken)
