import json
import os
import shlex
import subprocess
import sys

import pytest

from tests.kit import PERIODS
from workings.cli import console

WEEK = PERIODS / "outbound-short.txt"
BARE = "Ticket,Day,Net,State Code\n1,02/03/2026,4000,A\n2,03/03/2026,2000,PAY\n"


@pytest.fixture
def balance(run):
    return lambda *words: run("tonnage", "balance", *words)


def test_a_verdict_is_no_failure_unless_the_user_says_so(balance):
    code, out, err = balance(WEEK, "--no-record")
    assert (code, err) == (0, "")
    assert "OUTBOUND-SHORT" in out.splitlines()[2]
    assert balance(WEEK, "--fail-on", "outbound-short")[0] == 1
    assert balance(WEEK, "--fail-on", "ESCALATE", "--fail-on", "review")[0] == 0
    assert balance(PERIODS, "--fail-on", "review")[0] == 1


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["--opening", "-1", WEEK],
        ["--from", "2/3/2026", WEEK],
        ["--column", "wieght=A", WEEK],
        ["-o", "a.doc", WEEK],
    ],
)
def test_wrong_usage_exits_with_2(balance, words):
    assert balance(*words)[:2] == (2, "")


def test_a_refused_file_exits_with_3_and_the_rest_is_printed(balance):
    code, out, err = balance("gone.csv", WEEK, "--format", "json")
    assert (code, json.loads(out)["answer"]["imbalance_tons"]) == (3, "6.500")
    assert "gone.csv: There is no such file" in err


def test_our_own_fault_exits_with_70_and_no_traceback(balance, monkeypatch):
    monkeypatch.setattr("workings.services.running.calculate", lambda *_: 1 / 0)
    code, _, err = balance(WEEK)
    assert (code, "the fault is ours" in err, "Traceback" in err) == (70, True, False)


def test_a_terminal_asks_and_a_saved_mapping_reads_next_months_file(balance, monkeypatch, tmp_path):
    (tmp_path / "march.csv").write_text(BARE)
    (tmp_path / "april.csv").write_text(BARE.replace("/03/", "/04/"))
    replies = iter(["lb", "1", "dmy"])
    with monkeypatch.context() as terminal:
        terminal.setattr(console, "can_ask", lambda: True)
        terminal.setattr("click.termui.visible_prompt_func", lambda _: next(replies))
        _, _, err = balance("march.csv", "--exclude", "state code=pay", "--save-mapping", "m.toml")
    assert "Next time, add: --weight-unit lb --direction inbound --date-order dmy" in err
    answer = json.loads(balance("april.csv", "--mapping", "m.toml", "--format", "json")[1])[
        "answer"
    ]
    assert (answer["from"], answer["inbound_tons"]) == ("2026-04-02", "2.000")


def test_flags_outrank_variables_which_outrank_the_settings_file(balance, monkeypatch, tmp_path):
    def tolerance(*words):
        return json.loads(balance(WEEK, *words)[1])["figures"]["tolerance_pct"]["value"]

    (tmp_path / "workings.toml").write_text('[tonnage]\ntolerance-pct = 1\nformat = "json"\n')
    assert tolerance() == "1.00"
    monkeypatch.setenv("WORKINGS_TOLERANCE_PCT", "2")
    assert (tolerance(), tolerance("--tolerance-pct", "3")) == ("2.00", "3.00")


def test_an_input_is_never_written_over_and_a_missing_folder_is_named(balance, tmp_path):
    (tmp_path / "week.txt").write_bytes(WEEK.read_bytes())
    assert "output.would-overwrite" in balance("week.txt", "-o", "./week.txt")[2]
    assert (tmp_path / "week.txt").read_bytes() == WEEK.read_bytes()
    assert "output.cannot-write" in balance("week.txt", "-o", "no/such/report.html")[2]


def test_init_writes_files_that_give_the_demo_and_never_writes_over_them(run):
    code, command, _ = run("tonnage", "init", "my station")
    assert code == 0
    code, report, _ = run(*shlex.split(command)[1:], "--reader", "local")
    assert (code, "BALANCED" in report, run("demo")[1].startswith(report)) == (0, True, True)
    assert run("tonnage", "init", "my station")[0] == 3


def test_explain_opens_a_figure_down_to_its_lines(run, balance):
    balance(WEEK, "-o", "week.json")
    code, out, _ = run("explain", "week.json")
    assert code == 0
    for words in (
        "opening + inbound − outbound − closing (B-2)",
        "read from outbound-short.txt:9",
        "sum of 3 rows (B-1)",
        "moisture rate at FAC-0710 = 2.00%",
    ):
        assert words in out
    assert "inbound = 453.500 ton" in run("explain", "week.json", "inbound_tons")[1]
    assert "result.no-such-figure" in run("explain", "week.json", "profit")[2]


def test_explain_picks_one_of_several(run, balance, tmp_path):
    balance(PERIODS, "-o", "all.json")
    assert "result.which-result" in run("explain", "all.json")[2]
    last = json.loads((tmp_path / "all.json").read_text().splitlines()[-1])
    assert "expected_closing = -81.500 ton" in run("explain", f"all.json#{last['id'][:6]}")[1]
    assert "imbalance = 0.900 ton" in run("explain", "all.json#QL-2614")[1]


@pytest.mark.parametrize(
    ("was", "now", "code"),
    [
        ('"6.500"', '"0.500"', "edited"),
        ('"schema": 1', '"schema": 2', "too-new"),
        ('"id"', '"name"', "not-a-result"),
    ],
)
def test_explain_notices_a_changed_result(run, balance, tmp_path, was, now, code):
    (tmp_path / "week.json").write_text(balance(WEEK, "--format", "json")[1].replace(was, now))
    status, _, err = run("explain", "week.json")
    assert (status, f"result.{code}" in err) == (3, True)


def test_the_reference_lists_what_the_code_declares(run):
    listed = [
        json.loads(line)["code"]
        for line in run("reference", "refusals", "--format", "json")[1].splitlines()
    ]
    assert len(listed) == len(set(listed))
    assert {"intake.too-large", "tonnage.no-opening", "result.edited"} <= set(listed)
    assert "displaced by: --tolerance-pct" in run("reference", "defaults")[1]


def test_completion_knows_a_calculators_flags(run, monkeypatch):
    assert "_WORKINGS_COMPLETE" in run("completion", "zsh")[1]
    for name, value in {
        "_WORKINGS_COMPLETE": "bash_complete",
        "COMP_WORDS": "workings tonnage balance --weight",
        "COMP_CWORD": "3",
    }.items():
        monkeypatch.setenv(name, value)
    assert "--weight-unit" in run()[1]


def test_it_runs_as_a_process_in_an_ascii_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for words, expected in ((["--version"], "workings 0."), (["demo"], "█")):
        done = subprocess.run(
            [sys.executable, "-m", "workings", *words],
            env=environment,
            capture_output=True,
            check=True,
        )
        assert expected in done.stdout.decode()


def test_evaluate_writes_a_board_and_its_check_can_fail(run, tmp_path):
    words = "tonnage", "evaluate", "--periods", 3, "--clean", 0, "--reader", "rules"
    assert run(*words, "--check")[0] == 1  # there is no corpus yet
    code, out, _ = run(*words, "--format", "json")
    assert (code, json.loads(out)["scores"]["rules"]["right"]["verdict"][1]) == (0, 3)
    assert (tmp_path / "evaluation" / "board.html").exists()
