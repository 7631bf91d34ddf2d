"""The letter from the warehouse. Both languages' packs take the same shapes and figures."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from workings.core.documents import Language
from workings.core.phrases import Phrases, amount_in_prose, number_in_prose, phrases_from, text_pack

_FIGURES = {
    "declared": "declared",
    "weight": "weight",
    "unusable": "unusable_weight",
    "handling": "handling",
    "cash": "cash",
}


def phrases(result: Mapping[str, Any], language: Language) -> Phrases:
    answer, figures, shapes = result["answer"], result["figures"], set(_shapes(result))
    pack = text_pack(__package__, language)
    labels = pack.get("labels", {})
    said = {name: figures[figure] for name, figure in _FIGURES.items()}
    if "BECOMES ASH" in shapes:
        said["owed"] = result["quantities"]["what the response is left owing"]
    else:
        said |= {"net": figures["net"], "efficiency": figures["efficiency_pct"]}
    values = {name: amount_in_prose(it, language) for name, it in said.items()}
    values["prohibited"] = "; ".join(labels.get(it, it) for it in answer["prohibited"][:5])
    for best in answer["alternatives"][:1]:
        values["instead"] = (
            f"{number_in_prose(best['quantity'], language)} ×"
            f" {labels.get(best['label'], best['label'])}"
        )
        values["instead_net"] = amount_in_prose({"value": best["net_usd"], "unit": "USD"}, language)
    return phrases_from(pack, shapes, values, ["net", "owed", "prohibited"])


def _shapes(result: Mapping[str, Any]) -> Iterator[str]:
    answer = result["answer"]
    if not Decimal(answer["weight_kg"]):
        yield "empty"
        return
    yield from (
        "always",
        result["verdict"],
        "better" if answer["alternatives"] else "nothing better",
    )
    facts = {
        "prohibited": answer["prohibited"],
        "helps": result["verdict"] == "LANDS" and not answer["prohibited"],
        "unusable": Decimal(answer["unusable_weight_kg"]),
        "cash is more": Decimal(answer["cash_usd"]) > Decimal(answer["net_usd"]),
        "readings differ": not answer["readings_agree"],
        "default rates": answer["default_rates"],
    }
    yield from (shape for shape, holds in facts.items() if holds)
