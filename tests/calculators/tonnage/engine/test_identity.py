import pytest

from tests.kit import balance, codes, file, finding, one, refusal, tons, workbook

HEAD = "ticket,date,direction,net_tons,material,note\n"


def rows(*lines):
    return HEAD + "".join("{},2026-03-02,in,{},{},{}\n".format(*line) for line in lines)


def test_lines_of_one_ticket_for_different_materials_all_count():
    result = one(rows((1, 2, "MSW", ""), (1, 3, "Wood", "")))
    assert (tons(result, "inbound"), result.answer["review"]) == ("5.000", [])
    assert finding(result, "split-load").count == 2


def test_rows_that_share_a_number_and_differ_count_as_posted_and_go_to_review():
    result = one(rows((1, 2, "MSW", "")), rows((1, 3, "MSW", "")))
    assert (tons(result, "inbound"), finding(result, "ticket-conflict").count) == ("5.000", 2)
    assert [item["tons_at_stake"] for item in result.answer["review"]] == ["3.000"]


def test_an_overlap_is_seen_through_another_unit_and_spelling():
    other = "Ticket #;Date;In/Out;Net (lb)\n0001.0;2 Mar 2026;Incoming;4000\n"
    assert tons(one(rows((1, 2, "MSW", "")), other), "inbound") == "2.000"


def test_stations_may_use_the_same_numbers():
    results = balance("station,ticket,direction,net_tons\nA,1,in,2\nB,1,in,3\n")
    assert [(tons(r, "inbound"), r.findings) for r in results] == [("2.000", ()), ("3.000", ())]


def test_files_of_one_direction_may_each_number_from_one():
    files = {
        way: file("ticket,net_tons\n1,2\n2,3\n", f"{way}.csv") for way in ("inbound", "outbound")
    }
    result = one(**files)
    assert (tons(result, "inbound", "outbound"), result.findings) == (("5.000", "5.000"), ())


def test_sheets_may_each_number_from_one():
    head = ["Ticket", "Date", "Direction", "Tons"]
    book = workbook(A=[head, [1, "2026-03-02", "in", 2]], B=[head, [1, "2026-03-09", "in", 3]])
    assert one(book, sheet="all").findings == ()


def test_equal_rows_without_numbers_in_two_files_are_asked_about_once():
    first, second = (
        rows(("", 2, "MSW", ""), ("", 2, "MSW", "")),
        rows(("", 2, "MSW", ""), ("", 5, "MSW", "")),
    )
    assert refusal(first, second).code == "tonnage.files-overlap"
    assert tons(one(first, second, overlap="once"), "inbound") == "9.000"
    assert tons(one(first, second, overlap="all"), "inbound") == "11.000"


def test_gaps_are_found_in_each_series_before_any_filter():
    tickets = [("A-1", "MSW"), ("A-2", "Payment"), ("A-3", "MSW"), ("B-7", "MSW"), ("B-10", "MSW")]
    result = one(
        rows(*((t, 1, material, "") for t, material in tickets)), exclude={"material": "payment"}
    )
    assert [i.text for i in finding(result, "ticket-gap").instances] == ["B-7, then no 8 to 9"]


def test_one_series_shared_by_two_stations_has_no_gaps():
    results = balance("station,ticket,direction,net_tons\nA,1,in,2\nB,2,in,3\nA,3,in,2\n")
    assert not any(result.findings for result in results)


DUPLICATES = {
    "each names the other": ("Duplicate of ticket 2", "Duplicate of ticket 1"),
    "one names the other": ("Weighed twice", "Duplicate of ticket 1"),
    "neither names the other": ("Duplicate", "Duplicate"),
}


@pytest.mark.parametrize("notes", DUPLICATES.values(), ids=DUPLICATES)
def test_two_rows_that_both_say_duplicate_are_one_load(notes):
    result = one(rows((1, 6, "MSW", notes[0]), (2, 6, "MSW", notes[1])))
    assert (tons(result, "inbound"), result.answer["review"]) == ("6.000", [])
    assert [cite["ticket_id"] for cite in result.answer["cites"]] == ["2"]


def test_which_duplicate_to_keep_is_asked_if_their_weights_differ():
    result = one(
        rows((1, 6, "MSW", "Duplicate of ticket 2"), (2, "6.4", "MSW", "Duplicate of ticket 1"))
    )
    assert [item["tons_at_stake"] for item in result.answer["review"]] == ["0.400"]


def test_two_extra_weighings_of_a_load_that_stands_both_go():
    export = rows((1, 6, "MSW", ""), (2, 6, "MSW", "Duplicate"), (3, 6, "MSW", "Duplicate"))
    assert tons(one(export), "inbound") == "6.000"


@pytest.mark.parametrize("number", [1, 3])
def test_a_reversal_nets_off_once_even_where_a_note_would_remove_the_load_too(number):
    export = rows(
        (1, 6, "MSW", "Load rejected"),
        (2, 4, "MSW", ""),
        (number, "(6.00)", "MSW", "Load rejected"),
    )
    result = one(export)
    assert (tons(result, "inbound"), result.answer["review"]) == ("4.000", [])
    assert "negative-weight" in codes(result.findings)


def test_a_negative_weight_that_reverses_nothing_goes_to_review():
    result = one(rows((1, 6, "MSW", ""), (2, -4, "MSW", "")))
    assert (tons(result, "inbound"), len(result.answer["review"])) == ("2.000", 1)
