"""Prints an invented period as a site system would. Weights are whole thousandths of a ton."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal

LANDFILL, RECYCLER = "FAC-9001", "FAC-9002"
TOLERANCE_PCT, THRESHOLD_PCT, THRESHOLD = Decimal("0.50"), Decimal("3.00"), 15_000


@dataclass
class Row:
    ticket: str
    kind: str
    column: int  # what the ledger prints
    moved: int  # what truly moved
    reference: str
    memo: str
    note: str = ""
    status: str = "POSTED"


@dataclass
class Draft:
    id: str
    first_day: date
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    facility: tuple[str, str] = (LANDFILL, "Larkfield Landfill")
    opening: int = 0
    closing: int = 0

    def posted(self, kind: str) -> int:
        return sum(row.column for row in self.rows if (row.kind, row.status) == (kind, "POSTED"))

    def moved(self, kind: str) -> int:
        return sum(row.moved for row in self.rows if row.kind == kind)


def tons(thousandths: int) -> Decimal:
    return Decimal(thousandths).scaleb(-3)


def printed(draft: Draft) -> str:
    days = f"{draft.first_day} to {draft.first_day + timedelta(6)}"
    lines = [
        f"TRANSFER STATION TONNAGE BALANCE FILE{draft.id:>42}",
        f"Station: TS-0410   Quarry Lane (invented)   Period: {days}   Procedure: TB-2026",
        "\nSTATION AND PERIOD AS THE MASTER HOLDS IT",
        _line("tonnage unit", "ton"),
        _line("opening floor", tons(draft.opening)),
        _line("closing floor", tons(draft.closing)),
        _line("weighed throughput", tons(draft.moved("inbound"))),
        _line("tolerance pct", TOLERANCE_PCT),
        _line("threshold tons", tons(THRESHOLD)),
        _line("threshold pct", THRESHOLD_PCT),
        "\nDESTINATION FACILITIES AS THE MASTER HOLDS THEM",
        "  {:<10} {:<38} disposal".format(*draft.facility),
        f"  {RECYCLER:<10} {'Moss End Composting':<38} recovery",
        "\nSCALE TICKET LEDGER AS POSTED BY THE SITE",
        "  TICKET     DATE             NET TONS  KIND       STATUS   REF        MEMO",
    ]
    for place, row in enumerate(draft.rows):
        day = draft.first_day + timedelta(7 * place // len(draft.rows))
        lines.append(
            f"  {row.ticket:<10} {day} {tons(row.column):>14}  {row.kind:<10} {row.status:<8}"
            f" {row.reference:<10} {row.memo}"
        )
        lines += [f"      NOTE: {row.note}"] * bool(row.note)
    lines += ["\nBALANCE AS THE SITE SYSTEM REPORTS IT", *_panel(draft), "\nSTATION NOTES"]
    return "\n".join([*lines, *(f"  - {note}" for note in draft.notes), ""])


def _line(label: str, value: object) -> str:
    return f"  {label:<24}{value!s:>15}"


def _panel(draft: Draft) -> list[str]:
    """The site system believes every column, and reads no note."""
    inbound, outbound = draft.posted("inbound"), draft.posted("outbound")
    gap = draft.opening + inbound - outbound - draft.closing
    pct = Decimal(100 * gap) / draft.moved("inbound")
    status = "OUTBOUND-SHORT" if gap > 0 else "INBOUND-SHORT"
    if draft.opening + inbound < outbound:
        status = "TICKETS-BROKEN"
    elif abs(gap) >= THRESHOLD and abs(pct) >= THRESHOLD_PCT:
        status = "ESCALATE"
    elif abs(pct) <= TOLERANCE_PCT:
        status = "BALANCED"
    figures = {
        "inbound tons": tons(inbound),
        "outbound tons": tons(outbound),
        "imbalance": tons(gap),
        "imbalance pct": f"{pct:.2f}",
        "status": status,
    }
    return [_line(label, value) for label, value in figures.items()]
