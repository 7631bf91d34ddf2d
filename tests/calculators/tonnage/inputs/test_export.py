import io
from datetime import date, datetime

import pytest
import xlwt

from tests.kit import (
    EMPTY_FLOORS,
    WEEK,
    balance,
    codes,
    file,
    finding,
    one,
    refusal,
    refusals,
    tons,
    workbook,
)
from workings.core.sources import Source

CLEAN = """\
ticket,date,direction,net_tons,material,note
1,2026-03-02,in,8.25,Café waste,
2,2026-03-03,in,4.50,MSW,Load rejected
3,2026-03-13,in,1.00,MSW,
4,2026-03-08,out,7.10,MSW,
"""
HEAD, *ROWS = CLEAN.splitlines()
CELLS = [
    ["Ticket No", "Date", "In/Out", "Net Wt (tons)", "Material", "Comments"],
    [1, date(2026, 3, 2), "IN", 8.25, "Café waste", None],
    [2, datetime(2026, 3, 3, 9, 30), "IN", 4.5, "MSW", "Load rejected"],
    [3, "13/03/2026", "IN", 1, "MSW", None],
    [4, date(2026, 3, 8), "OUT", 7.1 + 1e-15, "MSW", None],
]


def lines(*rows):
    return file("\n".join(rows) + "\n")


def old_workbook():
    book, stream = xlwt.Workbook(), io.BytesIO()
    sheet, dated = book.add_sheet("Tickets"), xlwt.easyxf(num_format_str="D-MMM-YY")
    for r, row in enumerate(CELLS):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell, *[dated] * isinstance(cell, date))
    book.save(stream)
    return Source("tickets.xls", stream.getvalue())


SAVED = {
    "UTF-8 with a mark": file(CLEAN, encoding="utf-8-sig"),
    "Windows-1252, CRLF": file(CLEAN.replace("\n", "\r\n"), encoding="cp1252"),
    "Excel's Unicode text": file(CLEAN.replace(",", "\t"), "tickets.txt", "utf-16"),
    "old Mac line ends": file(CLEAN.replace("\n", "\r")),
    "semicolons and decimal commas": file(CLEAN.replace(",", ";").replace(".", ",")),
    "a sep line": file("sep=|\n" + CLEAN.replace(",", "|")),
    "tabs, named as a workbook": file(CLEAN.replace(",", "\t"), "tickets.xls"),
    "spaces after separators": file(CLEAN.replace(",", ", ")),
    "trailing separators": file(CLEAN.replace("\n", ",,\n")),
    "short rows": file(CLEAN.replace(",\n", "\n")),
    "all quoted": lines(*('"' + row.replace(",", '","') + '"' for row in (HEAD, *ROWS))),
    "a cell that spans lines": file(CLEAN.replace("Load rejected", '"Wet, held.\nLoad rejected"')),
    "titles": lines("Scale tickets", "Date:,2026-03-14", ",,,,,", HEAD, *ROWS),
    "page breaks": lines(
        "Report", HEAD, *ROWS[:2], "Page 1 of 2", "", "Report", HEAD.upper(), *ROWS[2:]
    ),
    "subtotals": lines(
        HEAD,
        *ROWS[:3],
        ",,Inbound total,13.75,,",
        ROWS[3],
        "Subtotal,,out,7.10,,",
        ",,,20.85,,",
        "Average,,,5.21,,",
    ),
    "units under the headings": lines(HEAD.replace("net_tons", "net"), ",,-,(tons),,", *ROWS),
    "headings on two rows": lines("Ticket,,,Net,,", "No,Date,Direction,Tons,Material,Note", *ROWS),
    "units in the cells": file(
        CLEAN.replace("net_tons", "net").replace("8.25", '"16,500 lb"').replace("0,M", "0 tn,M")
    ),
    "gross and tare": lines(
        HEAD.replace("net_tons", "gross_lb,tare_lb"),
        *(
            r.replace(w, f"{9000 + round(float(w) * 2000)},9000")
            for r in ROWS
            for w in [r.split(",")[3]]
        ),
    ),
    "a workbook": workbook(
        Notes=[["Read me"]],
        Tickets=[[], [None, "Week 10"], *([None, *row] for row in CELLS)],
        Blank=[],
    ),
    "an old workbook": old_workbook(),
}


@pytest.mark.parametrize("source", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_gives_the_same_result_as_a_clean_one(source):
    result = one(source, **WEEK, **EMPTY_FLOORS)
    assert tons(result, "inbound", "outbound", "imbalance") == ("8.250", "7.100", "1.150")
    assert [cite["ticket_id"] for cite in result.answer["cites"]] == ["2"]
    assert result.breakdowns["material"].rows[0][0] == "Café waste"
    assert [f.code for f in result.findings if f.level == "attention"] == []


def test_a_cite_is_the_row_as_the_file_has_it_and_lines_are_the_files():
    row = '2,2026-03-03, in ,"4.50",MSW,"Wet.\r\nLoad ""rejected"""'
    result = one(
        file(f'{HEAD}\r\n1,2026-03-02,in,1,MSW,"a\r\nb"\r\n{row}\r\n3,2026-03-03,in,,MSW,\r\n')
    )
    assert [(cite["line"], cite["where"]) for cite in result.answer["cites"]] == [
        (row, "tickets.csv:4")
    ]
    assert finding(result, "missing-weight").where == "tickets.csv:6"


def test_another_encoding_is_named():
    source = file("direction,net_tons,material\nin,1,Szkło\n", encoding="cp1250")
    assert one(source, encoding="cp1250").breakdowns["material"].rows[0][0] == "Szkło"


@pytest.mark.parametrize(
    "export",
    [
        "ticket,direction,net_tons,customer\n1,in,2,Total\n",
        "station,direction,net_tons,customer\nA,in,2,Total Waste Services\n",
        "direction,net_tons,memo\nin,2,total\n",
    ],
)
def test_a_ticket_with_the_word_total_in_it_is_a_ticket(export):
    assert tons(one(export), "inbound") == "2.000"


@pytest.mark.parametrize("cell", ["about 9", "#VALUE!", "1e30", "3 yd"])
def test_a_weight_that_is_not_one_is_a_hole_that_shows_its_cell(cell):
    result = one(f"ticket,direction,net_tons\n1,in,2.5\n2,in,{cell}\n")
    assert (tons(result, "inbound"), result.answer["provisional"]) == ("2.500", True)
    assert cell.split()[0] in finding(result, "missing-weight").instances[0].text


def test_a_row_with_too_many_cells_is_never_taken_on_trust():
    result = one("ticket,direction,net_lb,material\n1,in,900,MSW\n2,in,14,600,MSW\n")
    assert finding(result, "extra-cells").where == "tickets.csv:3"
    assert result.answer["provisional"]


def test_the_scales_unit_need_not_be_the_tickets():
    result = one("ticket,direction,gross,tare,net_tons\n1,in,41200,29000,6.1\n2,in,30000,20000,\n")
    assert (tons(result, "inbound"), codes(result.findings)) == ("11.100", {"net-from-gross"})


def test_weight_in_and_out_are_one_trucks_two_weighings():
    result = one(
        "Direction,Weight In (kg),Weight Out (kg)\nIncoming,20000,12000\nOutgoing,15000,36000\n"
    )
    assert tons(result, "inbound", "outbound") == ("8.000", "21.000")


def test_weight_in_kg_is_only_a_weight():
    assert tons(one("Direction,Weight in kg\nin,840\n"), "inbound") == "0.840"


def test_a_loose_heading_must_be_borne_out_by_its_cells():
    result = one("Type,Unit,State,Net $,Tons,Void\nIN,T-4,TX,80,2,0\nIN,T-5,TX,90,3,-1\n")
    assert tons(result, "inbound") == "2.000"


ASKED = {
    "unit": (
        "direction,net\nin,4000\n",
        "no-weight-unit",
        "--weight-unit lb",
        {"weight_unit": "lb"},
    ),
    "direction": ("net_tons\n2\n", "no-direction", "--direction inbound", {"direction": "inbound"}),
    "weight": (
        "direction,charge\nin,2 ton\n",
        "no-weight-column",
        "--column weight=",
        {"column": "weight=charge"},
    ),
    "two dates": (
        "date in,date out,direction,tons\n2026-03-02,2026-03-03,in,2\n",
        "which-column",
        "--column 'date=date in'",
        {"column": "date=Date Out"},
    ),
    "a status": (
        "direction,tons,status\nin,2,OK\nin,3,16\n",
        "unknown-code",
        "--status-code 16=void",
        {"status_code": {"16": "void"}},
    ),
    "a direction": (
        "direction,tons\n20,2\n",
        "unknown-code",
        "--direction-code 20=inbound",
        {"direction_code": "20=inbound"},
    ),
    "not a load": (
        "direction,tons\nin,2\nPAY,0\n",
        "unknown-code",
        "--exclude direction=PAY",
        {"exclude": "direction=pay"},
    ),
    "signs": (
        "direction,tons\nin,2\nout,-1\nout,-3\n",
        "negative-outbound",
        "--negative outbound",
        {"negative": "outbound"},
    ),
    "sheets": (
        workbook(A=[["direction", "tons"], ["in", 2]], B=[["direction", "tons"], ["in", 3]]),
        "which-sheet",
        "--sheet NAME",
        {"sheet": "a"},
    ),
}


@pytest.mark.parametrize(("source", "code", "flag", "answer"), ASKED.values(), ids=ASKED)
def test_what_is_ambiguous_is_asked_with_the_flag_that_answers_it(source, code, flag, answer):
    refused = refusal(source)
    assert refused.code.endswith(code)
    assert flag in refused.remedy
    assert refused.ask
    assert tons(one(source, **answer), "inbound") == "2.000"


@pytest.mark.parametrize(
    "option", [{"column": "weight=nett"}, {"exclude": "kind=pay"}, {"by": "hauler"}]
)
def test_a_column_that_is_named_must_be_there(option):
    (refused,) = refusals(CLEAN, **option)
    assert (refused.code, "“net_tons”" in refused.why) == ("tonnage.no-such-column", True)


def test_a_sheet_that_is_named_must_be_there():
    assert refusal(workbook(A=CELLS), sheet="B").code == "intake.no-such-sheet"


def test_headings_alone_are_refused_unless_they_are_one_directions_file():
    assert refusal(HEAD + "\n").code == "tonnage.no-tickets"
    inbound, none = file("net_tons\n2\n", "in.csv"), file("net_tons\n", "out.csv")
    assert one(inbound=inbound, opening=0, closing=2).verdict is None
    assert one(inbound=inbound, outbound=none, opening=0, closing=2).verdict == "BALANCED"


def test_one_bad_file_costs_only_itself_and_is_named_in_the_result():
    results = balance(CLEAN, "")
    assert (tons(results[0], "inbound"), codes(results.refused)) == ("9.250", {"empty"})
    assert finding(results[0], "file-refused").where == "tickets1.csv"


def test_totals_by_any_column():
    export = "direction,tons,Hauler\nin,2,Alder\nin,3,ALDER \nin,,Alder\nout,4,Fleet\n"
    rows = one(export, by="hauler").breakdowns["by Hauler"].rows
    assert [tuple(map(str, row)) for row in rows] == [
        ("ALDER", "2", "5.000", "0", "0.000", "1"),
        ("Fleet", "0", "0.000", "1", "4.000", "0"),
    ]
