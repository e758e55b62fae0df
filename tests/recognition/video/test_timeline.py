import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.recognition.video.timeline import Timeline

STEP = 0.1


@pytest.mark.parametrize(
    "stamps",
    [
        pytest.param([0, 0.1, 0.2, 0.3], id="plain"),
        pytest.param([-5, -4.9, -4.8, -4.7], id="negative"),
        pytest.param([9000, 9000.1, 9000.2, 9000.3], id="late start"),
        pytest.param([0, 0, 0.2, 0.2], id="repeated"),
        pytest.param([0, 0, 0, 0], id="all the same"),
        pytest.param([0, None, 0.2, None], id="some missing"),
        pytest.param([None] * 4, id="all missing"),
        pytest.param([50, 50.1, 0, 0.1], id="clock restarts"),
        pytest.param([0, 3600, 3600.1, 3600.2], id="clock leaps"),
    ],
)
def test_odd_stamps_give_the_plain_times(stamps):
    assert Timeline.of(stamps, STEP).times == pytest.approx([0, 0.1, 0.2, 0.3])


def test_frames_stored_out_of_order_are_placed_as_shown():
    assert Timeline.of([0, 0.3, 0.1, 0.2], STEP).places.tolist() == [0, 3, 1, 2]


def test_a_pause_in_a_screen_recording_keeps_its_length():
    assert Timeline.of([0, 8, 0.1, 8.1], STEP).times == pytest.approx([0, 0.1, 8, 8.1])


@given(st.lists(st.none() | st.floats(-1e6, 1e6), min_size=1, max_size=40))
def test_any_stamps_give_increasing_times_from_zero(stamps):
    timeline = Timeline.of(stamps, STEP)
    assert timeline.times[0] == 0
    assert (np.diff(timeline.times) > 0).all()
    assert sorted(timeline.places) == list(range(len(stamps)))


@given(st.floats(2, 240), st.floats(1, 8))
def test_sampled_frames_are_evenly_spaced_at_any_frame_rate(fps, seconds):
    timeline = Timeline.of(list(np.arange(0, seconds, 1 / fps)), 1 / fps)
    sampled = timeline.times[timeline.sampled_frames(10)]
    assert len(sampled) == pytest.approx(min(10, fps) * seconds, abs=2)
    assert np.diff(sampled).max() < 0.1 + 1 / fps + 0.002
