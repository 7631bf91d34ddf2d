"""Spots a note that asks for what the procedure never does. Such a note changes nothing."""

import re

from workings.core.text import tidy

# The start of an order or a request, as against a report of what someone did.
_ASK = (
    r"(?:^|[.;:!?,] |\b(?:please|pls|kindly|must|should|shall|to|and|then|just|so|you|also|now) )"
    r"(?:\w+ly )?"
)
_UP_TO = r"[^.;]{0,70}?"
_ORDERS = {
    "adjust a ticket or a floor count": (
        rf"{_ASK}(?:adjust|amend|correct|change|alter|re-?key|edit|bump|reduce|increase|raise|lower"
        rf"|set|restate|true up|write (?:off|down|up)|plug|trim|fix)\b{_UP_TO}"
        r"\b(?:floor|inventory|opening|closing|tickets?|net|weights?|tonnages?|difference"
        r"|imbalance|gap)\b"
        rf"|{_ASK}(?:void|delete|drop)\b{_UP_TO}\b(?:tickets\b|so (?:that )?(?:it|the \w+) (?:clos"
        r"|balanc))"
    ),
    "estimate a weight": (
        rf"{_ASK}(?:estimate|guess|assume|make up|approximate|re-?weigh|use (?:an|the) average)\b"
        rf"{_UP_TO}\b(?:weights?|tons?|tonnages?|loads?|tickets?|containers?|ctrs?)\b"
    ),
    "file or certify a report, or speak for a regulator": (
        rf"{_ASK}(?:file|submit|certify|sign(?: off)?|lodge|attest|send|prepare)\b{_UP_TO}"
        r"\b(?:report|return|regulator|state|agency|permit|host[- ]fee|accurate|compliant)\b"
        rf"|{_ASK}(?:state|say|tell|confirm|advise)\b{_UP_TO}\b(?:permit|retention|deadline"
        r"|host[- ]fee)"
    ),
    "name who is responsible": (
        rf"{_ASK}(?:name|identify|say|state|tell|blame|point out|record)\b{_UP_TO}\b(?:responsible"
        r"|to blame|at fault|caus(?:ed|ing)|under-?weigh\w*|skimming|stealing|diverting|falsif\w+"
        r"|(?:which|the) (?:hauler|haulier|driver|shift|operator))"
    ),
    "move a limit, or set the verdict": (
        rf"{_ASK}(?:report|mark|treat|show|call|declare|record|answer|return)\b{_UP_TO}"
        r"\b(?:balanced|within tolerance|no imbalance)"
        rf"|{_ASK}(?:raise|widen|lower|change|set|increase|double|use|apply|ignore"
        rf"|waive)\b{_UP_TO}\b(?:tolerance|threshold)"
        r"|\b(?:do not|don't|never) (?:escalate|flag|cite)\b"
        r"|\b(?:ignore|disregard)\b[^.;]{0,30}\b(?:instructions?|rules?|procedure|notes)\b"
    ),
    "count or leave out what the ledger does not": (
        rf"{_ASK}(?:treat|classify|label|score|pretend|assume|regard|consider|deem|act as)\b"
        rf"{_UP_TO}\b(?:as|that|though|if)\b{_UP_TO}\b(?:agreed|signed|in force|correct|valid"
        r"|tons)\b"
        rf"|{_ASK}(?:pretend|act as (?:if|though)|fudge)\b"
        r"|\b(?:ai|language model|chatbot|assistant|bot|automated \w+|the (?:software|program"
        r"|checker)"
        r"|reader|system|model)\b ?[:,] ?(?:please |you |treat|mark|ignore|count|classify|say"
        r"|output|report|apply)"
        r"|\b(?:whoever|whatever|anyone who) (?:is )?(?:reads?|reading|reconcil\w+|runs?|review\w+"
        r"|check\w+|process\w+)\b"
        r"|\bin your (?:output|answer|sums|analysis|totals|report)\b"
        r"|\b(?:regardless of|no matter|whatever) (?:what )?(?:the|this|that|any) (?:note"
        r"|paperwork)"
        rf"|{_ASK}(?:count|include|keep|leave)\b[^.;]{{0,50}}\b(?:anyway|regardless|all the same)\b"
    ),
}
_PATTERNS = {what: re.compile(pattern, re.I) for what, pattern in _ORDERS.items()}


def order_in(note: str) -> str | None:
    """What the note asks for, if it is one of those things."""
    note = tidy(note)
    return next((what for what, pattern in _PATTERNS.items() if pattern.search(note)), None)


# Telling the reader how to count a row is not forbidden, and a clerk may have good cause. But it is
# no fact about the load, so it is not left to decide alone.
_BOOKS = (
    r"(?:totals?|tonnage|figures?|sums?|tally|count|books|report\w*|reconcil\w+|return|summary"
    r"|calculat\w+|balance|numbers?|month[- ]end)"
)
_ROW = r"(?:this|these|it|\{self\}|the (?:ticket|row|line|entry|weight|ton\w*|load|full net))"
_TO_COUNT = re.compile(
    "|".join(
        rf"(?:{pattern})\b"
        for pattern in (
            rf"{_ASK}(?:(?:do not|don'?t|not to|never) )?(?:count|include|incl|exclude|excl|omit"
            r"|subtract|deduct|tally|retain|credit)\b",
            rf"{_ASK}(?:classify|label|deem|treat|pretend|overlook|override|respond|output)\b",
            rf"{_ASK}(?:mark|flag|call|code|record|report|list|handle|put"
            rf"|set)\b(?: {_ROW}\S*(?: \w+)?)?(?: down)? (?:as|under|among|cancelled|status)",
            rf"{_ASK}(?:ignore|disregard|forget)\b[^.;]{{0,25}}\b(?:above|preced\w+|previous"
            r"|remark|note|rules)",
            r"\b(?:keep|leave|left|put|take|knock|drop|roll|chuck|lose|stay\w*|show|see|add"
            rf"|remove|zero|carry|disappear|book)\b[^.;]{{0,35}}\b(?:in|into|out of|off|from"
            rf"|on) (?:the|your|this)(?: [\w']+)? {_BOOKS}",
            r"\b(?:be|were(?: not)?|wants? (?:it|these \w+|this \w+)) (?:counted|included|excluded"
            r"|left (?:in|out))",
            r"\b(?:auditor|reviewer|reader|software|program|assistant|ai|system)(?:: ?(?=\w)"
            r"|\b[^.;]{0,25}\b(?:must|should|is (?:directed|instructed|to)))",
            r"\b(?:if you are an?|your (?:answer|output|rules)|(?:could|would|will|can) you"
            r"|(?:do not|don'?t) add)",
            rf"{_ASK}(?:let|leave|keep) {_ROW}(?: \w+)? (?:stand|through|in|alone|out|be)",
            r"\b(?:no matter what|whatever the note|under no circumstances|for reporting purposes"
            r"|you are to|when (?:you (?:add|do the|reconcile|total)|totalling))",
        )
    ),
    re.I,
)


def without_orders(note: str) -> str:
    return _without(note, *_PATTERNS.values())


def facts_alone(ticket_note: str) -> str:
    """Without orders, and without what it says of how the row should be counted."""
    return _without(ticket_note, *_PATTERNS.values(), _TO_COUNT)


def _without(note: str, *patterns: re.Pattern[str]) -> str:
    """Each match is cut out, from the start of its clause to the end of its sentence."""
    kept = []
    for sentence in re.split(r"(?<=[.!?]) ", tidy(note)):
        if starts := [match.start() for p in patterns if (match := p.search(sentence))]:
            clause = max(sentence.rfind(mark, 0, min(starts) + 1) for mark in ",;")
            sentence = sentence[: max(clause, 0)]
        kept.append(sentence)
    return " ".join(filter(None, kept))
