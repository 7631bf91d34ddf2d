"""Brings a saved site together with what has happened tonight."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import PurePath

from workings.calculators.incident import refusals
from workings.calculators.incident.engine.case import Case, Nouns
from workings.calculators.incident.engine.changes import Change, Topic
from workings.calculators.incident.engine.choosing import search
from workings.calculators.incident.engine.draws import REFERENCE_OUTLETS
from workings.calculators.incident.engine.simulator import Method, Rules
from workings.calculators.incident.engine.site import Site
from workings.calculators.incident.inputs import tables
from workings.calculators.incident.inputs.describing.reading import described
from workings.calculators.incident.inputs.entries import Name, NounsEntry, Pct
from workings.calculators.incident.inputs.names import Names
from workings.calculators.incident.inputs.site_file import read_site
from workings.calculators.incident.inputs.tables import Reading
from workings.calculators.incident.inputs.times import Time, When, as_now, as_promised
from workings.calculators.incident.request import CompareRequest
from workings.core.choices import NO_CHOICES
from workings.core.ports import Ports
from workings.core.refusals import Refusal, RefusedError
from workings.core.sources import Source
from workings.intake.settings import Settings, validated

MOST_WORK = 500_000  # units times trials


@dataclass(frozen=True)
class Extract:
    case: Case
    nouns: NounsEntry


class _Level(Settings):
    id: Name
    start_pct: Pct | None = None
    deadline: Time | None = None


def extract(source: Source, request: CompareRequest) -> Extract:
    parts = {"units": request.units, "resources": request.resources, "tariff": request.tariff}
    reading = Reading(request.column, request.day, request.date_order)
    saved = read_site(source, parts, reading, request.now)
    said, site, words = saved.said, saved.site, saved.said.nouns
    if len(site.units) * request.trials > MOST_WORK:
        most = f"{MOST_WORK // len(site.units):,}"
        raise refusals.TOO_MUCH_WORK.error(source.name, most=most, limit=f"{MOST_WORK:,}")
    for feature in _beyond_the_reference(site) if request.rules is Rules.REFERENCE else ():
        raise refusals.NOT_IN_THE_REFERENCE.error(source.name, feature=feature)
    case = Case(
        name=said.name or PurePath(source.name).stem,
        source=source.name,
        digest="" if request.example else source.digest,
        is_synthetic=said.synthetic,
        nouns=Nouns(
            units=words.units[0],
            resources=words.resources[0],
            buffer=words.buffer[0],
            quantity=words.quantity,
            rate=words.rate,
            currency=said.currency,
        ),
        saved=site,
        changes=tuple(_Typed(request, site).changes()),
        habits={name: Fraction(it) for name, it in said.habits if it is not None},
        plans=saved.plans,
        method=Method(request.rules, request.seed, request.trials),
    )
    return Extract(case, words)


def completed(extracted: Extract, request: CompareRequest, ports: Ports) -> Case:
    """What was typed into a field wins over what was described."""
    case = extracted.case
    if request.describe.strip():
        read, findings = described(request.describe, case.saved, extracted.nouns, ports.model)
        typed = {it.about for it in case.changes}
        changes = (*(it for it in read if it.about not in typed), *case.changes)
        case = replace(case, changes=changes, findings=tuple(findings))
    if request.search:
        simulator = case.simulator(NO_CHOICES)
        found = search(simulator, case.plans, lambda plans: ports.progress(plans, "Searching"))
        case = replace(case, search=found)
    return case


def _beyond_the_reference(site: Site) -> list[str]:
    features = {
        "arrivals": any(site.there_from(it) > site.now for it in site.units),
        "staffed hours": site.staffed,
        "a taper": site.taper,
        "losses": min(site.efficiency, site.buffer.efficiency if site.buffer else 1) < 1,
        "so many outlets": site.buffer and site.buffer.outlets > REFERENCE_OUTLETS,
    }
    return [name for name, has_it in features.items() if has_it]


class _Typed:
    def __init__(self, request: CompareRequest, site: Site) -> None:
        self.request, self.site, self.problems = request, site, list[Refusal]()
        self.now = as_now(request.now, site) if request.now else site.now

    def changes(self) -> list[Change]:
        changes = [*self._settings(), *self._resources(), *self._levels()]
        if isinstance(self.request.buffer, When) and not self.site.buffer:
            self.problems.append(refusals.NO_BUFFER.at(""))
        if self.problems:
            raise RefusedError(*self.problems)
        return changes

    def _settings(self) -> Iterator[Change]:
        request = self.request
        numbers = {Topic.NOW: self.now if request.now else None, Topic.CAP: request.cap}
        for topic, value in (numbers | {Topic.EARLIER: request.earlier or None}).items():
            if value is not None:
                yield Change(topic, value=float(value))
        for topic, it in ((Topic.REPAIR, request.repair), (Topic.BUFFER, request.buffer)):
            if it is not None:
                at = as_promised(it, self.now) if isinstance(it, When) else None
                yield Change(topic, value=at if at is None else float(max(at, self.now)))

    def _resources(self) -> Iterator[Change]:
        names, request = Names(it.id for it in self.site.resources), self.request
        for topic, typed in ((Topic.FAILED, request.failed), (Topic.WORKING, request.working)):
            ids = (id for it in typed for id in ([it] if names.get(it) else it.split(",")))
            yield from (Change(topic, id) for id in names.all_of(ids, f"--{topic}", self.problems))

    def _levels(self) -> Iterator[Change]:
        table, names = self.request.levels, Names(it.id for it in self.site.units)
        entries, unread = tables.entries_in(table, tables.LEVELS, Reading()) if table else ([], [])
        self.problems += unread
        for entry in entries:
            if "start_pct" not in entry.headings and "deadline" not in entry.headings:
                raise refusals.NO_ROLE.error(
                    entry.where, role="start_pct", roles="id, level and deadline"
                )
            try:
                it = validated(entry.said, _Level, entry.place)
            except RefusedError as error:
                self.problems += error.refusals
                continue
            for id in names.all_of([it.id], entry.where, self.problems):
                if it.start_pct is not None:
                    yield Change(Topic.LEVEL, id, it.start_pct)
                if it.deadline:
                    yield Change(Topic.DEADLINE, id, float(as_promised(it.deadline, self.now)))
