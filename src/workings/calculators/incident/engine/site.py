"""Units that need a quantity by a deadline, and the resources that they compete for.

Times are minutes after the first day's midnight. Rates are by the hour.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise

DAY = 24 * 60


class Kind(StrEnum):
    SHARED = "shared"  # under the cap
    FAST = "fast"


@dataclass(frozen=True, kw_only=True)
class Unit:
    id: str
    size: float
    start_pct: float
    required_pct: float
    deadline: int
    arrives: int | None = None  # None if it is there already
    shared_limit: float | None = None
    fast_limit: float | None = None
    is_priority: bool = False
    rostered: str = ""
    where: str = field(default="", compare=False)

    def quantity_to(self, pct: float) -> float:
        return max(self.size * (pct - self.start_pct) / 100, 0.0)

    @property
    def need(self) -> float:
        return self.quantity_to(self.required_pct)


@dataclass(frozen=True, kw_only=True)
class Resource:
    id: str
    kind: Kind
    rating: float
    is_working: bool = True


@dataclass(frozen=True, kw_only=True)
class Buffer:
    """Hired supply, with one stock for all its outlets."""

    outlets: int
    rating: float
    stock: float
    planned: int | None = None
    notice: int = 0  # minutes that it needs
    delay_sd: float = 0.0
    call_out: float = 0.0
    unit_price: float = 0.0
    efficiency: float = 1.0
    let_down: float = 0.0  # minutes late that nobody is told of; infinite if it never comes

    def expected(self, now: int) -> int:
        return max(now if self.planned is None else self.planned, now + self.notice)


@dataclass(frozen=True)
class Repair:
    """Of all failed resources together."""

    chance: float
    earliest: int
    latest: int


@dataclass(frozen=True, kw_only=True)
class Site:
    now: int
    units: tuple[Unit, ...]
    resources: tuple[Resource, ...]
    cap: float | None = None
    is_cap_imposed: bool = False  # for tonight, so that no plan can raise it
    tariff: tuple[tuple[int, float | None], ...] = ()  # each day, from this minute on, this price
    buffer: Buffer | None = None
    repair: Repair | None = None
    staffed: tuple[tuple[int, int], ...] = ()  # each day; with none, at all hours
    efficiency: float = 1.0
    taper: tuple[tuple[float, float], ...] = ()  # from this level on, this share of the rate

    @property
    def horizon(self) -> int:
        return max(self.now + 1, *(unit.deadline for unit in self.units))

    @property
    def failed(self) -> list[str]:
        return [it.id for it in self.resources if not it.is_working]

    @property
    def is_priced(self) -> bool:
        """Whether the tariff has a price for every minute until the last deadline."""
        days = range(-2, self.horizon // DAY + 2)
        steps = [(day * DAY + start, price) for day in days for start, price in self.tariff]
        return bool(steps) and not any(
            price is None and start < self.horizon and end > self.now
            for (start, price), (end, _) in pairwise(steps)
        )

    def there_from(self, unit: Unit) -> int:
        return self.now if unit.arrives is None else max(unit.arrives, self.now)

    def as_promised(self) -> "Site":
        return self.let_down(0.0)

    def let_down(self, minutes: float) -> "Site":
        return replace(self, buffer=self.buffer and replace(self.buffer, let_down=minutes))


def clock(minute: float) -> str:
    hours, minutes = divmod(round(minute) % DAY, 60)
    return f"{hours:02}:{minutes:02}"
