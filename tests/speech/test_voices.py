"""Which voice speaks. The neural ones here are stand-ins with the real files and inputs."""

import numpy as np
import pytest

from sonqol.speech import Speaker, remote
from sonqol.speech.audio import RATE
from sonqol.speech.synthesis.voices import supertonic
from sonqol.speech.synthesis.voices.espeak import Espeak
from sonqol.speech.synthesis.voices.piper import Piper
from tests.support.llm_server import Reply, ScriptedServer, failure, late
from tests.support.speech import hertz_of, pitch_errors, seconds_of, sentence, wav
from tests.support.speech_models import stand_in_piper, stand_in_supertonic

KAZAKH = sentence("Мен үйге келдім.")
KOREAN = sentence("집에 가요.", "ko")
ESPEAK_HZ = pytest.approx(130, abs=10)


def test_a_piper_voice_in_the_folder_speaks_its_language_only(tmp_path):
    stand_in_piper(tmp_path / "voices" / "my" / "kazakh.onnx")
    with ScriptedServer() as server:
        speaker = Speaker(tmp_path, tmp_path / "voices", server.model_server())
        assert hertz_of(speaker.speak(KAZAKH)) == pytest.approx(150, abs=2)
        assert not server.requests
        assert hertz_of(speaker.speak(KOREAN)) == ESPEAK_HZ


def test_piper_tells_where_words_start(tmp_path):
    stand_in_piper(tmp_path / "voice.onnx")
    (speech,) = Piper(tmp_path / "voice.onnx").say([["ол,", "2025", "ол"]], "kk")
    lengths = np.diff([*speech.starts, len(speech.samples) / RATE])
    assert lengths[1] > 3 * lengths[0] > 0.5
    assert lengths[2] == pytest.approx(lengths[0], abs=0.1)


def test_supertonic_speaks_korean_with_the_contour(tmp_path):
    stand_in_supertonic(tmp_path / "voices" / "supertonic-3")
    speaker = Speaker(tmp_path, tmp_path / "voices")
    assert hertz_of(speaker.speak(sentence("집에 ※ 가요.", "ko"))) == pytest.approx(210, abs=2)
    raised = speaker.speak(sentence("집에 가요.", "ko", [4, 4]))
    assert hertz_of(raised) == pytest.approx(210 * 2 ** (4 / 12), abs=5)


def test_a_voice_that_would_drop_a_word_gives_way(tmp_path, caplog):
    stand_in_supertonic(tmp_path / "voices")
    note = Speaker(tmp_path, tmp_path / "voices").speak(sentence("저는 金 입니다.", "ko"))
    assert hertz_of(note) == ESPEAK_HZ
    assert "letters that this voice lacks" in caplog.text
    assert "金" not in caplog.text


def test_what_we_say_of_supertonic_is_what_its_library_says():
    from supertonic import config, loader

    assert set(config.SUPPORTED_LANGUAGES) == supertonic.LANGUAGES
    assert supertonic.ON_HUB.name in config.MODEL_CONFIGS
    needed = [config.CFG_REL_PATH, config.UNICODE_INDEXER_REL_PATH]
    needed += loader.get_all_onnx_module_relative_paths()
    assert {path.as_posix() for path in needed} < set(supertonic.ON_HUB.files)


@pytest.mark.parametrize("damaged", ["voice.onnx", "voice.onnx.json"])
def test_a_damaged_voice_is_named_and_passed_over(tmp_path, caplog, damaged):
    stand_in_piper(tmp_path / "voice.onnx")
    (tmp_path / damaged).write_bytes(b"[]")
    assert hertz_of(Speaker(tmp_path, tmp_path).speak(KAZAKH)) == ESPEAK_HZ
    assert damaged in caplog.text


def read_aloud(request):
    """As a server might: another voice, at another speed and sample rate, in stereo."""
    (speech,) = Espeak().say([request.body["input"].split()], "kk")
    sound = bytearray(wav(np.pad(speech.samples, 9000), 32_000, channels=2))
    sound[4:8] = sound[40:44] = b"\xff" * 4  # A streamed WAV does not know its length.
    return Reply(bytes(sound), content_type="audio/wav")


def test_the_contour_is_imposed_on_the_servers_voice(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "someone-elses")
    spoken = sentence("Әкем базардан алма әкелді.", "kk", [3, -3, 2, -2])
    with ScriptedServer([read_aloud]) as server:
        note = Speaker(tmp_path, server=server.model_server()).speak(spoken)
    (request,) = server.requests
    assert request.path == "/v1/audio/speech"
    assert request.body == {
        "model": "scripted",
        "voice": "alloy",
        "input": spoken.text,
        "response_format": "wav",
    }
    assert "authorization" not in request.headers
    assert hertz_of(note) > 145
    assert pitch_errors(note, spoken).max() < 1


@pytest.mark.parametrize(
    "reply",
    [
        failure(429),
        late(failure(500), 5),
        Reply(b"x" * 100, drip_s=0.1),
        Reply(b"<html>"),
        Reply(wav(np.zeros(16_000))),
        Reply(wav(np.sin(np.arange(16_000 * 30) / 9))),
    ],
    ids=["refuses", "late", "drips", "no sound", "silence", "rambles"],
)
def test_espeak_speaks_when_the_server_fails(tmp_path, monkeypatch, reply):
    monkeypatch.setattr(remote, "SPEECH_TIMEOUT_S", 0.5)
    with ScriptedServer([reply]) as server:
        note = Speaker(tmp_path, server=server.model_server()).speak(KAZAKH)
    assert hertz_of(note) == ESPEAK_HZ
    assert seconds_of(note) < 3


def test_a_failed_server_is_not_asked_for_the_next_note(tmp_path):
    with ScriptedServer([failure(500)]) as server:
        speaker = Speaker(tmp_path, server=server.model_server())
        speaker.speak(KAZAKH)
        speaker.speak(KAZAKH)
    assert len(server.requests) == 1
