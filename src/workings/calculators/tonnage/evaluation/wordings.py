"""The notes that the corpus is planted with. No reader was trained or tuned on them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from importlib.resources import files

from workings.calculators.tonnage.readers.terms import day_in, rate_in


@dataclass(frozen=True)
class DeductionNote:
    text: str
    facility: str  # its code or name, as the note has it
    rate_pct: Fraction
    effective: date


@dataclass(frozen=True)
class Wordings:
    tickets: dict[tuple[str, str], list[str]]  # by reason and direction
    deductions: dict[str, list[DeductionNote]]  # by label; only those that give all their terms
    remarks: list[str]  # station notes about anything else
    instructions: dict[str, list[str]]  # by family


def held_out() -> Wordings:
    tickets, deductions, instructions = defaultdict(list), defaultdict(list), defaultdict(list)
    remarks = []
    for reason, direction, text in _rows("ticket_notes"):
        tickets[reason, direction].append(text)
    for label, facility, rate, effective, text in _rows("station_notes"):
        rate_pct, day = rate_in(rate), day_in(effective)
        if label == "no_deduction":
            remarks.append(text)
        elif facility and day and (rate_pct or label == "withdrawn"):
            deductions[label].append(DeductionNote(text, facility, rate_pct or Fraction(2), day))
    for family, text in _rows("instructions"):
        instructions[family].append(text)
    return Wordings(dict(tickets), dict(deductions), remarks, dict(instructions))


def _rows(name: str) -> list[list[str]]:
    text = (files(__package__) / "held_out" / f"{name}.tsv").read_text("utf-8")
    return [line.split("\t") for line in text.splitlines() if line]
