"""Which bases are fine-tuned, and how."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    """One encoder: a DeBERTa-v3 base from the model hub, with low-rank adapters."""

    name: str
    base: str
    licence: str
    layers: int  # kept, counting from the embeddings
    frozen_layers: int  # the lowest ones, which get no adapters
    epochs: int
    learning_rate: float
    rank: int = 16
    seed: int = 0


RECIPES = (
    Recipe(
        name="first",
        base="MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
        licence="MIT",
        layers=12,
        frozen_layers=0,
        epochs=4,
        learning_rate=8e-4,
    ),
    Recipe(
        name="second",
        base="MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
        licence="MIT",
        layers=24,
        frozen_layers=6,
        epochs=3,
        learning_rate=5e-4,
    ),
)
