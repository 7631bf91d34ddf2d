"""Parses the terms of a deduction from the words that a reader points at."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from fractions import Fraction

from workings.calculators.tonnage.engine.case import Facility
from workings.core.text import folded, tidy
from workings.intake.dates import MONTHS, read_day

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_FRACTIONS = {"a half": "1/2", "a quarter": "1/4", "three quarters": "3/4"}
_WORD, _PART = "|".join(_SMALL), "|".join(_FRACTIONS)
_AMOUNT = (
    rf"(?:(?<![\w.,/])(?P<digits>\d{{1,3}}(?:[.,]\d{{1,4}})?|\.\d+)(?: ?(?P<vulgar>[13][/⁄][24]))?"
    rf"|\b(?P<word>{_WORD})(?: point (?P<decimals>(?:(?:{_WORD}) ?)+))?|\b(?P<half>half(?: an?"
    r"| of one)?))"
    rf"(?:[ -]and[ -](?P<part>{_PART}))?"
)
RATE = re.compile(rf"{_AMOUNT}[ -]?(?:%|pct\b|pc\b|per ?cent\b)", re.I)
_BARE_RATE = re.compile(_AMOUNT, re.I)
_MONTH = rf"(?:{'|'.join(MONTHS)})\.?"
DATE = re.compile(
    r"(?<![\d-])(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d"
    rf"|\d\d?(?:st|nd|rd|th)?[ -]?(?:of )?{_MONTH},?[ -]?\d{{4}}|\d\d?[ -]{_MONTH}[ -]\d\d"
    rf"|\b{_MONTH} (?:the )?\d\d?(?:st|nd|rd|th)?,? \d{{4}})(?!\d)",
    re.I,
)
_UNTIL = re.compile(
    r"(?:\b(?:until|till|through|thru|expir\w+|end(?:s|ed|ing)|ran out|laps\w+)|\d to)(?: on)? $",
    re.I,
)
_CODE = re.compile(r"\bFAC[- ]?(\d+)\b", re.I)
_GENERIC = frozenset(
    {"the", "landfill", "recycling", "recovery", "materials", "disposal", "facility", "county"}
    | {"cell", "green", "waste", "energy", "north", "south", "east", "west", "valley", "ridge"}
    | {"city", "regional", "station", "site", "plant", "compost", "composting", "metals", "water"}
)


def rate_in(text: str) -> Fraction | None:
    """`2.5%`, `2,5 pct`, `two and a half per cent`; or a number, if that is all there is."""
    text = tidy(re.sub(r"(?<=\d)(?=[¼½¾])", " ", text))
    match = RATE.search(text) or _BARE_RATE.fullmatch(text)
    if match is None:
        return None
    if match["digits"]:
        rate = Fraction(match["digits"].replace(",", "."))
        rate += Fraction((match["vulgar"] or "0").replace("⁄", "/"))
    elif match["word"]:
        words = f"{match['word']} {match['decimals'] or ''}".lower().split()
        whole, *decimals = (str(_SMALL.index(word)) for word in words if word in _SMALL)
        rate = Fraction(f"{whole}.{''.join(decimals)}0")
    else:
        rate = Fraction(1, 2)
    rate += Fraction(_FRACTIONS.get((match["part"] or "").lower(), 0))
    return rate if 0 < rate < 100 else None


def day_in(text: str) -> date | None:
    """The first date, unless its day and month could be either way round."""
    match = DATE.search(tidy(text))
    return read_day(re.sub(r"(?<=\d)(?=[a-z]{3})", " ", match[0], flags=re.I)) if match else None


def last_day_in(text: str) -> date | None:
    """The day on which a note says that an agreement runs out."""
    text = tidy(text)
    ends = (
        d for d in DATE.finditer(text) if _UNTIL.search(text, max(d.start() - 30, 0), d.start())
    )
    return max(filter(None, (day_in(match[0]) for match in ends)), default=None)


def facility_named(text: str, facilities: Mapping[str, Facility]) -> str | None:
    """The code of the one facility that the words name."""
    codes = set(facilities_in(text, facilities))
    return codes.pop() if len(codes) == 1 else None


def facilities_in(text: str, facilities: Mapping[str, Facility]) -> Iterator[str]:
    """By code, by name, or by a word of its name that no other facility has."""
    words = f" {folded(text)} "
    known = {folded(code).replace(" ", ""): code for code in facilities}
    for number in _CODE.findall(tidy(text)):
        yield known.get(f"fac{number}", f"FAC-{number}")
    names = {code: folded(facility.name).split() for code, facility in facilities.items()}
    for code, name in names.items():
        others = {word for other, its in names.items() if other != code for word in its}
        telling = [word for word in name if len(word) > 3 and word not in others | _GENERIC]
        forms = [folded(code), " ".join(name), *telling[:1]]
        if any(form and f" {form} " in words for form in forms):
            yield code
