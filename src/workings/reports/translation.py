"""Puts finished English sentences into another language.

A result is recorded, hashed and signed in English, and may be read in French years later. So it is
translated as it is shown, by matching each sentence against a catalogue of patterns:

    "{count:number} rows name no {thing:words}." = "{count} lignes ne nomment aucun {thing}."

A `number` is written the French way, `words` are translated in their turn, and any other
placeholder is kept as it is. So is all that stands in quotation marks, which is users' text. A
sentence that nothing matches stays in English, and no figure is ever changed.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from workings.core.text import visible

_NUMBER = r"[-+−]?\d{1,3}(?:,\d{3})+(?:\.\d+)?|[-+−]?\d+(?:\.\d+)?"
_PLACEHOLDER = re.compile(r"\{(\w+)(?::(number|words))?\}")
_QUOTED, _MASKED = re.compile("“([^”]*)”"), re.compile("\0(.)", re.S)
_BETWEEN_SENTENCES = re.compile(r"(?:(?<=[.?!])|(?<=\0.)) (?=[A-Z0-9\0`$-])", re.S)
_SEPARATORS = ("; ", ": ", ", ", " and ", " or ")
_MARKS = str.maketrans({",": "\xa0", ".": ","})
_FIRST_MASK, _LONGEST, _MOST_SENTENCES = 0xE000, 1000, 3


def in_french_digits(number: str) -> str:
    return number.translate(_MARKS)


@dataclass(frozen=True)
class _Pattern:
    literals: tuple[str, ...]
    source: str  # of its regular expression, which is compiled only if its literals are there
    kinds: Mapping[str, str | None]
    translation: str

    @classmethod
    def of(cls, english: str, translation: str) -> "_Pattern":
        parts = _PLACEHOLDER.split(english)
        literals, kinds = parts[::3], dict(zip(parts[1::3], parts[2::3], strict=True))
        groups = (
            f"(?P<{name}>{_NUMBER if kind == 'number' else '.+?'})" for name, kind in kinds.items()
        )
        source = "".join(re.escape(a) + b for a, b in zip(literals, (*groups, ""), strict=True))
        return cls(tuple(filter(None, literals)), source, kinds, translation)


class Translator:
    def __init__(self, catalogue: Mapping[str, str]) -> None:
        self._catalogue = catalogue
        self._exact = {_PLACEHOLDER.sub(r"{\1}", key): text for key, text in catalogue.items()}
        patterns = (
            _Pattern.of(*entry) for entry in catalogue.items() if _PLACEHOLDER.search(entry[0])
        )
        self._patterns = sorted(patterns, key=lambda pattern: -sum(map(len, pattern.literals)))
        self._matched = lru_cache(maxsize=10_000)(self._match)

    def template(self, english: str) -> str:
        """For text whose placeholders are not yet filled in."""
        return self._exact.get(english, english)

    def __call__(self, text: str) -> str:
        quotations: list[str] = []

        def mask(found: re.Match[str]) -> str:
            quotations.append(found[1])
            return f"\0{chr(_FIRST_MASK + len(quotations) - 1)}"

        if not self._catalogue:
            return text
        sentences = _BETWEEN_SENTENCES.split(_QUOTED.sub(mask, visible(text)))
        translated = " ".join(self._each(sentences))
        return _MASKED.sub(
            lambda it: f"«\xa0{quotations[ord(it[1]) - _FIRST_MASK]}\xa0»", translated
        )

    def cell(self, text: str) -> str:
        """A cell may be a user's own, so it is not taken apart unless it holds our words whole."""
        return (
            self(text)
            if "“" in text
            else self._matched(text) or self._listed(text, strictly=True) or text
        )

    def _each(self, sentences: list[str]) -> Iterator[str]:
        while sentences:
            runs = (" ".join(sentences[:count]) for count in range(1, _MOST_SENTENCES + 1))
            found = ((count, it) for count, run in enumerate(runs, 1) if (it := self._matched(run)))
            count, translated = next(found, (1, ""))
            yield translated or self._words(sentences[0])
            del sentences[:count]

    def _words(self, text: str) -> str:
        return self._matched(text) or self._listed(text, strictly=False) or text

    def _listed(self, text: str, *, strictly: bool) -> str | None:
        stop = "." * text.endswith(".")
        for separator in (it for it in _SEPARATORS if it in text):
            parts = text.removesuffix(stop).split(separator)
            if strictly and not any(map(self._matched, parts)):
                continue
            translated = [self.cell(part) if strictly else self._words(part) for part in parts]
            if translated != parts or "\0" in text or "--" in text:
                return self._catalogue.get(separator, separator).join(translated) + stop
        return None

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
        if text in self._catalogue:
            return self._catalogue[text]
        for pattern in self._patterns:
            if all(it in text for it in pattern.literals) and (
                found := re.fullmatch(pattern.source, text, re.S)
            ):
                ways = {"number": in_french_digits, "words": self._part, None: str}
                return pattern.translation.format_map(
                    {n: ways[kind](found[n]) for n, kind in pattern.kinds.items()}
                )
        return None

    def _part(self, text: str) -> str:
        return in_french_digits(text) if re.fullmatch(_NUMBER, text) else self._words(text)
