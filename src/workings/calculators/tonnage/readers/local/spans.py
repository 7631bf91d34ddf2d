"""Turns the encoder's marks on tokens into the words that it points at."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby

from workings.calculators.tonnage.readers import terms
from workings.core.text import folded

_MARKED, _NOTICED = 0.5, 0.02
_WORD = re.compile(r"\w+(?:[-/]\w+)*")
# For each of `wording.FIELDS`: what a span is widened to, and when two spans say the same.
_SHAPES: tuple[tuple[re.Pattern[str], Callable[[str], Hashable]], ...] = (
    (_WORD, folded),
    (terms.RATE, terms.rate_in),
    (terms.DATE, folded),
)


@dataclass(frozen=True)
class Pointer:
    words: str  # empty if the note does not give the field
    confidence: float


def pointer(
    field: int, text: str, offsets: Sequence[tuple[int, int]], marks: Sequence[float]
) -> Pointer:
    """The most strongly marked span. Any mark on a span that says something else is doubt."""
    shape, meaning = _SHAPES[field]
    spans = _runs(text, offsets, marks, shape, _MARKED)
    rivals = _runs(text, offsets, marks, shape, _NOTICED)
    if not spans:
        return Pointer("", 1 - max(marks, default=0))
    peak, start, end = max(spans)
    words = text[start:end].strip()
    doubt = max(
        (
            mark
            for mark, first, last in [*spans, *rivals]
            if (last <= start or end <= first) and meaning(text[first:last]) != meaning(words)
        ),
        default=0,
    )
    return Pointer(words, peak * (1 - doubt))


def _runs(
    text: str,
    offsets: Sequence[tuple[int, int]],
    marks: Sequence[float],
    shape: re.Pattern[str],
    least: float,
) -> list[tuple[float, int, int]]:
    """Each run of marked tokens, widened to whole shapes: its strongest mark, start and end."""
    wholes = [match.span() for match in shape.finditer(text)]
    runs = []
    for is_marked, group in groupby(zip(marks, offsets, strict=True), lambda t: t[0] >= least):
        if is_marked:
            strengths, places = zip(*group, strict=True)
            start, end = places[0][0], places[-1][1]
            touched = [(first, last) for first, last in wholes if first < end and start < last]
            if touched:
                start, end = touched[0][0], touched[-1][1]
            runs.append((max(strengths), start, end))
    return runs
