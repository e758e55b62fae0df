import io
from dataclasses import replace

import numpy as np

from sonqol.recognition.track import Track
from tests.support.tracks import signed


def test_channels_are_cut_and_stored_with_the_landmarks():
    head = np.array([[0.0, 1], [0.5, 2], [1.0, 3]], np.float32)
    track = replace(signed("어제"), channels={"head": head})
    stored = Track.from_bytes(track.between(0.4, 1.0).to_bytes())
    np.testing.assert_array_equal(stored.channels["head"], head[1:])


def test_a_track_stored_without_a_version_opens():
    track, stream = signed("어제"), io.BytesIO()
    np.savez_compressed(stream, times=track.times, points=track.points, aspect=1.5)
    stored = Track.from_bytes(stream.getvalue())
    assert (stored.aspect, stored.channels) == (1.5, {})
    np.testing.assert_array_equal(stored.points, track.points)
