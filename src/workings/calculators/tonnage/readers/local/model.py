"""A model folder: what we trained, the card that describes it, and where its encoder is built."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from platformdirs import user_cache_path
from pydantic import BaseModel, ConfigDict, ValidationError

SHIPPED = Path(__file__).parent / "shipped"
CARD, WEIGHTS, WORDS = "model.json", "weights.safetensors", "words.txt"
SIZES = "sizes.json"  # of a built encoder's files
BUILD_FORMAT = 2  # raise it when `graph.py` would build something else from the same weights


class ModelUnavailableError(Exception):
    """No model is to be had. The message gives the cause and the remedy."""


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class BaseFile(_Record):
    size: int
    sha256: str


class Base(_Record):
    """The pretrained encoder, as the model hub names it."""

    name: str
    revision: str
    licence: str
    files: dict[str, BaseFile]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files.values())


class Calibration(_Record):
    """Temperatures (Guo et al., 2017), and the least confidence that spares a note review."""

    ticket_temperature: float = 1.0
    station_temperature: float = 1.0
    routine_odds: float = 1.0  # how much commoner routine remarks are in use than in training
    sure_ticket: float = 0.9
    sure_station: float = 0.9


class Card(_Record):
    base: Base
    layers: int
    calibration: Calibration = Calibration()

    def write(self, folder: Path) -> None:
        (folder / CARD).write_text(self.model_dump_json(indent=2) + "\n", "utf-8")


@dataclass(frozen=True)
class Model:
    folder: Path = SHIPPED
    cache: Path | None = None  # the platform's cache folder, unless given

    @cached_property
    def card(self) -> Card:
        try:
            return Card.model_validate_json(self.read(CARD))
        except ValidationError as error:
            first = error.errors()[0]
            raise ModelUnavailableError(
                f"{self.folder / CARD} is not a model's card ({first['msg']}: "
                f"{'.'.join(map(str, first['loc']))}). Copy or train the model again."
            ) from error

    @cached_property
    def identity(self) -> str:
        """Names the base and everything trained, for the record of who read what."""
        digest = hashlib.sha256(f"{self.build_name}{self.card.model_dump_json()}".encode())
        digest.update(self.read(WORDS))
        return f"{self.card.base.name}+{digest.hexdigest()[:12]}"

    @cached_property
    def build_name(self) -> str:
        shape = self.card.model_dump_json(exclude={"calibration"})
        digest = hashlib.sha256(f"{BUILD_FORMAT}{shape}".encode() + self.read(WEIGHTS))
        return f"encoder-{digest.hexdigest()[:16]}"

    @property
    def cached_build(self) -> Path:
        return (self.cache or user_cache_path("workings") / "reader") / self.build_name

    def built(self) -> Path | None:
        """The whole encoder: in the folder itself, if it was carried over, or in the cache."""
        return next(filter(is_whole, (self.folder / self.build_name, self.cached_build)), None)

    def read(self, name: str) -> bytes:
        try:
            return (self.folder / name).read_bytes()
        except OSError as error:
            raise ModelUnavailableError(
                f"{self.folder / name} cannot be read ({error.strerror}). "
                f"Give a model folder, which holds {CARD}, {WEIGHTS} and {WORDS}."
            ) from error


def is_whole(build: Path) -> bool:
    try:
        sizes = json.loads((build / SIZES).read_bytes())
        return all((build / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False
