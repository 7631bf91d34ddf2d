"""Fine-tunes the encoder's adapters and heads."""

import logging
import random
from collections.abc import Iterator, Sequence

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from training.examples import UNLABELLED, Batch, batches, example, retyped
from training.network import Network
from training.notes import StationNote, TicketNote
from training.recipes import Recipe
from workings.calculators.tonnage.readers.local.wording import OUTCOME_OF_REASON

log = logging.getLogger(__name__)

WARM_UP = 0.05
SMOOTHING = 0.01
FIELD_WEIGHT = 0.3
NOTES_PER_BATCH = 20  # a fixed divisor gives a note one weight, whatever batch it falls in
LEARNT = 0.04  # a note read with less doubt than this ...
SHARE_REVISED = 0.35  # ... is shown again only so often, which leaves the time to the others
SAME_OUTCOME = torch.tensor(OUTCOME_OF_REASON)[:, None] == torch.tensor(OUTCOME_OF_REASON)


def fit(network: Network, recipe: Recipe, notes: Sequence[TicketNote | StationNote]) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), fused=True)
    doubts, recent = [1.0] * len(notes), 0.0
    network.train()
    for step, (progress, batch) in enumerate(_plan(recipe, notes, doubts), start=1):
        pace = min(progress / WARM_UP, 1 - progress)
        optimiser.param_groups[0]["lr"] = recipe.learning_rate * pace
        heads = network(batch.tokens, batch.padding)
        loss = _loss(heads, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        for index, doubt in zip(batch.indexes, _doubts(heads, batch), strict=True):
            doubts[index] = doubt
        recent += loss.item()
        if step % 25 == 0:
            log.info("%.0f%% done, step %d, loss %.3f", 100 * progress, step, recent / 25)
            recent = 0.0
    network.eval()


def _plan(
    recipe: Recipe, notes: Sequence[TicketNote | StationNote], doubts: list[float]
) -> Iterator[tuple[float, Batch]]:
    """Each batch, with the share of the training that is done by then."""
    chance = random.Random(recipe.seed)
    tokenizer = Tokenizer.from_file(str(recipe.base_file("tokenizer.json")))
    for epoch in range(recipe.epochs):
        examples = [
            example(index, retyped(note, chance) if type(note) is TicketNote else note, tokenizer)
            for index, note in enumerate(notes)
            if doubts[index] > LEARNT or chance.random() < SHARE_REVISED
        ]
        plan = batches(examples, chance)
        log.info("Epoch %d: %d notes in %d steps", epoch + 1, len(examples), len(plan))
        for step, batch in enumerate(plan):
            yield (epoch + (step + 0.5) / len(plan)) / recipe.epochs, batch


def _loss(heads: dict[str, Tensor], batch: Batch) -> Tensor:
    tickets = _ticket_loss(heads["ticket"], batch)
    stations = functional.cross_entropy(
        heads["station"], batch.station, reduction="sum", label_smoothing=SMOOTHING
    )
    tagged = (batch.station != UNLABELLED)[:, None] & ~batch.padding
    fields = functional.binary_cross_entropy_with_logits(
        heads["fields"][tagged], batch.fields[tagged], reduction="sum"
    )
    return (tickets + 1.5 * stations + FIELD_WEIGHT * fields) / NOTES_PER_BATCH


def _ticket_loss(scores: Tensor, batch: Batch) -> Tensor:
    """Mistaking the outcome moves tons; mistaking the reason within an outcome does not."""
    reasons = functional.cross_entropy(
        scores, batch.ticket, reduction="sum", label_smoothing=SMOOTHING
    )
    return 0.6 * reasons - _log_right_outcome(scores, batch)[batch.ticket != UNLABELLED].sum()


def _log_right_outcome(scores: Tensor, batch: Batch) -> Tensor:
    right = SAME_OUTCOME[batch.ticket.clamp(min=0)]
    return scores.log_softmax(-1).masked_fill(~right, -torch.inf).logsumexp(-1)


@torch.no_grad()
def _doubts(heads: dict[str, Tensor], batch: Batch) -> list[float]:
    ticket = 1 - _log_right_outcome(heads["ticket"], batch).exp()
    label = 1 - heads["station"].softmax(-1).gather(1, batch.station.clamp(min=0)[:, None])[:, 0]
    misses = (heads["fields"].sigmoid() - batch.fields).abs() * ~batch.padding[..., None]
    station = torch.maximum(label, misses.amax((1, 2)) / 5)
    return torch.where(batch.ticket != UNLABELLED, ticket, station).tolist()
