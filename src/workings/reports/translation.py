"""Puts finished English sentences into another language.

A result is recorded, hashed and signed in English, and may be read in French years later. So it is
translated as it is shown, by matching each sentence against a catalogue of patterns:

    "{count:number} rows name no {thing:words}." = "{count} lignes ne nomment aucun {thing}."

A placeholder is kept as it is, unless it has one of these kinds:

    number  is written the French way
    words   are translated in their turn, as far as they can be; and so are `sentences`
    known   is translated in its turn, and the pattern fits only if all of it can be
    quoted  is a quotation of our own words, which are translated

or is kept but must have a shape: a `date`, a `quotation`, one `word`, or one `part` of a list.

All else in quotation marks is users' text, and is kept. Where several patterns fit, the one with
most words of its own wins. A sentence that nothing matches stays in English, and no figure is ever
changed.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from workings.core.text import visible

_KINDS = "number|words|sentences|known|quoted|quotation|date|word|part"
PLACEHOLDER = re.compile(rf"\{{(\w+)(?::({_KINDS}))?\}}")
_NUMBER = re.compile(r"[-+−]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?")
_SHAPES = {
    "number": _NUMBER,
    "quoted": re.compile("\0."),
    "quotation": re.compile("\0."),
    "date": re.compile(r"\d{4}-\d\d-\d\d"),
    "word": re.compile(r"\S*[^\s,;:]"),
    "part": re.compile(r"(?:(?![,;:] ).)+(?<!\.)"),
}
_WEIGHT = re.compile(r"-?\d+\.\d{3}")
_IN_ANY_LANGUAGE = re.compile(r"(?=.*(?:\d|\0|--|\w[._]\w))[^\s:]+")  # a code, a flag, a file
_SOURCE_ROW = re.compile(r"\t|  |[,;|](?!\d{3}\b)\S.*[,;|](?!\d{3}\b)\S")
_QUOTED, _MASKED = re.compile("“((?:“[^“”]*”|[^“”])*)”"), re.compile("([\0\1])(.)", re.S)
_AFTER_A_STOP = r"(?<=[.?!])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)"  # not that of J. Doe or St. Ives
_BETWEEN_SENTENCES = re.compile(rf"{_AFTER_A_STOP} (?=[\w\0`$-])|(?<=\0.) (?=[A-Z])")
_BETWEEN_PARTS = re.compile(r"([,;:] | and | or )(?![^(]*\))")
_MARKS = str.maketrans({",": "\xa0", ".": ","})
_FIRST_MASK = 0xE000
# Patterns nest, so these bound the time and the depth that a user's text can cause.
_LONGEST, _MOST_SENTENCES, _MOST_PARTS, _MOST_WORDS = 1000, 3, 4, 24


def in_french_digits(number: str) -> str:
    return number.translate(_MARKS)


class _Pattern(NamedTuple):
    pieces: Sequence[str]  # a literal, and then a name, a kind and a literal for each placeholder
    longest: str  # of the literals: a quick test of whether to try it
    translation: str


class Translator:
    def __init__(self, catalogue: Mapping[str, str]) -> None:
        self._catalogue = catalogue
        split = ((PLACEHOLDER.split(key), text) for key, text in catalogue.items())
        self._patterns = sorted(
            (_Pattern(it, max(it[::3], key=len), text) for it, text in split if len(it) > 1),
            key=lambda pattern: -sum(map(len, pattern.pieces[::3])),
        )
        # These go first, so that a user's sentences at their end are never taken for ours.
        self._across = [it for it in self._patterns if it.pieces[-4].endswith(". ")]
        self._matched = lru_cache(maxsize=50_000)(self._match)
        self._known = lru_cache(maxsize=50_000)(self._know)

    def __call__(self, text: str) -> str:
        quotations: list[str] = []

        def mask(found: re.Match[str]) -> str:
            quotations.append(found[1])
            return f"\0{chr(_FIRST_MASK + len(quotations) - 1)}"

        def unmask(found: re.Match[str]) -> str:
            quotation = quotations[ord(found[2]) - _FIRST_MASK]
            return "«\xa0{}\xa0»".format(self(quotation) if found[1] == "\1" else quotation)

        masked = _QUOTED.sub(mask, visible(text))
        if not self._catalogue or _SOURCE_ROW.search(masked):
            return text
        sentences = self._each(_BETWEEN_SENTENCES.split(masked))
        return _MASKED.sub(unmask, self._fitted(masked, self._across) or " ".join(sentences))

    def cell(self, text: str) -> str:
        """A cell may be a user's own, so it is changed only if all of it is ours."""
        if "“" in text or not self._catalogue:
            return self(text)
        if _WEIGHT.fullmatch(text):
            return in_french_digits(text)
        if " " in text and (whole := self._matched(text)):
            return whole
        return (any(found for _, found, _ in self._parts(text)) and self._known(text)) or text

    def _each(self, sentences: list[str]) -> Iterator[str]:
        while sentences:
            runs = (" ".join(sentences[:count]) for count in range(1, _MOST_SENTENCES + 1))
            found = ((count, it) for count, run in enumerate(runs, 1) if (it := self._matched(run)))
            count, translated = next(found, (1, ""))
            yield translated or self._loosely(sentences[0])
            del sentences[:count]

    def _know(self, text: str) -> str | None:
        """A phrase of ours, or a list of nothing else."""
        if found := self._phrase(text):
            return found
        translated = ""
        for part, found, separator in self._parts(text):
            if not (found or _IN_ANY_LANGUAGE.fullmatch(part)):
                return None
            translated += (found or part) + self._catalogue.get(separator, separator)
        return translated

    def _loosely(self, text: str) -> str:
        """A list of our phrases and a user's, in which the `and` of Smith and Sons is kept."""
        parts = list(self._parts(text))
        following = [found for _, found, _ in parts[1:]]
        return "".join(
            (found or part) + (self._catalogue.get(sign, sign) if found or after else sign)
            for (part, found, sign), after in zip(parts, [*following, None], strict=True)
        )

    def _parts(self, text: str) -> Iterator[tuple[str, str | None, str]]:
        """Each part of a list, its translation, and what follows. A phrase may span a few."""
        pieces = [*_BETWEEN_PARTS.split(text.removesuffix(".")), "." * text.endswith(".")]
        while pieces:
            for end in range(min(2 * _MOST_PARTS, len(pieces)) - 1, 0, -2):
                part = "".join(pieces[:end])
                if found := self._phrase(part):
                    break
            yield part, found, pieces[end]
            del pieces[: end + 1]

    def _phrase(self, text: str) -> str | None:
        """One word with a capital is likelier to be a user's name for something than ours."""
        if text.isalpha() or text.count(" ") > _MOST_WORDS:
            return self._catalogue.get(text)
        return self._matched(text)

    def _match(self, text: str) -> str | None:
        """A phrase also serves with a capital, or with a full stop."""
        if len(text) > _LONGEST or not text:
            return None
        if found := self._as_it_is(text):
            return found
        if text.endswith(".") and (found := self._matched(text[:-1])):
            return f"{found}."
        if text[0].isupper() and (found := self._as_it_is(text[0].lower() + text[1:])):
            return found[0].upper() + found[1:]
        return None

    def _as_it_is(self, text: str) -> str | None:
        return self._catalogue.get(text) or self._fitted(text, self._patterns)

    def _fitted(self, text: str, patterns: Iterable[_Pattern]) -> str | None:
        for pieces, longest, translation in patterns:
            if longest in text and text.endswith(pieces[-1]) and (fill := self._fill(pieces, text)):
                return translation.format_map(fill)
        return None

    def _fill(self, pieces: Sequence[str], text: str) -> dict[str, str] | None:
        """Each placeholder takes the least that lets the rest fit."""
        if len(pieces) == 1:
            return {} if text == pieces[0] else None
        before, name, kind, *rest = pieces
        if not text.startswith(before):
            return None
        end = len(before) if len(rest) > 1 else max(len(before), len(text) - len(rest[0]) - 1)
        for _ in range(_MOST_WORDS):
            if (end := text.find(rest[0], end + 1)) < 0:
                break
            value = self._filling(kind, text[len(before) : end])
            if value and (others := self._fill(rest, text[end:])) is not None:
                return {name: value, **others}
        return None

    def _filling(self, kind: str | None, text: str) -> str | None:
        if kind in _SHAPES and not _SHAPES[kind].fullmatch(text):
            return None
        if kind == "sentences":
            return " ".join(self._each(_BETWEEN_SENTENCES.split(text)))
        if kind in ("number", "words", "known"):
            found = in_french_digits(text) if _NUMBER.fullmatch(text) else self._known(text)
            return found or (self._loosely(text) if kind == "words" else None)
        return f"\1{text[1]}" if kind == "quoted" else text
