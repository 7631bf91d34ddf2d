"""What a memo says of counts and weights. This is pattern work, whoever reads the notes (B-4)."""

import re
from fractions import Fraction

from workings.calculators.tonnage.engine.readings import MemoClaim, Stated
from workings.core.text import tidy
from workings.core.units import unit_named

_NUMBER = r"(?<![\w.,-])(?:\d{1,3}(?:,\d{3})+|\d{1,9})(?:\.\d{1,9})?|(?<![\w.])\.\d{1,9}"
_SMALL_UNIT = r"(?:lbs?|pounds?|kgs?|kilo(?:gram)?s?)"
_UNIT = rf"(?:(?:short |metric )?ton(?:ne)?s?|tns?|t|{_SMALL_UNIT})\b"
_THING = (
    r"(?:ctrs?|cntrs?|containers?|pallets?|plts?|plt|skids?|bins?|skips?|box(?:es)?|bales?|drums?"
    r"|roll[- ]?offs?|totes?|carts?|cans?|trls?|trailers?|bags?|gaylords?|dumpsters?|units?)\b"
)
_WEIGHT = rf"(?P<value>{_NUMBER}) ?(?P<unit>{_UNIT})"
_SIZE = r"(?:yd|yds|yard|yarder|cy|cu|cubic|m3|ft|foot|gal|gallon|l|litre|liter|ton|tonne|lb|kg)\b"
_COUNT = re.compile(
    rf"(?<![\w.,-])(?P<count>\d{{1,3}},\d{{3}}|\d{{1,5}})(?![\d.]|[ -]?{_SIZE}) ?(?:[x×] ?)?"
    rf"(?:\d+[ -]?{_SIZE} )?(?:[a-z-]+ ){{0,2}}?{_THING}",
    re.I,
)
_NO_WEIGHT = re.compile(r"\b(?:limit\w*|max\w*|up to|capacity|rated|allow\w+|cap)\b[^,;]*$", re.I)
_EACH = (
    re.compile(
        rf"{_WEIGHT}\.?(?: net)? ?(?:(?:per |/ ?|an? )(?:[a-z-]+ )?{_THING}|(?:each|ea|apiece)\b)",
        re.I,
    ),
    re.compile(
        rf"{_THING},? ?(?:at|@|x|×|\*|each(?: of| at| weigh\w+)?) ?{_WEIGHT}(?! ?(?:in )?(?:total"
        r"|all))",
        re.I,
    ),
)
_ANY_WEIGHT = re.compile(rf"(?P<value>{_NUMBER}) ?(?P<unit>{_SMALL_UNIT}\b)", re.I)
_IS_NET = re.compile(r"\b(?:net|print\s?out|printed|weigh(?:ed|t)|reads?|shows?|slip)\b", re.I)
_COLUMN_UNIT = re.compile(
    rf"(?<!not )\bin (?P<unit>{_SMALL_UNIT})\b|(?<![\d] )\b(?P<named>{_SMALL_UNIT})(?: print\s?out"
    r"|,? not ton)",
    re.I,
)
_WORTH_READING = re.compile(rf"\d ?(?:x )?(?:[a-z-]+ ){{0,2}}?{_THING}|{_SMALL_UNIT}\b", re.I)


def claim_in(memo: str) -> MemoClaim | None:
    memo = tidy(memo)
    if not _WORTH_READING.search(memo):
        return None
    each = next(filter(None, (pattern.search(memo) for pattern in _EACH)), None)
    if each and _NO_WEIGHT.search(memo, max(each.start() - 30, 0), each.start("value")):
        each = None
    counts = list(_COUNT.finditer(memo))
    if each:  # the count that the weight is for is the last one before it
        counts = [count for count in counts if count.start() < each.start("value")][-1:] or counts
        counts = [count for count in counts if count.start() != each.start("value")]
    others = [w for w in _ANY_WEIGHT.finditer(memo) if not each or w.start() != each.start("value")]
    in_unit = _COLUMN_UNIT.search(memo)
    claim = MemoClaim(
        count=int(counts[0]["count"].replace(",", "")) if counts else None,
        each=_stated(each) if each else None,
        weights=tuple(map(_stated, others)),
        is_net=bool(others and _IS_NET.search(memo)),
        column_unit=unit_named(in_unit["unit"] or in_unit["named"]) if in_unit else None,
    )
    return None if claim == MemoClaim() else claim


def _stated(match: re.Match[str]) -> Stated:
    word = match["unit"].lower()
    unit = None if word in ("t", "ton", "tons") else unit_named(word)
    return Stated(Fraction(match["value"].replace(",", "")), unit)
