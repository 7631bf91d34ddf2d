"""Runs a built encoder and its heads on ONNX Runtime."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors.numpy import load
from tokenizers import Encoding, Tokenizer

from workings.calculators.tonnage.readers.local.model import WEIGHTS, Model, ModelUnavailableError

Floats = NDArray[np.float32]

TOKENIZER, EMBEDDINGS, GRAPH = "tokenizer.json", "embeddings.npy", "encoder.onnx"
_MOST_CORES = 8
_TOKENS_PER_BATCH = 192  # more would spill out of a core's cache


class Encoder:
    def __init__(self, model: Model, built: Path) -> None:
        self._session = _session(built / GRAPH)
        self._tokenizer = Tokenizer.from_file(str(built / TOKENIZER))
        self._embeddings = np.load(built / EMBEDDINGS, mmap_mode="r")
        self._heads = {
            name: array.astype(np.float32)
            for name, array in load(model.read(WEIGHTS)).items()
            if not name.startswith("layers.")
        }

    def encode(self, text: str, claim: str) -> Encoding:
        return self._tokenizer.encode(text, claim)

    def states(self, encodings: Sequence[Encoding]) -> list[Floats]:
        """For each note, token by width."""

        def read(batch: list[int]) -> dict[int, Floats]:
            vectors = self._embeddings[[encodings[index].ids for index in batch]]
            (states,) = self._session.run(None, {"states": vectors.astype(np.float32)})
            return dict(zip(batch, states, strict=True))

        # A batch to a core is faster than cores sharing each small product.
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_CORES)) as pool:
            parts = pool.map(read, _batches([len(each.ids) for each in encodings]))
            found = {index: states for part in parts for index, states in part.items()}
        return [found[index] for index in range(len(encodings))]

    def head(self, name: str, states: Floats) -> Floats:
        # Not `@`, whose threads would go on spinning against the runtime's.
        scores: Floats = np.einsum("...w,sw->...s", states, self._heads[f"{name}.weight"])
        return scores + self._heads[f"{name}.bias"]


def _session(path: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # the runtime's errors share no narrower class
        raise ModelUnavailableError(
            f"{path} cannot be loaded ({error}). "
            f"Delete {path.parent}, and run `workings reader fetch`."
        ) from error


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Places of notes of one length, which need no padding."""
    alike = defaultdict(list)
    for index, length in enumerate(lengths):
        alike[length].append(index)
    for length, indexes in alike.items():
        size = max(_TOKENS_PER_BATCH // length, 1)
        yield from (indexes[start : start + size] for start in range(0, len(indexes), size))
