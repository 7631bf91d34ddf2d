"""A site's units and resources, as its people call them: `CP3`, `posts 1-4`, `both racks`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from num2words import num2words

from workings.calculators.incident.engine.site import Kind, Site
from workings.calculators.incident.inputs.describing.values import NUMBER, number_in
from workings.calculators.incident.inputs.entries import NounsEntry

_NUMBERED = re.compile(r"(.*?)\W?(\d{1,9})")
_THROUGH = r" ?(?:-|to|through|thru|à) ?"
_MEASURE = (
    r"(?! ?(?:%|per ?cent|pour cent|kw|[ap]\.?m\b|h\b|h\d|min|hours?\b|of the\b|more\b|others?\b)"
    r"|[:.]\d)"
)
_ONE = rf"{NUMBER}{_MEASURE}"
_SORT = (
    r"(?:(?:of|des|the|our|other|more|autres?|ordinary|slow|little|small|fast|normal|shared|ac"
    r"|standard) ){0,3}"
)


@dataclass(frozen=True)
class Named:
    start: int
    end: int
    is_unit: bool
    ids: tuple[str, ...] = ()
    count: int = 0  # of resources that are not named; with neither, the site has no such thing


def nouns_pattern(nouns: Iterable[str], text: str) -> str:
    """In the singular or the plural, and as the text mistypes their longer words."""
    typed = set(re.findall(r"[^\W\d]{6,}", text.lower()))

    def spellings(word: str) -> str:
        mistyped = get_close_matches(word, typed, cutoff=0.85) if len(word) > 5 else []
        # `charged` and `charges` are words of their own.
        slips = (it for it in mistyped if it[:-1] != word[:-1] and it != word[:-1])
        return f"(?:{'|'.join(map(re.escape, (word, *slips)))})".replace("œ", "(?:œ|oe)")

    stems = sorted({it.lower().removesuffix("s") for it in nouns}, key=lambda it: (-len(it), it))
    return f"(?:{'|'.join(' '.join(map(spellings, it.split())) for it in stems)})s?"


def things_in(text: str, site: Site, nouns: NounsEntry) -> list[Named]:
    """Of two that overlap, the longer counts."""
    fast, shared = (
        [it.id for it in site.resources if it.kind is k] for k in (Kind.FAST, Kind.SHARED)
    )
    rated = [f"{it.rating:g} {nouns.rate} unit" for it in site.resources if it.kind is Kind.FAST]
    found = [
        *_Group(text, [it.id for it in site.units], nouns.units, is_unit=True).named(),
        *_Group(text, shared, nouns.resources, others=fast).named(),
        *_Group(text, fast, [*nouns.fast, *rated]).named(),
    ]
    kept: list[Named] = []
    for it in sorted(found, key=lambda it: (it.start - it.end, not it.ids)):
        if all(it.end <= other.start or it.start >= other.end for other in kept):
            kept.append(it)
    return sorted(kept, key=lambda it: it.start)


class _Group:
    def __init__(
        self,
        text: str,
        ids: list[str],
        nouns: Sequence[str],
        *,
        others: Sequence[str] = (),
        is_unit: bool = False,
    ) -> None:
        self.text, self.ids, self.is_unit = text, ids, is_unit
        self.noun = nouns_pattern(nouns, text)
        ends = {id: it for id in (*others, *ids) if (it := _NUMBERED.fullmatch(id))}
        self.by_number = {int(it[2]): id for id, it in ends.items()}
        prefixes = {ends[id][1] for id in ids if id in ends} - {""}
        prefixes |= {re.split(r"\W", it)[-1] for it in prefixes} - {""}
        self.label = (
            rf"{nouns_pattern([*nouns, *prefixes], text)}(?: numbers?| no\.?| numéro)?[ #-]{{0,2}}"
        )

    def named(self) -> Iterator[Named]:
        text = self.text

        def each(pattern: str) -> Iterator[re.Match[str]]:
            return re.finditer(rf"(?<![\w'-]){pattern}(?!\w)", text, re.I)

        for id in (id for id in self.ids if not id.isdigit() and id.lower() in text.lower()):
            yield from (Named(*it.span(), self.is_unit, (id,)) for it in each(re.escape(id)))
        more = rf"(?:(?:, ?|,? (?:and|et|&|\+) ){_ONE}|{_THROUGH}(?:{self.label})?{_ONE})*"
        for it in each(f"{self.label}{_ONE}{more}") if self.ids else ():
            yield Named(*it.span(), self.is_unit, self._numbered(it[0]))
        if self.is_unit or not self.ids:
            return
        size = f"(?:{len(self.ids)}|{num2words(len(self.ids))})"
        whole = rf"(?:both|all|every|the {size}|les deux|toutes les|tous les) (?:of )?(?:the )?"
        for it in each(rf"{whole}(?:{size} )?{_SORT}{self.noun}"):
            yield Named(*it.span(), False, tuple(self.ids))
        some = rf"(?<!number )(a couple|a pair|another|\ba|{NUMBER})"
        for it in each(rf"{some} {_SORT}(?:{self.noun}|ones|others?)"):
            count = 2 if it[1].lower().startswith("a ") else int(number_in(it[1]) or 1)
            yield Named(*it.span(), False, count=count)
        for it in each(rf"(?:number|no\.) {_ONE} {self.noun}"):
            yield Named(*it.span(), False, self._numbered(it[0]))
        if len(self.ids) == 1:
            yield from (Named(*it.span(), False, tuple(self.ids)) for it in each(self.noun))

    def _numbered(self, text: str) -> tuple[str, ...]:
        bare = re.sub(f"(?<!\\w){self.label}", " ", text, flags=re.I)
        numbers: list[int] = []
        for joint, said in re.findall(rf"({_THROUGH})? ?(\d+|{NUMBER})", bare, re.I):
            number = int(number_in(said) or 0)
            first = numbers[-1] if joint and numbers else number - 1
            numbers += [*(n for n in self.by_number if first < n < number), number]
        return tuple(dict.fromkeys(filter(None, map(self.by_number.get, numbers))))
