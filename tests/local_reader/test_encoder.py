"""The built graph against the papers' equations, written out pair by pair in full precision."""

import math

import numpy as np
import pytest

from workings.calculators.tonnage.readers.local.encoder import Encoder
from workings.calculators.tonnage.readers.local.graph import PROJECTIONS
from workings.calculators.tonnage.readers.local.reading import Reading
from workings.calculators.tonnage.readers.local.wording import MAX_TOKENS


def by_the_paper(tiny, tokens):
    base = {name: array.astype(float) for name, array in tiny.base.items()}

    def norm(rows, name):
        standard = (rows - rows.mean(1, keepdims=True)) / rows.std(1, keepdims=True)
        return standard * base[f"{name}.LayerNorm.weight"] + base[f"{name}.LayerNorm.bias"]

    def project(rows, layer, role):
        name = f"deberta.encoder.layer.{layer}.{PROJECTIONS[role]}"
        result = rows @ base[f"{name}.weight"].T + base[f"{name}.bias"]
        if layer:
            down, up = (tiny.ours[f"layers.{layer}.{role}.{part}"] for part in ("down", "up"))
            result += 2 * (rows @ down.T) @ up.T
        return result

    rows = norm(base["deberta.embeddings.word_embeddings.weight"][tokens], "deberta.embeddings")
    positions = norm(base["deberta.encoder.rel_embeddings.weight"], "deberta.encoder")
    for layer in range(2):
        parts = [project(rows, layer, role) for role in ("query", "key", "value")]
        parts += [project(positions, layer, role) for role in ("query", "key")]
        heads = [attend(*p) for p in zip(*(np.hsplit(p, tiny.heads) for p in parts), strict=True)]
        prefix = f"deberta.encoder.layer.{layer}"
        rows = norm(rows + project(np.hstack(heads), layer, "mix"), f"{prefix}.attention.output")
        wide = project(rows, layer, "widen")
        gelu = wide * (1 + np.vectorize(math.erf)(wide / 2**0.5)) / 2
        rows = norm(rows + project(gelu, layer, "narrow"), f"{prefix}.output")
    return rows


def attend(query, key, value, position_query, position_key):
    scores = np.empty((len(query), len(key)))
    for i, j in np.ndindex(scores.shape):
        at = 256 + i - j
        scores[i, j] = query[i] @ (key[j] + position_key[at]) + key[j] @ position_query[at]
    odds = np.exp(scores / math.sqrt(3 * query.shape[1]))
    return odds / odds.sum(1, keepdims=True) @ value


@pytest.mark.parametrize("text", ["full", "the load was turned away full", "was here " * 62])
def test_graph_computes_deberta_with_its_adapters(tiny, text):
    encoder = Encoder(tiny.model, tiny.built)
    encoding = encoder.encode(text, "agreed")
    (states,) = encoder.states([encoding])
    error = states - by_the_paper(tiny, encoding.ids)
    assert np.sqrt((error**2).mean()) < 0.06  # of states near 1, after rounding to 8 bits


def test_a_note_reads_the_same_whatever_is_beside_it(tiny):
    encoder = Encoder(tiny.model, tiny.built)
    texts = ["load was tipped", "full", "turned away full", "moisture was agreed"]
    encodings = [encoder.encode(text, "here") for text in texts]
    for encoding, together in zip(encodings, encoder.states(encodings), strict=True):
        np.testing.assert_allclose(encoder.states([encoding])[0], together, atol=1e-5)


def test_windows_hold_every_word_of_a_long_note(tiny):
    words = [f"w{number}" for number in range(700)]
    windows = list(Reading(tiny.model, tiny.built).windows(" ".join(words), "here"))
    assert {word for window in windows for word in window.text.split()} >= set(words)
    assert max(len(window.encoding.ids) for window in windows) <= MAX_TOKENS
