"""A site, from its file and any tables that stand in for parts of it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any, TypeVar

from workings.calculators.incident import refusals
from workings.calculators.incident.engine.plans import NOTHING, Order, Plan
from workings.calculators.incident.engine.site import DAY, Buffer, Repair, Resource, Site, Unit
from workings.calculators.incident.inputs import headings
from workings.calculators.incident.inputs.entries import (
    MOST_RESOURCES,
    MOST_UNITS,
    PriceEntry,
    ResourceEntry,
    SiteFile,
    UnitEntry,
)
from workings.calculators.incident.inputs.names import Names
from workings.calculators.incident.inputs.tables import Entry, Listing, Reading
from workings.calculators.incident.inputs.times import MOST_DAYS, When, as_promised
from workings.core.findings import Finding
from workings.core.refusals import Refusal, RefusedError
from workings.core.sources import Source
from workings.core.text import folded, quoted
from workings.intake.refusals import BAD_SETTING
from workings.intake.settings import Settings, validated

SettingsT = TypeVar("SettingsT", bound=Settings)
_PARTS = {
    "units": (headings.UNITS, MOST_UNITS),
    "resources": (headings.RESOURCES, MOST_RESOURCES),
    "tariff": (headings.TARIFF, 400),
}
_USUAL_MARGIN = 3.0


@dataclass(frozen=True)
class Saved:
    site: Site
    plans: tuple[Plan, ...]
    findings: tuple[Finding, ...]


def read_site(
    name: str,
    said: SiteFile,
    parts: Mapping[str, Source | None],
    reading: Reading,
    now: When | None,
) -> Saved:
    """`now` serves only if the file has none. Raises RefusedError, with every wrong entry."""
    reader, now = _Reader(name, said, parts, reading), said.now or now
    if now is None:
        raise refusals.NO_TIME.error(name)
    units = reader.entries("units", UnitEntry, said.every_unit)
    resources = [it for it, _ in reader.entries("resources", ResourceEntry)]
    prices = [it for it, _ in reader.entries("tariff", PriceEntry)]
    reader.finish()
    start, repair = now.minute, said.repair
    site = Site(
        now=start,
        units=tuple(reader.units(units, start, now.day)),
        resources=tuple(
            Resource(id=it.id, kind=it.kind, rating=it.rating, is_working=it.working)
            for it in resources
        ),
        cap=said.cap,
        tariff=_tariff(prices),
        buffer=_buffer(said, start),
        staffed=tuple((a.minute, When(b.minute).after(a.minute)) for a, b in said.staffed),
        efficiency=said.efficiency_pct / 100,
        taper=tuple((level, pct / 100) for level, pct in sorted(said.taper.items())),
    )
    if repair:
        earliest = repair.earliest.by(repair.latest.after(start - 1), start)
        latest = max(repair.latest.after(earliest - 1), earliest)
        site = replace(site, repair=Repair(repair.chance_pct / 100, earliest, latest))
    site, plans = reader.rostered(site), tuple(reader.plans(site))
    reader.finish()
    return Saved(site, plans, tuple(reader.findings))


class _Reader:
    def __init__(
        self, name: str, said: SiteFile, parts: Mapping[str, Source | None], reading: Reading
    ) -> None:
        self.name, self.said, self.parts, self.reading = name, said, parts, reading
        self.problems, self.findings = list[Refusal](), list[Finding]()

    def finish(self) -> None:
        if self.problems:
            raise RefusedError(*dict.fromkeys(self.problems))

    def entries(
        self, part: str, model: type[SettingsT], usual: Mapping[str, Any] | None = None
    ) -> list[tuple[SettingsT, Entry]]:
        (roles, most), table, found = _PARTS[part], self.parts.get(part), []
        listed = enumerate(getattr(self.said, part), start=1)
        entries = [Entry(said, f"{self.name}, {part}[{n}]", {}) for n, said in listed]
        if table:
            reading = self.reading if part == "units" else Reading(self.said.nouns)
            listing = Listing(table, roles, reading)
            entries = listing.entries
            self.problems += listing.problems
            self.findings += listing.findings
        elif part == "units" and self.reading.day:
            raise refusals.NO_DAYS.error(self.name)
        if len(entries) > most or not (entries or part == "tariff"):
            refusal = refusals.TOO_MANY if entries else refusals.NONE
            raise refusal.error(table.name if table else self.name, part=part, most=most)
        seen = Counter[str]()
        for entry in entries:
            try:
                found.append(
                    (validated({**(usual or {}), **entry.said}, model, entry.place), entry)
                )
            except RefusedError as error:
                noted = {it.where for it in self.problems}
                self.problems += [it for it in error.refusals if it.where not in noted]
            seen[id := folded(str(entry.said.get("id", "")))] += 1
            if id and seen[id] > 1:
                self.problems.append(refusals.TWICE.at(entry.where, id=quoted(id.upper())))
        return found

    def units(
        self, entries: Sequence[tuple[UnitEntry, Entry]], now: int, first_day: date | None
    ) -> Iterator[Unit]:
        """Where there are dates, the night begins at the last `now` before the first deadline."""
        dated = [(it.deadline.day, it.deadline.minute) for it, _ in entries if it.deadline.day]
        if dated and not first_day:
            day, minute = min(dated)
            first_day = day - timedelta(minute <= now)
        for it, entry in entries:
            deadline = it.deadline.after(now, first_day)
            arrives = it.arrives.by(deadline, now, first_day) if it.arrives else None
            if deadline - now > MOST_DAYS * DAY:
                raise refusals.TOO_LONG.error(entry.place("deadline"), days=MOST_DAYS)
            if arrives is not None and arrives > deadline:
                cause = "It arrives after its deadline"
                self.problems.append(BAD_SETTING.at(entry.place("arrives"), cause=cause))
            size, start_pct, required_pct = _levels(it)
            yield Unit(
                id=it.id,
                size=size,
                start_pct=start_pct,
                required_pct=required_pct,
                deadline=deadline,
                arrives=arrives,
                shared_limit=it.shared_limit,
                fast_limit=it.fast_limit,
                is_priority=it.priority,
                rostered=it.rostered or "",
                where=entry.where,
            )

    def rostered(self, site: Site) -> Site:
        """A roster only orders the queue, so one that names no resource of ours does no harm."""
        ids = {folded(it.id): it.id for it in site.resources}
        units = (replace(it, rostered=ids.get(folded(it.rostered), "")) for it in site.units)
        return replace(site, units=tuple(units))

    def plans(self, site: Site) -> Iterator[Plan]:
        plans, names = [], Names(it.id for it in site.units)
        for number, entry in enumerate(self.said.plans, start=1):
            where = f"{self.name}, plans[{number}]"
            if entry.hire and not site.buffer:
                self.problems.append(refusals.NO_BUFFER.at(where))
            first = names.all_of(entry.first, where, self.problems)
            plans.append(replace(Plan(**entry.model_dump()), first=first))
        if not plans:
            reorder = Plan(name="Reorder", order=Order.URGENT, margin=_USUAL_MARGIN)
            plans = [replace(reorder, name="Hire and reorder", hire=True)] * bool(site.buffer)
            plans.append(reorder)
        plans = plans if plans[0] == NOTHING else [NOTHING, *plans]
        for name, count in Counter(folded(it.name) for it in plans).items():
            if count > 1:
                self.problems.append(refusals.TWICE.at(f"{self.name}, plans", id=quoted(name)))
        return iter(plans)


def _levels(it: UnitEntry) -> tuple[float, float, float]:
    """A need that is given outright counts only where the levels are not all there."""
    if it.size and it.start_pct is not None and it.required_pct is not None:
        return it.size, it.start_pct, it.required_pct
    need, start = it.need or 0.0, it.start_pct or 0.0
    if it.size and start + 100 * need / it.size <= 100:
        return it.size, start, start + 100 * need / it.size
    return (need, 0.0, 100.0) if need else (1.0, 100.0, 100.0)


def _tariff(prices: Sequence[PriceEntry]) -> tuple[tuple[int, float | None], ...]:
    """A price lasts until its end, or else until the next starts."""
    ends = dict.fromkeys(it.end.minute for it in prices if it.end)
    return tuple(sorted((ends | {it.start.minute: it.price for it in prices}).items()))


def _buffer(said: SiteFile, now: int) -> Buffer | None:
    if (it := said.buffer) is None:
        return None
    return Buffer(
        outlets=it.outlets,
        rating=it.rating,
        stock=it.stock,
        planned=as_promised(it.arrives, now) if it.arrives else None,
        notice=it.notice_minutes or 0,
        delay_sd=float(it.delay_sd_minutes),
        call_out=it.call_out,
        unit_price=it.unit_price,
        efficiency=(it.efficiency_pct or said.efficiency_pct) / 100,
    )
