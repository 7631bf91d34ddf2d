"""Which base is fine-tuned, and how."""

from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import hf_hub_download


@dataclass(frozen=True)
class Recipe:
    """A DeBERTa-v3 base from the model hub, with low-rank adapters."""

    base: str = "MoritzLaurer/deberta-v3-large-zeroshot-v2.0"
    revision: str = "cf44676c28ba7312e5c5f8f8d2c22b3e0c9cdae2"
    licence: str = "MIT"
    layers: int = 18  # of 24; those above serve the base's own task
    frozen_layers: int = 5  # the lowest ones get no adapters, which shortens the backward pass
    rank: int = 16
    epochs: int = 5
    learning_rate: float = 6e-4
    seed: int = 0

    def base_file(self, name: str) -> Path:
        return Path(hf_hub_download(self.base, name, revision=self.revision, token=False))
