"""Reads a station note by patterns: is a deduction agreed, where, at what rate and from when?"""

import re
from collections.abc import Mapping
from datetime import date
from fractions import Fraction

from workings.calculators.tonnage.engine.case import Facility
from workings.calculators.tonnage.engine.readings import Stance, StationReading
from workings.calculators.tonnage.readers import terms
from workings.calculators.tonnage.readers.wordings import spelt_out
from workings.core.sources import Span
from workings.core.text import tidy

_SURE, _DOUBTFUL = Fraction("0.85"), Fraction("0.50")
_SUBJECT = re.compile(r"moist|\bwet\b|\bwater\b|\bdamp|\bshrink|\bh2o\b|dry[- ]weight|\brain")
_DEDUCTION = re.compile(r"deduct|allowance|abatement|addendum|\bterms\b|agree|adjustment|\bdock")
_TAKES_OFF = re.compile(r"deduct|\boff\b|\bdock|\bless\b|credit|reduc|allowance|haircut|\btrim")
_OF_MONEY = re.compile(
    r"^(?!.*moisture (?:deduct|allow|adjust)).*(?:surcharge|gate fee|price|tariff|water (?:bill"
    r"|rate))"
)
_YES = (
    r"agreed?|signed|countersigned|executed|accepted|approved|ratified|confirmed|concluded|settled"
    r"|adopted|in (?:force|effect|place)|binding|went (?:live|through|ahead)|go(?:ne)? (?:through"
    r"|ahead)"
    r"|shook|contracted|committed|taken up|consented|authori[sz]ed|finali[sz]ed|closed on|applied"
    r"|applies"
)
_CUES = {
    Stance.WITHDRAWN: re.compile(
        r"\b(?:terminated|rescinded|revoked|discontinued|no longer|cease[sd]?|ended|ends|stops"
        r"|stopped|scrapped"
        r"|withdrawn|cancell?ed|lifted|abolished)\b"
    ),
    Stance.NOT_AGREED: re.compile(
        r"\b(?:(?:not|never|nothing|nobody|neither|no one|yet to"
        rf"|un)(?: ?[\w']+){{0,3}}? ?(?:{_YES}|sign|apply|proceed|acted|take)"
        r"|no (?:deal|agreement|signature|contract|decision|reply|answer)|declined|refused"
        r"|rejected|turned (?:it |them )?down"
        r"|said no|fell through|lapsed|shelved|dropped|walked away|disput\w+|subject to|awaiting"
        r"|pending"
        r"|if (?:they|we|it|approved|agreed|signed)|credited in full|only (?:an? )?(?:offer|quote"
        r"|proposal|draft))\b"
    ),
    Stance.AGREED: re.compile(rf"\b(?:{_YES}|sign-off|signatures|a contract|agreement|deal)\b"),
}
_MERELY_PUT = re.compile(
    r"\b(?:quot\w+|propos\w+|cost(?:ed|ing)|trial\w*|request\w+|asked|asking|draft\w*|offer\w*"
    r"|suggest\w+|wants?"
    r"|indicative|pencill?ed|recommend\w+|modell?ed|floated|would|counter|tested|pilot\w*|seek\w+"
    r"|sought)\b"
)
_UNSURE = re.compile(
    r"\b(?:not (?:sure|clear|known)|unsure|unclear|unknown|possibly|maybe|may have|might|i think"
    r"|no idea"
    r"|(?:can|could|do) ?not (?:tell|say|find|know|confirm|be (?:established|confirmed|found)))\b"
    r"|\?"
)
_FROM = re.compile(
    r"(?:effect(?:ive)?|eff\.?|w\.?e\.?f\.?|from|since|start(?:s|ing|ed)?|commenc\w+|begin(?:s"
    r"|ning)?|began|as (?:of|at)"
    r"|live|in force|kicks? in|on (?:or|and) after|ends?|ended|ceases?|ceased|stops?|cancell?ed"
    r"|terminated|withdrawn)(?: (?:date"
    r"|on|of|from|is|was|the|\w+day,?))*:? ?$"
)
_FROM_AFTER = re.compile(r" ?(?:start|onwards?|effective date|is the (?:start|effective))")
_OTHER_DATE = re.compile(
    r"(?:signed|dated|agreed|met|meeting|letter|received|quoted)(?: [\w-]+){0,2} $"
)


def read_station_note(note: Span, facilities: Mapping[str, Facility]) -> StationReading | None:
    text = spelt_out(tidy(note.text))
    rates = {terms.rate_in(match[0]) for match in terms.RATE.finditer(text)} - {None}
    facility = terms.facility_named(note.text, facilities)
    is_named = bool(_SUBJECT.search(text)) and not _OF_MONEY.search(text)
    is_implied = rates and facility and _TAKES_OFF.search(text) and not _OF_MONEY.search(text)
    is_named = is_named or bool(facility and "deduction" in text and not rates)
    if not (is_implied or (is_named and (rates or _DEDUCTION.search(text)))):
        return None
    stance, is_sure = _stance(text)
    is_sure = is_sure and (is_named or stance is Stance.NOT_AGREED)
    if stance is Stance.NO_DEDUCTION and not (rates and facility):
        return None
    rate = terms.rate_in(_operative(text)) or terms.rate_in(text)
    if _UNSURE.search(text):
        stance, is_sure = Stance.NOT_AGREED, False
    is_sure = is_sure and len(rates) <= 1
    confidence = _SURE if is_sure else _DOUBTFUL
    return StationReading(note, stance, confidence, facility, rate, _effective(text), not is_sure)


def _stance(text: str) -> tuple[Stance, bool]:
    """The cue that ends last decides: people write the history first, and the outcome after it."""
    ends = {s: max((m.end() for m in cue.finditer(text)), default=0) for s, cue in _CUES.items()}
    put = max((match.end() for match in _MERELY_PUT.finditer(text)), default=0)
    stance = max(ends, key=lambda stance: ends[stance])
    if not ends[stance]:
        return (Stance.NOT_AGREED, True) if put else (Stance.NO_DEDUCTION, False)
    if stance is Stance.WITHDRAWN and put and not ends[Stance.AGREED]:
        return Stance.NOT_AGREED, True  # it was the offer that was withdrawn
    if stance is Stance.AGREED:
        return stance, not (ends[Stance.NOT_AGREED] or ends[Stance.WITHDRAWN] or put > ends[stance])
    return stance, True


def _operative(text: str) -> str:
    """The last clause that has both a rate and a word of agreement."""
    clauses = re.split(r"[.;,] |\bbut\b|\b(?=replac|instead of|up from|down from|supersed)", text)
    agreeing = [c for c in clauses if terms.RATE.search(c) and _CUES[Stance.AGREED].search(c)]
    return agreeing[-1] if agreeing else ""


def _effective(text: str) -> date | None:
    """The date that words such as "with effect from" anchor. A signing date is a decoy."""
    dates = list(terms.DATE.finditer(text))
    anchored = [
        d
        for d in dates
        if _FROM.search(text, max(d.start() - 40, 0), d.start()) or _FROM_AFTER.match(text, d.end())
    ]
    if not anchored and len(dates) == 1 and not _OTHER_DATE.search(text[: dates[0].start()]):
        anchored = dates
    days = [terms.day_in(match[0]) for match in anchored]
    return next(
        (day for day in reversed(days) if day != terms.last_day_in(text)), days[0] if days else None
    )
