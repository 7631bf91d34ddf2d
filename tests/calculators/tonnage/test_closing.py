import pytest

import workings
from tests.kit import PERIODS, WHY, balance, close, file, finding

pytestmark = pytest.mark.usefixtures("store")
HEAD = "ticket,date,site,direction,Net,status\n"
# In pounds. North takes 60 tons and ships 55; South takes 20 and ships 20.
MARCH = [
    "1,2026-03-02,North,in,40000,posted",
    "2,2026-03-03,South,in,40000,posted",
    "3,2026-03-04,South,out,40000,posted",
    "4,2026-03-30,North,in,40000,posted",
    "5,2026-03-30,North,in,20000,posted",
    "6,2026-03-30,North,in,20000,posted",
    "7,2026-03-30,North,out,110000,posted",
]
APRIL = [
    "11,2026-04-02,North,in,20000,posted",
    "12,2026-04-03,North,out,24000,posted",
    "13,2026-04-03,South,in,8000,posted",
    "14,2026-04-04,South,out,8000,posted",
]
MAY = [row.replace("-04-", "-05-").replace("1", "2", 1) for row in APRIL]
# The last day again: 10 tons voided, 1 ton more on another ticket, and 3 tons late.
AMENDED = [
    MARCH[3],
    "5,2026-03-30,North,in,20000,void",
    "6,2026-03-30,North,in,22000,posted",
    MARCH[6],
    "8,2026-03-31,North,in,6000,posted",
]
CHANGES = {("5", "voided", "-10.000"), ("6", "edited", "1.000"), ("8", "late", "3.000")}


def export(*parts):
    return HEAD + "".join(f"{row}\n" for rows in parts for row in rows)


def counts(day, north):
    return f"station,date,floor_tons\nNorth,{day},{north}\nSouth,{day},0\n"


def north(report, part):
    return next(line for line in report["data"][part] if line["station"] == "North")


def changes(report, part="prior_period"):
    return {(it["ticket"], it["kind"], it["inbound_tons"]) for it in report["data"][part]}


@pytest.fixture
def march():
    floors = counts("2026-02-28", 0) + "North,2026-03-31,5\nSouth,2026-03-31,0\n"
    register = "tolerance_pct = 1\n"
    return close(
        export(MARCH), floors=floors, stations=register, weight_unit="lb", author="A clerk"
    )


def april(*earlier):
    return close(export(*earlier, APRIL), floors=counts("2026-04-30", 3))


def may(**options):
    return close(export(MAY), floors=counts("2026-05-31", 1), **options)


def test_next_month_takes_only_its_export_and_its_closing_counts(march):
    report = april()
    assert (march["name"], march["author"], report["name"]) == ("2026-03", "A clerk", "2026-04")
    assert [line["verdict"] for line in report["data"]["stations"]] == ["BALANCED", "BALANCED"]
    answer = workings.show(north(report, "stations")["run"])["answer"]
    assert (answer["opening_tons"], answer["default_limits"]) == ("5.000", True)
    assert north(report, "earlier")["inbound_tons"] == "60.000"
    year = north(report, "year_to_date")
    assert (year["inbound_tons"], year["outbound_tons"]) == ("70.000", "67.000")


def test_a_frozen_report_stays_as_it_was_issued(march, tmp_path):
    march.save(tmp_path / "first.pdf")
    workings.decide(north(march, "stations")["run"], "exclude", "1", reason=WHY)
    workings.show("2026-03").save(tmp_path / "again.pdf")
    assert (tmp_path / "first.pdf").read_bytes() == (tmp_path / "again.pdf").read_bytes()
    assert changes(april()) == {("", "decided", "-20.000")}


def test_closing_again_with_the_same_tickets_gives_the_same_report(march):
    assert close(file(export(MARCH[::-1]), "saved again.csv"))["id"] == march["id"]
    with pytest.raises(workings.RefusedError, match="nothing-to-restate"):
        close(export(MARCH), restate=True, reason=WHY)


def test_any_later_export_lists_what_changed(march):
    result = balance(export(AMENDED), weight_unit="lb")[0]
    differs = finding(result, "closed-month-differs")
    assert (differs.count, str(differs.worth)) == (3, "14.000")


def test_changes_are_a_prior_period_line_until_the_month_is_restated(march, run):
    for report in (april(AMENDED), may(preview=True)):
        assert changes(report) == CHANGES
        assert north(report, "year_to_date")["prior_period_inbound_tons"] == "-6.000"
    assert north(report, "year_to_date")["inbound_tons"] == "74.000"
    assert "Outdated" in run("show", "2026-03")[2]
    restated = close(month="March 2026", restate=True, reason=WHY)
    assert (restated["supersedes"], changes(restated, "restated")) == (march["id"], CHANGES)
    assert north(restated, "stations")["inbound_tons"] == "54.000"
    report = may()
    assert (changes(report), north(report, "year_to_date")["inbound_tons"]) == (set(), "74.000")
    assert workings.show(march["id"])["data"] == march["data"]


def test_a_closed_month_exported_again_is_listed_and_not_replaced(march):
    with pytest.raises(workings.RefusedError, match=r"tonnage\.month-closed"):
        close(export(MARCH[:3], AMENDED))
    assert workings.show("2026-03")["id"] == march["id"]
    assert changes(april()) == changes(may(preview=True)) == CHANGES
    assert changes(close(month="2026-03", restate=True, reason=WHY), "restated") == CHANGES


def test_a_change_that_is_undone_leaves_the_prior_period_line(march):
    april(AMENDED)
    report = close(export(MARCH, APRIL, MAY), floors=counts("2026-05-31", 1))
    assert (report["name"], changes(report)) == ("2026-05", set())


def test_a_ticket_is_missing_only_from_an_export_that_repeats_its_day(march):
    assert changes(april(MARCH[3:5], MARCH[6:])) == {("6", "missing", "-10.000")}


def test_a_month_with_a_gap_is_closed_only_with_a_reason(march):
    for tickets, floors in [(APRIL, None), (APRIL[:2], counts("2026-04-30", 3))]:
        with pytest.raises(workings.RefusedError, match="month-has-gaps"):
            close(export(tickets), floors=floors)
    report = close(export(APRIL), reason=WHY)
    assert north(report, "year_to_date")["imbalance_tons"] is None


@pytest.mark.parametrize(("day", "serves"), [("04-28", True), ("04-26", False)])
def test_a_count_before_a_weekend_serves_for_the_months_end(march, day, serves):
    report = close(export(APRIL), floors=counts(f"2026-{day}", 3), preview=True)
    assert (bool(north(report, "stations")["verdict"]), report["id"]) == (serves, "")


@pytest.mark.parametrize(
    ("source", "options", "code"),
    [
        (export(MARCH, APRIL), {}, "which-month"),
        (export(MARCH), {"month": "2026-07"}, "nothing-to-close"),
        (export(MARCH), {"restate": True, "reason": WHY}, "month-open"),
        (export(MARCH), {"restate": True}, "bad-reason"),
        (PERIODS / "balanced.txt", {}, "closes-exports"),
    ],
    ids=range(5),
)
def test_refusals(source, options, code):
    with pytest.raises(workings.RefusedError, match=code):
        close(source, weight_unit="lb", **options)


def test_a_closing_count_that_was_corrected_since_is_the_one_carried(march):
    workings.decide(north(march, "stations")["run"], "supply", "closing", value=8, reason=WHY)
    report = april()
    year = north(report, "year_to_date")
    assert north(report, "stations")["imbalance_tons"] == "3.000"
    assert (year["prior_period_imbalance_tons"], year["imbalance_tons"]) == ("-3.000", "0.000")


def test_a_ticket_redated_into_the_next_month_counts_once(march):
    report = april([MARCH[4].replace("03-30", "04-01")])
    assert changes(report) == {("5", "edited", "-10.000")}
    assert north(report, "year_to_date")["inbound_tons"] == "70.000"
    restated = close(month="2026-03", restate=True, reason=WHY)
    assert north(restated, "stations")["inbound_tons"] == "50.000"


def test_a_void_that_was_undone_is_not_restated(march):
    april([MARCH[3], AMENDED[1], *MARCH[5:]])
    close(export(MARCH, APRIL, MAY), floors=counts("2026-05-31", 1))
    with pytest.raises(workings.RefusedError, match="nothing-to-restate"):
        close(month="2026-03", restate=True, reason=WHY)


def test_tickets_without_numbers_are_voided_and_edited_too():
    def loads(*rows):
        return "date,direction,net_tons,status\n" + "".join(f"2026-{row}\n" for row in rows)

    same = ("01-31,in,6,posted", "01-31,out,38,posted")
    close(
        loads("01-01,in,20,posted", "01-31,in,5,posted", "01-31,in,7,posted", *same),
        opening=10,
        closing=10,
    )
    changed = ("01-31,in,5,void", "01-31,in,6,posted", "01-31,in,7.5,posted")
    close(loads(*changed, *same, "02-01,in,10,posted", "02-28,out,10,posted"), closing=10)
    restated = close(month="2026-01", restate=True, reason=WHY)
    assert restated["data"]["stations"][0]["inbound_tons"] == "39.500"


def test_a_preview_of_a_restatement_records_nothing(march):
    before = workings.log()
    close(export(MARCH[:3], AMENDED), restate=True, preview=True)
    assert workings.log() == before


def test_a_superseded_report_says_so_and_differs_by_station(march, tmp_path):
    restated = close(export(MARCH[:3], AMENDED), restate=True, reason=WHY)
    assert "superseded it" in repr(workings.show(march["id"]))
    workings.pack(march["id"], tmp_path / "old.zip")
    assert "OUTDATED" in repr(workings.verify(tmp_path / "old.zip"))
    moves = workings.diff(march["id"], restated["id"])["moves"]
    assert {move["figure"]: move["change"] for move in moves}["North: inbound"] == "-6.000"
    assert workings.log()[0]["reason"] == WHY


def test_a_balance_of_the_next_month_is_offered_the_closed_floor(march):
    result = balance(export(APRIL), weight_unit="lb", station="North", closing=3)[0]
    assert result.questions[0].options[1].outcome.verdict == "BALANCED"
