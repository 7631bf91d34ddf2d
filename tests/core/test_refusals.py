from dataclasses import replace

import pytest

from workings.calculators.tonnage.engine.defaults import TOLERANCE
from workings.core.refusals import Kind, Refusal

WHOLE = {"code": "a.b", "what": "No {thing}.", "why": "Because.", "remedy": "Add one."}
MISSHAPEN = {
    "no remedy": {"remedy": ""},
    "a policy without its default": {"kind": Kind.POLICY},
    "evidence that nobody could attest": {"kind": Kind.EVIDENCE},
    "a structural refusal that could be waived": {"attestation": "Trust me."},
}


@pytest.mark.parametrize("change", MISSHAPEN.values(), ids=MISSHAPEN)
def test_construction_enforces_the_shape(change):
    with pytest.raises(ValueError, match=r"Refusal a\.b"):
        Refusal(**WHOLE | change)


def test_a_users_braces_are_not_placeholders():
    said = Refusal(**WHOLE).at("f.csv:2", thing="{why}")
    assert str(said) == "f.csv:2: No {why}. Because. Add one. [a.b]"


def test_a_default_needs_a_source_or_an_admission():
    with pytest.raises(ValueError, match="a source"):
        replace(TOLERANCE, source="")
