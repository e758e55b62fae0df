import os
import time

import pytest

from sonqol.speech import Speaker
from sonqol.speech.hub import RETRY_S, HubModel, NotFetchedError, fetch
from sonqol.speech.synthesis.voices import catalogue
from tests.support.speech import hertz_of, sentence
from tests.support.speech_models import stand_in_piper, stand_in_supertonic

MODEL = HubModel("model", "owner/model", ("first", "second"), optional=("third",))


def publish(hub, *names):
    folder = hub.folder / MODEL.repository
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        (folder / name).write_text(name)


@pytest.mark.parametrize(("language", "hertz"), [("kk", 240), ("ko", 210)])
def test_a_voice_is_fetched_once_and_anonymously(tmp_path, hub, monkeypatch, language, hertz):
    monkeypatch.setattr(catalogue, "_WAIT_S", 60)
    monkeypatch.setenv("HF_TOKEN", "the-users-own")
    stand_in_piper(hub.folder / "rhasspy/piper-voices/kk/kk_KZ/issai/high/kk_KZ-issai-high.onnx")
    stand_in_supertonic(hub.folder / "supertone-oss-archive/supertonic-3")
    spoken = sentence("27", language)
    assert hertz_of(Speaker(tmp_path / "cache").speak(spoken)) == pytest.approx(hertz, abs=3)
    assert not any("authorization" in headers for headers in hub.requests)
    assert not any("agent/" in headers["user-agent"] for headers in hub.requests)

    hub.requests.clear()
    assert hertz_of(Speaker(tmp_path / "cache").speak(spoken)) == pytest.approx(hertz, abs=3)
    assert not hub.requests


def test_half_a_model_is_not_used_and_the_hub_is_left_alone_a_while(tmp_path, hub):
    publish(hub, "first")
    with pytest.raises(NotFetchedError, match="HTTP 404"):
        fetch(MODEL, tmp_path, 60)
    publish(hub, "second")
    hub.requests.clear()
    with pytest.raises(NotFetchedError, match="HTTP 404"):
        fetch(MODEL, tmp_path, 60)
    assert not hub.requests

    (attempt,) = tmp_path.rglob("*.attempt")
    os.utime(attempt, (0, time.time() - RETRY_S))
    assert (fetch(MODEL, tmp_path, 60) / "second").read_text() == "second"


def test_a_slow_hub_is_not_waited_for_and_its_model_arrives_later(tmp_path, hub):
    publish(hub, "first", "second")
    hub.open.clear()
    for first_time in (True, False):
        with pytest.raises(NotFetchedError, match="still downloading") as caught:
            fetch(MODEL, tmp_path, 0.1)
        assert caught.value.just_asked == first_time
    hub.open.set()
    assert (fetch(MODEL, tmp_path, 60) / "first").exists()


def test_offline_mode_asks_nobody(tmp_path, hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(NotFetchedError, match="HF_HUB_OFFLINE"):
        fetch(MODEL, tmp_path, 60)
    assert not hub.requests


def test_a_cache_that_cannot_be_written_does_not_stop_the_note(tmp_path, hub):
    (tmp_path / "cache").write_text("a file")
    assert Speaker(tmp_path / "cache").speak(sentence("Сәлем")).startswith(b"OggS")
