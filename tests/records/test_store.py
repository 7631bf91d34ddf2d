import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text

import workings
from tests.kit import EMPTY_FLOORS, PERIODS, WHY, file, recorded
from workings.records import tables
from workings.records.audit import audit
from workings.records.home import store_file

TICKETS = "ticket,date,direction,net_tons\n1,2026-03-02,in,5\n2,2026-03-02,out,5\n"
WEEK = PERIODS / "outbound-short.txt"


def faults_in(store):
    with store.reading() as connection:
        return audit(connection).faults


def with_history():
    (result,) = recorded(TICKETS, **EMPTY_FLOORS)
    workings.decide(result, "exclude", "1", reason=WHY)


def test_the_migrations_make_the_tables(store):
    with store.reading() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, tables.metadata) == []
        assert context.get_current_revision() == tables.REVISION
        if connection.dialect.name == "sqlite":
            assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def test_the_same_work_is_recorded_once_under_one_id(store):
    ids = {recorded(file(TICKETS, name), **EMPTY_FLOORS)[0].id for name in ("a.csv", "b.csv")}
    assert [run["id"] for run in workings.runs(all=True)] == list(ids)
    assert len(workings.log()) == 1


def test_runs_are_filtered_and_named_by_any_unique_prefix(store):
    results = recorded(PERIODS)
    assert [run["verdict"] for run in workings.runs(verdict="escalate")] == ["ESCALATE"]
    assert workings.runs(to="2001-01-01") == workings.runs(project="another") == []
    assert [run["id"] for run in workings.runs(results[1].subject.upper())] == [results[1].id]
    assert workings.show(results[0].id[:6].upper())["id"] == results[0].id
    ids = [recorded(TICKETS, station=f"S{n}")[0].id for n in range(17)]
    shared = next(id[0] for id in ids if sum(other[0] == id[0] for other in ids) > 1)
    with pytest.raises(workings.RefusedError, match=r"record\.which-run"):
        workings.show(shared)


def test_the_database_itself_refuses_to_change_history(store):
    with_history()
    for table in ("chain", "blobs", "runs", "decisions", "changes", "prices"):
        statements = [f"UPDATE {table} SET entry = entry", f"DELETE FROM {table}"]
        if "WORKINGS_STORE" in os.environ:
            statements.append(f"TRUNCATE {table} CASCADE")
        else:
            statements.append(f"REPLACE INTO {table} SELECT * FROM {table}")
        for statement in statements:
            with (
                pytest.raises(workings.RefusedError, match="append-only"),
                store.writing() as chain,
            ):
                chain.connection.exec_driver_sql(statement)
    assert faults_in(store) == ()


def behind_the_guards(store, table, statement):
    with store.writing() as chain:
        if chain.connection.dialect.name == "sqlite":
            for event in ("update", "delete"):
                chain.connection.exec_driver_sql(f"DROP TRIGGER {table}_{event}")
        else:
            chain.connection.exec_driver_sql(f"DROP TRIGGER append_only ON {table}")
        chain.connection.execute(text(statement))


@pytest.mark.parametrize(
    ("table", "statement", "fault"),
    [
        ("decisions", "UPDATE decisions SET author = 'another'", "in decisions, was changed"),
        ("blobs", "UPDATE blobs SET data = 'x' WHERE entry = 1", "Entry 1, in blobs, was changed"),
        ("decisions", "DELETE FROM decisions", "in decisions, was removed"),
    ],
)
def test_verify_names_an_entry_that_was_changed(store, run, table, statement, fault):
    with_history()
    assert run("verify")[0] == 0
    behind_the_guards(store, table, statement)
    code, out, _ = run("verify")
    assert (code, fault in out) == (1, True)


def test_history_cut_short_shows_against_a_head_kept_elsewhere(store, run):
    with_history()
    head = json.loads(run("verify", "--format", "json")[1])["head"]
    assert run("verify", "--head", head)[0] == 0
    behind_the_guards(store, "prices", "DELETE FROM prices")
    behind_the_guards(store, "chain", "DELETE FROM chain WHERE kind = 'prices'")
    assert (run("verify")[0], run("verify", "--head", head)[0]) == (0, 1)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_kills_and_concurrent_writers_lose_nothing_that_was_acknowledged(store, tmp_path):
    path = tmp_path / "acknowledged"
    command = [sys.executable, "-m", "tests.records.killing", path]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (done.returncode, "Not recorded" in done.stderr) == (0, False), done.stderr
    acknowledged = set(path.read_text().split())
    assert len(acknowledged) > 10
    assert acknowledged <= {run["id"] for run in workings.runs(all=True)}
    assert faults_in(store) == ()
    with store.reading() as connection:
        count = {
            n: connection.scalar(select(func.count()).select_from(t))
            for n, t in tables.HISTORY.items()
        }
    # No decision is without its change and its price, and no run without its change.
    assert count["decisions"] == count["prices"]
    assert count["runs"] == count["changes"]


def test_a_newer_or_a_broken_store_is_refused_untouched(run):
    path = store_file()
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as database:
        database.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    for data, refusal in [(path.read_bytes(), "store.too-new"), (b"no" * 999, "store.cannot-use")]:
        path.write_bytes(data)
        code, out, err = run("tonnage", "balance", WEEK)
        assert (code, "OUTBOUND-SHORT" in out, refusal in err) == (3, True, True)
        assert (run("runs")[0], path.read_bytes()) == (3, data)


def test_a_home_that_cannot_be_written_still_gives_the_result(run, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("WORKINGS_HOME", str(tmp_path / "file" / "home"))
    code, out, err = run("tonnage", "balance", WEEK)
    assert (code, "OUTBOUND-SHORT" in out, "was not recorded" in err) == (0, True, True)


def test_a_full_disk_still_gives_the_result_and_leaves_the_store_whole(run):
    resource = pytest.importorskip("resource")
    with_history()
    done = subprocess.run(
        [sys.executable, "-m", "workings", "tonnage", "balance", WEEK],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (36_000, 36_000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "OUTBOUND-SHORT" in done.stdout) == (0, True), done.stderr
    assert "was not recorded" in done.stderr
    assert (run("verify")[0], len(workings.runs())) == (0, 1)


def test_a_password_in_the_address_is_never_shown(run, monkeypatch, tmp_path):
    monkeypatch.setenv("WORKINGS_STORE", f"postgresql://me:hunter2@/none?host={tmp_path}")
    code, out, err = run("runs")
    assert (code, "store.cannot-use" in err, "hunter2" in out + err) == (3, True, False)


def test_a_backup_is_of_one_moment_and_never_overwrites(store, run, tmp_path, monkeypatch):
    with_history()
    before = workings.log()
    with store.writing() as chain:  # another writer, in the middle of its work
        chain.append(tables.stop_changes, stop="alarm", action="set", author="x", reason="y")
        assert run("backup", "copy.sqlite")[0] == 0
    assert run("backup", "copy.sqlite")[0] == 3
    assert "store.not-empty" in run("restore", "copy.sqlite")[2]
    monkeypatch.delenv("WORKINGS_STORE", raising=False)
    monkeypatch.setenv("WORKINGS_HOME", str(tmp_path / "new"))
    assert (run("restore", "copy.sqlite")[0], workings.log()) == (0, before)
    (tmp_path / "junk").write_bytes(b"no" * 999)
    assert [run("restore", name)[0] for name in ("junk", "absent")] == [3, 3]


def test_restoring_is_the_way_to_postgresql(run, postgres, monkeypatch):
    with_history()
    run("backup", "copy.sqlite")
    before = workings.log(), run("verify", "--format", "json")[1]
    monkeypatch.setenv("WORKINGS_STORE", postgres)
    assert run("restore", "copy.sqlite")[0] == 0
    assert (workings.log(), run("verify", "--format", "json")[1]) == before
    workings.decide("last", "withdraw", "1", reason=WHY)
    assert run("verify")[0] == 0
