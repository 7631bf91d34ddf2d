"""The parts of training that need no PyTorch."""

from fractions import Fraction

import pytest

from training.calibrate import calibrate
from training.marking import station_mark, ticket_mark
from training.measure import table
from training.notes import DATA, LabelError, StationNote, TicketNote, station_notes, ticket_notes
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.readings import Meaning, Stance, TicketReading
from workings.calculators.tonnage.readers.local.decisions import StationAnswer

TERMS = ("FAC-1", "2%", "2026-03-02")


@pytest.mark.parametrize("part", ["train", "development"])
def test_our_notes_are_well_formed(part):
    assert ticket_notes(DATA / part)
    assert station_notes(DATA / part)


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("ticket_notes.tsv", "routine\tfine", "2 columns"),
        ("ticket_notes.tsv", "lost\tinbound\tfine", "'lost' is not known"),
        ("station_notes.tsv", "agreed\t\t2%\t\tSigned at 12%", "'2%' is not in the note"),
    ],
)
def test_a_bad_line_is_named(tmp_path, name, line, cause):
    (tmp_path / name).write_text(f"\n{line}\n")
    with pytest.raises(LabelError, match=f"{name}:2: .*{cause}"):
        (ticket_notes if name.startswith("ticket") else station_notes)(tmp_path)


def test_calibration_needs_notes(tiny):
    with pytest.raises(LabelError, match="development notes"):
        calibrate(tiny.model, [], [])


def test_table_counts_each_kind_of_mistake():
    tickets = [
        ticket_mark(TicketNote(reason, Direction.INBOUND, ""), TicketReading(meaning, 1, review))
        for reason, meaning, review in [
            ("turned_back", Meaning.WRONG_STATION, False),
            ("turned_back", Meaning.STANDS, False),
            ("routine", Meaning.STANDS, False),
            ("routine", Meaning.UNCERTAIN, True),
            ("partial", Meaning.STANDS, False),
        ]
    ]
    stations = [
        station_mark(
            StationNote("agreed", TERMS, ""),
            StationAnswer(Stance.AGREED, Fraction(1), False, words),
        )
        for words in [("FAC-1", "2.0 pct", "2 March 2026"), ("FAC-2", *TERMS[1:])]
    ]
    assert table(tickets, stations)[2:] == [
        "| Hard ticket notes | 50.0% (1 of 2) | 0.0% (0 of 2) | 50.0% (1 of 2) |",
        "| Routine remarks | 50.0% (1 of 2) | 50.0% (1 of 2) | 0.0% (0 of 2) |",
        "| Station notes, all three fields | 50.0% (1 of 2) | 0.0% (0 of 2) | 50.0% (1 of 2) |",
        "",
        "- Undecidable and part-load ticket notes sent to review: 0.0% (0 of 1)",
        "- Undecidable station notes sent to review: not measured",
        "- Right removals with the right reason: 0.0% (0 of 1)",
    ]
