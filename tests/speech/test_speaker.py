import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import av
import numpy as np
import pytest

from sonqol.domain.errors import InvalidInputError, SonqolError
from sonqol.domain.sentence import Mood
from sonqol.speech.synthesis.rendering import GAP_TONE_HZ
from sonqol.speech.synthesis.speaker import MAX_CHARACTERS
from tests.support.speech import (
    RATE,
    pitch_errors,
    pitch_track,
    samples_of,
    seconds_of,
    sentence,
    word_pitches,
)


def test_a_note_is_mono_opus_in_ogg(speaker):
    with av.open(io.BytesIO(speaker.speak(sentence("Guten Tag, Anna.", "de")))) as note:
        (stream,) = note.streams
        assert (note.format.name, stream.codec_context.name, stream.channels) == ("ogg", "opus", 1)
        assert 0.8 < note.duration / av.time_base < 3


@pytest.mark.parametrize(
    "spoken",
    [
        sentence("Әжем бүгін ауылдан сүт әкелді.", "kk", [-3, 4, 0, 2.5, -4]),
        sentence("Сен ертең келесің бе?", "kk", [2, -2, 3, 1], Mood.QUESTION),
        sentence("저는 내일 친구를 만나요.", "ko", [3, -3, 2, -2]),
    ],
    ids=lambda spoken: spoken.text,
)
def test_each_word_is_within_a_semitone_of_its_mark(speaker, spoken):
    assert pitch_errors(speaker.speak(spoken), spoken).max() < 1


def test_pitch_is_from_the_voices_level_and_not_the_sentences(speaker):
    low, high = (sentence("Жаңбыр!", "kk", [semitones]) for semitones in (-3, 4))
    rise = word_pitches(speaker.speak(high), high) - word_pitches(speaker.speak(low), low)
    assert rise == pytest.approx(7, abs=0.5)


def test_a_question_ends_rising_and_the_other_moods_falling(speaker):
    endings = {}
    for mood in Mood:
        _, pitches = pitch_track(
            samples_of(speaker.speak(sentence("집에 가요", "ko", [0, 0], mood)))
        )
        endings[mood] = np.median(pitches[-8:]) - np.median(pitches)
    assert endings[Mood.QUESTION] > 2
    assert endings[Mood.EXCLAMATION] < endings[Mood.STATEMENT] < -0.5


def test_a_statement_after_a_question_does_not_end_rising(speaker):
    spoken = sentence("Қайдасың? Мен үйдемін.", "kk", [0, 0, 0], Mood.QUESTION)
    _, pitches = pitch_track(samples_of(speaker.speak(spoken)))
    assert np.median(pitches[-8:]) < np.median(pitches)


@pytest.mark.parametrize("text", ["[?]", "[?] [?]."])
def test_a_gap_is_a_tone_and_nothing_else(speaker, text):
    samples = samples_of(speaker.speak(sentence(text, "kk", [0, 0])))
    power = abs(np.fft.rfft(samples)) ** 2
    near = abs(np.fft.rfftfreq(len(samples), 1 / RATE) - GAP_TONE_HZ) < 30
    assert samples.std() > 0.02
    assert power[near].sum() > 0.99 * power.sum()


@pytest.mark.parametrize(
    "text", ['one <break time="20s"/> two', "one [[_: _: _: _: _: _: _:]] two", "one \x01900B two"]
)
def test_markup_gives_no_orders(speaker, text):
    samples = samples_of(speaker.speak(sentence(text, "en")))
    assert np.diff(np.flatnonzero(abs(samples) > 0.02)).max() < 0.8 * RATE


def test_a_null_character_does_not_end_the_text(speaker):
    clean, odd = (sentence(f"one {null}two three", "en") for null in ("", "\0\ud800"))
    assert seconds_of(speaker.speak(odd)) == seconds_of(speaker.speak(clean))


@pytest.mark.parametrize("text", ["", "...", "🙂", "ㅂ", "ъ", "a" * 200, "9" * 70, "ﷺ 漢字 ́"])
def test_odd_text_still_gives_a_note(speaker, text):
    assert seconds_of(speaker.speak(sentence(text, "ko", [2] * 5))) > 0.1


@pytest.mark.parametrize("language", ["xx", "und", "", "../en", "en+f3"])
def test_a_language_with_no_voice_is_named(speaker, language):
    with pytest.raises(SonqolError, match="no voice for the language"):
        speaker.speak(sentence("hello", language))


def test_a_region_is_ignored(speaker):
    notes = [speaker.speak(sentence("안녕", language)) for language in ("ko", "ko-KR")]
    assert np.array_equal(*map(samples_of, notes))


@pytest.mark.parametrize("text", ["а" * (MAX_CHARACTERS + 1), "9" * 601], ids=["letters", "digits"])
def test_a_text_past_the_limit_is_refused(speaker, text):
    with pytest.raises(InvalidInputError, match="3,000 characters"):
        speaker.speak(sentence(text))


def test_threads_do_not_mix_their_notes(speaker):
    sentences = [sentence("Мен келдім.", "kk", [2, -2]), sentence("집에 가요.", "ko", [-1, 3])]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(speaker.speak, sentences * 2))
    for spoken, note in zip(sentences * 2, together, strict=True):
        assert np.array_equal(samples_of(note), samples_of(speaker.speak(spoken)))


def test_importing_loads_no_engine_and_silences_onnx_runtime():
    script = """
import os, sys, sonqol.speech
assert not {"numpy", "av"} & set(sys.modules)
import sonqol.service.engines
assert not {"onnxruntime", "parselmouth", "huggingface_hub", "httpx", "cv2"} & set(sys.modules)
print(os.environ["ORT_DISABLE_TELEMETRY"])
"""
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment).strip() == b"1"
