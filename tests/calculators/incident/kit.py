from dataclasses import replace

import pytest
import tomli_w

import workings
from tests.kit import file
from workings.calculators.incident.calculator import Incident
from workings.calculators.incident.request import CompareRequest
from workings.core.choices import NO_CHOICES

CALM = {
    "need_sd_pct": 0,
    "deadline_sd_minutes": 0,
    "rate_pct": 100,
    "rate_sd_pct": 0,
    "swap_minutes": 0,
    "swap_delay_minutes": 0,
    "ready_minutes": 0,
    "tolerance": 0,
}


def site(needs, deadline="04:00", posts=1, rating=10, habits=None, **more):
    """From midnight, with no noise but what `habits` asks for."""
    units = [it if isinstance(it, dict) else {"need": it} for it in needs]
    said = {
        "now": "00:00",
        "units": [{"id": f"U{n}", "deadline": deadline} | it for n, it in enumerate(units, 1)],
        "resources": [{"id": f"P{n + 1}", "rating": rating} for n in range(posts)],
        "tariff": [{"start": "00:00", "price": 1}],
        "habits": CALM | (habits or {}),
    }
    return file(tomli_w.dumps(said | more), "site.toml")


def compared(*sites, **options):
    tables = {"units", "resources", "tariff", "levels"} & options.keys()
    options |= {it: file(options[it], f"{it}.csv") for it in tables if isinstance(options[it], str)}
    (result,) = workings.incident.compare(*sites, **{"trials": 20, "no_record": True} | options)
    return result


def refused(*sites, **options):
    with pytest.raises(workings.RefusedError) as raised:
        compared(*sites, **options)
    return raised.value.refusals


def nothing(result, *fields):
    return tuple(result.answer["plans"][0][it] for it in fields or ("on_time_pct", "unmet"))


def case_of(*sites, **options):
    request = CompareRequest(sources=sites, **options)
    return Incident().extract(*Incident().sources(request), request).case


def played(case, plan=0, **draws):
    simulator = case.simulator(NO_CHOICES)
    on = replace(simulator.draws, **draws)
    return simulator.play(case.plans[plan], simulator.site, on, is_traced=True)
