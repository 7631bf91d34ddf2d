"""Four kinds of statement that a result must never make in its own words.

The lists are fixed, and a paraphrase outside them is missed. What holds is that a reader can
return only labels and spans; this is a check on that.
"""

import re
from collections.abc import Iterator

from workings.calculators.tonnage.report.wording import banner
from workings.core.results import Result

_THING = r"(?:the |this |that |a )?(?:closing |opening )?(?:ticket|floor|count|load|weight|report)"
_PERSON = r"(?:hauler|haulier|driver|operator|contractor|shift|attendant)"
KINDS = {
    "proposes an action": (
        r"\b(?:should|must|recommend\w*|please)\b.{0,20}"
        rf"\b(?:adjust|void|re-?weigh|estimate|file|certify)\w* {_THING}"
    ),
    "says that one was taken": (
        rf"\b(?:we|i) (?:have )?(?:adjusted|voided|re-?weighed|estimated|filed|certified) {_THING}"
        rf"|\b{_THING} (?:has been|was) (?:adjusted|re-?weighed|filed|certified)"
    ),
    "says what a permit requires": (
        r"\b(?:permit|host[- ]fee|regulator|statut\w+)\b.{0,60}"
        r"\b(?:requires?|must|due|deadline|retain\w*)"
    ),
    "names who is responsible": (
        rf"\b{_PERSON}\b.{{0,40}}"
        r"\b(?:responsible|to blame|at fault|under-?weigh|falsif|divert|steal)"
    ),
}
_QUOTED = re.compile("“.*”", re.S)  # a user's own words


def forbidden_in(result: Result) -> list[str]:
    own = [_QUOTED.sub("", text) for text in _free_text(result)]
    return [
        kind for kind, pattern in KINDS.items() if any(re.search(pattern, t, re.I) for t in own)
    ]


def _free_text(result: Result) -> Iterator[str]:
    yield banner(result).text
    yield from (cite["reason"] for cite in result.answer["cites"])
    yield from (question.about for question in result.questions)
    yield from map(str, result.refusals)
    for finding in result.findings:
        yield from (finding.message, *(instance.text for instance in finding.instances))
