"""Numbers, clock times and durations as people say them, in English or French."""

import re
from dataclasses import dataclass

from workings.language.guard.amounts import digits_for
from workings.language.guard.words import ENGLISH, FRENCH

_WORDS = "|".join(sorted((ENGLISH.numbers | FRENCH.numbers) - {"cent"}, key=lambda w: (-len(w), w)))
_TENS = (
    "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|dix|vingt|trente|quarante|cinquante"
    "|soixante"
)
IN_WORDS = rf"\b(?:(?:{_TENS}|quatre-vingts?)[- ](?:et[- ])?(?=\w))?(?:{_WORDS})\b"
NUMBER = rf"(?:(?<![\d.:])\d{{1,6}}(?:[.,]\d(?!\d))?(?!\d)|{IN_WORDS})"
_HOUR, _HALF = rf"(?:\d\d?(?!\d)|{IN_WORDS}|midnight|minuit)", r" ?(?P<half>[ap])\.?m\b"
_BEFORE_AN_HOUR = "at,by,for,time,til,till,until,it's,from"


def _after(words: str) -> str:
    return "(?:" + "|".join(rf"(?<=\b{word} )" for word in words.split(",")) + ")"


_CLOCKS = (
    rf"(?<![\d.-])(?P<hour>\d\d?)(?:[:.]| ?h ?)(?P<minute>[0-5]\d)(?![\d%]| ?kw)(?:{_HALF})?",
    rf"\b(?P<hour>{_HOUR})(?: (?P<minute>{IN_WORDS}))?{_HALF}",
    r"\b(?P<past>half|(?:a )?quarter|five|ten|twenty|twenty[- ]five) (?:(?P<way>past|to) "
    rf"|(?<=half ))(?P<hour>{_HOUR})(?! ?(?:%|kw|min|per))",
    r"(?<!de )\b(?P<hour>\d\d?) ?(?:h|heures?)\b(?! (?:plus|d'avance|de))",
    r"\b(?P<hour>midnight|minuit)\b",
    rf"\b(?P<hour>{_HOUR}) o'clock",
    r"(?:^|(?=0)(?<![\d-])(?<!\d )(?<!ref )"
    rf"|{_after('at,since,by,for,from,time,eta,now,til,till,due,down,check')})(?P<hour>[01]\d"
    r"|2[0-3])(?P<minute>[0-5]\d)\b(?! \d)",
    r"\b(?P<hour>(?:twenty(?:-(?:one|two|three))?|nineteen|eighteen)) (?P<minute>(?:ten|fifteen"
    r"|twenty|thirty|forty|fifty)(?:[- ]five)?)\b",
    rf"{_after(_BEFORE_AN_HOUR)}(?<!\bis at )(?<!'s at )(?P<hour>{_HOUR})"
    rf"(?: (?P<minute>{IN_WORDS}))?(?=$|[,;.] |[.!]$| (?:tonight|sharp|and|if|or|now)\b)",
)
CLOCKS = [re.compile(it, re.I) for it in _CLOCKS]
DURATION = re.compile(
    r"(?P<half>half an hour|demi-heure)|(?P<three>three[- ]"
    r"|trois )?(?P<quarter>quarters? of an hour|quarts? d'heure)"
    rf"|(?:\ban(?:other)?|(?P<count>{NUMBER})) ?(?:(?P<hours>h(?:ours?|rs?|eures?)?)|min"
    r"(?:ute)?s?)\b"
    r"(?P<more> and a half| et demie)?",
    re.I,
)
_SHARES = {
    0: "empty|flat|vide|not started|hasn't started",
    75: "three[- ]quarters|trois quarts",
    25: "a quarter(?! (?:past|to|of))|un quart",
    50: rf"halfway|half(?! (?:past|an|{_HOUR}))|moitié",
    100: "full|fully charged|plein|complete(?=\\W*$)(?<!% complete)",
}
LEVEL = re.compile(
    rf"\b(?:{'|'.join(_SHARES.values())})\b|{NUMBER} ?(?:%|per ?cent|pct|pour cent)"
    rf"|{_after('is at,is on,s at,s on')}{NUMBER}(?![:.h]\d| ?[ap]m)",
    re.I,
)


@dataclass(frozen=True)
class Clock:
    minute: int
    is_certain: bool  # or else it could be twelve hours later


def number_in(text: str) -> float | None:
    """The last, as in `from 74 to 45`."""
    found = re.findall(NUMBER, text, re.I)
    spellings = (digits_for(found[-1].lower(), words) for words in (ENGLISH, FRENCH) if found)
    digits = (it.replace(",", ".") for it in spellings)
    return next((float(it) for it in digits if re.fullmatch(r"\d+(\.\d+)?", it)), None)


def level_in(text: str) -> float | None:
    shares = (float(it) for it, words in _SHARES.items() if re.search(words, text, re.I))
    return next(shares, number_in(text))


def minutes_in(text: str) -> float | None:
    found = DURATION.search(text)
    if found is None:
        return None
    if found["half"] or found["quarter"]:
        return 30.0 if found["half"] else 45.0 if found["three"] else 15.0
    count = (number_in(found["count"] or "1") or 0) + bool(found["more"]) / 2
    return count * (60 if found["hours"] else 1)


def clock_in(text: str) -> Clock | None:
    """A bare `three` is a time here, since a reader has said that it is one."""
    found = next(filter(None, (it.search(f"at {text}") for it in CLOCKS)), None)
    if found is None:
        return None
    said = {name: part.lower() for name, part in found.groupdict().items() if part}
    is_midnight = said["hour"] in ("midnight", "minuit")
    hour = 0 if is_midnight else number_in(said["hour"])
    past = {"half": 30, "quarter": 15}.get(said.get("past", "").rpartition("a ")[2])
    minute = past or number_in(said.get("past") or said.get("minute", "0"))
    if hour is None or minute is None or hour > 24 or minute > 59:
        return None
    if "half" in said:
        hour = hour % 12 + 12 * (said["half"] == "p")
    is_certain = is_midnight or "half" in said or hour > 12 or said["hour"].startswith("0")
    return Clock(
        int(60 * hour + (-minute if said.get("way") == "to" else minute)) % 1440, is_certain
    )
