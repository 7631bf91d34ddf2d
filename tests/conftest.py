import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """What a newcomer may skip, CI must run."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _no_settings_of_the_developers(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("WORKINGS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("WORKINGS_OFFLINE", "1")  # no command downloads the reader's base
    monkeypatch.setenv("WORKINGS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("WORKINGS_READER", "rules")


@pytest.fixture
def shared():
    """Real files that may not be redistributed, kept beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the real files in ../shared")
    return folder
