import pytest

from sonqol.settings import Settings
from sonqol.speech import Speaker
from sonqol.speech.hub import fetch
from sonqol.speech.synthesis.voices.catalogue import hub_model
from tests.support.speech_models import serving_hub


@pytest.fixture
def speaker(tmp_path):
    """In a quick test, the hub is off and it has only espeak-ng."""
    return Speaker(tmp_path / "cache")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with serving_hub(tmp_path / "hub", monkeypatch) as server:
        yield server


@pytest.fixture
def english_voice():
    """The folder of Piper's real English voice."""
    return fetch(hub_model("en"), Settings().cache, wait_s=300)
