import threading
from dataclasses import replace
from datetime import timedelta

import pytest

import workings
from tests.kit import PERIODS, WHY
from tests.web.kit import API, TICKETS, WEEK, calculated, decide, draft, edited, parts, problem
from workings.records import drafts
from workings.records.drafts import State
from workings.records.home import store_file
from workings.services.workbench import steps

UNKNOWN = "Nr,Day,Load,Gate\n1,02/03/2026,4000,E\n2,03/03/2026,2000,X\n"


def asked(found):
    return [refusal["ask"]["field"] for refusal in found["refusals"]]


def answer(client, run):
    return client.get(f"{API}/runs/{run}").json()["result"]["answer"]


def test_computing_stores_nothing(client):
    client.get(f"{API}/runs")
    before = client.get("/api/store").json()["head"]
    response = client.post("/api/compute/tonnage", files=parts(TICKETS, "no table", **WEEK))
    assert response.json()["results"][0]["answer"]["imbalance_tons"] == "4.000"
    assert [
        refusal["where"].startswith("tickets1.csv") for refusal in response.json()["refused"]
    ] == [True]
    assert (
        client.post("/api/compute/tonnage?format=pdf", files=parts(TICKETS)).content[:4] == b"%PDF"
    )
    assert (client.get("/api/store").json()["head"], client.get(f"{API}/drafts").json()) == (
        before,
        [],
    )
    assert b"Not sure" not in store_file().read_bytes()


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"opening": "plenty"}, (422, "web.bad-request")),
        ({"no_such": "1"}, (422, "web.bad-request")),
        ({"floors": "/etc/passwd"}, (422, "web.bad-request")),
        ({"reader_model": "/tmp"}, (422, "web.bad-request")),
        ({"column": "weight=absent"}, (422, "tonnage.no-such-column")),
    ],
)
def test_errors_are_problems_with_the_refusals_code(client, fields, expected):
    assert problem(client.post("/api/compute/tonnage", files=parts(TICKETS, **fields))) == expected


def test_only_what_is_undecided_is_asked_and_the_answers_are_remembered(store, client):
    found = draft(client, UNKNOWN, query="&step=look", column="weight=Load")
    assert (found["state"], found["previews"][0]["taken"]["Day"]) == ("editing", "date")
    assert sorted(asked(found)) == ["date_order", "direction", "weight_unit"]
    answers = {"date_order": "dmy", "weight_unit": "lb", "direction": ""}
    typed = {f"answer.{n}": answers[field] for n, field in enumerate(asked(found))}
    found = edited(client, found, **typed, **{"role.0.3": "direction"})
    assert asked(found) == ["direction_code"] * 2
    ways = {"E": "inbound", "X": "outbound"}
    found = edited(
        client,
        found,
        **{f"answer.{n}": ways[it["ask"]["key"]] for n, it in enumerate(found["refusals"])},
    )
    assert answer(client, *found["runs"])["inbound_tons"] == "2.000"

    later = draft(client, UNKNOWN.replace("/03/", "/04/").replace("4000", "6000"))
    assert (later["recalled"], answer(client, *later["runs"])["inbound_tons"]) == (True, "3.000")
    assert not draft(client, UNKNOWN, api="/api/projects/other")["recalled"]
    assert not draft(client, UNKNOWN.replace("Gate", "Door"))["recalled"]


def test_floors_limits_and_deductions_are_entered_in_forms(store, client):
    rows = {
        "floors": [
            {"date": "2026-03-01", "floor_tons": "10"},
            {"date": "2026-03-08", "floor_tons": "14,5"},
        ],
        "limits": [{"tolerance_pct": "two"}],
        "deductions": [{"facility": "LARK", "rate_pct": "2", "effective": "2026-01-01"}],
    }
    typed = {
        f"form.{name}.{n}.{key}": text
        for name, its in rows.items()
        for n, row in enumerate(its)
        for key, text in row.items()
    }
    typed |= {f"form.{name}": "1" for name in rows}
    tickets = "date,direction,net_tons,facility\n2026-03-02,in,104,\n2026-03-03,out,100,LARK\n"
    found = draft(client, tickets, **typed)
    assert (found["state"], found["refusals"][0]["where"]) == (
        "editing",
        "stations.toml, tolerance_pct",
    )
    page = client.get(f"/projects/default/drafts/{found['id']}").text
    assert all(f'value="{text}"' in page for text in ("two", "14,5", "LARK"))
    found = edited(client, found, **typed | {"form.limits.0.tolerance_pct": "2"})
    result = answer(client, *found["runs"])
    assert (result["imbalance_tons"], result["verdict"]) == (
        "1.500",
        "BALANCED",
    )  # 10 + 104 − 98 − 14.5
    assert (
        answer(client, *draft(client, tickets.replace("-03-", "-04-"))["runs"])["outbound_tons"]
        == "98.000"
    )


def test_a_refused_file_keeps_what_was_entered(client):
    found = draft(client, b"\x00\x01\x02", **WEEK)
    assert (found["state"], found["options"]["closing"], found["runs"]) == ("editing", "0", [])
    assert answer(client, *edited(client, found, TICKETS)["runs"])["imbalance_tons"] == "4.000"


def test_one_bad_file_need_not_stop_the_others(client):
    found = draft(client, TICKETS, b"\x00\x01", **WEEK)
    assert (found["is_partial"], workings.runs()) == (True, [])
    assert answer(client, *edited(client, found, query="&step=anyway")["runs"])["provisional"]


def test_a_period_file_needs_no_second_press(client):
    assert (
        draft(client, (PERIODS / "balanced.txt").read_text(), query="&step=look")["state"] == "done"
    )


@pytest.mark.parametrize("is_killed", [False, True])
def test_long_work_shows_progress_and_survives_a_restart(store, visiting, monkeypatch, is_killed):
    begun, over, taken = threading.Event(), threading.Event(), steps.taken

    def never_finishing(project, draft, ports):
        ports.meter("Reading", 1, 4)
        begun.set()
        over.wait()
        return draft

    monkeypatch.setattr(steps, "taken", never_finishing)
    with visiting() as client:
        found = client.post(f"{API}/drafts?calculator=tonnage", files=parts(TICKETS, **WEEK)).json()
        begun.wait()
        while client.get(f"{API}/drafts/{found['id']}").json()["percent"] != 25:
            pass
        assert 'value="25"' in client.get(f"/projects/default/drafts/{found['id']}").text
        assert problem(client.post(f"{API}/drafts/{found['id']}", files=parts(to=""))) == (
            409,
            "draft.still-working",
        )
    monkeypatch.setattr(steps, "taken", taken)
    with store.writing() as chain:
        (left,) = drafts.found(chain.connection, id=found["id"])
        if is_killed:  # and so had no time to hand it back
            chain.now -= timedelta(minutes=1)
            left = drafts.save(chain, replace(left, state=State.RUNNING))
    with visiting() as client:
        assert client.app.state.site.worker.wake(left, 30).state is State.DONE
    over.set()
    assert len(workings.runs()) == 1


def test_a_month_is_closed_from_stations_that_were_dropped_apart(store, client):
    month = {"from": "2026-03-01", "to": "2026-03-31"}
    calculated(client, station="North", **month)
    pounds = "Day,Load,In/Out\n2026-03-05,4000,IN\n2026-03-06,2000,OUT\n"
    calculated(
        client,
        pounds,
        station="South",
        column="weight=Load",
        weight_unit="lb",
        closing="1",
        **month,
    )
    found = client.post(f"{API}/closings?calculator=tonnage&month=2026-03-01").json()
    assert edited(client, found, query="&step=preview", reason="")["data"]["id"] == ""
    report = client.get(f"{API}/runs/{edited(client, found, reason='')['issued']}").json()["result"]
    lines = [
        (it["station"], it["inbound_tons"], it["imbalance_tons"])
        for it in report["data"]["stations"]
    ]
    assert lines == [("North", "34.000", "4.000"), ("South", "2.000", "0.000")]


def test_a_runs_inputs_can_be_changed(client):
    run = calculated(client)
    found = edited(client, client.post(f"{run}/draft").json(), closing="4")
    assert answer(client, *found["runs"])["verdict"] == "BALANCED"
    assert client.get(run).json()["currency"] == "outdated"


def closing_of_march(client):
    found = client.post(f"{API}/closings?calculator=tonnage&month=2026-03-01").json()
    return edited(client, found, query="&step=preview", reason="")


def test_each_station_keeps_its_own_limits_in_a_closing(client):
    month = {"from": "2026-03-01", "to": "2026-03-31"}
    calculated(client, station="A", tolerance_pct="20", **month)
    calculated(client, TICKETS.replace(",30,", ",31,"), station="B", tolerance_pct="1", **month)
    lines = closing_of_march(client)["data"]["data"]["stations"]
    assert [line["verdict"] for line in lines] == ["BALANCED", "OUTBOUND-SHORT"]


def test_a_misspelt_station_is_corrected_and_its_run_set_aside(store, client):
    run = calculated(client, station="Est")
    edited(client, client.post(f"{run}/draft").json(), station="East")
    assert client.post(f"{run}/setting-aside", json={"reason": WHY}).json()["after"] is None
    assert problem(client.post(f"{run}/setting-aside", json={"reason": WHY})) == (
        409,
        "record.not-current",
    )
    assert [line["subject"] for line in client.get(f"{API}/board").json()[0]["lines"]] == ["East"]
    assert "set aside on" in client.get(run.removeprefix("/api")).text
    assert client.get("/projects/default/changes").status_code == 200
    assert client.get(calculated(client, station="Est")).json()["currency"] == "current"


def test_only_what_was_previewed_is_frozen(client):
    calculated(client, **{"from": "2026-03-01", "to": "2026-03-31"})
    found = closing_of_march(client)
    decide(client, f"{API}/runs/last", "exclude", "3")
    found = edited(client, found, reason="")
    assert (found["issued"], found["refusals"][0]["code"]) == ("", "draft.changed-since")
    assert edited(client, found, reason="")["issued"]


def test_a_direction_is_remembered_only_for_files_of_its_name(client):
    def dropped(name, **fields):
        files = {"files": (name, "Date,Net tons\n2026-03-02,5\n")}
        return client.post(
            f"{API}/drafts?calculator=tonnage&wait=30", files=files, data=fields
        ).json()

    dropped("in-03.csv", direction="inbound")
    assert (asked(dropped("in-04.csv")), asked(dropped("out-04.csv"))) == ([], ["direction"])


def test_a_stale_form_empties_nothing(client):
    found = edited(
        client, draft(client, TICKETS, query="&step=check"), opening="7", query="&step=check"
    )
    options = edited(client, found, seen="earlier", opening="", closing="9")["options"]
    assert (options["opening"], options["closing"]) == ("7", "9")
