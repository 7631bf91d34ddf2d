"""Writes a trained network as a model folder, not yet calibrated."""

import hashlib
import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import save
from tokenizers import Tokenizer
from torch import Tensor

from training.examples import batches, example
from training.network import Network
from training.notes import StationNote, TicketNote
from training.recipes import Recipe
from workings.calculators.tonnage.readers.local.familiarity import words_in
from workings.calculators.tonnage.readers.local.model import (
    WEIGHTS,
    WORDS,
    Base,
    BaseFile,
    Card,
)
from workings.calculators.tonnage.readers.local.wording import OPEN, OUTCOME_OF_REASON, REASONS

BASE_FILES = ("config.json", "tokenizer.json", "model.safetensors")
NOTES_SAMPLED = 200
LEAST_REACH = 0.05  # a channel that the sample left silent may still be used


def export(
    network: Network, recipe: Recipe, notes: Sequence[TicketNote | StationNote], folder: Path
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tensors = network.state_dict() | _reaches(network, recipe, notes)
    (folder / WEIGHTS).write_bytes(save({name: each.half() for name, each in tensors.items()}))
    known = {word for note in notes if _is_readable(note) for word in words_in(note.text)}
    (folder / WORDS).write_bytes("".join(f"{word}\n" for word in sorted(known)).encode())
    files = {name: _recorded(recipe.base_file(name)) for name in BASE_FILES}
    base = Base(name=recipe.base, revision=recipe.revision, licence=recipe.licence, files=files)
    Card(base=base, layers=recipe.layers).write(folder)


def _is_readable(note: TicketNote | StationNote) -> bool:
    """Garbled and foreign notes are taught as undecidable, and their words stay strange."""
    if isinstance(note, TicketNote):
        return OUTCOME_OF_REASON[REASONS.index(note.reason)] != OPEN
    return note.label != "unclear"


def _recorded(path: Path) -> BaseFile:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return BaseFile(size=path.stat().st_size, sha256=digest)


@torch.no_grad()
def _reaches(
    network: Network, recipe: Recipe, notes: Sequence[TicketNote | StationNote]
) -> dict[str, Tensor]:
    """How large each channel of each projection's input gets, which quantising must allow for."""
    reaches: dict[str, Tensor] = {}

    def record(name: str, _: torch.nn.Module, inputs: tuple[Tensor]) -> None:
        seen = inputs[0].abs().amax(0).float().clamp(min=LEAST_REACH)
        reaches[name] = torch.maximum(reaches.get(name, seen), seen)

    # Query and key share the value's input, but are also given the positions.
    watched = {"query": "value", "mix": "mix", "widen": "widen", "narrow": "narrow"}
    hooks = [
        getattr(layer, part).register_forward_pre_hook(partial(record, f"layers.{n}.{role}.reach"))
        for n, layer in enumerate(network.layers)
        for role, part in watched.items()
    ]
    chance = random.Random(recipe.seed)
    tokenizer = Tokenizer.from_file(str(recipe.base_file("tokenizer.json")))
    sample = chance.sample(notes, min(NOTES_SAMPLED, len(notes)))
    for batch in batches([example(0, note, tokenizer) for note in sample], chance):
        network(batch.tokens, batch.padding)
    for hook in hooks:
        hook.remove()
    return reaches
