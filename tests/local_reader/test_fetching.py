"""The hub's client reads its settings once, so each fetch here is a process of its own."""

import shutil
import socket
import subprocess
import sys

import pytest

from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.readers.interface import TicketNote
from workings.calculators.tonnage.readers.local.fetching import carry
from workings.calculators.tonnage.readers.local.model import CARD, Model, ModelUnavailableError
from workings.calculators.tonnage.readers.local.reader import LocalReader

NOTE = TicketNote("the load was tipped", Direction.INBOUND)
SCRIPT = """
import os, sys
from pathlib import Path
from workings.calculators.tonnage.readers.local.fetching import fetch
from workings.calculators.tonnage.readers.local.model import Model, ModelUnavailableError

def progress(step, done, total):
    print(step, done, total, flush=True)
    if step == "Building" and "die" in sys.argv:
        os._exit(9)

try:
    fetch(
        Model(Path(sys.argv[1]), Path(sys.argv[2])),
        offline="offline" in sys.argv,
        on_download=lambda base: print("Notice", base.name, base.size, base.licence),
        on_progress=progress,
    )
except ModelUnavailableError as error:
    print("Unavailable", error)
"""


@pytest.fixture
def model(tiny, tmp_path):
    return Model(tiny.model.folder, cache=tmp_path / "cache")


def start(model, hub, *options):
    command = [sys.executable, "-c", SCRIPT, model.folder, model.cache, *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, env=hub.environment, text=True, **pipes)


def run(model, hub, *options):
    return start(model, hub, *options).communicate()[0].splitlines()


def test_fetch_tells_what_it_takes_and_needs_the_hub_once(model, hub):
    size = sum(map(len, hub.files.values()))
    notice, *downloading, first, last = run(model, hub)
    assert notice == f"Notice tests/tiny {size} MIT"
    assert downloading[-1] == f"Downloading {size} {size}"
    assert (first, last) == ("Building 1 2", "Building 2 2")
    hub.requests.clear()
    assert run(model, hub) == []
    assert hub.requests == []
    assert len(LocalReader(model).ticket_notes([NOTE])) == 1


def test_offline_asks_nothing_of_the_hub(model, hub):
    (said,) = run(model, hub, "offline")
    assert "this run is offline" in said
    assert hub.requests == []


def test_an_unreachable_hub_is_named_with_the_remedy(model, hub):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hub.environment["HF_ENDPOINT"] = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        (said,) = run(model, hub)
    assert "could not be downloaded" in said
    assert "workings reader fetch" in said


def test_a_base_with_another_hash_is_refused(model, hub):
    hub.files["model.safetensors"] = hub.files["model.safetensors"][:-1] + b"?"
    assert "does not have the hash recorded" in run(model, hub)[-1]
    assert model.built() is None


def test_a_killed_build_is_not_used_and_is_redone_offline(model, hub):
    assert run(model, hub, "die")[-1] == "Building 1 2"
    assert model.built() is None
    assert run(model, hub, "offline")[-1] == "Building 2 2"
    assert model.built()


def test_a_truncated_build_is_redone(model, hub):
    run(model, hub)
    (model.built() / "encoder.bin").write_bytes(b"")
    assert model.built() is None
    run(model, hub)
    assert model.built()


def test_two_runs_at_once_build_once(model, hub):
    runs = [start(model, hub), start(model, hub)]
    said = "".join(each.communicate()[0] for each in runs)
    assert said.count("Building 2 2") == 1
    assert "Unavailable" not in said
    assert [each.returncode for each in runs] == [0, 0]


def test_a_carried_folder_needs_no_cache(model, hub, tmp_path):
    run(model, hub)
    expected = LocalReader(model).ticket_notes([NOTE])
    carry(model, model.built(), tmp_path / "stick")
    shutil.rmtree(model.cache)
    carried = Model(tmp_path / "stick", model.cache)
    assert LocalReader(carried).ticket_notes([NOTE]) == expected
    assert carried.identity == model.identity


def test_without_notes_no_model_is_needed(tmp_path):
    reader = LocalReader(Model(tmp_path / "nowhere"))
    assert reader.ticket_notes([]) == []
    assert reader.station_notes([], {}) == []


def test_importing_the_reader_loads_no_runtime():
    script = f"import sys, {LocalReader.__module__}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"onnxruntime", "onnx", "tokenizers", "huggingface_hub"} & set(loaded)


def test_an_unfetched_model_is_fetched_at_the_first_note_or_refused(tiny, model):
    with pytest.raises(ModelUnavailableError, match="workings reader fetch"):
        LocalReader(model).ticket_notes([NOTE])
    assert len(LocalReader(model, lambda _: tiny.built).ticket_notes([NOTE])) == 1


@pytest.mark.parametrize(
    ("card", "cause"), [(None, "cannot be read"), ("{}", "not a model's card")]
)
def test_a_folder_that_is_no_model_is_refused(tmp_path, card, cause):
    if card:
        (tmp_path / CARD).write_text(card)
    with pytest.raises(ModelUnavailableError, match=cause):
        LocalReader(Model(tmp_path)).ticket_notes([NOTE])
