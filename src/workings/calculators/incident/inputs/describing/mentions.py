"""What a reader says that a text states. All of it is the text's own words."""

from dataclasses import dataclass

from workings.calculators.incident.engine.changes import Topic


@dataclass(frozen=True)
class Mention:
    topic: Topic
    words: str  # that state it
    subject: str = ""
    value: str = ""
    is_denied: bool = False  # no repair, or nothing to hire; of deadlines, that they are later
