import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_settings_of_the_developers(monkeypatch):
    for name in [name for name in os.environ if name.startswith("WORKINGS_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def shared():
    """Real files that may not be redistributed, kept beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the real files in ../shared")
    return folder
