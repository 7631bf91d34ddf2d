"""An invented station's scale export and floor counts, from a seed."""

import csv
import random
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from pathlib import Path

HEADINGS = (
    *("Ticket No", "Date", "In/Out", "Customer", "Truck", "Material", "Destination"),
    *("Gross (lb)", "Tare (lb)", "Net (lb)", "Status", "Comments"),
)
CUSTOMERS = ("Town collection", "Alder Hauling", "Brightside Skips", "Corvid Demolition", "Cash")
MATERIALS = ("MSW", "MSW", "MSW", "C&D", "Bulky", "Green waste", "Recyclables")
OUTLETS = {"Residue": "Larkfield Landfill", "Green waste": "Moss End Composting"}
ROUTINE = ("Tarp torn, warned driver", "Wet load", "PO to follow", "Tipped in bay {n}, door {n}")
REMOVALS = ("Load rejected at the floor, left still full", "Weighed twice, this is the duplicate")
DOUBTS = ("Not sure this one tipped", "Half the load went back with the driver")
_OPEN_SECONDS = 11 * 3600


def write_export(folder: Path, first_day: date, weeks: int, tickets: int, seed: int = 1) -> None:
    """Writes tickets.csv, with about `tickets` rows, and floors.csv, counted each Sunday."""
    folder.mkdir(parents=True, exist_ok=True)
    station = _Station(random.Random(seed))
    per_day = tickets / (6 * weeks)
    with (
        (folder / "tickets.csv").open("w", newline="", encoding="utf-8") as export,
        (folder / "floors.csv").open("w", newline="", encoding="utf-8") as counts,
    ):
        rows, floors = csv.writer(export), csv.writer(counts)
        rows.writerow(HEADINGS)
        floors.writerows([("date", "floor_tons"), (first_day - timedelta(1), station.count())])
        for day in (first_day + timedelta(n) for n in range(7 * weeks)):
            if day.weekday() < 6:
                rows.writerows(station.day(day, round(per_day)))
            else:
                floors.writerow((day, station.count()))


class _Station:
    def __init__(self, chance: random.Random) -> None:
        self.chance, self.number = chance, 100_000
        self.floor_lb, self.week_lb = 160_000, 0

    def count(self) -> str:
        # A floor is judged by eye, and loses some water in a week.
        self.floor_lb = max(
            self.floor_lb - round(self.week_lb * self.chance.gauss(0.001, 0.003)), 0
        )
        self.week_lb = 0
        return f"{self.floor_lb / 2000:.1f}"

    def day(self, day: date, tickets: int) -> Iterator[tuple[object, ...]]:
        opens = datetime(day.year, day.month, day.day, 6)
        for second in sorted(self.chance.randrange(_OPEN_SECONDS) for _ in range(tickets)):
            self.number += 1
            stamp = f"{opens + timedelta(seconds=second):%m/%d/%Y %H:%M:%S}"
            is_full = self.floor_lb > 160_000 + self.week_lb // 40 + self.chance.randrange(80_000)
            yield self.number, stamp, *(self._outbound() if is_full else self._inbound())

    def _outbound(self) -> tuple[object, ...]:
        chance = self.chance
        material = "Green waste" if chance.random() < 0.2 else "Residue"
        net, tare = 20 * chance.randrange(1900, 2400), 20 * chance.randrange(1500, 1600)
        self.floor_lb -= net
        truck = f"TR-{chance.randrange(1, 9):02}"
        return (
            "OUT",
            "Transfer fleet",
            truck,
            material,
            OUTLETS[material],
            net + tare,
            tare,
            net,
            "Posted",
            "",
        )

    def _inbound(self) -> tuple[object, ...]:
        chance = self.chance
        customer, luck = chance.choice(CUSTOMERS), chance.random()
        steps = chance.randrange(10, 120) if customer == "Cash" else chance.randrange(150, 1000)
        net, tare = 20 * steps, 20 * chance.randrange(250, 1700)
        status, note = "Posted", ""
        if luck < 0.004:
            status = "Void"
        elif luck < 0.006:
            note = chance.choice(REMOVALS)
        else:
            self.floor_lb += net
            self.week_lb += net
            if luck < 0.0065:
                note = chance.choice(DOUBTS)
            elif luck < 0.04:
                note = chance.choice(ROUTINE).format(n=chance.randrange(1, 7))
        truck = f"{customer[0]}{chance.randrange(100, 160)}"
        return (
            "IN",
            customer,
            truck,
            chance.choice(MATERIALS),
            "",
            net + tare,
            tare,
            net,
            status,
            note,
        )
