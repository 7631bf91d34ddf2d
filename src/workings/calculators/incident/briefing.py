"""The comparison in words. Both languages' packs take the same shapes and figures."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from workings.core.documents import Language
from workings.core.phrases import Phrases, amount_in_prose, number_in_prose, phrases_from, text_pack

_MOST_NAMED = 8


def phrases(result: Mapping[str, Any], language: Language) -> Phrases:
    answer, figures = result["answer"], result["figures"]
    number = [it["name"] for it in answer["plans"]].index(answer["recommended"])
    chosen, shapes = answer["plans"][number], set(_shapes(result, number))
    pack = text_pack(__package__, language)
    labels = pack.get("labels", {})
    said = {"on_time": figures["on_time"], "unmet": figures[f"plan_{number + 1}_unmet"]}
    if number:
        said |= {"baseline": figures["plan_1_on_time"], "gain": figures["gain"]}
        said["better"] = {"value": chosen["nights_better_pct"], "unit": "%"}
        said["saving" if "saves" in shapes else "extra"] = (
            result["quantities"].get("the saving") or figures["extra_cost"]
        )
        ends = zip(("low", "high"), chosen["gain_interval"], strict=False)
        said |= {name: {"value": it, "unit": "point"} for name, it in ends}
    values = {name: amount_in_prose(it, language) for name, it in said.items()}
    named = {"plan": chosen["name"] * bool(number), "units": answer["nouns"]["units"]}
    values |= {name: labels.get(it, it) for name, it in named.items()}
    values["trials"] = number_in_prose(answer["trials"], language)
    values["at_risk"] = ", ".join(chosen["units_at_risk"][:_MOST_NAMED])
    return phrases_from(pack, shapes, values, ["plan", "on_time"])


def _shapes(result: Mapping[str, Any], number: int) -> Iterator[str]:
    answer = result["answer"]
    chosen, second = answer["plans"][number], answer["runner_up"]
    yield from ("always", "act" if number else "do nothing", chosen["constraint"])
    facts = {
        "interval": number and chosen["gain_interval"],
        "costs": number and Decimal(answer["extra_cost"]) >= 0,
        "saves": number and Decimal(answer["extra_cost"]) < 0,
        "close": number and second and Decimal(second["lead"]) < 1,
        "none at risk": not chosen["at_risk"],
        "at risk": 0 < chosen["at_risk"] <= _MOST_NAMED,
        "many at risk": chosen["at_risk"] > _MOST_NAMED,
        "unconfirmed": result["questions"],
        "synthetic": answer["synthetic"],
    }
    yield from (shape for shape, holds in facts.items() if holds)
