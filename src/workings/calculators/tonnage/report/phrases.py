"""A balance, ready to be put into words. Both languages' packs take the same shapes and figures."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from workings.calculators.tonnage.engine.verdicts import Verdict
from workings.core.documents import Language
from workings.core.phrases import Phrases, amount_in_prose, day_in_prose, phrases_from, text_pack

_FIGURES = (
    "opening",
    "inbound",
    "outbound",
    "closing",
    "tolerance_pct",
    "threshold_tons",
    "threshold_pct",
)


def phrases(result: Mapping[str, Any], language: Language) -> Phrases:
    answer, figures, others = result["answer"], result["figures"], result.get("quantities", {})
    shapes = set(_shapes(result))
    said = {name: figures.get(name) for name in _FIGURES}
    if "struck" in shapes:
        said |= {"imbalance": figures["imbalance"], "share": figures.get("imbalance_pct")}
    if "range" in shapes:
        said |= {
            "least": others["the least imbalance"],
            "greatest": others["the greatest imbalance"],
        }
    if "moisture" in shapes:
        said["moisture"] = figures["moisture_deduction"]
    if "diversion" in shapes:
        said["diversion"] = figures["diversion_pct"]
    values = {name: amount_in_prose(it, language) for name, it in said.items()}
    days = {
        "first_day": day_in_prose(answer["from"], language),
        "last_day": day_in_prose(answer["to"], language),
    }
    pack = text_pack(__package__, language)
    return phrases_from(
        pack, shapes, {"station": answer["station"], **days, **values}, ["imbalance"]
    )


def _shapes(result: Mapping[str, Any]) -> Iterator[str]:
    answer, verdict = result["answer"], result["verdict"]

    def has(name: str) -> bool:
        return Decimal(result["figures"].get(name, {}).get("value") or 0) != 0

    yield ("station" if answer["station"] else "nameless") + (
        ", dated" if answer["from"] else ", undated"
    )
    sides = [side for side in ("inbound", "outbound") if answer[f"{side}_tons"]]
    yield " and ".join(sides) or "no totals"
    yield verdict or "no verdict"
    if answer["opening_tons"] and answer["closing_tons"]:
        yield "floors"
    if verdict not in (None, Verdict.TICKETS_BROKEN) and answer["imbalance_tons"]:
        yield "struck"
        yield "with a share" if answer["imbalance_pct"] else "with no share"
        if verdict == Verdict.ESCALATE:
            yield f"too little {'outbound' if Decimal(answer['imbalance_tons']) > 0 else 'inbound'}"
        least, greatest = answer["imbalance_range_tons"] or "00"
        if least != greatest and "the least imbalance" in result.get("quantities", {}):
            yield "range"
    facts = {
        "moisture": has("moisture_deduction"),
        "diversion": has("diversion_pct"),
        "cites": answer["cites"],
        "provisional": answer["provisional"],
        "could turn": verdict and set(answer["possible_verdicts"]) - {verdict},
        "default limits": verdict and answer["default_limits"],
        "decided": any(not it["lapsed"] and it["act"] != "confirm" for it in result["decisions"]),
    }
    yield from (shape for shape, holds in facts.items() if holds)
