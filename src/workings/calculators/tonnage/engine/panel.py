"""The `panel` reader's result: the site system's own figures, as a floor to measure others by."""

from dataclasses import replace

from workings.calculators.tonnage.engine.case import Panel
from workings.calculators.tonnage.engine.verdicts import Verdict
from workings.core.figures import Figure
from workings.core.findings import Finding
from workings.core.results import Result, by_name

_KEYS = {
    "inbound": "inbound_tons",
    "outbound": "outbound_tons",
    "accepted_movement": "accepted_movement_tons",
    "imbalance": "imbalance_tons",
    "imbalance_pct": "imbalance_pct",
}
_NOT_OURS = Finding(
    "tonnage.panel-repeated",
    "These are the site system's own figures, repeated unchecked. For a balance, leave out"
    " --reader.",
)


def repeating_panel(result: Result, panel: Panel) -> Result:
    said = {name.removeprefix("site_"): figure for name, figure in panel.figures.items()}
    theirs = {name: figure.by_rule("panel", name) for name, figure in said.items()}
    if "inbound" in theirs and "outbound" in theirs:
        movement = theirs["inbound"] - theirs["outbound"]
        theirs["accepted_movement"] = movement.by_rule("B-2", "accepted_movement")
    kept = [figure for figure in result.figures.values() if not _rests_on_ours(figure)]
    figures = by_name([*theirs.values(), *kept])
    verdict = panel.status if panel.status in tuple(Verdict) else None
    answer = {
        **result.answer,
        **{k: theirs[n].text if n in theirs else None for n, k in _KEYS.items()},
    }
    gap = answer["imbalance_tons"]
    side = gap and ("inbound" if gap.startswith("-") else "outbound")
    answer |= {
        "verdict": verdict,
        "unaccounted_side": "none" if verdict == Verdict.BALANCED else side,
        "imbalance_range_tons": gap and [gap, gap],
        "possible_verdicts": [verdict] if verdict else [],
    }
    return replace(
        result,
        answer=answer,
        figures=figures,
        headline=tuple(
            name for name in ("imbalance", "inbound", "outbound", "opening") if name in figures
        ),
        verdict=verdict,
        findings=(_NOT_OURS, *result.findings),
        breakdowns={name: table for name, table in result.breakdowns.items() if name != "bridge"},
    )


def _rests_on_ours(figure: Figure) -> bool:
    return figure.name in _KEYS or any(map(_rests_on_ours, figure.inputs))
