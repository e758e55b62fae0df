import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.recognition.features.hands import Hands, bridged, runs
from sonqol.recognition.features.rest import main_span, signing_spans, without_idle_hand
from tests.support.tracks import empty, lying, poses, track


def spans(clip):
    return signing_spans(clip.times, Hands.of(clip))


@pytest.mark.parametrize(
    ("fps", "unseen", "words"),
    [(30, 10, 1), (30, 11, 2), (60, 20, 1), (60, 21, 2), (12, 4, 1), (12, 5, 2), (10, 3, 1)],
)
def test_a_word_ends_after_a_third_of_a_second_with_no_hand(fps, unseen, words):
    sign = poses("어제", fps=fps)
    assert len(spans(track(sign, empty(unseen), sign, fps=fps))) == words


@pytest.mark.parametrize("height", [0.9, 1.1, 1.6])
def test_hands_lowered_to_rest_end_a_word_and_are_no_word(height):
    sign, rest = poses("어제"), lying(8, height)
    found = spans(track(rest, sign, rest, sign, rest))
    assert len(found) == 2
    assert found[0][0] >= 0.7


def test_a_clip_of_resting_hands_has_no_sign():
    clip = track(lying(20))
    with pytest.raises(VideoError) as refusal:
        main_span(clip.times, Hands.of(clip))
    assert refusal.value.problem is VideoProblem.NO_SIGNS


def test_a_reach_for_the_camera_is_not_the_taught_sign():
    sign = poses("어제")
    clip = track(sign[:4], empty(10), sign, empty(10), sign[:4])
    assert main_span(clip.times, Hands.of(clip)) == pytest.approx(
        (1.4, 1.3 + len(sign) / 10), abs=0.2
    )


def test_an_idle_hand_is_hidden_but_a_hand_that_signs_is_not():
    def hands_seen(points):
        clip = track(points)
        windows = Hands.of(clip).windows(clip.times, [(0, clip.times[-1])])
        return without_idle_hand(windows).present.any(axis=(0, 1)).tolist()

    one_handed = poses("어제")
    one_handed[:, 33:54] = lying(len(one_handed))[:, 33:54]
    assert hands_seen(one_handed) == [False, True]
    assert hands_seen(poses("공부하다")) == [True, True]


@given(st.lists(st.booleans(), min_size=1, max_size=40))
def test_runs_cover_exactly_the_true_values(values):
    covered = [step for first, last in runs(np.array(values)) for step in range(first, last + 1)]
    assert covered == np.flatnonzero(values).tolist()


@given(st.lists(st.booleans(), min_size=1, max_size=40))
def test_bridging_fills_only_short_inner_gaps(values):
    mask = np.array(values)
    filled = bridged(np.arange(len(mask), dtype=np.float32) / 10, mask, 0.3)
    assert filled[mask].all()
    for first, last in runs(~mask):
        is_short_and_inner = last - first < 3 and first > 0 and last < len(mask) - 1
        assert (filled[first : last + 1] == is_short_and_inner).all()
