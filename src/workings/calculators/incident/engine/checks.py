"""What a manager should know before trusting a comparison."""

from collections.abc import Iterator
from math import inf

from workings.calculators.incident.engine.case import Case
from workings.calculators.incident.engine.changes import Topic
from workings.calculators.incident.engine.habits import Habits
from workings.calculators.incident.engine.site import Kind, Site, Unit, clock
from workings.core.choices import NO_CHOICES
from workings.core.findings import Finding, Instance
from workings.core.text import quoted

NO_PRICE = "incident.no-price"
_FEW_TRIALS = 100


def findings(case: Case, site: Site, habits: Habits) -> Iterator[Finding]:
    yield from _of_the_units(case, site, habits)
    yield from _of_the_plans(case, site, habits)
    if not site.is_priced:
        yield Finding(NO_PRICE, "Some hours have no price in the tariff, so costs are too low.")
    if case.method.trials < _FEW_TRIALS:
        yield Finding("incident.few-trials", "With under 100 trials, an interval is only rough.")


def _of_the_units(case: Case, site: Site, habits: Habits) -> Iterator[Finding]:
    if hopeless := [
        it for it in site.units if it.need > _most(it, site, habits) + habits.tolerance
    ]:
        message = "Even alone on the fastest supply, this could not be ready. Plan around it."
        if minutes := habits.ready_minutes:
            message += f" Supply stops {minutes:g} minutes before a deadline, by ready_minutes."
        yield _about("incident.cannot-be-served", message, hopeless)
    updated = {it.subject for it in case.changes if it.topic is Topic.LEVEL}
    stale = [
        it for it in site.units if it.id not in updated and case.saved.there_from(it) < site.now
    ]
    if site.now > case.saved.now and stale:
        message = (
            f"No present level was given, so the one saved for {clock(case.saved.now)} was used."
        )
        yield _about("incident.saved-level", message, stale)


def _of_the_plans(case: Case, site: Site, habits: Habits) -> Iterator[Finding]:
    for plan in case.plans:
        name, raises = quoted(plan.name, 80), plan.raises_the_cap(site)
        if raises and site.is_cap_imposed:
            yield Finding("incident.cap-holds", f"{name} cannot raise the cap given for tonight.")
        elif (raises or (plan.overtime and site.staffed)) and not plan.cost:
            message = f"{name} gets a higher cap or overtime for nothing. Give the plan a cost."
            yield Finding("incident.free-lever", message)
    if case.search and (site, habits) != (case.site(NO_CHOICES), case.habits_under(NO_CHOICES)):
        message = (
            "The search was made before your decisions, and a better plan may now exist."
            " Put them in the site file, and search again."
        )
        yield Finding("incident.old-search", message)


def _most(unit: Unit, site: Site, habits: Habits) -> float:
    rates = [
        min(it.rating, (unit.shared_limit if it.kind is Kind.SHARED else unit.fast_limit) or inf)
        for it in site.resources
        if it.is_working or site.repair
    ]
    rates += [min(site.buffer.rating, unit.fast_limit or inf)] if site.buffer else []
    minutes = unit.deadline - habits.ready_minutes - site.there_from(unit)
    return max(rates, default=0) * max(minutes, 0) / 60


def _about(code: str, message: str, units: list[Unit]) -> Finding:
    instances = tuple(Instance(it.where, it.id) for it in units)
    return Finding(code, message, count=len(units), instances=instances)
