"""From a case and choices to a result."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from workings.calculators.incident.engine.breakdowns import breakdowns, interval_of, origin_of
from workings.calculators.incident.engine.case import IGNORE, USE, Case
from workings.calculators.incident.engine.checks import NO_PRICE, findings
from workings.calculators.incident.engine.choosing import Comparison
from workings.calculators.incident.engine.habits import DEFAULTS
from workings.calculators.incident.engine.outlook import SAFE, Difference, Outlook, Usage
from workings.calculators.incident.engine.site import Site, clock
from workings.core.choices import Choice, Choices, Option, Outcome, Question, Worth
from workings.core.exact import fixed
from workings.core.figures import Derived, Figure
from workings.core.results import Breakdown, Result, by_name
from workings.core.text import quoted
from workings.core.units import ITEM, MINUTE, PERCENT, Quantity, Unit, unit_as_recorded

POINT = unit_as_recorded("point")


def outcome(case: Case, choices: Choices) -> Outcome:
    outlook = Comparison.of(case, choices).outlook
    return Outcome(fixed(outlook.on_time_pct, 1), str(outlook.risk))


def compare(case: Case, choices: Choices) -> Result:
    compared = Comparison.of(case, choices)
    site, usage = compared.simulator.site, list(map(compared.simulator.usage, compared.plans))
    each = [_figures(n, case, compared) for n in range(len(compared.plans))]
    chosen = each[compared.best]
    headline = [
        replace(chosen[name], name=name, origin=Derived("I-1", chosen[name].name, (chosen[name],)))
        for name in ("on_time", "gain")
    ]
    headline.append((chosen["cost"] - each[0]["cost"]).by_rule("I-1", "extra_cost"))
    habits = (case.habit(name, choices) for name in DEFAULTS)
    tables = breakdowns(case, compared, usage)
    plans = [_plan(n, compared, figures, usage[n]) for n, figures in enumerate(each)]
    return Result(
        subject=f"{case.name}, from {clock(site.now)}",
        answer=_answer(case, compared, choices)
        | {it.name: it.text for it in headline}
        | {"plans": plans},
        figures=by_name([*headline, *(it for its in each for it in its.values()), *habits]),
        headline=tuple(it.name for it in headline),
        verdict=str(compared.outlook.risk),
        questions=tuple(_questions(case, choices, compared.outlook)),
        findings=(*case.findings, *findings(case, site, compared.simulator.habits)),
        breakdowns=tables,
        quantities=dict(
            [*_inputs(case, site), *_outputs(case, plans, tables), *_saving(headline[-1])]
        ),
        identifiers=(
            case.name,
            *(it.name for it in compared.plans),
            *_ids(site),
            str(case.method.seed),
        ),
    )


def _saving(extra: Figure) -> list[tuple[str, Quantity]]:
    return [("the saving", Quantity(-extra.exact, extra.unit))] * (extra.exact < 0)


def _ids(site: Site) -> list[str]:
    return [*(it.id for it in site.units), *(it.id for it in site.resources)]


def _figures(number: int, case: Case, compared: Comparison) -> dict[str, Figure]:
    outlook, prefix = compared.outlooks[number], f"plan_{number + 1}"
    money, quantity = map(unit_as_recorded, (case.nouns.currency, case.nouns.quantity))
    gain = Difference.between(compared.outlooks[0], outlook).points
    fields: dict[str, tuple[str, Fraction, Unit, int]] = {
        "on_time": ("mean share on time", outlook.on_time_pct, PERCENT, 1),
        "gain": ("mean paired difference from doing nothing", gain, POINT, 1),
        "at_risk": ("late on over a tenth of nights", Fraction(len(outlook.at_risk)), ITEM, 0),
        "unmet": ("mean unmet need", outlook.unmet, quantity, 1),
        "site_cost": ("mean cost of the site's supply", outlook.site_cost, money, 2),
        "response_cost": ("mean cost of the response", outlook.response_cost, money, 2),
    }
    figures = {
        name: Figure(f"{prefix}_{name}", value, unit, origin_of(field, case), places)
        for name, (field, value, unit, places) in fields.items()
    }
    if not compared.simulator.site.is_priced:
        figures["site_cost"] = replace(figures["site_cost"], holes=(NO_PRICE,))
    cost = (figures["site_cost"] + figures["response_cost"]).by_rule("I-1", f"{prefix}_cost")
    return figures | {"cost": cost}


def _tenths(value: Fraction) -> str:
    return f"{fixed(value, 1):f}"


def _plan(
    number: int, compared: Comparison, figures: Mapping[str, Figure], usage: Usage
) -> dict[str, Any]:
    units, plan, outlook = (
        compared.simulator.site.units,
        compared.plans[number],
        compared.outlooks[number],
    )
    priority = [n for n, unit in enumerate(units) if unit.is_priority]
    gain = Difference.between(compared.outlooks[0], outlook)
    return {
        "name": plan.name,
        "levers": str(plan),
        "on_time_pct": figures["on_time"].text,
        "on_time_5th_pct": _tenths(outlook.percentile(5)),
        "on_time_95th_pct": _tenths(outlook.percentile(95)),
        "priority_on_time_pct": _tenths(outlook.chance(priority)) if priority else None,
        "at_risk": len(outlook.at_risk),
        "units_at_risk": [units[n].id for n in outlook.at_risk],
        **{it: figures[it].text for it in ("unmet", "site_cost", "response_cost", "cost", "gain")},
        "gain_interval": list(map(str, interval_of(gain))),
        "nights_better_pct": _tenths(gain.better_pct),
        "nights_worse_pct": _tenths(gain.worse_pct),
        "utilisation_pct": _tenths(usage.utilisation_pct),
        "constraint": str(usage.constraint),
        "risk": str(outlook.risk),
    }


def _answer(case: Case, compared: Comparison, choices: Choices) -> dict[str, Any]:
    site, nouns = compared.simulator.site, case.nouns
    search = case.search and {
        "tried": case.search.tried,
        "pick": str(case.search.pick),
        "is_new": case.search.pick not in case.plans,
        "confirmed": len(compared.plans) > len(case.plans),
    }
    return {
        "recommended": compared.plan.name,
        "verdict": str(compared.outlook.risk),
        "rules": str(case.method.rules),
        "seed": case.method.seed,
        "trials": case.method.trials,
        "synthetic": case.is_synthetic,
        "now": clock(site.now),
        "failed": site.failed,
        "changes": list(map(str, case.changes_under(choices))),
        "nouns": {"units": nouns.units, "resources": nouns.resources, "buffer": nouns.buffer},
        "runner_up": _runner_up(compared),
        "search": search,
    }


def _runner_up(compared: Comparison) -> dict[str, Any] | None:
    """With the recommended plan's lead over it."""
    others = [n for n in range(len(compared.plans)) if n != compared.best]
    if not others:
        return None
    second = max(others, key=lambda n: compared.outlooks[n].on_time_pct)
    lead = Difference.between(compared.outlooks[second], compared.outlook)
    interval = list(map(str, interval_of(lead)))
    return {"name": compared.plans[second].name, "lead": _tenths(lead.points), "interval": interval}


def _questions(case: Case, choices: Choices, outlook: Outlook) -> Iterator[Question]:
    present = Outcome(fixed(outlook.on_time_pct, 1), str(outlook.risk))
    for change in case.changes:
        if change.said and change.key not in choices:
            without = outcome(case, {**choices, change.key: Choice.what_if(IGNORE)})
            yield Question(
                change.key,
                f"{change}. {quoted(change.said.text, 120)}",
                (Option(USE, present), Option(IGNORE, without)),
                Worth.between(present, [without]),
                where=str(change.said),
            )


def _inputs(case: Case, site: Site) -> Iterator[tuple[str, Quantity]]:
    nouns = case.nouns
    money, quantity, rate = map(unit_as_recorded, (nouns.currency, nouns.quantity, nouns.rate))
    values: dict[str, tuple[float | None, Unit]] = {
        nouns.units: (len(site.units), ITEM),
        f"priority {nouns.units}": (sum(it.is_priority for it in site.units), ITEM),
        nouns.resources: (len(site.resources), ITEM),
        f"{nouns.resources} in service": (len(site.resources) - len(site.failed), ITEM),
        f"failed {nouns.resources}": (len(site.failed), ITEM),
        "trials, or simulated nights": (case.method.trials, ITEM),
        "plans": (len(case.plans), ITEM),
        "the chance below which a unit is at risk": (float(100 * SAFE), PERCENT),
        "the confidence of an interval": (95, PERCENT),
        "the cap": (site.cap, rate),
        "the chance of a repair": (100 * site.repair.chance if site.repair else None, PERCENT),
        "the lateness in a what-if": (60, MINUTE),
        "the earlier deadlines in a what-if": (30, MINUTE),
        **{f"the rating of {it.id}": (it.rating, rate) for it in site.resources},
    }
    if site.buffer:
        values[f"the stock of the {nouns.buffer}"] = site.buffer.stock, quantity
        values[f"the rating of the {nouns.buffer}"] = site.buffer.rating, rate
        values[f"the call-out of the {nouns.buffer}"] = site.buffer.call_out, money
    for name, (value, unit) in values.items():
        if value is not None:
            yield name, Quantity(Fraction(f"{value:.6f}"), unit)


def _outputs(
    case: Case, plans: list[dict[str, Any]], tables: Mapping[str, Breakdown]
) -> Iterator[tuple[str, Quantity]]:
    """Of the units' own chances, only those at risk: the rest would match anything."""
    for plan in plans:
        name = plan["name"]
        yield f"{case.nouns.units} at risk under {name}", Quantity(Fraction(plan["at_risk"]), ITEM)
        for key in (key for key in plan if key.endswith("_pct") and plan[key] is not None):
            yield f"{key} of {name}", Quantity(Fraction(plan[key]), PERCENT)
        for end, it in zip(("low", "high"), plan["gain_interval"], strict=False):
            yield f"the {end} end of the gain of {name}", Quantity(Fraction(it), POINT)
    for table, unit in ((tables["what_ifs"], PERCENT), (tables["levers"], POINT)):
        for label, *cells in table.rows:
            for column, cell in zip(table.columns[1:], cells, strict=True):
                if isinstance(cell, Decimal):
                    yield f"{label}: {column}", Quantity(Fraction(cell), unit)
    for _, id, *_, chance in tables["work"].rows:
        if isinstance(chance, Decimal) and chance < 100 * SAFE:
            yield f"the chance of {id}", Quantity(Fraction(chance), PERCENT)
