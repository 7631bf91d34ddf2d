"""The engine against a second implementation, through the same door that users come in by."""

from dataclasses import replace
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.calculators.tonnage.engine import naive
from tests.kit import WEEK, one

MILLI = Decimal("0.001")
NOTES = {
    "turned back": "This one was weighed twice, see office",
    "unsure": "Not sure this one moved",
}


@st.composite
def tickets(draw):
    unit = draw(st.sampled_from(list(naive.KILOGRAMS)))
    amounts = (
        st.decimals(0, 30, places=4) if unit.startswith("ton") else st.decimals(0, 30_000, places=0)
    )
    fate = st.sampled_from(["counts"] * 4 + ["void", "turned back", "unsure", "unsure"])
    direction, facility = st.sampled_from(["in", "in", "out"]), st.sampled_from("AB")
    return naive.Ticket(draw(direction), draw(amounts), unit, draw(facility), draw(fate))


@st.composite
def weeks(draw):
    """The floors are set so that the imbalance lies on a threshold, or a thousandth beside it."""
    rows = [naive.Ticket(way, Decimal(0), "ton", "A", "counts") for way in ("in", "out")]
    rows += draw(st.lists(tickets(), max_size=12))
    tolerance, pct, rate = (draw(st.decimals(0, most, places=1)) for most in (5, 20, 9))
    unit, threshold = draw(st.sampled_from(["ton", "tonne"])), draw(st.decimals(0, 20, places=1))
    station = naive.Station(unit, Decimal(0), Decimal(0), tolerance, threshold, pct, rate)
    inbound, outbound = naive.totals(rows, station)
    edge = draw(
        st.sampled_from([inbound * tolerance / 100, inbound * pct / 100, threshold, 0 * MILLI])
    )
    beside = st.sampled_from([-MILLI, 0, MILLI])
    gap = draw(st.sampled_from([-1, 1])) * edge.quantize(MILLI) + draw(beside)
    opening = max(
        outbound - inbound + draw(st.sampled_from([0, 90, 90, 90])) + draw(beside), 0 * MILLI
    )
    closing = max(opening + inbound - outbound - gap, 0 * MILLI)
    return rows, replace(station, opening=opening, closing=closing)


def lines_of(rows):
    return [
        f"{n},2026-03-0{2 + n % 7},{t.direction},{t.amount:f},{t.unit},{t.facility},T{n},"
        f'{"void" if t.fate == "void" else "posted"},"{NOTES.get(t.fate, "")}"\n'
        for n, t in enumerate(rows, start=1)
    ]


def computed(station, *files):
    register = f"""
        facilities.A.disposition = "disposal"
        facilities.B.disposition = "recovery"
        deductions = [{{ facility = "A", rate_pct = {station.rate}, effective = 2026-03-02 }}]
    """
    return one(
        *(
            "ticket,date,direction,net,unit,facility,truck,status,note\n" + "".join(f)
            for f in files
        ),
        **WEEK,
        stations=register,
        decimal="point",
        unit=station.unit,
        opening=station.opening,
        closing=station.closing,
        tolerance_pct=station.tolerance,
        threshold_tons=station.threshold_tons,
        threshold_pct=station.threshold_pct,
    )


@settings(max_examples=500)
@given(weeks())
def test_the_engine_agrees_with_the_naive_one_on_and_beside_every_threshold(week):
    rows, station = week
    answer = computed(station, lines_of(rows)).answer
    verdict, gap = naive.verdict(rows, station)
    assert [Decimal(answer[f"{way}bound_tons"]) for way in ("in", "out")] == naive.totals(
        rows, station
    )
    assert answer["verdict"] == verdict
    assert answer["imbalance_tons"] == (None if verdict == "TICKETS-BROKEN" else f"{gap + 0:.3f}")
    ways = naive.every_way(rows, station)
    assert set(answer["possible_verdicts"]) == {verdict for verdict, _ in ways}
    if answer["imbalance_range_tons"]:
        gaps = [gap for _, gap in ways]
        assert list(map(Decimal, answer["imbalance_range_tons"])) == [min(gaps), max(gaps)]


@settings(max_examples=100)
@given(weeks())
def test_printed_figures_add_up(week):
    rows, station = week
    result = computed(station, lines_of(rows))
    figure = {name: figure.decimal for name, figure in result.figures.items()}
    assert figure["disposal"] + figure["recovery"] + figure["unclassified"] == figure["outbound"]
    assert figure["outbound_weighed"] - figure["moisture_deduction"] == figure["outbound"]
    *steps, ours = result.breakdowns["bridge"].rows
    assert [sum(step[n] for step in steps) for n in (2, 3, 4)] == list(ours[2:])
    assert ours[2:4] == (figure["inbound"], figure["outbound"])
    assert sum(count for _, count in result.breakdowns["rows"].rows) == len(rows)


@settings(max_examples=100)
@given(weeks(), st.randoms(), st.integers(1, 12), st.integers(0, 3))
def test_shuffling_splitting_or_overlapping_changes_no_figure(week, chance, cut, overlap):
    rows, station = week
    lines = lines_of(rows)
    whole = computed(station, lines)
    chance.shuffle(lines)
    parts = computed(station, lines[: cut + overlap], lines[cut:])
    assert {n: f.value for n, f in parts.figures.items()} == {
        n: f.value for n, f in whole.figures.items()
    }
    assert parts.answer["possible_verdicts"] == whole.answer["possible_verdicts"]
    assert [q.key for q in parts.questions] == [q.key for q in whole.questions]
