"""A tiny base with random weights, a model trained on it in name only, and a hub that serves it."""

import hashlib
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np
import pytest
from safetensors.numpy import save
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from workings.calculators.tonnage.readers.local.graph import PROJECTIONS, build
from workings.calculators.tonnage.readers.local.model import (
    WEIGHTS,
    WORDS,
    Base,
    BaseFile,
    Card,
    Model,
)

WIDTH, WIDE, HEADS, LAYERS, REVISION = 64, 128, 4, 2, "a" * 40
KNOWN = ["the", "load", "was", "tipped", "here", "turned", "away", "full", "moisture", "agreed"]


def tokenizer_json():
    vocabulary = {word: n for n, word in enumerate(["[UNK]", "[CLS]", "[SEP]", *KNOWN])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing(
        "[CLS] $A [SEP]", "[CLS] $A [SEP] $B:1 [SEP]:1", [("[CLS]", 1), ("[SEP]", 2)]
    )
    return tokenizer.to_str().encode()


def random_weights():
    chance = np.random.default_rng(0)

    def normal(*shape, size=1.0):
        return (size * chance.normal(size=shape)).astype(np.float16)

    base = {
        "deberta.embeddings.word_embeddings.weight": normal(len(KNOWN) + 3, WIDTH),
        "deberta.encoder.rel_embeddings.weight": normal(512, WIDTH),
    }
    ours, norms = {}, ["deberta.embeddings.LayerNorm", "deberta.encoder.LayerNorm"]
    for index in range(LAYERS):
        prefix = f"deberta.encoder.layer.{index}"
        norms += [f"{prefix}.attention.output.LayerNorm", f"{prefix}.output.LayerNorm"]
        for role, name in PROJECTIONS.items():
            outputs, inputs = (WIDE if role == wide else WIDTH for wide in ("widen", "narrow"))
            base[f"{prefix}.{name}.weight"] = normal(outputs, inputs, size=inputs**-0.5)
            base[f"{prefix}.{name}.bias"] = normal(outputs, size=0.1)
            ours[f"layers.{index}.{role}.reach"] = 2 + np.abs(normal(inputs))
            if index:
                ours[f"layers.{index}.{role}.down"] = normal(4, inputs, size=inputs**-0.5)
                ours[f"layers.{index}.{role}.up"] = normal(outputs, 4, size=0.2)
    for name in norms:
        base[f"{name}.weight"], base[f"{name}.bias"] = (
            1 + normal(WIDTH, size=0.1),
            normal(WIDTH, size=0.1),
        )
    for name, outputs in (("ticket", 11), ("station", 5), ("fields", 3)):
        ours[f"{name}.weight"], ours[f"{name}.bias"] = normal(outputs, WIDTH), normal(outputs)
    return base, ours


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    base, ours = random_weights()
    config = {"hidden_size": WIDTH, "num_attention_heads": HEADS, "layer_norm_eps": 1e-7}
    files = {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": tokenizer_json(),
        "model.safetensors": save(base),
    }
    recorded = {
        name: BaseFile(size=len(data), sha256=hashlib.sha256(data).hexdigest())
        for name, data in files.items()
    }
    folder, downloads, built = (tmp_path_factory.mktemp(n) for n in ("model", "base", "built"))
    named = Base(name="tests/tiny", revision=REVISION, licence="MIT", files=recorded)
    Card(base=named, layers=LAYERS).write(folder)
    (folder / WEIGHTS).write_bytes(save(ours))
    (folder / WORDS).write_text("\n".join(KNOWN))
    for name, data in files.items():
        (downloads / name).write_bytes(data)
    model = Model(folder, cache=tmp_path_factory.mktemp("cache"))
    build(model, {name: downloads / name for name in files}, built, lambda done, total: None)
    return SimpleNamespace(model=model, built=built, files=files, base=base, ours=ours, heads=HEADS)


@pytest.fixture
def hub(tiny, tmp_path):
    """A loopback hub, and the environment of a run that knows no other."""
    files, requests = dict(tiny.files), []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append(self.path)
            data = files.get(self.path.rpartition("/")[2], b"")
            self.send_response(200 if data else 404)
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("ETag", hashlib.sha256(data).hexdigest())
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            return data

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        environment = {name: v for name, v in os.environ.items() if not name.startswith("HF_")} | {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path / "hub"),
            "HF_HUB_DISABLE_TELEMETRY": "1",
        }
        yield SimpleNamespace(files=files, requests=requests, environment=environment)
        server.shutdown()
