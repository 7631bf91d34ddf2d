"""Questions for a person, the choices that answer them, and what a choice is worth."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from types import MappingProxyType

from workings.core.defaults import Default
from workings.core.figures import Figure, Supplied
from workings.core.units import Quantity


@dataclass(frozen=True)
class Choice:
    """A decision, a what-if or a displaced default: an option, a quantity, or both."""

    by: str
    why: str
    option: str = ""
    quantity: Quantity | None = None

    @classmethod
    def what_if(cls, option: str = "", quantity: Quantity | None = None) -> "Choice":
        return cls("Workings", "what if", option, quantity)


Choices = Mapping[str, Choice]  # by a question's key or a default's name
NO_CHOICES: Choices = MappingProxyType({})


def default_or_chosen(name: str, default: Default, choices: Choices) -> Figure:
    choice = choices.get(default.name)
    if choice is None or choice.quantity is None:
        return Figure.assumed(name, default)
    return Figure.given(name, choice.quantity, Supplied(choice.by, choice.why))


@dataclass(frozen=True, slots=True)
class Outcome:
    """What an answer comes to: its main figure and its verdict."""

    value: Decimal | None
    verdict: str | None


@dataclass(frozen=True, slots=True)
class Worth:
    """The most that the main figure could move, and the verdicts that could take its place."""

    change: Decimal | None
    verdicts: tuple[str, ...] = ()

    @classmethod
    def between(cls, present: Outcome, others: Iterable[Outcome]) -> "Worth":
        others = list(others)
        values = [other.value for other in others if other.value is not None]
        change = None
        if present.value is not None and values:
            change = max(abs(value - present.value) for value in values)
        verdicts = (o.verdict for o in others if o.verdict and o.verdict != present.verdict)
        return cls(change, tuple(dict.fromkeys(verdicts)))

    @property
    def rank(self) -> tuple[bool, bool, Decimal]:
        """Sorts what could change the verdict first, then what nothing bounds, then the largest."""
        return not self.verdicts, self.change is not None, -(self.change or Decimal())


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    outcome: Outcome | None = None  # unknown where the option needs a value from the person


@dataclass(frozen=True)
class Question:
    """The figures use the first option until a person chooses."""

    key: str  # from a row's content and its rank among equal rows, so it survives a new export
    about: str
    options: tuple[Option, ...]
    worth: Worth
    where: str = ""
    alike: str = ""  # shared by questions that one answer would settle


@dataclass(frozen=True)
class PricedDefault:
    name: str
    label: str
    value: str
    worth: Worth
