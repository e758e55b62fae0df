"""The live reader with the real tracker and matcher, on the drawn signer."""

from dataclasses import replace

import numpy as np
import pytest

from sonqol.domain.errors import InvalidInputError, VideoProblem
from sonqol.recognition import live
from sonqol.service.engines import create_recognizer
from sonqol.service.live.frames import Command, Frame
from sonqol.service.live.process import create_live_reader, handle_request
from sonqol.settings import Settings
from tests.support.live import encode_jpeg, read_frames
from tests.support.service import render_video

WORDS = ["어제", "여동생", "만나다"]
BLACK = encode_jpeg(np.zeros((48, 64, 3), np.uint8))


@pytest.fixture(scope="module")
def recognizer():
    return create_recognizer(Settings())


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    (path := tmp_path_factory.mktemp("live") / "drawn.mp4").write_bytes(render_video(*WORDS))
    return path


@pytest.fixture(scope="module")
def frames(video):
    return read_frames(video, start=86_400, hold=2.5)


@pytest.fixture
def reader(recognizer):
    return create_live_reader(recognizer, "korean")


def words(signs):
    return [str(sign.gloss) for sign in signs]


def test_signs_appear_as_they_are_made_and_a_pause_ends_the_sentence(
    recognizer, reader, video, frames
):
    updates = [(frame.time - 86_400, handle_request(reader, [frame])) for frame in frames]
    ((ended, said),) = [(time, update.finished) for time, update in updates if update.finished]
    uploaded = recognizer.read([recognizer.track(video)], "korean").signs
    assert words(said.signs) == words(uploaded) == WORDS
    assert ended - said.signs[-1].end == pytest.approx(live.SENTENCE_PAUSE, abs=0.15)
    for count, sign in enumerate(said.signs, 1):
        just_after = next(update for time, update in updates if time > sign.end + 0.05)
        assert words(just_after.signs) == WORDS[:count]
        assert just_after.settled == count - 1
    for _, update in updates:
        assert words(update.signs[: update.settled]) == WORDS[: update.settled]


def test_a_reset_drops_the_sentence_in_hand(reader, frames):
    first_sign = 28
    assert words(handle_request(reader, frames[:first_sign]).signs) == WORDS[:1]
    handle_request(reader, Command.RESET)
    assert handle_request(reader, Command.FINISH).finished is None
    handle_request(reader, frames[first_sign:-20])
    assert words(handle_request(reader, Command.FINISH).finished.signs) == WORDS[1:]


def test_signing_that_never_pauses_is_still_cut_into_sentences(reader, frames, monkeypatch):
    monkeypatch.setattr(live, "LONGEST_SENTENCE", 1.0)
    updates = [handle_request(reader, [frame]) for frame in frames[8:20]]
    (said,) = [update.finished for update in updates if update.finished]
    assert said.track.times[-1] < 1.15


def test_waiting_for_a_sign_holds_only_the_last_moments(reader, frames):
    idle = [replace(frames[0], time=2.0 * step) for step in range(40)]
    assert not any(handle_request(reader, [frame]).signs for frame in idle)
    handle_request(reader, [replace(frame, time=frame.time - 86_320) for frame in frames[:28]])
    said = handle_request(reader, Command.FINISH).finished
    assert words(said.signs) == WORDS[:1]
    assert said.track.times[-1] < 25


def test_it_says_why_it_sees_nothing(reader):
    assert handle_request(reader, [Frame(0, BLACK)]).problem is VideoProblem.TOO_DARK


@pytest.mark.parametrize(
    "picture", [b"some text", BLACK[:100], BLACK.replace(b"\x08\x00\x30\x00\x40", b"\x08@\0@\0")]
)
def test_a_frame_that_is_no_small_jpeg_is_refused(reader, picture):
    with pytest.raises(InvalidInputError, match="JPEG of at most"):
        handle_request(reader, [Frame(0, picture)])
