"""The one folder in which state lives."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("WORKINGS_HOME") or user_data_path("workings", appauthor=False))


def store_address() -> str:
    """Never from workings.toml: a file that came with some data must not say where records go."""
    return os.environ.get("WORKINGS_STORE", "")


def store_file() -> Path:
    return home() / "store.sqlite"


def keys_folder() -> Path:
    return home() / "keys"


def has_store() -> bool:
    return bool(store_address()) or os.path.exists(store_file())  # noqa: PTH110
