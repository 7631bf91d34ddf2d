"""Fine-tunes one encoder's adapters and heads."""

import logging
import random
from collections.abc import Sequence

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from training.examples import UNLABELLED, Batch, batches, example, retyped
from training.network import Network
from training.notes import StationNote, TicketNote
from training.recipes import Recipe
from workings.calculators.tonnage.readers.local.wording import OUTCOME_OF_REASON

log = logging.getLogger(__name__)

WARM_UP = 0.06
SMOOTHING = 0.02
FIELD_WEIGHT = 0.3
NOTES_PER_BATCH = 20  # a fixed divisor gives a note one weight, whatever batch it falls in
SAME_OUTCOME = torch.tensor(
    [[one is other for other in OUTCOME_OF_REASON.values()] for one in OUTCOME_OF_REASON.values()]
)


def fit(recipe: Recipe, tickets: Sequence[TicketNote], stations: Sequence[StationNote]) -> Network:
    torch.manual_seed(recipe.seed)
    plan = _plan(recipe, tickets, stations)
    network = Network(recipe)
    optimiser = torch.optim.AdamW(
        network.parameters(), recipe.learning_rate, betas=(0.9, 0.98), fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * len(plan)), 1 - step / len(plan))
    )
    recent = 0.0
    for step, batch in enumerate(plan, start=1):
        loss = _loss(network(batch.tokens, batch.padding), batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        recent += loss.item()
        if step % 50 == 0:
            log.info("%s: step %d of %d, loss %.3f", recipe.name, step, len(plan), recent / 50)
            recent = 0.0
    return network.eval()


def _plan(
    recipe: Recipe, tickets: Sequence[TicketNote], stations: Sequence[StationNote]
) -> list[Batch]:
    """Every batch of every epoch."""
    chance = random.Random(recipe.seed)
    tokenizer = Tokenizer.from_file(hf_hub_download(recipe.base, "tokenizer.json"))
    plan = []
    for _ in range(recipe.epochs):
        notes = [*(retyped(note, chance) for note in tickets), *stations]
        plan += batches([example(note, tokenizer) for note in notes], chance)
    return plan


def _loss(heads: dict[str, Tensor], batch: Batch) -> Tensor:
    is_ticket, is_station = batch.ticket != UNLABELLED, batch.station != UNLABELLED
    labels = sum(
        functional.cross_entropy(heads[name], truth, reduction="sum", label_smoothing=SMOOTHING)
        for name, truth in (("ticket", batch.ticket), ("station", batch.station))
    )
    # Mistaking the outcome moves tons; mistaking the reason within an outcome does not.
    reasons = heads["ticket"][is_ticket].log_softmax(-1)
    outcomes = -reasons.masked_fill(~SAME_OUTCOME[batch.ticket[is_ticket]], -torch.inf).logsumexp(-1)
    tagged = is_station[:, None] & ~batch.padding
    fields = functional.binary_cross_entropy_with_logits(
        heads["fields"][tagged], batch.fields[tagged], reduction="sum"
    )
    return (labels + outcomes.sum() + FIELD_WEIGHT * fields) / NOTES_PER_BATCH
