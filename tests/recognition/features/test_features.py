import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.domain.errors import VideoError
from sonqol.recognition.features.body import has_body, in_body_units, with_assumed_shoulders
from sonqol.recognition.features.carrying import with_hands_carried
from sonqol.recognition.features.hands import Hands
from sonqol.recognition.features.vectors import first_hand_leads, shaped_features, swapped
from sonqol.recognition.track import POSE_POINTS, WRISTS
from tests.support.tracks import framed, mirrored, poses, track

WORDS = ["어제", "만나다", "공부하다", "감사"]


def features(clip):
    return shaped_features(Hands.of(clip).windows(clip.times, [(0, clip.times[-1])]))


@given(st.floats(0.1, 2), st.floats(-0.6, 0.6), st.tuples(st.floats(-1, 2), st.floats(-1, 2)))
def test_body_units_undo_distance_tilt_and_place(scale, turn, centre):
    clip = track(poses("만나다"))
    undone = in_body_units(framed(clip, scale, turn, centre))
    np.testing.assert_allclose(undone.points, clip.points, atol=1e-4)


@pytest.mark.parametrize("word", WORDS)
def test_a_mirrored_sign_has_the_same_features_with_the_hands_swapped(word):
    clip = track(poses(word))
    plain, other = features(clip), features(mirrored(clip))
    np.testing.assert_allclose(other, swapped(plain), atol=1e-4)
    assert first_hand_leads(plain) == pytest.approx(1 - first_hand_leads(other), abs=1e-4)


def test_hands_alone_get_a_body_of_about_the_right_size():
    clips = [framed(track(poses(word))) for word in WORDS]
    for clip in clips:
        clip.points[:, :POSE_POINTS] = np.nan
    with pytest.raises(VideoError, match="shoulders"):
        in_body_units(clips[0])
    for placed in with_assumed_shoulders(clips):
        assert has_body(placed)
        assert placed.points[0, 11, 0] - placed.points[0, 12, 0] == pytest.approx(0.3, rel=0.3)


def test_a_hand_that_another_tracker_lost_follows_its_raised_wrist():
    clip = track(poses("어제"))
    clip.points[:, WRISTS] = clip.hands[:, :, 0]
    clip.points[:, WRISTS[0]] = [0.6, 1.8, 0]
    lost = track(clip.points.copy())
    lost.points[4:12, 54:] = np.nan

    mended = with_hands_carried(lost)
    assert (mended.hand_seen == clip.hand_seen).all()
    np.testing.assert_allclose(mended.hands[:, 1, 0, :2], clip.hands[:, 1, 0, :2], atol=1e-5)
