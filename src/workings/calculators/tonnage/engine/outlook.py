"""What the open doubts are worth, each alone and all together."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, islice, product
from typing import NamedTuple

from workings.calculators.tonnage.engine import moisture
from workings.calculators.tonnage.engine.admission import Ruling, Treatment
from workings.calculators.tonnage.engine.case import Floor
from workings.calculators.tonnage.engine.doubts import Doubt, Way
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.moisture import InForce
from workings.calculators.tonnage.engine.sums import share
from workings.calculators.tonnage.engine.tally import Tally
from workings.calculators.tonnage.engine.verdicts import PLACES, Books, Verdict, Zone
from workings.core.choices import Option, Outcome, Worth
from workings.core.decisions import Effect
from workings.core.exact import ZERO, fixed, scaled

# Past these, every verdict between the two extremes is given as possible: too many, never too few.
_MOST_STEPS = 4000
_MOST_SCENARIOS = 64


class Shift(NamedTuple):
    inbound: Fraction = ZERO
    outbound: Fraction = ZERO

    def plus(self, other: "Shift") -> "Shift":
        return Shift(self.inbound + other.inbound, self.outbound + other.outbound)

    @property
    def net(self) -> Fraction:
        return self.inbound - self.outbound


@dataclass(frozen=True)
class Priced:
    doubt: Doubt
    options: tuple[Option, ...]
    worth: Worth  # its change is the tons at stake, known even where the imbalance is not


@dataclass(frozen=True)
class Outlook:
    imbalance_range: tuple[Decimal, Decimal] | None
    verdicts: tuple[Verdict, ...]


def priced(tally: Tally, doubt: Doubt) -> Priced:
    """The doubt decided each way, with all others as they are."""
    shifts = [_shift(tally, doubt, way, tally.deductions) for way in doubt.ways]
    outcomes = [tally.outcome]
    for shift in shifts[1:]:
        inbound, outbound = tally.sums.inbound + shift.inbound, tally.outbound + shift.outbound
        outcomes.append(tally.outcome_at(inbound, outbound))
    stakes = [abs(shift.inbound) + abs(shift.outbound) for shift in shifts[1:]]
    unbounded = not stakes or (doubt.is_hole and len(stakes) == 1)
    verdicts = Worth.between(tally.outcome, outcomes).verdicts
    worth = Worth(None if unbounded else fixed(max(stakes), PLACES), verdicts)
    return Priced(doubt, tuple(map(Option, (way.name for way in doubt.ways), outcomes)), worth)


def is_harmless(tally: Tally, keys: Collection[str]) -> bool:
    """Whether the verdict stays however these doubts go, with all else as it is now read."""
    doubts = {doubt.key: doubt for doubt in tally.doubts}
    # Nothing bounds a missing weight, or a deduction whose terms are not known.
    if any(k not in doubts or doubts[k].is_hole or len(doubts[k].ways) == 1 for k in keys):
        return False
    period = tally.case.period
    opening, closing = (floor and Floor(floor.tons) for floor in (period.opening, period.closing))
    case = replace(tally.case, period=replace(period, opening=opening, closing=closing))
    alone = replace(tally, case=case, settled=tally.settled | (doubts.keys() - set(keys)))
    return outlook_of(alone).verdicts == (tally.outcome.verdict,)


def effect_of(before: Tally, after: Tally) -> Effect:
    """A move of more than the tolerance is large. With no floors, it is in the net movement."""
    if before.can_be_struck != after.can_be_struck:
        return Effect.between(before.outcome, after.outcome, None)
    was, now = (
        Outcome(fixed(Fraction(books.imbalance, 10**PLACES), PLACES), tally.outcome.verdict)
        for tally in (before, after)
        for books in [tally.books(tally.sums.inbound, tally.outbound)]
    )
    stated = after.case.period.throughput
    throughput = stated.exact if stated else after.sums.inbound or after.outbound
    return Effect.between(
        was, now, fixed(throughput * after.limits.tolerance_pct.exact / 100, PLACES)
    )


def outlook_of(tally: Tally) -> Outlook:
    """Over every way that the open doubts could be decided, and within the floors' margins."""
    if not tally.can_be_struck:
        return Outlook(None, (Verdict.TICKETS_BROKEN,) if tally.outcome.verdict else ())
    zones: set[Zone] = set()
    ends: list[int] = []
    scenarios = list(islice(_scenarios(tally), _MOST_SCENARIOS + 1))
    if len(scenarios) > _MOST_SCENARIOS:
        registered = moisture.in_force(tally.case, ())
        low, _ = _Search(tally, registered).extremes()
        _, high = _Search(tally, _highest_mentioned(tally) | registered).extremes()
        ends, zones = [low.imbalance, high.imbalance], set(_zones_between(tally, low, high))
    else:
        for deductions in scenarios:
            search = _Search(tally, deductions)
            ends += [books.imbalance for books in search.extremes()]
            search.add_zones(zones)
    least, most = (fixed(Fraction(end, 10**PLACES), PLACES) for end in (min(ends), max(ends)))
    possible = {zone.verdict for zone in zones}
    verdicts = tuple(verdict for verdict in Verdict if verdict in possible)
    return Outlook(None if zones == {Zone.BROKEN} else (least, most), verdicts)


def _shift(tally: Tally, doubt: Doubt, way: Way, deductions: InForce) -> Shift:
    if way.reading:
        readings = [way.reading if r is doubt.reading else r for r in tally.readings]
        credited = tally.sums.credited(moisture.in_force(tally.case, readings))
        return Shift(ZERO, credited - tally.outbound)
    admission, total = tally.admission, Shift()
    for ruling in way.rulings:
        total = total.plus(_adds(tally, ruling, deductions))
        if admission.treatment[ruling.row] == Treatment.COUNTED:
            now = _adds(
                tally, Ruling(ruling.row, Direction(admission.direction[ruling.row])), deductions
            )
            total = total.plus(Shift(-now.inbound, -now.outbound))
    return total


def _adds(tally: Tally, ruling: Ruling, deductions: InForce) -> Shift:
    if not ruling.direction:
        return Shift()
    unit, row = tally.case.terms.unit, ruling.row
    tons = ruling.weight.in_(unit) if ruling.weight else tally.admission.weight.one(row, unit)
    if ruling.direction is Direction.INBOUND:
        return Shift(inbound=tons)
    return Shift(outbound=tons * share(tally.case.ledger.facility[row], deductions))


def _scenarios(tally: Tally) -> Iterator[InForce]:
    """The deductions in force under each way of deciding the station notes."""
    notes = [doubt for doubt in tally.doubts if doubt.reading]
    for ways in product(*(doubt.ways for doubt in notes)):
        chosen = {id(d.reading): w.reading for d, w in zip(notes, ways, strict=True) if w.reading}
        yield moisture.in_force(tally.case, [chosen.get(id(r), r) for r in tally.readings])


def _highest_mentioned(tally: Tally) -> InForce:
    described = filter(None, map(moisture.as_deduction, tally.readings))
    return {d.facility: d for d in sorted(described, key=lambda d: d.rate_pct)}


class _Search:
    """Branch and bound over the doubts about rows, under one set of deductions.

    A zone never falls as inbound rises or outbound falls. So if the two extremes that a branch
    can reach leave no new zone between them, the branch need not be opened.
    """

    def __init__(self, tally: Tally, deductions: InForce) -> None:
        self.tally = tally
        self.start = Shift(tally.sums.inbound, tally.sums.credited(deductions))
        doubts = [d for d in tally.doubts if d.row is not None and not d.is_hole]
        shifts = [[_shift(tally, d, way, deductions) for way in d.ways] for d in doubts]
        sliding = [s for s, doubt in zip(shifts, doubts, strict=True) if doubt.any_part]
        self.steps = [s for s, doubt in zip(shifts, doubts, strict=True) if not doubt.any_part]
        self.steps.sort(key=lambda ways: -max(abs(shift.net) for shift in ways))
        self.all_shifts = shifts
        # What the doubts from each depth down can still add, at the least and at the most.
        self.lows = self._remainders(sliding, low=True)
        self.highs = self._remainders(sliding, low=False)

    def extremes(self) -> tuple[Books, Books]:
        low, high = self.start, self.start
        for ways in self.all_shifts:
            low = low.plus(min(ways, key=lambda shift: shift.net))
            high = high.plus(max(ways, key=lambda shift: shift.net))
        return self._books(low, -1), self._books(high, +1)

    def add_zones(self, found: set[Zone]) -> None:
        branches = [(0, self.start)]
        steps_left = _MOST_STEPS
        while branches:
            depth, at = branches.pop()
            low = self._books(at.plus(self.lows[depth]), -1)
            high = self._books(at.plus(self.highs[depth]), +1)
            first, last = (self.tally.yardstick.zone(books) for books in (low, high))
            if found.issuperset(map(Zone, range(first, last + 1))):
                continue
            if first == last or depth == len(self.steps) or steps_left <= 0:
                found.update(_zones_between(self.tally, low, high))
            else:
                steps_left -= 1
                branches += [(depth + 1, at.plus(shift)) for shift in self.steps[depth]]

    def _remainders(self, sliding: Sequence[Sequence[Shift]], *, low: bool) -> list[Shift]:
        inward, outward = (min, max) if low else (max, min)
        bounds = [
            Shift(inward(s.inbound for s in ways), outward(s.outbound for s in ways))
            for ways in (*self.steps, *sliding)
        ]
        return list(accumulate(reversed(bounds), Shift.plus, initial=Shift()))[::-1]

    def _books(self, totals: Shift, lean: int) -> Books:
        """With both floors at the edge of their margins that lowers (-1) or raises (+1) the gap."""
        books = self.tally.books(*totals)
        floors = (self.tally.opening, self.tally.case.period.closing)
        opening, closing = (scaled(floor.margin, PLACES) if floor else 0 for floor in floors)
        return books._replace(
            opening=max(books.opening + lean * opening, 0),
            closing=max(books.closing - lean * closing, 0),
        )


def _zones_between(tally: Tally, low: Books, high: Books) -> Iterator[Zone]:
    """The zones met on the way from `low` to `high`, moving one weight at a time, by bisection."""
    zone = tally.yardstick.zone
    yield zone(low)
    # The closing floor goes last: it alone cannot mend broken tickets.
    for weight in ("outbound", "opening", "inbound", "closing"):
        stretches = [(getattr(low, weight), getattr(high, weight))]
        while stretches:
            near, far = stretches.pop()
            first, last = (zone(low._replace(**{weight: at})) for at in (near, far))
            yield last
            if abs(last - first) > 1 and abs(far - near) > 1:
                stretches += [(near, (near + far) // 2), ((near + far) // 2, far)]
        low = low._replace(**{weight: getattr(high, weight)})
