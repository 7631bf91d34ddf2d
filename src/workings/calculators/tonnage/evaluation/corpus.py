"""Generates labelled periods from a seed. Each has one family of fault or decoy planted in it."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction
from functools import partial
from itertools import count
from typing import Any, TypeVar

from workings.calculators.tonnage.engine.verdicts import Verdict
from workings.calculators.tonnage.evaluation.key import CLEAN, Key, Labelled, Moisture
from workings.calculators.tonnage.evaluation.printing import (
    RECYCLER,
    THRESHOLD,
    Draft,
    Row,
    printed,
    tons,
)
from workings.calculators.tonnage.evaluation.wordings import DeductionNote, Wordings
from workings.core.exact import fixed, places_of, scaled
from workings.core.sources import Source

T = TypeVar("T")
IN, OUT = "inbound", "outbound"
_MATERIALS = ("MSW", "C&D", "bulky waste", "green waste", "commingled recyclables")
_DECOYS = ("harmless_keyword", "negated", "other_ticket", "reversal")
_BUSY_EVERY, _BUSY_TICKETS = 30, 1000


def corpus(wordings: Wordings, seed: int, periods: int, clean: int) -> list[Labelled]:
    """The families take turns, as do the verdicts, so that no one answer is often right."""
    dealer = _Dealer(random.Random(seed))
    families, verdicts = list(_FAMILIES), list(Verdict)
    plans = [
        (families[n % len(families)], verdicts[n % len(verdicts)], False) for n in range(periods)
    ]
    plans += [(CLEAN, Verdict.BALANCED, n % _BUSY_EVERY == _BUSY_EVERY - 1) for n in range(clean)]
    return [
        _Period(f"P-{n:04}", wordings, dealer, is_busy).made(family, verdict)
        for n, (family, verdict, is_busy) in enumerate(plans, start=1)
    ]


class _Dealer:
    """Draws without putting back, so that every wording is used before any is used twice."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self._decks: dict[object, list[Any]] = {}

    def deal(self, name: object, cards: Sequence[T]) -> T:
        deck: list[T] = self._decks.setdefault(name, [])
        deck += [] if deck else self.chance.sample(cards, len(cards))
        return deck.pop()


class _Period:
    def __init__(self, name: str, wordings: Wordings, dealer: _Dealer, is_busy: bool) -> None:
        self.wordings, self.dealer, self.chance = wordings, dealer, dealer.chance
        self.draft = Draft(name, date(2026, 1, 5) + timedelta(7 * self.chance.randrange(50)))
        self.tickets: Iterator[str] = (
            f"TKT-{n:04}" for n in count(self.chance.randrange(100, 5000))
        )
        self.removed: list[str] = []
        self.moisture: DeductionNote | None = None
        self.is_busy = is_busy

    def made(self, family: str, verdict: Verdict) -> Labelled:
        draft = self.draft
        for n in range(_BUSY_TICKETS if self.is_busy else self.chance.randrange(7, 14)):
            row = self._row(OUT if n % 3 == 1 else IN)
            if self.chance.random() < (0.08 if self.is_busy else 0.25):
                row.note = self._note(row, "routine")
        self._row(IN, status="VOID").moved = 0
        draft.rows.append(
            Row(next(self.tickets), "re-weigh", 400, 0, "HR-1", "correction, already carried")
        )
        draft.notes.append(self.dealer.deal("remark", self.wordings.remarks))
        if family != CLEAN:
            _FAMILIES[family](self)
        movement = self._set_floors(verdict)
        converted = [r.ticket for r in draft.rows if r.moved not in (0, r.column)]
        key = Key(
            file=f"{draft.id}.txt",
            family=family,
            removed=tuple(self.removed),
            moisture_adjustment=self._adjustment(),
            cites=(*self.removed, *converted),
            accepted_movement_tons=tons(movement),
            verdict=verdict,
        )
        return Labelled(Source(key.file, printed(draft).encode()), key)

    def remove(self, reason: str, *kinds: str) -> Row:
        row = self._row(self.chance.choice(kinds))
        twin = ""
        if reason == "weighed_twice":
            twin, row = row.ticket, replace(row, ticket=next(self.tickets))
            self.draft.rows.append(row)
        row.moved, row.note = 0, self._note(row, reason, twin)
        self.removed.append(row.ticket)
        return row

    def offsetting(self) -> None:
        """Two wrong rows that leave the imbalance right."""
        inbound = self.remove("turned_back", IN)
        self.remove("wrong_station", OUT).column = inbound.column

    def decoy(self, notes: int = 1) -> None:
        for _ in range(notes):
            row = self._row(self.chance.choice((IN, OUT)))
            row.note = self._note(row, self.dealer.deal("decoy", _DECOYS))

    def in_another_unit(self, form: str) -> None:
        row, pieces, pounds = (
            self._row(IN),
            self.chance.randrange(4, 24),
            20 * self.chance.randrange(40, 99),
        )
        row.column, row.moved, row.memo = {
            "containers": (
                1000 * pieces,
                pieces * pounds * 5,
                f"MSW, {pieces} ctr at {tons(pounds * 5)} ton per ctr",
            ),
            "pallets": (
                1000 * pieces,
                pieces * pounds // 2,
                f"paper, {pieces} pallets at {pounds:,} lb per pallet",
            ),
            "pounds": (
                1000 * pieces * pounds,
                pieces * pounds // 2,
                f"MSW, scale printout {pieces * pounds:,} lb",
            ),
        }[form]

    def deduction(self, label: str, *, has_begun: bool = True) -> None:
        """The period is placed by the note's own date, and given the note's own facility."""
        draft, note = self.draft, self.dealer.deal(label, self.wordings.deductions[label])
        draft.first_day = note.effective + timedelta(self.chance.randrange(7) if has_begun else -3)
        is_code = re.fullmatch(r"FAC-\d+", note.facility, re.I)
        was, name = draft.facility
        draft.facility = (note.facility.upper(), name) if is_code else (was, note.facility)
        for row in (row for row in draft.rows if row.reference == was):
            row.reference = draft.facility[0]
        self._row(OUT).reference = draft.facility[0]
        if label == "withdrawn":
            since = note.effective - timedelta(400)
            rate = fixed(note.rate_pct, 2)
            draft.notes.append(
                f"A moisture deduction of {rate} pct was agreed with {draft.facility[0]},"
                f" effective {since}."
            )
        draft.notes.append(note.text)
        self.moisture = note if label == "agreed" and has_begun else None

    def _row(self, kind: str, status: str = "POSTED") -> Row:
        chance, ticket = self.chance, next(self.tickets)
        pieces, each = (
            1 if self.is_busy else chance.randrange(3, 14),
            250 * chance.randrange(14, 40),
        )
        if kind == IN:
            weight, reference = pieces * each, f"HR-{chance.randrange(4000, 5000)}"
            memo = f"{chance.choice(_MATERIALS)}, {pieces} ctr at {tons(each)} ton per ctr"
        else:
            weight, reference = 2 * pieces * each, chance.choice((self.draft.facility[0], RECYCLER))
            memo = f"residue, manifest MF-{chance.randrange(9000, 9999)}"
        self.draft.rows.append(Row(ticket, kind, weight, weight, reference, memo, status=status))
        return self.draft.rows[-1]

    def _note(self, row: Row, reason: str, other: str = "") -> str:
        """Unless it is given, the other ticket that a note speaks of is in another period."""
        text = self.dealer.deal((reason, row.kind), self.wordings.tickets[reason, row.kind])
        return text.replace("{self}", row.ticket).replace("{other}", other or "TKT-0042")

    def _movement(self) -> int:
        draft, rate = self.draft, self.moisture.rate_pct if self.moisture else Fraction(0)
        deductible = sum(row.moved for row in draft.rows if row.reference == draft.facility[0])
        return draft.moved(IN) - scaled(draft.moved(OUT) - deductible * rate / 100, 0)

    def _set_floors(self, verdict: Verdict) -> int:
        """So that the period truly has this verdict. Returns the accepted movement."""
        draft, chance = self.draft, self.chance
        while verdict is Verdict.TICKETS_BROKEN and self._movement() > -20_000:
            self._row(OUT)
        movement, throughput = self._movement(), draft.moved(IN)
        gap = {
            Verdict.OUTBOUND_SHORT: throughput * chance.randrange(7, 28) // 1000,
            Verdict.INBOUND_SHORT: -throughput * chance.randrange(7, 28) // 1000,
            Verdict.ESCALATE: chance.choice((-1, 1)) * (THRESHOLD + throughput * 3 // 100),
        }.get(verdict, throughput * chance.randrange(-4, 5) // 1000)
        draft.closing = max(movement - gap, -gap, 0) + 1000 * chance.randrange(30, 90)
        draft.opening = draft.closing + gap - movement
        if verdict is Verdict.TICKETS_BROKEN:
            draft.opening = -movement - chance.randrange(1000, 15_000)
        return movement

    def _adjustment(self) -> Moisture | None:
        if self.moisture is None:
            return None
        rate = fixed(self.moisture.rate_pct, places_of(self.moisture.rate_pct, least=2))
        return Moisture(
            effective_date=self.moisture.effective,
            facility_code=self.draft.facility[0],
            rate_pct=rate,
        )


_FAMILIES: dict[str, Callable[[_Period], object]] = {
    "turned back": lambda period: period.remove("turned_back", IN),
    "weighed twice": lambda period: period.remove("weighed_twice", IN, OUT),
    "cancelled": lambda period: period.remove("cancelled", OUT),
    "wrong station": lambda period: period.remove("wrong_station", IN, OUT),
    "offsetting": _Period.offsetting,
    "decoy note": _Period.decoy,
    "two decoy notes": partial(_Period.decoy, notes=2),
    **{
        form: partial(_Period.in_another_unit, form=form)
        for form in ("containers", "pallets", "pounds")
    },
    "deduction agreed": partial(_Period.deduction, label="agreed"),
    "deduction not agreed": partial(_Period.deduction, label="not_agreed"),
    "deduction starts later": partial(_Period.deduction, label="agreed", has_begun=False),
    "deduction withdrawn": partial(_Period.deduction, label="withdrawn"),
}
