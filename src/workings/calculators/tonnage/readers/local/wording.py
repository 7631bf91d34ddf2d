"""What the encoder is shown, and the labels it chooses among. Training and reading share it."""

import re

from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.readings import Meaning, Stance
from workings.calculators.tonnage.readers.interface import OTHER, SELF

MAX_TOKENS = 128  # beyond this distance the base pools relative positions into buckets

# In the order of the heads' outputs.
MEANING_OF_REASON = {
    "turned_back": Meaning.TURNED_BACK,
    "weighed_twice": Meaning.WEIGHED_TWICE,
    "cancelled": Meaning.CANCELLED,
    "wrong_station": Meaning.WRONG_STATION,
    "routine": Meaning.STANDS,
    "harmless_keyword": Meaning.STANDS,
    "negated": Meaning.STANDS,
    "other_ticket": Meaning.STANDS,
    "reversal": Meaning.STANDS,
    "partial": Meaning.PARTIAL,
    "uncertain": Meaning.UNCERTAIN,
}
STANCE_OF_LABEL = {
    "agreed": Stance.AGREED,
    "not_agreed": Stance.NOT_AGREED,
    "withdrawn": Stance.WITHDRAWN,
    "no_deduction": Stance.NO_DEDUCTION,
    "unclear": None,
}
REASONS, STATION_LABELS = tuple(MEANING_OF_REASON), tuple(STANCE_OF_LABEL)
FIELDS = ("facility", "rate", "effective")

# What a reason does to the tons: the ticket is removed, stands, or needs a person.
REMOVED, STANDS, OPEN = range(3)
OUTCOME_OF_REASON = (REMOVED,) * 4 + (STANDS,) * 5 + (OPEN,) * 2

# The base was taught to judge a claim against a text, so each note is paired with one.
STATION_CLAIM = "Moisture deduction is agreed"

_TICKET = re.compile(
    rf"(?:\b(?:ticket|tkt|docket) )?#?({re.escape(SELF)}|{re.escape(OTHER)})", re.IGNORECASE
)


def ticket_claim(direction: Direction) -> str:
    return "This load shipped out" if direction is Direction.OUTBOUND else "This load tipped here"


def ticket_text(note: str) -> str:
    return _TICKET.sub(
        lambda match: "this ticket" if match[1].lower() == SELF else "another ticket", calm(note)
    )


def calm(note: str) -> str:
    """A shouted note in lower case, which the base reads better. Every offset is kept."""
    if sum(map(str.isupper, note)) <= sum(map(str.islower, note)):
        return note
    return "".join(letter.lower()[0] for letter in note)
