"""Fixtures that every test may use."""

import os
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None
)
hypothesis_settings.load_profile("seeded")

# Mirrors advise a value so large that the hub client's selector overflows on it.
os.environ["HF_HUB_ETAG_TIMEOUT"] = "3600"

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def data():
    """The folder of real recordings and texts, which is not part of the project."""
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the recordings in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session", autouse=True)
def _no_settings_of_the_developer(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in set(os.environ) - {"SONQOL_CACHE", "SONQOL_MODELS"}:
            if name.startswith("SONQOL_"):
                patch.delenv(name)
        patch.setenv("SONQOL_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("SONQOL_VIDEO_MODEL", "off")  # Unset, it would be downloaded.
        # A `.env` in the checkout may name a real bot or LLM.
        patch.chdir(tmp_path_factory.mktemp("cwd"))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test's own `SONQOL_HOME`."""
    monkeypatch.setenv("SONQOL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def _no_model_hub_in_quick_tests(request, monkeypatch):
    if request.node.get_closest_marker("slow") is None:
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI must run every test, but this one skipped: {report.longrepr}"
    return report
