"""Dates and clock times in prose."""

import re
from collections.abc import Iterator

from workings.language.guard.amounts import digits_for
from workings.language.guard.claims import Claim, Day, Kind, Sheet
from workings.language.guard.words import Words

_YEAR = r"(?:19|20)\d\d"
_CLOCK = r"(?<![.,:])(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d)?(?: ?[ap]\.?m\b\.?)?"
_UNTIL = r" ?(?:-|to|and|through|until|au|et) ?(?:the |le )?(?:[^\W\d]+(?:day|di|che) (?:the )?)?"


def clock_times(sheet: Sheet, words: Words) -> Iterator[Claim]:
    return (Claim(*found.span(), Kind.CLOCK) for found in sheet.take(f"{_CLOCK}|{words.clock}"))


def dates(sheet: Sheet, words: Words) -> Iterator[Claim]:
    """A range, such as 6–12 July, is a claim for each end."""
    for found in sheet.take(rf"({_YEAR})[-/.](\d\d?)[-/.](\d\d?)(?:T[\d:]+Z?)?"):
        yield _claim(found, (int(found[1]), int(found[2]), int(found[3])))
    for found in sheet.take(rf"(\d\d?)([-/.])(\d\d?)\2({_YEAR}|\d\d)(?![.,]\d)"):
        yield _in_digits(found, words, int(found[4]) + 2000 * (len(found[4]) == 2))
    for found in sheet.take(r"(?=0|\d\d/\d\d)(\d\d)(/)(\d\d)"):
        yield _in_digits(found, words, None)
    yield from _in_words(sheet, words)


def _in_digits(found: re.Match[str], words: Words, year: int | None) -> Claim:
    first, second = int(found[1]), int(found[3])
    month_first = [(year, first, second)] * (words.decimal_mark == ".")
    return _claim(found, (year, second, first), *month_first)


def _in_words(sheet: Sheet, words: Words) -> Iterator[Claim]:
    if not re.search(rf"\b(?:{'|'.join(words.months)})\b|\d(?:st|nd|rd|th)\b", sheet.left, re.I):
        return  # most paragraphs have none, and the patterns are slow to compile
    month, day = rf"(?P<month>{'|'.join(words.months)})\b\.?", words.ordinal
    year = rf"(?:,?[ -](?P<year>{_YEAR})(?![.,]\d))?"
    forms = (
        rf"{month} (?P<day>\d\d?)(?= ?- ?(?:{'|'.join(words.months)})\b)",
        rf"(?<![.,])(?:(?P<other>{day}){_UNTIL})?(?P<day>{day})(?: of |[ -])(?!may (?:be"
        rf"|have|not|well)){month}{year}",
        rf"{month} (?:the )?(?P<day>{day})(?![.,]\d| ?(?:%|ton"
        rf"|per))(?:{_UNTIL}(?P<other>{day})(?![.,]\d| ?(?:%|ton)))?{year}",
        rf"{month}(?: of)? (?P<year>{_YEAR})(?![.,]\d)",
        rf"(?:(?<=\bin )|(?<=\ben )|(?<=since )|(?<=during ))(?!sept\b){month}",
        r"(?<=the )(?P<day>\d\d?(?:st|nd|rd|th))",
    )
    for found in (found for form in forms for found in sheet.take(form)):
        said = found.groupdict()
        names = enumerate(words.months, start=1)
        its_month = next(
            (n for n, name in names if re.fullmatch(name, said.get("month", ""), re.I)), None
        )
        its_year = int(said["year"]) if said.get("year") else None
        days: list[int | None] = [
            _day(said[name], words) for name in ("other", "day") if said.get(name)
        ]
        yield from (_claim(found, (its_year, its_month, it)) for it in days or [None])


def _day(text: str, words: Words) -> int:
    digits = re.match(r"\d+", text) or re.match(r"\d+", digits_for(text.lower(), words))
    return int(digits[0]) if digits else 0


def _claim(found: re.Match[str], *days: Day) -> Claim:
    return Claim(*found.span(), Kind.DATE, days=days)
