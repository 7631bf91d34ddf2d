"""The contract between a calculator and the services that run, explain and report any of them."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any, Generic, Protocol, TypeVar

from workings.core.actions import Action
from workings.core.choices import Choices, Outcome
from workings.core.defaults import Default
from workings.core.documents import Document, Medium
from workings.core.figures import Summed
from workings.core.ports import Ports
from workings.core.refusals import Refusal
from workings.core.requests import Request
from workings.core.results import Cell, Result
from workings.core.sources import Source

RequestT = TypeVar("RequestT", bound=Request)
ExtractT = TypeVar("ExtractT")
CaseT = TypeVar("CaseT")


@dataclass(frozen=True)
class Run(Generic[CaseT]):
    """A result with all that produced it."""

    case: CaseT
    choices: Choices
    result: Result


@dataclass(frozen=True)
class Keepsake:
    """A file that a run can leave for the next one. It becomes the flag `--save-NAME`."""

    name: str
    description: str
    write: Callable[[Sequence[Run[Any]]], bytes]


class Calculator(Protocol[RequestT, ExtractT, CaseT]):
    """Sources → extracts → cases → results. Subclass it to inherit what is optional.

    A calculator is found by its entry point in the group `workings.calculators`.
    """

    name: str
    version: str  # of its rules: raise it when the same case could give another result
    verb: str  # its main command
    summary: str
    request_type: type[RequestT]
    verdicts: Sequence[str] = ()
    suffixes: Sequence[str] = ()  # of the files to take from a folder
    refusals: Sequence[Refusal] = ()
    defaults: Sequence[Default] = ()
    actions: Sequence[Action] = ()
    keepsakes: Sequence[Keepsake] = ()
    starter: Traversable  # a folder of commented files: `init` copies them and `demo` runs them
    starter_options: Mapping[str, Any]  # the request for them, with names in place of sources

    def sources(self, request: RequestT) -> Sequence[Source]:
        """The files to extract."""
        return request.sources

    @abstractmethod
    def extract(self, source: Source, request: RequestT) -> ExtractT:
        """Read one file, alone. Raises RefusedError, which costs only that file."""

    @abstractmethod
    def assemble(
        self, request: RequestT, extracts: Sequence[ExtractT | Refusal], ports: Ports
    ) -> Iterator[CaseT | Refusal]:
        """Make cases that hold all that `compute` needs. The only step that may be impure.

        The refusals are those of files that could not be extracted, and are already reported.
        """

    @abstractmethod
    def compute(self, case: CaseT, choices: Choices) -> Result:
        """Pure: the same case and choices always give the same result."""

    def outcome(self, case: CaseT, choices: Choices) -> Outcome:
        """What `compute` would come to. Override it only to price choices faster."""
        return self.compute(case, choices).outcome

    def rows(self, run: Run[CaseT], origin: Summed) -> Iterator[Mapping[str, Cell]]:
        """Open a total."""
        return iter(())

    @abstractmethod
    def document(
        self, runs: Sequence[Run[CaseT]], refused: Sequence[Refusal], medium: Medium
    ) -> Document:
        """The report on one result, or on a year of them."""


AnyCalculator = Calculator[Any, Any, Any]
