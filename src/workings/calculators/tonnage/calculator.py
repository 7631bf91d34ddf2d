"""The tonnage balance, as the services see it."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from types import MappingProxyType

from workings.calculators.tonnage.assembly.cases import assemble
from workings.calculators.tonnage.assembly.extraction import Extract, extract
from workings.calculators.tonnage.engine import VERSION, defaults, refusals
from workings.calculators.tonnage.engine.balance import balance
from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.engine.figures import selected
from workings.calculators.tonnage.engine.listing import tickets_of
from workings.calculators.tonnage.engine.tally import tally_of
from workings.calculators.tonnage.engine.verdicts import Verdict
from workings.calculators.tonnage.evaluation import refusals as evaluation_refusals
from workings.calculators.tonnage.evaluation.request import EvaluateRequest
from workings.calculators.tonnage.inputs import refusals as input_refusals
from workings.calculators.tonnage.inputs.mapping import write_mapping
from workings.calculators.tonnage.readers.model import refusals as model_refusals
from workings.calculators.tonnage.report.document import document
from workings.calculators.tonnage.request import BalanceRequest
from workings.core.actions import Action, Done, Folder
from workings.core.calculator import Calculator, Keepsake, Run
from workings.core.choices import Choices, Outcome
from workings.core.defaults import Default
from workings.core.documents import Document, Medium
from workings.core.figures import Summed
from workings.core.ports import Ports
from workings.core.refusals import Refusal, declared
from workings.core.results import Cell, Result
from workings.core.sources import Source


def _mapping(runs: Sequence[Run[Case]]) -> bytes:
    exports = [run.case for run in runs if not run.case.is_period_file]
    return write_mapping(exports[0].ledger.books if exports else [])


def _evaluate(request: EvaluateRequest, ports: Ports, folder: Folder) -> Done:
    from workings.calculators.tonnage.evaluation.evaluate import evaluate

    return evaluate(request, ports, folder)


class Tonnage(Calculator[BalanceRequest, Extract, Case]):
    name = "tonnage"
    version = VERSION
    verb = "balance"
    summary = "Balance a transfer station's tonnage from period files or scale exports."
    request_type = BalanceRequest
    verdicts = tuple(Verdict)
    suffixes = (".txt", ".csv", ".tsv", ".xlsx", ".xlsm", ".xls")
    refusals = declared(Refusal, input_refusals, refusals, evaluation_refusals, model_refusals)
    defaults = declared(Default, defaults)
    keepsakes = (Keepsake("mapping", "Save how the exports were read, for --mapping.", _mapping),)
    actions = (
        Action(
            name="evaluate",
            summary="Measure the readers on generated periods, or on your own labelled ones.",
            request_type=EvaluateRequest,
            folder="evaluation",
            run=_evaluate,
        ),
    )
    starter = files(__package__) / "starter"
    starter_options = MappingProxyType(
        {
            "sources": ["tickets.csv"],
            "floors": "floors.csv",
            "stations": "stations.toml",
            "mapping": "mapping.toml",
        }
    )

    def sources(self, request: BalanceRequest) -> Sequence[Source]:
        return *request.sources, *request.inbound, *request.outbound, *request.destination

    def extract(self, source: Source, request: BalanceRequest) -> Extract:
        return extract(source, request)

    def assemble(
        self, request: BalanceRequest, extracts: Sequence[Extract | Refusal], ports: Ports
    ) -> Iterator[Case | Refusal]:
        return assemble(request, extracts, ports)

    def compute(self, case: Case, choices: Choices) -> Result:
        return balance(case, choices)

    def outcome(self, case: Case, choices: Choices) -> Outcome:
        return (
            self.compute(case, choices).outcome
            if case.repeats_panel
            else tally_of(case, choices).outcome
        )

    def rows(self, run: Run[Case], origin: Summed) -> Iterator[Mapping[str, Cell]]:
        tally = tally_of(run.case, run.choices)
        return tickets_of(tally, selected(tally, origin.selection))

    def document(
        self, runs: Sequence[Run[Case]], refused: Sequence[Refusal], medium: Medium
    ) -> Document:
        return document(runs, refused, medium)
