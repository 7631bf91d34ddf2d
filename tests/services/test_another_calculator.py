"""The services, on a calculator that has nothing to do with tonnage."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest
from fastapi.testclient import TestClient

import workings
from tests.kit import WHY, file
from workings.api.calling import call
from workings.core.calculator import Calculator
from workings.core.choices import default_or_chosen
from workings.core.decisions import is_waived
from workings.core.defaults import NO_SOURCE, Basis, Confidence, Default
from workings.core.documents import Document, Section, Table
from workings.core.figures import Figure, Read
from workings.core.refusals import Kind, Refusal
from workings.core.requests import Request
from workings.core.results import Result, by_name
from workings.core.sources import Source, Span
from workings.core.units import KILOGRAM, PERCENT, Quantity
from workings.intake.decoding import text_of
from workings.records.store import Store
from workings.reports import parts
from workings.services import registry, running
from workings.services.filed import read_result
from workings.services.reporting import Format, printable
from workings.services.workbench.worker import Worker
from workings.web.app import application
from workings.web.site import Site

SPOILAGE = Default(
    name="pantry.spoilage",
    label="Spoilage",
    quantity=Quantity(Fraction(10), PERCENT),
    alternatives=(Fraction(5), Fraction(25)),
    basis=Basis.JUDGEMENT,
    confidence=Confidence.LOW,
    reasoning="Some always goes off.",
    source=NO_SOURCE,
    displaced_by="A stock check.",
)


LIMIT = replace(SPOILAGE, name="pantry.limit", quantity=Quantity(Fraction(500), KILOGRAM))
TOO_MUCH = Refusal(
    code="pantry.too-much",
    kind=Kind.POLICY,
    what="There is too much.",
    why="It would not fit.",
    remedy="Weigh it again.",
    default=LIMIT.name,
)


class Pantry(Calculator):
    name, version, verb, summary = "pantry", "1", "weigh", "What is fit to eat."
    request_type, case_type = Request, Figure
    defaults = (SPOILAGE, LIMIT)

    def extract(self, source, request):
        return Figure("given", Fraction(text_of(source)), KILOGRAM, Read(Span(source.name, 1)))

    def assemble(self, request, extracts, ports):
        return iter(extracts)

    def compute(self, case, choices):
        fit = (case - case * default_or_chosen("spoilage", SPOILAGE, choices)).by_rule("P-1", "fit")
        is_refused = case.exact > LIMIT.quantity.value and not is_waived(TOO_MUCH.code, choices)
        fit = Figure.withheld("fit", KILOGRAM, TOO_MUCH.code) if is_refused else fit
        return Result(
            refusals=(TOO_MUCH,) * is_refused,
            subject="Pantry",
            answer={"fit": fit.text},
            figures=by_name([fit]),
            headline=("fit",),
        )

    def document(self, runs, refused, medium):
        table = Table(parts.FIGURE_COLUMNS, list(parts.figure_rows(runs[0].result.figures)))
        return Document("Pantry", "", [Section("Figures", [table])])


@pytest.fixture
def batch():
    return running.run(Pantry(), Request(sources=[file("", "none.txt"), file("200", "some.txt")]))


def test_it_is_run_and_its_default_is_priced(batch):
    (result,) = batch.results
    assert (result.answer, [r.where for r in batch.refused]) == ({"fit": "180.000"}, ["none.txt"])
    assert result.defaults[0].worth.change == Decimal(30)  # at 25%, 150 would be fit


def test_its_figures_come_back_from_json(batch):
    filed = read_result(Source("result.json", printable(batch).as_(Format.JSON)))
    assert filed.figures == batch.results[0].figures


@pytest.mark.parametrize(
    ("format", "start"),
    [("text", b"Pantry"), ("html", b"<!doc"), ("pdf", b"%PDF"), ("xlsx", b"PK")],
)
def test_it_gets_every_format(batch, format, start):
    assert printable(batch).as_(Format(format)).startswith(start)


@pytest.fixture
def installed(monkeypatch):
    ours = {name: registry.calculator(name) for name in registry.names()} | {"pantry": Pantry()}
    monkeypatch.setattr(registry, "names", lambda: list(ours))
    monkeypatch.setattr(registry, "calculator", ours.__getitem__)


def test_it_gets_its_pages(installed):
    store, project = Store.configured(), "/projects/default"
    with TestClient(
        application(Site(store, Worker(store, lambda ports: ports))), "http://localhost"
    ) as client:
        assert "What is fit to eat." in client.get(project).text
        page = client.post(
            f"{project}/drafts?calculator=pantry", files={"files": ("some.txt", "200")}
        )
        assert ("/runs/" in page.url.path, "180.000" in page.text) == (True, True)
        assert "Show the line" in client.get(f"{page.url}/figure?name=fit").text
        assert "Override our default" in client.get(f"{page.url}/item?name=Spoilage").text
        assert "180.000" in client.get(f"{project}/board").text


def test_it_gets_the_whole_record(installed, monkeypatch, tmp_path):
    call("pantry", [file("600", "some.txt")], {})
    workings.decide("last", "waive", "pantry.too-much", reason=WHY)
    (change,) = workings.decide("last", "override", "Spoilage", value="25%", reason=WHY)
    assert (change["moves"][0]["change"], change["large"]) == ("-90.000", True)
    workings.pack("last", tmp_path / "pack.zip")
    assert workings.verify(tmp_path / "pack.zip")["replay"] == "same"
    # The waiver keeps the threshold of its day.
    monkeypatch.setattr(
        Pantry, "defaults", (SPOILAGE, replace(LIMIT, quantity=Quantity(Fraction(1), KILOGRAM)))
    )
    (result,) = call("pantry", [file("700", "some.txt")], {})
    assert {d.decision.threshold for d in result.decisions} == {"500 kg", ""}
