"""B-2, B-6 and B-7: from four weights to a verdict. Weights here are whole thousandths."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from fractions import Fraction
from typing import NamedTuple

PLACES = 3


class Verdict(StrEnum):
    TICKETS_BROKEN = "TICKETS-BROKEN"
    ESCALATE = "ESCALATE"
    OUTBOUND_SHORT = "OUTBOUND-SHORT"
    INBOUND_SHORT = "INBOUND-SHORT"
    BALANCED = "BALANCED"


class Zone(IntEnum):
    """Verdicts in the order met as material is added: more inbound never moves a period down."""

    BROKEN = 0
    FAR_UNDER = 1
    UNDER = 2
    WITHIN = 3
    OVER = 4
    FAR_OVER = 5

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS[self]


_VERDICTS = {
    Zone.BROKEN: Verdict.TICKETS_BROKEN,
    Zone.FAR_UNDER: Verdict.ESCALATE,
    Zone.UNDER: Verdict.INBOUND_SHORT,
    Zone.WITHIN: Verdict.BALANCED,
    Zone.OVER: Verdict.OUTBOUND_SHORT,
    Zone.FAR_OVER: Verdict.ESCALATE,
}


class Books(NamedTuple):
    opening: int
    inbound: int
    outbound: int
    closing: int

    @property
    def on_hand(self) -> int:
        return self.opening + self.inbound - self.outbound

    @property
    def imbalance(self) -> int:
        """B-2. Positive is unaccounted on the outbound side."""
        return self.on_hand - self.closing


@dataclass(frozen=True)
class Yardstick:
    tolerance_pct: Fraction
    threshold_tons: Fraction
    threshold_pct: Fraction
    throughput: int | None = None  # as stated; or else it is the admitted inbound (B-6)

    def zone(self, books: Books) -> Zone:
        """The first rule that matches, TS-1 to TS-5."""
        if books.on_hand < 0:
            return Zone.BROKEN
        over = books.imbalance > 0
        numerator, denominator = self.threshold_tons.as_integer_ratio()
        heavy = abs(books.imbalance) * denominator >= numerator * 10**PLACES
        if books.imbalance and heavy and self._excess(books, self.threshold_pct) >= 0:
            return Zone.FAR_OVER if over else Zone.FAR_UNDER
        if self.within_tolerance(books):
            return Zone.WITHIN
        return Zone.OVER if over else Zone.UNDER

    def within_tolerance(self, books: Books) -> bool:
        """B-7: both ways, and exactly on it is within."""
        return self._excess(books, self.tolerance_pct) <= 0

    def side(self, books: Books) -> str | None:
        """B-6."""
        if books.on_hand < 0:
            return None
        if self.within_tolerance(books):
            return "none"
        return "outbound" if books.imbalance > 0 else "inbound"

    def _excess(self, books: Books, pct: Fraction) -> int:
        """Has the sign of the unrounded percentage less `pct`; with no throughput, of the gap."""
        throughput = max(books.inbound if self.throughput is None else self.throughput, 0)
        return 100 * abs(books.imbalance) * pct.denominator - pct.numerator * throughput
