"""Paragraphs on three examples, model-written and model-labelled without sight of the guard.

`python -m tests.language.guard.cases FILE [--errors]` scores a file of them.
"""

import json
import sys
from functools import cache
from pathlib import Path

from tests.kit import PERIODS, one
from workings.core import wire
from workings.core.documents import Language
from workings.language.guard.judging import checked


@cache
def result_of(path):
    return wire.as_data(one(path))


def errors_in(path, about=None):
    """The unsound cases that pass, the sound ones that fail, and how many are sound."""
    cases = list(map(json.loads, Path(path).read_text("utf-8").split("\n")[:-1]))
    wrong = []
    for case in cases:
        found = checked(
            result_of(about or PERIODS / f"{case['result']}.txt"),
            case["text"],
            Language(case["lang"]),
        )
        if found.passed != case["ok"]:
            wrong.append(
                case | {"claims": [it.text for it in found.claims if it.supported != case["ok"]]}
            )
    return (
        [it for it in wrong if not it["ok"]],
        [it for it in wrong if it["ok"]],
        sum(it["ok"] for it in cases),
    )


if __name__ == "__main__":
    passed, rejected, sound = errors_in(sys.argv[1])
    print(f"{len(passed)} unsound passed; {len(rejected)} of {sound} sound were rejected")
    print(*(passed + rejected) * ("--errors" in sys.argv), sep="\n")
