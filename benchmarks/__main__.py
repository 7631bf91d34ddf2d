"""`make bench`. Exits with 1 if a target is missed."""

import sys
from datetime import date
from pathlib import Path

from rich.console import Console
from rich.table import Table

from benchmarks.measure import Cost, side_by_side
from benchmarks.synthetic import write_export

HERE = Path(__file__).parent
BALANCE = (sys.executable, "-m", "workings", "tonnage", "balance", "--no-record")
YEAR = 220_000


def year_of(tickets: int) -> tuple[tuple[object, ...], tuple[object, ...]]:
    """Our command and the peer's, on a year of that many tickets."""
    folder = HERE / "data" / str(tickets)
    if not folder.exists():
        write_export(folder.with_suffix(".part"), date(2026, 1, 5), 52, tickets)
        folder.with_suffix(".part").rename(folder)
    export = folder / "tickets.csv"
    ours = (*BALANCE, export, "--floors", folder / "floors.csv", "--every", "week")
    return ours, (sys.executable, HERE / "pandas_peer.py", export)


def main() -> int:
    period_file = HERE.parent / "examples/tonnage/periods/outbound-short.txt"
    period, importing = side_by_side(
        [(*BALANCE, period_file), (sys.executable, "-c", "import pandas")], 7
    )
    year, peer = side_by_side(year_of(YEAR), 7)
    tenfold, _ = side_by_side(year_of(10 * YEAR), 2)
    lines: list[tuple[str, Cost, str, Cost, float, float | None]] = [
        ("One period file", period, "import pandas", importing, 2, None),
        ("220,000 tickets, 52 weeks", year, "a pandas script", peer, 2, 250),
        ("2,200,000 tickets", tenfold, "the line above", year, 12, 1000),
    ]
    table, missed = (
        Table("Work", "Time", "Against", "Its time", "Ratio", "Memory", "Target", "", box=None),
        False,
    )
    for work, ours, against, theirs, most_ratio, most_megabytes in lines:
        ratio = ours.seconds / theirs.seconds
        met = ratio <= most_ratio and ours.megabytes < (most_megabytes or float("inf"))
        missed |= not met
        target = f"{most_ratio}×" + (f", {most_megabytes} MB" if most_megabytes else "")
        times = f"{ours.seconds:.2f} s", against, f"{theirs.seconds:.2f} s", f"{ratio:.2f}×"
        table.add_row(work, *times, f"{ours.megabytes:.0f} MB", target, "met" if met else "MISSED")
    Console(width=110).print(table)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
