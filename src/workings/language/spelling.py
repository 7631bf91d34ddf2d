"""Figures in words, so that no voice decides how a number is said."""

import re

from num2words import num2words

from workings.core.documents import Language
from workings.language.guard.claims import plain
from workings.language.guard.words import WORDS

_SAID = {  # in English, and in French
    "-": ("minus", "moins"),
    "&": ("and", "et"),
    "%": ("per cent", "pour cent"),
    "×": ("of", "de"),
    "kg": ("kilograms", "kilogrammes"),
    "lb": ("pounds", "livres"),
    "kWh": ("kilowatt-hours", "kilowattheures"),
    "kW": ("kilowatts", "kilowatts"),
    "$": ("dollars/cents", "dollars/cents"),
    "£": ("pounds/pence", "livres/pence"),
    "€": ("euros/cents", "euros/centimes"),
}
_NUMBERS = {
    Language.ENGLISH: r"(?P<whole>\d{1,3}(?:,\d{3})+|\d+)(?:\.(?P<part>\d+))?",
    Language.FRENCH: r"(?P<whole>\d{1,3}(?: \d{3})+(?!\d)|\d+)(?:,(?P<part>\d+))?",
}
_LONGEST = 15  # digits, past which a number is read out one by one


def spelt(text: str, language: Language) -> str:
    said = {sign: its[language is Language.FRENCH] for sign, its in _SAID.items()}
    words = WORDS[language]

    def whole(digits: str, to: str = "cardinal") -> str:
        if len(digits) > _LONGEST or (digits.startswith("0") and len(digits) > 1):
            return each(digits)
        return str(num2words(int(digits), lang=language, to=to)).replace(",", "")

    def each(digits: str) -> str:
        return " ".join(num2words(int(digit), lang=language) for digit in digits)

    def day(found: re.Match[str]) -> str:
        if language is Language.FRENCH:
            return (
                f"{'premier' if found['day'] == '1' else whole(found['day'])} {found['month']}"
                f" {whole(found['year'])}"
            )
        return (
            f"the {whole(found['day'], 'ordinal')} of {found['month']}"
            f" {whole(found['year'], 'year')}"
        )

    def amount(found: re.Match[str]) -> str:
        number, part = whole(re.sub(r"\D", "", found["whole"])), found["part"] or ""
        sign = f"{said['-']} " * bool(found["sign"])
        large, _, small = said.get(found["before"] or found["after"], "").partition("/")
        if large and len(part) <= 2:
            cents, large = (
                int(part.ljust(2, "0")),
                large.removesuffix("s" * (found["whole"] == "1")),
            )
            change = f" {said['&']} {whole(str(cents))} {small.removesuffix('s' * (cents == 1))}"
            return f"{sign}{number} {large}{change * bool(cents)}"
        decimals = f" {words.point} {each(part.rstrip('0'))}" if part.rstrip("0") else ""
        return f"{sign}{number}{decimals} {large}".rstrip()

    text = re.sub(
        rf"\b(?P<day>\d\d?)(?:er)? (?P<month>{'|'.join(words.months)}) (?P<year>\d{{4}})\b",
        day,
        plain(text),
        flags=re.I,
    )
    text = re.sub(
        r"(?<=[^\W\d_])-?(\d+)", lambda found: f" {each(found[1])}", text
    )  # an identifier
    text = re.sub(
        rf"(?P<sign>(?<![\w-])-)?(?P<before>[$£€])?{_NUMBERS[language]}(?: (?P<after>[$£€])(?:"
        r" US)?)?",
        amount,
        text,
    )
    return re.sub(r" ?(%|\b(?:kg|lb|kWh?)\b|×)", lambda found: f" {said[found[1]]}", text)
