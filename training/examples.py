"""Labelled notes as batches of tokens, mistyped a little differently in each epoch."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from training.notes import LabelError, StationNote, TicketNote, occurrences
from workings.calculators.tonnage.readers.local.wording import (
    FIELDS,
    MAX_TOKENS,
    REASONS,
    STATION_CLAIM,
    STATION_LABELS,
    calm,
    ticket_claim,
    ticket_text,
)

UNLABELLED = -100
TOKENS_PER_BATCH = 480
SHARE_MISTYPED = 0.12
SHARE_UNPUNCTUATED = 0.12


@dataclass(frozen=True)
class Example:
    index: int  # of its note
    tokens: list[int]
    ticket: int
    station: int
    fields: Tensor  # token by field: 1 inside the field's span


@dataclass(frozen=True)
class Batch:
    indexes: list[int]
    tokens: Tensor
    padding: Tensor
    ticket: Tensor
    station: Tensor
    fields: Tensor


def example(index: int, note: TicketNote | StationNote, tokenizer: Tokenizer) -> Example:
    if isinstance(note, TicketNote):
        tokens = tokenizer.encode(ticket_text(note.text), ticket_claim(note.direction)).ids
        labels = REASONS.index(note.reason), UNLABELLED, torch.zeros(len(tokens), len(FIELDS))
    else:
        encoding = tokenizer.encode(calm(note.text), STATION_CLAIM)
        spans = [occurrences(field, note.text) for field in note.fields]
        inside = [
            [part == 0 and any(start < b and a < end for a, b in found) for found in spans]
            for part, (start, end) in zip(encoding.sequence_ids, encoding.offsets, strict=True)
        ]
        tokens = encoding.ids
        labels = UNLABELLED, STATION_LABELS.index(note.label), torch.tensor(inside).float()
    if len(tokens) > MAX_TOKENS:
        raise LabelError(f"The note {note.text[:40]!r}... is over {MAX_TOKENS} tokens. Shorten it.")
    return Example(index, tokens, *labels)


def retyped(note: TicketNote, chance: random.Random) -> TicketNote:
    """The note as a hurried clerk might have typed it."""
    text = note.text
    if chance.random() < SHARE_UNPUNCTUATED:
        text = re.sub(r"'|\.$", "", text).lower()
    words = list(re.finditer(r"(?<![{\w])[A-Za-z]{5,}", text))
    if words and chance.random() < SHARE_MISTYPED:
        word = chance.choice(words)
        at = chance.randrange(word.start() + 1, word.end() - 1)
        slip = chance.choice([text[at + 1], text[at + 1] + text[at]])
        text = text[:at] + slip + text[at + 2 :]
    return TicketNote(note.reason, note.direction, text)


def batches(examples: Sequence[Example], chance: random.Random) -> list[Batch]:
    """Notes of like length go together, so that little time is spent on padding."""
    groups: list[list[Example]] = [[]]
    for item in sorted(examples, key=lambda item: len(item.tokens) + chance.uniform(0, 1.5)):
        if len(groups[-1]) * len(item.tokens) >= TOKENS_PER_BATCH:
            groups.append([])
        groups[-1].append(item)
    chance.shuffle(groups)
    return [stacked(group) for group in groups]


def stacked(group: Sequence[Example]) -> Batch:
    tokens = pad_sequence([torch.tensor(item.tokens) for item in group], batch_first=True)
    lengths = torch.tensor([len(item.tokens) for item in group])
    return Batch(
        indexes=[item.index for item in group],
        tokens=tokens,
        padding=torch.arange(tokens.shape[1]) >= lengths[:, None],
        ticket=torch.tensor([item.ticket for item in group]),
        station=torch.tensor([item.station for item in group]),
        fields=pad_sequence([item.fields for item in group], batch_first=True),
    )
