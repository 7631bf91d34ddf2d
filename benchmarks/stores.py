"""A store with very many runs."""

import os
import shutil
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

import workings
from workings.records import runs, tables
from workings.records.runs import Filter
from workings.records.store import Store

WEEK = Path(__file__).parents[1] / "examples/tonnage/periods/outbound-short.txt"
STATIONS = 1000


def home_with(count: int, folder: Path) -> Path:
    """One real run, entered again under `count` ids, stations and weeks."""
    home = folder / f"store-{tables.REVISION}-{count}"
    if home.exists():
        return home
    shutil.rmtree(partial := home.with_suffix(".part"), ignore_errors=True)
    os.environ["WORKINGS_HOME"] = str(partial)
    workings.tonnage.balance(WEEK, reader="rules")
    store = Store.configured()
    with store.writing() as chain:
        row = asdict(runs.listed(chain.connection, Filter())[0])
        del row["entry"], row["at"], row["current"]
        for number in range(1, count):
            id, station = sha256(b"%d" % number).hexdigest()[:32], f"S{number % STATIONS}"
            its = {
                "id": id,
                "series": id,
                "subject": station,
                "title": f"{station}, week {number // STATIONS}",
            }
            later = chain.append(tables.runs, **row | its)
            said = {"author": "", "cause": "", "reason": "", "decided": "{}"}
            chain.append(tables.changes, project=row["project"], series=id, later=later, **said)
    store.close()
    return partial.rename(home)
