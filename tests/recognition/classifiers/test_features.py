from dataclasses import replace

import cv2
import numpy as np
import pytest

from sonqol.packs.bundled import load_bundled
from sonqol.recognition.classifiers.config import FRAMES, ClassifierConfig
from sonqol.recognition.classifiers.cues import Cue, WatchedTrack
from sonqol.recognition.classifiers.features import sequence, windows
from sonqol.recognition.classifiers.flow import FlowWatcher
from sonqol.recognition.classifiers.moments import Signing
from sonqol.recognition.features.hands import Hands
from sonqol.recognition.track import Track
from sonqol.recognition.video import Picture

DESIGNS = {
    "lstm-augmented": (ClassifierConfig(recipe="lstm-augmented"), (30, 257)),
    "lstm-1024": (ClassifierConfig(recipe="lstm-1024"), (60, 258)),
    "bilstm-flow": (ClassifierConfig(recipe="bilstm-flow"), (30, 84 + 8 + 84)),
    "no flow": (ClassifierConfig(recipe="bilstm-flow", flow=0), (30, 84 + 8)),
    "crnn": (ClassifierConfig(recipe="crnn"), (20, 134 + 64 * 64)),
}


@pytest.fixture
def track():
    """A one-handed sign in the middle of a picture, with random flow and frames."""
    examples = (entry.examples[0].track for entry in load_bundled("korean").entries)
    sign = next(one for one in examples if one.hand_seen.any(axis=0).sum() == 1)
    random, looks = np.random.default_rng(0), len(sign.times)
    cues = {
        10: Cue(sign.times, np.abs(random.normal(size=(looks, 2, 21, 3)))),
        FRAMES: Cue(sign.times, random.integers(256, size=(looks, 64, 64))),
    }
    return WatchedTrack(sign.times, sign.points / 4 + np.float32([0.5, 0.5, 0]), 1.0, cues)


def frames_of(track, design):
    return sequence(Signing(track, design), (0, float(track.times[-1])))


def in_a_mirror(track):
    other_side = [0, 4, 5, 6, 1, 2, 3, *(n + 1 if n % 2 else n - 1 for n in range(7, 33))]
    points = track.points[:, [*other_side, *range(54, 75), *range(33, 54)]].copy()
    points[..., 0] = 1 - points[..., 0]
    cues = {
        10: Cue(track.times, track.cues[10].values[:, ::-1] * [1, -1, 1]),
        FRAMES: Cue(track.times, track.cues[FRAMES].values[..., ::-1]),
    }
    return replace(track, points=points, cues=cues)


@pytest.mark.parametrize("name", DESIGNS)
def test_a_window_has_the_size_in_the_paper(track, name):
    design, size = DESIGNS[name]
    cut = windows(frames_of(track, design), [(0, 1), (0.2, 0.8)])
    assert cut.shape == (2, *size) == (2, *design.window)
    assert np.isfinite(cut).all()


@pytest.mark.parametrize("name", DESIGNS)
def test_a_left_handed_sign_has_the_same_features(track, name):
    design, _ = DESIGNS[name]
    mirrored = frames_of(in_a_mirror(track), design)
    np.testing.assert_allclose(mirrored, frames_of(track, design), atol=0.01)


def test_subtraction_keeps_what_moves_and_blanks_what_stays(track):
    pictures = np.full((len(track.times), 64, 64), 100)
    pictures[0, 10] = 200
    track = replace(track, cues={FRAMES: Cue(track.times, pictures)})
    subtracted, kept = (
        frames_of(track, ClassifierConfig(recipe="crnn", subtract_background=on))[0, 134:].reshape(
            64, 64
        )
        for on in (True, False)
    )
    assert np.flatnonzero(subtracted.any(axis=1)).tolist() == [10]
    assert kept.all()


def test_flow_is_the_velocity_at_the_hand_and_zero_for_an_absent_one():
    noise = np.random.default_rng(0).integers(256, size=(20, 20, 3), dtype=np.uint8)
    scene = cv2.resize(noise, (320, 320), interpolation=cv2.INTER_CUBIC)
    hands = Hands(np.full((2, 2, 21, 3), 0.5, np.float32), np.array([[False, True]] * 2))
    watcher = FlowWatcher(np.float32([0, 0.1]), hands, 0.1)
    watcher(Picture(0, scene))
    left, right = watcher(Picture(0.1, np.roll(scene, (-6, 8), (0, 1))))
    assert not left.any()
    np.testing.assert_allclose(right[0], np.array([10, 8, -6]) / 320 / 0.1, atol=0.03)


def test_a_stored_track_has_nothing_of_the_pictures(track):
    plain = Track(track.times, track.points, track.aspect)
    assert len(track.to_bytes()) == len(plain.to_bytes())
