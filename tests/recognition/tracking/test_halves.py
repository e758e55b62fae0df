import importlib
import time

import numpy as np
import pytest

from sonqol.recognition.track import NOSE
from sonqol.recognition.tracking.halves import LaterHalf
from tests.support import videos
from tests.support.tracking import agreement, identical, tracker


@pytest.fixture
def in_halves(monkeypatch):
    """Tracks a short video as a long one is tracked. Also says whether its halves were joined."""
    joined_to = LaterHalf.joined_to

    def track(video, on_progress=None):
        joins = []

        def noted(*arguments):
            joins.append(joined_to(*arguments))
            return joins[0]

        with monkeypatch.context() as patch:
            module = importlib.import_module("sonqol.recognition.tracking.tracker")
            patch.setattr(module, "_LONG_SECONDS", 0)
            patch.setattr(LaterHalf, "joined_to", noted)
            return tracker().track(video, on_progress), joins[0] is not None

    return track


def test_a_sign_that_spans_the_cut_is_tracked_as_in_one_piece(signing, truth, in_halves):
    told = []
    track, was_joined = in_halves(signing, told.append)
    assert was_joined
    assert np.array_equal(track.times, truth.times)
    assert agreement(track, truth) > 0.9
    assert told == sorted(told)
    assert told[-1] == pytest.approx(truth.times[-1])


def test_the_halves_give_the_same_whichever_ends_first(signing, in_halves):
    assert identical(in_halves(signing)[0], in_halves(signing, lambda _: time.sleep(0.03))[0])


def test_someone_who_signs_only_in_the_later_half_is_not_joined_on(signing, tmp_path, in_halves):
    first, second = (
        videos.transform(signing, tmp_path / f"{side}.mp4", f"tpad={side}_mode=clone:{side}=200")
        for side in ("stop", "start")
    )
    smaller = videos.transform(second, tmp_path / "smaller.mp4", "scale=300:300,pad=360:360:30:60")
    video = videos.side_by_side([first, smaller], tmp_path / "two.mp4", height=360)
    track, was_joined = in_halves(video)
    assert not was_joined
    assert identical(track, tracker().track(video))
    assert (track.points[:, NOSE, 0] < 1).all()


@pytest.mark.parametrize("idle", ["start", "stop"])
def test_a_half_with_no_hands_is_no_fault(signing, tmp_path, in_halves, idle):
    video = videos.transform(signing, tmp_path / "idle.mp4", f"tpad={idle}_mode=clone:{idle}=150")
    assert identical(in_halves(video)[0], tracker().track(video))


def test_a_video_that_is_called_off_does_not_affect_the_next(signing, truth, in_halves):
    def call_off(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        in_halves(signing, call_off)
    assert identical(tracker().track(signing), truth)
