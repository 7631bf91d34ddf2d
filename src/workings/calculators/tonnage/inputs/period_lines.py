"""Takes a period file's text apart: sections, rows with their notes, and station notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from workings.calculators.tonnage.inputs import refusals
from workings.core.refusals import RefusedError
from workings.core.sources import Source, Span
from workings.core.text import folded, tidy, visible
from workings.intake import limits
from workings.intake import refusals as intake_refusals
from workings.intake.dates import is_day
from workings.intake.decoding import text_of
from workings.intake.numbers import is_nothing

_SECTIONS = {
    "station and period": "master",
    "destination facilities": "facilities",
    "scale ticket ledger": "ledger",
    "balance as the site": "panel",
    "station notes": "notes",
}
_RULE_OFF = re.compile(r"[-=_*~` ]*|```\w*")
_ROW = re.compile(
    r"(?P<ticket>\S+) (?P<date>\d\d? [a-z]+ \d{4}|[a-z]+ \d\d?, \d{4}"
    r"|\S+) (?:(?P<weight>.{0,40}?) )??"
    r"(?P<kind>inbound|outbound|re-?weigh|in|out)\.? (?P<status>\S+) ?(?P<rest>.*)",
    re.I,
)
_REFERENCE = re.compile(r"(?:-+|[a-z]+[-/]?\S*\d[\w-]*|\d{3,})(?= |$)", re.I)
_NOTE = re.compile(r"notes? ?[:-] ?", re.I)
_BULLET = re.compile(r"^(?:[-*•]|notes?:) ", re.I)
_REFERS_BACK = re.compile(r"(?:It|They|But|However|Neither|Both|(?:This|That) (?:was|is|has))\b")
_MEMO_COLUMN = 40  # a line that starts this far in carries on a memo, not a note


@dataclass(frozen=True)
class Line:
    span: Span  # its text is tidy
    raw: str

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def indent(self) -> int:
        shown = visible(self.raw).expandtabs()
        return len(shown) - len(shown.lstrip())


def fault(where: Span | str, what: str, mend: str) -> RefusedError:
    return refusals.BAD_PERIOD_FILE.error(where, fault=what, mend=mend)


def sections_of(source: Source, encoding: str) -> dict[str, list[Line]]:
    sections: dict[str, list[Line]] = {"": []}
    current, body_indent = "", 0
    for number, raw in enumerate(text_of(source, encoding).split("\n"), start=1):
        if len(raw) > limits.CELL_CHARACTERS:
            raise intake_refusals.TOO_LARGE.error(
                Span(source.name, number), limit=f"{limits.CELL_CHARACTERS:,} characters in a line"
            )
        line = Line(Span(source.name, number, text=tidy(raw)), raw)
        if _RULE_OFF.fullmatch(line.text):
            continue
        name = next(
            (name for start, name in _SECTIONS.items() if line.text.lower().startswith(start)), None
        )
        # An indented line is someone's note, whatever it says.
        if name is None or (current and line.indent > body_indent):
            sections[current].append(line)
        elif name in sections:
            raise fault(
                line.span, "A second period starts here", "Save each period as a file of its own"
            )
        else:
            current, body_indent, sections[name] = name, line.indent, []
    return sections


def without_headings(lines: Sequence[Line], first_word: str) -> list[Line]:
    def is_heading(line: Line) -> bool:
        words = line.text.lower().split()
        return (
            words[0] == first_word
            and words[1:2] in (["name"], ["date"])
            and words[-1] in ("disposition", "memo")
        )

    return [line for line in lines if not is_heading(line)]


def rows_of(lines: Sequence[Line]) -> Iterator[tuple[Line, list[str]]]:
    """Each row's cells, in the order of _HEADINGS. A line that cannot be read has only a memo."""
    rows: list[tuple[Line, list[str]]] = []
    for line in without_headings(lines, "ticket"):
        row, tag = _ROW.fullmatch(line.text), _NOTE.match(line.text)
        if rows and not (tag or row or rows[-1][1][-1]) and line.indent >= _MEMO_COLUMN:
            rows[-1][1][-2] += f" {line.text}"
        elif rows and (tag or (not (row and is_day(row["date"])) and _is_under(line, *rows[-1]))):
            cells, words = rows[-1][1], line.text[tag.end() if tag else 0 :]
            joint = ". " if tag and cells[-1] and cells[-1][-1] not in ".;!?" else " "
            cells[-1] = f"{cells[-1]}{joint}{words}".strip()
        elif row:
            reference = _REFERENCE.match(row["rest"])
            ref = reference[0] if reference else ""
            cells = [row[name] or "" for name in ("ticket", "date", "weight", "kind", "status")]
            rows.append((line, [*cells, ref.strip("-"), row["rest"][len(ref) :].strip(), ""]))
        elif not (is_nothing(line.text.strip("()")) or folded(line.text).startswith("no tickets")):
            rows.append((line, ["", "", "", "", "", "", line.text, ""]))
    return iter(rows)


def _is_under(line: Line, above: Line, cells: Sequence[str]) -> bool:
    starts_as_a_row = re.match(r"\S*\d\S* \d{1,4}[-/.]\d", line.text)
    return line.indent > above.indent + 1 or (bool(cells[-1]) and not starts_as_a_row)


def station_notes(lines: Sequence[Line]) -> Iterator[Span]:
    """One note to a line, except where a line plainly carries on from the one before."""
    notes: list[list[Line]] = []
    for line in lines:
        if notes and _carries_on(notes[-1], line):
            notes[-1].append(line)
        else:
            notes.append([line])
    for note in notes:
        yield replace(note[0].span, text=_BULLET.sub("", " ".join(line.text for line in note)))


def _carries_on(note: Sequence[Line], line: Line) -> bool:
    last = note[-1].text
    if _BULLET.match(line.text):
        return False
    was_wrapped = len(last) > 50 and last[-1] not in ".!?"
    return line.indent > note[0].indent or was_wrapped or bool(_REFERS_BACK.match(line.text))
