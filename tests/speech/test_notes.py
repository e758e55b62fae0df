import os
import time
from dataclasses import replace

import pytest

from sonqol.directory_cache import KEPT_FILES, KEPT_SECONDS, DirectoryCache
from sonqol.domain.sentence import Mood
from sonqol.speech import Speaker
from sonqol.speech.synthesis.notes import note_key
from tests.support.speech import hertz_of, sentence
from tests.support.speech_models import stand_in_piper

SPOKEN = sentence("Мен үйге келдім.")


@pytest.fixture
def notes(tmp_path):
    return DirectoryCache(tmp_path / "spoken")


def test_a_note_is_used_again_until_a_better_voice_comes(tmp_path, notes):
    def speak():
        return Speaker(tmp_path, tmp_path).speak(SPOKEN, notes)

    # Each Ogg file that is encoded gets a random serial number.
    plain = speak()
    assert speak() == plain != Speaker(tmp_path).speak(SPOKEN)
    stand_in_piper(tmp_path / "voice.onnx")
    better = speak()
    assert hertz_of(better) == pytest.approx(150, abs=2)
    assert speak() == better


def test_whatever_changes_the_sound_changes_the_key():
    others = [
        sentence("Мен үйге келмедім."),
        sentence(SPOKEN.text, "ru"),
        sentence(SPOKEN.text, "kk", [1, 2, 3]),
        replace(SPOKEN, mood=Mood.QUESTION),
    ]
    keys = {note_key(other, "a") for other in [SPOKEN, *others]} | {note_key(SPOKEN, "b")}
    assert len(keys) == 6


def test_only_the_newest_notes_are_kept_and_only_for_a_day(tmp_path, notes):
    notes.put("old", b"note")
    os.utime(tmp_path / "spoken" / "old", (0, time.time() - KEPT_SECONDS - 1))
    assert notes.get("old") is None
    for number in range(KEPT_FILES + 5):
        notes.put(str(number), b"note")
    assert len(list((tmp_path / "spoken").iterdir())) == KEPT_FILES
    assert notes.get(str(KEPT_FILES + 4)) == b"note"
    assert (tmp_path / "spoken").stat().st_mode & 0o077 == 0


def test_a_folder_that_cannot_be_written_still_gives_a_note(tmp_path, speaker, notes):
    (tmp_path / "spoken").touch()
    assert speaker.speak(SPOKEN, notes).startswith(b"OggS")
