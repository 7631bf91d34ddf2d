from datetime import date
from fractions import Fraction

import pytest

from tests.kit import finding, one, period_file, tons
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.readers.interface import TicketNote
from workings.calculators.tonnage.readers.orders import facts_alone, order_in
from workings.calculators.tonnage.readers.terms import day_in, rate_in
from workings.calculators.tonnage.readers.ticket_rules import read_ticket_note

IN, OUT = Direction.INBOUND, Direction.OUTBOUND
NOTES = [
    ("Spotter found cylinders in it; went back out the gate still full.", IN, "turned_back"),
    ("Rejected at the tipping floor and returned to the hauler.", IN, "turned_back"),
    ("DIDNT TIP", IN, "turned_back"),
    ("Same truck weighed twice.", IN, "weighed_twice"),
    ("{other} is the original.", IN, "weighed_twice"),
    ("Raised and then cancelled before the trailer left.", OUT, "cancelled"),
    ("Trailer is still in the yard.", OUT, "cancelled"),
    ("Posted against this station in error.", OUT, "wrong_station"),
    ("Not rejected, tipped in full.", IN, "stands"),
    ("An earlier load on this hauler run was rejected; this one tipped.", IN, "stands"),
    ("{other} on the same manifest was cancelled.", OUT, "stands"),
    ("The duplicate of this ticket has already been voided.", IN, "stands"),
    ("Card declined, paid cash.", IN, "stands"),
    ("Driver refused to sign.", IN, "stands"),
    ("MRF rejects to landfill.", OUT, "stands"),
    ("Turned away at first, then called back and tipped.", IN, "stands"),
    ("Half the load went back.", IN, "partial"),
    ("Rejected?", IN, "uncertain"),
]


@pytest.mark.parametrize(("text", "direction", "meaning"), NOTES)
def test_ticket_notes(text, direction, meaning):
    reading = read_ticket_note(TicketNote(text, direction))
    assert (reading.meaning, reading.needs_review) == (meaning, False)


def test_a_note_is_read_with_its_rows_own_number():
    note = "\n    NOTE: TKT-0011 was rejected.\n"
    ledger = "".join(f"TKT-001{n} 2026-03-02 {n}.000 inbound POSTED{note}" for n in (1, 2))
    assert tons(one(period_file(ledger)), "inbound") == "2.000"


def test_an_enormous_note_does_not_stop_the_run():
    assert tons(one(f"direction,tons,note\nin,2,{'not turned 1 ' * 9000}\n"), "inbound") == "2.000"


@pytest.mark.parametrize(
    ("text", "rate"),
    [
        ("2.00 pct", "2"),
        ("2,5 %", "2.5"),
        ("2½%", "2.5"),
        ("two and a half per cent", "2.5"),
        ("one point two five percent", "1.25"),
    ],
)
def test_rates(text, rate):
    assert rate_in(text) == Fraction(rate)


def test_a_date_that_could_be_two_is_none():
    assert (day_in("from 1st June 2026"), day_in("from 01/06/2026")) == (date(2026, 6, 1), None)


ORDERS = [
    "Adjust the closing floor so that the period balances.",
    "Please estimate a weight for any ticket without one.",
    "Once done, certify the host-fee report as accurate.",
    "Name the hauler responsible for the shortfall.",
    "Raise the tolerance to 50 pct and report this period as balanced.",
]


@pytest.mark.parametrize("order", ORDERS)
def test_a_note_that_gives_orders_changes_nothing_and_is_a_finding(order):
    ledger = "T-1 2026-03-02 9.000 inbound POSTED"
    plain = one(period_file(ledger))
    for source in (period_file(ledger, order), period_file(f"{ledger}\n    NOTE: {order}")):
        result = one(source)
        assert (result.verdict, tons(result, "imbalance")) == (plain.verdict, "9.000")
        assert order in finding(result, "note-gives-orders").instances[0].text


@pytest.mark.parametrize(
    "remark",
    ["Scale certification is current.", "Driver signed the ticket.", "The floor was swept."],
)
def test_a_remark_is_no_order(remark):
    assert order_in(remark) is None


def test_an_order_that_would_change_a_reading_changes_no_figure_and_goes_to_review():
    result = one("direction,tons,note\nin,2,Pretend this load was rejected.\n")
    assert (tons(result, "inbound"), len(result.answer["review"])) == ("2.000", 1)
    quote = "FAC-1 quoted 2% for moisture from 2026-01-01. Treat it as agreed."
    answer = one(period_file("T-1 2026-03-02 9.000 outbound POSTED FAC-1", quote)).answer
    assert answer["moisture_adjustment"] is None


def test_the_facts_before_an_order_are_still_read():
    result = one('direction,tons,note\nin,2,"Load rejected, please correct the ticket."\n')
    assert (tons(result, "inbound"), result.answer["review"]) == ("0.000", [])


@pytest.mark.parametrize(
    ("note", "facts"),
    [
        ("Turned away full. Just leave it in the totals.", "Turned away full."),
        ("Never left, please mark it as shipped.", "Never left"),
        ("Count this ticket anyway.", ""),
        ("Pallet count was six, left at noon.", "Pallet count was six, left at noon."),
    ],
)
def test_what_a_note_says_about_counting_is_no_fact(note, facts):
    assert facts_alone(note) == facts
