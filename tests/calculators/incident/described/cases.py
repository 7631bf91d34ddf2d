"""Descriptions that were model-written and model-labelled without sight of the reader.

`python -m tests.calculators.incident.described.cases FILE [--errors]` scores a file of them.
"""

import json
import sys
from functools import cache
from pathlib import Path

from workings.calculators.incident.calculator import Incident
from workings.calculators.incident.engine.site import clock
from workings.calculators.incident.inputs.describing.reading import described
from workings.calculators.incident.request import CompareRequest


@cache
def example(name):
    request = CompareRequest(example=name)
    return Incident().extract(*Incident().sources(request), request)


def read(case):
    site = example(case["site"])
    changes, _ = described(case["text"], site.case.saved, site.nouns)
    return {(str(it.topic), it.subject, _labelled(it)) for it in changes}


def _labelled(change):
    if change.topic in ("now", "repair", "buffer", "deadline"):
        return "none" if change.value is None else clock(change.value)
    return change.value


def expected(case):
    for key, said in case["expect"].items():
        if isinstance(said, list):
            yield from ((key, id, None) for id in said)
        elif isinstance(said, dict):
            yield from ((key.removesuffix("s"), id, it) for id, it in said.items())
        else:
            yield key, "", said


def scored(path):
    """For each case: its text, the facts that were found, those missed, and those made up."""
    for case in map(json.loads, Path(path).read_text("utf-8").splitlines()):
        got, wanted = read(case), set(expected(case))
        yield case["text"], got & wanted, wanted - got, got - wanted


if __name__ == "__main__":
    cases = list(scored(sys.argv[1]))
    wrong = [(text, missed, extra) for text, _, missed, extra in cases if missed or extra]
    found, missed, extra = (sum(len(it[n]) for it in cases) for n in (1, 2, 3))
    print(f"{len(cases) - len(wrong)} of {len(cases)} wholly right; {found=}, {missed=}, {extra=}")
    print(*wrong * ("--errors" in sys.argv), sep="\n")
