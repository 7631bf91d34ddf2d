"""Runs a built encoder and its heads on ONNX Runtime."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors.numpy import load
from tokenizers import Encoding, Tokenizer

from workings.calculators.tonnage.readers.local.model import WEIGHTS, Model, ModelUnavailableError

Floats = NDArray[np.float32]

TOKENIZER, EMBEDDINGS, LOWER, UPPER = "tokenizer.json", "embeddings.npy", "lower.onnx", "upper.onnx"
_TOKENS_PER_BATCH = 256  # more would spill out of a core's cache


class Encoder:
    """In two halves, so that a plain note can stop after the lower."""

    def __init__(self, model: Model, built: Path) -> None:
        self._built = built
        self._tokenizer = Tokenizer.from_file(str(built / TOKENIZER))
        self._embeddings = np.load(built / EMBEDDINGS, mmap_mode="r")
        self._heads = {
            name: array.astype(np.float32)
            for name, array in load(model.read(WEIGHTS)).items()
            if not name.startswith("layers.")
        }

    def encode(self, text: str, claim: str) -> Encoding:
        return self._tokenizer.encode(text, claim)

    def lower(self, encodings: Sequence[Encoding]) -> list[Floats]:
        """For each note, token by width."""
        vectors = [self._embeddings[each.ids].astype(np.float32) for each in encodings]
        return _run(self._lower, vectors) if vectors else []

    def upper(self, states: Sequence[Floats]) -> list[Floats]:
        return _run(self._upper, states) if states else []

    def head(self, name: str, states: Floats) -> Floats:
        # Not `@`, whose threads would go on spinning against the runtime's.
        scores: Floats = np.einsum("...w,sw->...s", states, self._heads[f"{name}.weight"])
        return scores + self._heads[f"{name}.bias"]

    @cached_property
    def _lower(self) -> onnxruntime.InferenceSession:
        return _session(self._built / LOWER)

    @cached_property
    def _upper(self) -> onnxruntime.InferenceSession:
        return _session(self._built / UPPER)


def _session(path: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    # Without this, 8-bit products can overflow on x86 processors that lack VNNI.
    options.add_session_config_entry("session.x64quantprecision", "1")
    # The two halves take turns, and an idle one must not spin.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # the runtime's errors share no narrower class
        raise ModelUnavailableError(
            f"{path} cannot be loaded ({error}). "
            f"Delete {path.parent}, and run `workings reader fetch`."
        ) from error


def _run(session: onnxruntime.InferenceSession, notes: Sequence[Floats]) -> list[Floats]:
    results = list(notes)
    for batch in _batches([len(note) for note in notes]):
        (states,) = session.run(None, {"states": np.stack([notes[index] for index in batch])})
        for index, state in zip(batch, states, strict=True):
            results[index] = state
    return results


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Places of notes of one length, which need no padding."""
    alike = defaultdict(list)
    for index, length in enumerate(lengths):
        alike[length].append(index)
    for length, indexes in alike.items():
        size = max(_TOKENS_PER_BATCH // length, 1)
        yield from (indexes[start : start + size] for start in range(0, len(indexes), size))
