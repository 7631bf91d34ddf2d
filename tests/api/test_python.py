import doctest
import shutil
from datetime import date

import pandas as pd
import polars as pl
import pytest

import workings
from tests.kit import EXAMPLES, MONTH, PERIODS, codes, tons

COLUMNS = {
    "Ticket": [1, 2, 3],
    "Date": [date(2026, 3, 2)] * 3,
    "In/Out": ["IN", "IN", "OUT"],
    "Net (kg)": [8125.0, None, 7000.0],
}


@pytest.mark.parametrize(
    "frame",
    [pd.DataFrame(COLUMNS), pd.DataFrame(COLUMNS).set_index("Ticket"), pl.DataFrame(COLUMNS)],
)
def test_a_frame_is_read_like_a_file(frame):
    (result,) = workings.tonnage.balance(frame, opening=0, closing="1125 kg")
    assert (result.verdict, tons(result, "inbound")) == ("BALANCED", "8.125")
    assert result.questions[0].about.startswith("2: it has no weight")


def test_the_packages_own_example(monkeypatch):
    monkeypatch.chdir(EXAMPLES.parents[1])
    assert doctest.testmod(workings) == (0, 3)


def test_a_total_opens_to_its_rows():
    rows = workings.tonnage.balance(PERIODS / "outbound-short.txt").rows("outbound")
    assert {row["Ticket"]: str(row["Counted tons"]) for row in rows} == {
        "TKT-0510": "186.200",
        "TKT-0512": "205.800",
        "TKT-0513": "57.000",
    }


def test_results_show_in_a_notebook_and_save(tmp_path):
    results = workings.tonnage.balance(PERIODS / "bal*.txt")
    assert "BALANCED" in repr(results)
    assert "<svg" in results._repr_html_()
    results.save(tmp_path / "week.PDF")
    assert (tmp_path / "week.PDF").read_bytes().startswith(b"%PDF")


def test_a_folder_leaves_out_the_files_that_have_another_use(tmp_path):
    folder = shutil.copytree(MONTH, tmp_path / "month")
    (folder / "~$tickets.xlsx").write_text("Excel's lock")
    results = workings.tonnage.balance(
        folder, floors=folder / "floors.csv", destination=folder / "larkfield.csv"
    )
    assert (len(results), list(results.refused)) == (4, [])


def test_what_cannot_be_opened_is_refused_beside_what_can(tmp_path):
    results = workings.tonnage.balance(PERIODS / "balanced.txt", tmp_path / "gone.csv", tmp_path)
    assert (len(results), len(results.refused), codes(results.refused)) == (1, 2, {"not-found"})
    with pytest.raises(workings.RefusedError, match=r"intake\.cannot-open"):
        workings.tonnage.balance(PERIODS, floors=tmp_path)


def test_a_wrong_option_names_itself():
    with pytest.raises(ValueError, match=r"opening: .*not a weight.*openning: There is no setting"):
        workings.tonnage.balance(PERIODS, opening="3 yd", openning=1)


def test_an_id_depends_on_content_and_settings_but_not_on_the_path(tmp_path):
    original = PERIODS / "balanced.txt"
    copy = shutil.copy(original, tmp_path / "renamed.txt")
    ids = [
        workings.tonnage.balance(path, **o)[0].id
        for path, o in ((original, {}), (copy, {}), (copy, {"closing": 1}))
    ]
    assert ids[0] == ids[1] != ids[2]
