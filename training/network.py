"""DeBERTa-v3 with low-rank adapters and the reader's heads, in PyTorch.

He et al., "DeBERTa: Decoding-enhanced BERT with Disentangled Attention" (2021), equation 4;
Hu et al., "LoRA: Low-Rank Adaptation of Large Language Models" (2021), equation 3.

It is written out here because a note needs only a few of the base's 512 relative positions,
and projecting them all would cost as much as a sixth of each batch. The reader's `graph.py` is
its twin.
"""

import json

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from training.recipes import Recipe
from workings.calculators.tonnage.readers.local.graph import (
    ADAPTER_GAIN,
    POSITIONS,
    PROJECTIONS,
    WORD_VECTORS,
)
from workings.calculators.tonnage.readers.local.wording import FIELDS, REASONS, STATION_LABELS

# Without native bfloat16 arithmetic, emulating it is slower than float32.
PRECISION = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


class Projection(nn.Module):
    """A frozen linear map of the base, plus an adapter if `rank` is not zero."""

    def __init__(self, base: dict[str, Tensor], name: str, rank: int) -> None:
        super().__init__()
        self.name, self.rank = name, rank
        self.weight = base[f"{name}.weight"].to(PRECISION)
        self.bias = base[f"{name}.bias"].to(PRECISION)
        outputs, inputs = self.weight.shape
        if rank:
            self.down = nn.Parameter(torch.randn(rank, inputs) / (3 * inputs) ** 0.5)
            self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, rows: Tensor) -> Tensor:
        rows = rows.to(PRECISION)
        projected = functional.linear(rows, self.weight, self.bias)
        if not self.rank:
            return projected
        low = functional.linear(rows, self.down.to(PRECISION))
        return projected.addmm_(low, self.up.to(PRECISION).T, alpha=ADAPTER_GAIN)


class Norm(nn.Module):
    """A frozen layer normalisation of the base."""

    def __init__(self, base: dict[str, Tensor], name: str, epsilon: float) -> None:
        super().__init__()
        self.name, self.epsilon = name, epsilon
        self.weight, self.bias = base[f"{name}.weight"].float(), base[f"{name}.bias"].float()

    def forward(self, rows: Tensor) -> Tensor:
        shape = self.weight.shape
        return functional.layer_norm(rows.float(), shape, self.weight, self.bias, self.epsilon)


class Layer(nn.Module):
    """Disentangled attention, then a feed-forward block. Rows are a batch's tokens, flat."""

    def __init__(self, base: dict[str, Tensor], config: dict, index: int, rank: int) -> None:
        super().__init__()
        prefix, epsilon = f"deberta.encoder.layer.{index}", config["layer_norm_eps"]
        self.heads = config["num_attention_heads"]
        self.head_width = config["hidden_size"] // self.heads
        for role, name in PROJECTIONS.items():
            self.add_module(role, Projection(base, f"{prefix}.{name}", rank))
        self.attention_norm = Norm(base, f"{prefix}.attention.output.LayerNorm", epsilon)
        self.output_norm = Norm(base, f"{prefix}.output.LayerNorm", epsilon)

    def forward(self, rows: Tensor, positions: Tensor, padding: Tensor) -> Tensor:
        attended = self._attend(rows.to(PRECISION), positions, padding)
        rows = self.attention_norm(rows + self.mix(attended))
        return self.output_norm(rows + self.narrow(functional.gelu(self.widen(rows))))

    def _attend(self, rows: Tensor, positions: Tensor, padding: Tensor) -> Tensor:
        notes, length = padding.shape
        both, sizes = torch.cat([rows, positions]), [len(rows), len(positions)]
        query, position_query = self.query(both).split(sizes)
        key, position_key = self.key(both).split(sizes)
        query, key, value = (self._by_head(part, notes) for part in (query, key, self.value(rows)))
        steps = torch.arange(length)
        distance = (steps[:, None] - steps + length - 1).expand(notes, self.heads, -1, -1)
        to_position = (query @ self._by_head(position_key, 1).mT).gather(-1, distance)
        from_position = (key @ self._by_head(position_query, 1).mT).gather(-1, distance.mT).mT
        scores = (query @ key.mT + to_position + from_position) / (3 * self.head_width) ** 0.5
        weights = scores.masked_fill(padding[:, None, None], -torch.inf).softmax(-1)
        return (weights @ value).transpose(1, 2).reshape(rows.shape).to(PRECISION)

    def _by_head(self, rows: Tensor, notes: int) -> Tensor:
        return rows.float().view(notes, -1, self.heads, self.head_width).transpose(1, 2)


class Network(nn.Module):
    """One encoder, with a head for ticket notes, one for station notes, and one for fields."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        base = load_file(recipe.base_file("model.safetensors"))
        config = json.loads(recipe.base_file("config.json").read_text())
        self.width, epsilon = config["hidden_size"], config["layer_norm_eps"]
        self.words, self.positions = base[WORD_VECTORS], base[POSITIONS]
        self.word_norm = Norm(base, "deberta.embeddings.LayerNorm", epsilon)
        self.position_norm = Norm(base, "deberta.encoder.LayerNorm", epsilon)
        self.layers = nn.ModuleList(
            Layer(base, config, index, recipe.rank if index >= recipe.frozen_layers else 0)
            for index in range(recipe.layers)
        )
        self.dropout = nn.Dropout(0.1)
        self.ticket = nn.Linear(self.width, len(REASONS))
        self.station = nn.Linear(self.width, len(STATION_LABELS))
        self.fields = nn.Linear(self.width, len(FIELDS))

    def forward(self, tokens: Tensor, padding: Tensor) -> dict[str, Tensor]:
        notes, length = tokens.shape
        centre = len(self.positions) // 2
        near = self.positions[centre - length + 1 : centre + length]
        positions = self.position_norm(near).to(PRECISION)
        rows = self.word_norm(self.words[tokens.flatten()])
        shares = (~padding / (~padding).sum(1, keepdim=True))[:, None]
        for layer in self.layers:
            rows = layer(rows, positions, padding)
        states = self.dropout(rows).view(notes, length, -1)
        mean = (shares @ states)[:, 0]
        return {
            "ticket": self.ticket(mean),
            "station": self.station(mean),
            "fields": self.fields(states),
        }
