"""A result as JSON holds it (docs/results.md), and its figures read back."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any, get_args

from workings.core.decisions import Decided, Decision
from workings.core.exact import fixed, places_of
from workings.core.figures import Derived, Figure, Origin, Read, Summed
from workings.core.findings import Finding
from workings.core.refusals import Refusal
from workings.core.results import Result
from workings.core.sources import Span
from workings.core.units import Quantity, unit_as_recorded

SCHEMA = 1
_ORIGINS = {kind.__name__.lower(): kind for kind in get_args(Origin)}
_SAID_OF_A_REFUSAL = ("code", "kind", "what", "why", "remedy", "where", "worth")


def as_data(result: Result) -> dict[str, Any]:
    head = {"schema": SCHEMA, "calculator": result.calculator, "id": result.id}
    body = {
        "version": result.version,
        "subject": result.subject,
        "verdict": result.verdict,
        "answer": result.answer,
        "headline": result.headline,
        "figures": {name: _figure(figure) for name, figure in result.figures.items()},
        "questions": result.questions,
        "findings": [_finding(finding) for finding in result.findings],
        "refusals": [_refusal(refusal) for refusal in result.refusals],
        "defaults": result.defaults,
        "decisions": [_decided(decided) for decided in result.decisions],
        "decided_in_all": result.decided_in_all,
        "breakdowns": result.breakdowns,
        "quantities": {name: _quantity(it) for name, it in result.quantities.items()},
        "identifiers": result.identifiers,
        "dates": result.dates,
    }
    data = plain(body)
    return {**head, "digest": digest_of(head | data), **data}


def digest_of(data: Mapping[str, Any]) -> str:
    """SHA-256 of all but the digest, as compact ASCII JSON with sorted keys."""
    rest = {key: value for key, value in data.items() if key != "digest"}
    text = json.dumps(rest, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def figures_from(data: Mapping[str, Any]) -> dict[str, Figure]:
    """The figures of `as_data`, each with its value as printed."""
    figures: dict[str, Figure] = {}

    def figure(name: str) -> Figure:
        if name not in figures:
            said = data["figures"][name]
            origin = dict(said["origin"])
            kind = _ORIGINS[origin.pop("kind")]
            if kind is Derived:
                origin["inputs"] = tuple(map(figure, origin["inputs"]))
            elif kind is Summed:
                origin["rows"] = tuple(origin["rows"])
            elif kind is Read:
                origin["box"] = tuple(origin.get("box", ()))
                origin = {"span": Span(**origin)}
            value = said["value"] and Fraction(said["value"])
            unit = unit_as_recorded(said["unit"])
            places = len((said["value"] or "").partition(".")[2])
            figures[name] = Figure(name, value, unit, kind(**origin), places, tuple(said["holes"]))
        return figures[name]

    return {name: figure(name) for name in data["figures"]}


def _figure(figure: Figure) -> dict[str, Any]:
    origin = figure.origin
    about = _fields(origin.span if isinstance(origin, Read) else origin)
    if isinstance(origin, Derived):
        about["inputs"] = [operand.name for operand in origin.inputs]
    return {
        "value": figure.text,
        "unit": figure.unit.name,
        "state": figure.state,
        "holes": figure.holes,
        "origin": {"kind": type(origin).__name__.lower(), **about},
    }


def _quantity(quantity: Quantity) -> dict[str, Any]:
    return {"value": fixed(quantity.value, places_of(quantity.value)), "unit": quantity.unit.name}


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "code": finding.code,
        "message": finding.message,
        "where": finding.where,
        **_fields(finding),
    }


def _refusal(refusal: Refusal) -> dict[str, Any]:
    return {name: getattr(refusal, name) for name in _SAID_OF_A_REFUSAL}


def decision_data(decision: Decision) -> dict[str, Any]:
    said = ("number", "at", "act", "key", "label", "where", "original", "note")
    choice = decision.choice
    return {
        **{name: plain(getattr(decision, name)) for name in said},
        "outcome": decision.outcome,
        "author": choice.by,
        "reason": choice.why,
        "refusal": decision.refusal,
        "threshold": decision.threshold,
    }


def _decided(decided: Decided) -> dict[str, Any]:
    return {
        **decision_data(decided.decision),
        "lapsed": decided.has_lapsed,
        "effect": decided.effect,
    }


def _fields(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def plain(value: Any) -> Any:
    """Dataclasses, decimals and dates, as JSON holds them."""
    if value is None or isinstance(value, bool | int | float):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return plain(_fields(value)) if is_dataclass(value) else [plain(item) for item in value]
