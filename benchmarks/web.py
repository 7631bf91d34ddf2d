"""A real server on loopback: many clients at once, and a large week beside a small one."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx2

from benchmarks.synthetic import write_export

API, PAGES = "/api/projects/default", "/projects/default"
CLIENTS, DECISIONS_EACH, WEEKS = 50, 4, 15


@contextmanager
def server() -> Iterator[str]:
    with TemporaryDirectory() as home:
        variables = os.environ | {"WORKINGS_HOME": home, "WORKINGS_READER": "rules"}
        command = [sys.executable, "-m", "workings", "serve", "--port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=variables) as process:
            try:
                yield re.search(r"http://\S+", process.stderr.readline())[0]
            finally:
                process.send_signal(signal.SIGINT)
                sys.stderr.write(process.stderr.read())


def _client(address: str) -> httpx2.Client:
    checks = {"response": [httpx2.Response.raise_for_status]}
    return httpx2.Client(base_url=address, trust_env=False, timeout=300, event_hooks=checks)


def _recorded(client: httpx2.Client, station: str, tickets: int, seed: int) -> str:
    with TemporaryDirectory() as folder:
        write_export(Path(folder), date(2026, 3, 2), 1, tickets, seed)
        files = [("files", (path.name, path.read_bytes())) for path in Path(folder).iterdir()]
    draft = client.post(
        f"{API}/drafts?calculator=tonnage&wait=60",
        files=files,
        data={"station": station, "date_order": "mdy"},
    )
    (run,) = draft.json()["runs"]
    return run


def opening_seconds(address: str, *sizes: int) -> list[float]:
    """The median time to a result's page, for weeks that the server has never opened."""
    with _client(address) as client:
        weeks = [
            [_recorded(client, f"{size}-{n}", size, n) for size in sizes] for n in range(WEEKS)
        ]

        def seconds(run: str) -> float:
            start = time.perf_counter()
            client.get(f"{PAGES}/runs/{run}")
            return time.perf_counter() - start

        turns = [list(map(seconds, runs)) for runs in weeks]
    return list(map(median, zip(*turns, strict=True)))


def crowd_seconds(address: str, at_once: int) -> float:
    """Each client drops a week, reads its pages and decides. Any error or lost write raises."""

    def work(number: int) -> list[int]:
        with _client(address) as client:
            run, made = _recorded(client, f"Crowd {at_once}-{number}", 60, number), []
            rows = client.get(f"{API}/runs/{run}/rows?figure=inbound").json()["rows"]
            for place, *_ in rows[:DECISIONS_EACH]:
                for page in (f"runs/{run}", f"runs/{run}/rows", "board"):
                    client.get(f"{PAGES}/{page}")
                sent = {"act": "exclude", "items": [place], "reason": "It is only a benchmark"}
                (change,) = client.post(f"{API}/runs/{run}/decisions", json=sent).json()
                made.append(change["number"])
            return made

    start = time.perf_counter()
    with ThreadPoolExecutor(at_once) as pool:
        acknowledged = {number for made in pool.map(work, range(CLIENTS)) for number in made}
    seconds = time.perf_counter() - start
    with _client(address) as client:
        kept = {change["number"] for change in client.get(f"{API}/changes?limit=100000").json()}
        is_whole = client.get("/api/store").json()["passed"]
    if len(acknowledged & kept) != CLIENTS * DECISIONS_EACH or not is_whole:
        raise SystemExit("A write was lost.")
    return seconds
