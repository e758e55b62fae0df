"""Piper's English voice and Whisper, from the model hub."""

import re
import socket

import numpy as np
import pytest

from sonqol.speech import Speaker, Transcriber
from sonqol.speech.synthesis.alignment import align
from sonqol.speech.synthesis.voices.espeak import Espeak
from sonqol.speech.synthesis.voices.piper import Piper
from tests.support.llm_server import ScriptedServer, failure
from tests.support.speech import hertz_of, pitch_errors, sentence
from tests.support.speech_models import tiny_whisper

pytestmark = pytest.mark.slow

SENTENCES = [
    sentence("My brother works near the station.", "en", [0, 3, -2, 2, 0, -3]),
    sentence("Please bring some water tomorrow morning.", "en", [2, -3, 0, 4, -1, -2]),
]


def words_of(text):
    return set(re.findall("[a-z]+", text.lower()))


def test_piper_takes_the_contour(tmp_path, english_voice):
    speaker = Speaker(tmp_path, english_voice)
    notes = [(speaker.speak(spoken), spoken) for spoken in SENTENCES]
    assert all(hertz_of(note) > 145 for note, _ in notes)
    # Piper never says a thing the same way twice, and the meter may misplace a short word.
    assert np.mean(np.concatenate([pitch_errors(*pair) for pair in notes]) < 1) > 0.75


def test_alignment_finds_the_starts_that_piper_knows(english_voice):
    passages = [spoken.text.split() for spoken in SENTENCES]
    spoken = Piper(next(english_voice.rglob("*.onnx"))).say(passages, "en")
    for speech, guide in zip(spoken, Espeak().say(passages, "en"), strict=True):
        assert np.median(abs(np.subtract(align(speech.samples, guide), speech.starts))) < 0.08


@pytest.mark.parametrize("language", ["en", "ko", None, "xx"])
def test_whisper_understands_an_intoned_note_offline(
    tmp_path, english_voice, monkeypatch, language
):
    model = str(tiny_whisper())
    connections = []
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: connections.append(address))
    note = Speaker(tmp_path, english_voice).speak(SENTENCES[1])
    heard = Transcriber(tmp_path, model).transcribe(note, language)
    assert len(words_of(heard) & words_of(SENTENCES[1].text)) >= 5
    assert not connections


def test_whisper_listens_when_the_server_fails(tmp_path, english_voice):
    note = Speaker(tmp_path, english_voice).speak(sentence("Good morning, my friend.", "en"))
    with ScriptedServer([failure(503)]) as server:
        heard = Transcriber(tmp_path, str(tiny_whisper()), server.model_server()).transcribe(
            note, "en"
        )
    assert "morning" in words_of(heard)


def test_whisper_is_fetched_by_its_name(tmp_path, english_voice, request):
    model = tiny_whisper()
    note = Speaker(tmp_path, english_voice).speak(sentence("Good morning, my friend.", "en"))
    published = request.getfixturevalue("hub").folder / "Systran" / "faster-whisper-tiny"
    published.parent.mkdir(parents=True)
    published.symlink_to(model)
    assert "morning" in words_of(Transcriber(tmp_path, "tiny").transcribe(note, "en"))
