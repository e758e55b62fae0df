import subprocess

import imageio_ffmpeg
import numpy as np
import pytest

from sonqol.domain.errors import InvalidInputError, SetupError
from sonqol.domain.server import ModelServer
from sonqol.service.engines import create_transcriber as configured_transcriber
from sonqol.settings import Settings
from sonqol.speech import Transcriber
from sonqol.speech.audio import MAX_BYTES, MAX_SECONDS, decode
from sonqol.speech.transcription import whisper
from tests.support.llm_server import Reply, ScriptedServer, failure
from tests.support.speech import RATE, samples_of, sentence, wav

HEARD = Reply(b'{"text": " Come at\\nfive. "}')
NOISE = np.random.default_rng(0).normal(size=3 * RATE)


@pytest.fixture
def note(speaker):
    return speaker.speak(sentence("Come to my house at five.", "en"))


@pytest.fixture
def server():
    with ScriptedServer() as scripted:
        yield scripted


@pytest.fixture
def transcriber(tmp_path, server):
    return Transcriber(tmp_path, "small", server.model_server("key"))


def test_the_server_is_sent_the_note_and_no_forced_language(transcriber, server, note):
    server.script(HEARD)
    assert transcriber.transcribe(note, "en-GB") == "Come at five."
    (request,) = server.requests
    assert request.path == "/v1/audio/transcriptions"
    assert request.headers["authorization"] == "Bearer key"
    for part in (b'"model"\r\n\r\nscripted\r', b'"voice.ogg"', b"OggS"):
        assert part in request.raw


@pytest.mark.parametrize("language", [None, "und", "ko"])
def test_the_language_is_left_to_the_server(transcriber, server, note, language):
    server.script(HEARD)
    transcriber.transcribe(note, language)
    assert b'name="language"' not in server.requests[0].raw


def test_no_voice_goes_to_a_server_that_was_named_for_text_only(tmp_path, server, note):
    settings = Settings(cache=tmp_path, llm_model="writer", llm_base_url=server.base_url)
    with pytest.raises(SetupError, match="could not be downloaded"):
        configured_transcriber(settings).transcribe(note, None)
    assert not server.requests


@pytest.mark.parametrize(
    ("reply", "cause"), [(failure(401), "HTTP 401"), (Reply(b"[]"), "no text")]
)
def test_a_failing_server_is_named(transcriber, server, note, reply, cause):
    server.script(reply)
    with pytest.raises(SetupError, match=cause):
        transcriber.transcribe(note, None)


@pytest.mark.parametrize("with_whisper", [True, False])
@pytest.mark.parametrize(
    "samples",
    [NOISE * 0, NOISE * 0.1, np.sin(np.arange(3 * RATE) / 20) / 2, NOISE[:50], NOISE[:0]],
    ids=["silence", "hiss", "hum", "click", "nothing"],
)
def test_no_speech_gives_no_text(transcriber, server, monkeypatch, samples, with_whisper):
    monkeypatch.setattr(whisper, "installed", lambda: with_whisper)
    assert transcriber.transcribe(wav(samples), None) == ""
    assert not server.requests


def test_quiet_speech_in_noise_is_heard(transcriber, server, note):
    speech = samples_of(note)
    server.script(HEARD)
    assert transcriber.transcribe(wav(speech * 0.05 + NOISE[: len(speech)] * 0.002), None)


def test_with_neither_engine_the_error_says_what_to_install(tmp_path, monkeypatch, note):
    monkeypatch.setattr(whisper, "installed", lambda: False)
    deaf = Transcriber(tmp_path, "small")
    assert not deaf.available
    with pytest.raises(SetupError, match=r"`listen`.*SONQOL_STT_MODEL"):
        deaf.transcribe(note, None)


@pytest.mark.parametrize("model", ["smal", "/no/such/folder", "./folder", ""])
def test_a_wrong_model_name_is_named(tmp_path, note, model):
    with pytest.raises(SetupError, match="SONQOL_WHISPER"):
        Transcriber(tmp_path, model).transcribe(note, None)


@pytest.mark.parametrize("suffix", ["mp3", "m4a", "webm", "flac", "aac"])
def test_other_recordings_give_the_same_sound(tmp_path, note, suffix):
    saved = tmp_path / f"note.{suffix}"
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-i", "-", "-ac", "2", saved]
    subprocess.run(command, input=note, check=True)
    copy, original = decode(saved.read_bytes()), decode(note)
    assert len(copy) == pytest.approx(len(original), rel=0.05)
    assert copy.std() == pytest.approx(original.std(), rel=0.2)


@pytest.mark.parametrize(
    ("audio", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"hello" * 100, "no voice recording"),
        (lambda: b"OggS" + bytes(100), "no voice recording"),
        (lambda: bytes(MAX_BYTES + 1), "20 MB"),
        (lambda: wav(np.zeros(8000 * (MAX_SECONDS + 1)), 8000), "5 minutes"),
    ],
)
def test_bad_audio_is_refused_with_its_cause(transcriber, audio, cause):
    with pytest.raises(InvalidInputError, match=cause):
        transcriber.transcribe(audio(), None)


@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile secret.wav\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\nfile://{folder}/secret.wav\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_is_not_followed(tmp_path, monkeypatch, transcriber, note, playlist):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "secret.wav").write_bytes(wav(samples_of(note)))
    with pytest.raises(InvalidInputError, match="no voice recording"):
        transcriber.transcribe(playlist.format(folder=tmp_path).encode(), None)


def test_gpt_transcribe_gets_languages_and_not_language(tmp_path, server, note):
    server.script(HEARD)
    model_server = ModelServer("gpt-transcribe", None, server.base_url)
    Transcriber(tmp_path, "small", model_server).transcribe(note, "kk")
    assert b'name="languages[]"\r\n\r\nkk\r' in server.requests[0].raw
    assert b'name="language"' not in server.requests[0].raw


def test_an_unrelated_directory_does_not_shadow_a_model_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small").mkdir()
    assert whisper.Whisper(tmp_path, "small").source().repository.endswith("faster-whisper-small")
