from dataclasses import replace
from itertools import pairwise

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.domain.errors import InvalidInputError
from sonqol.packs.bundled import BUNDLED_PACKS, load_bundled
from sonqol.recognition.features.body import in_body_units
from sonqol.recognition.track import POSE_POINTS, SHOULDERS, Track
from sonqol.recognition.tracking import Tracker
from sonqol.rendering import draw_picture, draw_video
from sonqol.rendering.anatomy import FOREARM, UPPER_ARM, assumed_elbow
from sonqol.rendering.canvas import LOWER_EDGE
from sonqol.rendering.motion import RISE_S, Motion
from sonqol.settings import Settings


def signs_of(pack):
    return [entry.examples[0].sign() for entry in load_bundled(pack).entries if entry.examples]


@pytest.fixture(scope="module")
def sign():
    return load_bundled("korean").find("만나다").examples[0].sign()


def pictures_of(path):
    with av.open(path) as video:
        return [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]


def places(points):
    return points[..., 0] + 1j * points[..., 1]


def test_an_mp4_is_one_that_browsers_and_telegram_play(tmp_path, sign):
    out = tmp_path / "수어: one.MP4"
    draw_video([sign, sign], out, size=121, pause=2)
    with av.open(out) as video:
        (stream,) = video.streams
        codec = stream.codec_context
        assert (codec.name, codec.pix_fmt, codec.width) == ("h264", "yuv420p", 122)
        signing = 2 * (np.ptp(sign.times) + 2 * RISE_S)
        assert video.duration / av.time_base == pytest.approx(signing + 2 + 0.6, abs=0.1)
    assert out.read_bytes().index(b"moov") < out.read_bytes().index(b"mdat")
    assert list(tmp_path.iterdir()) == [out]


@pytest.mark.parametrize("suffix", ["mp4", "webm", "gif"])
def test_each_format_shows_the_same_colours(tmp_path, sign, suffix):
    draw_video([sign], tmp_path / f"sign.{suffix}", size=240)
    shown = pictures_of(tmp_path / f"sign.{suffix}")[33]
    assert abs(shown.astype(int) - draw_picture(sign, sign.times[0] + 0.5, 240)).mean() < 4


def test_an_assumed_body_is_marked(tmp_path, sign):
    corners = []
    for assumed in (False, True):
        draw_video([sign], tmp_path / "sign.mp4", size=240, assumed_body=assumed)
        corners.append(pictures_of(tmp_path / "sign.mp4")[0][:20, :70].min())
    assert corners[0] > 200 > 170 > corners[1]


def test_hands_pass_through_each_look_and_rest_out_of_sight(sign):
    motion = Motion(sign)
    for time, hands, seen in zip(sign.times, sign.hands, sign.hand_seen, strict=True):
        for arm in motion.at(time).arms:
            side = int(arm.outward < 0)
            assert not seen[side] or np.allclose(arm.hand, places(hands[side]), atol=1e-4)
    for time in (motion.start, motion.end):
        assert all(arm.hand.imag.min() > LOWER_EDGE for arm in motion.at(time).arms)


def test_a_lost_hand_is_bridged_without_a_jump(sign):
    points = sign.points.copy()
    points[3:6, POSE_POINTS:] = np.nan
    motion = Motion(replace(sign, points=points))
    figures = [motion.at(time) for time in np.arange(motion.start, motion.end, 0.01)]
    for before, after in pairwise(figures):
        for was, now in zip(before.arms, after.arms, strict=True):
            assert abs(now.hand - was.hand).max() < 0.2
            assert abs(now.elbow - was.elbow) < 0.2


@pytest.mark.filterwarnings("error")
@given(st.integers(0, 2**32), st.integers(1, 6), st.sampled_from([0, 1, 50]), st.floats(-1, 2))
def test_any_landmarks_can_be_drawn(seed, looks, spread, at):
    random = np.random.default_rng(seed)
    points = (random.normal(size=(looks, 75, 3)) * spread).astype(np.float32)
    points[..., 2] *= random.integers(2)
    for part in np.split(points, [1, 14, POSE_POINTS, POSE_POINTS + 21], axis=1):
        part[random.random(looks) < 0.4] = np.nan
    points[:, SHOULDERS] = [[0.5, 0, 0], [-0.5, 0, 0]]
    picture = draw_picture(Track(np.arange(looks, dtype=np.float32) / 10, points), at, 64)
    assert (picture.shape, picture.dtype) == ((64, 64, 3), np.uint8)


@given(st.complex_numbers(max_magnitude=1.5), st.sampled_from([1.0, -1.0]))
def test_an_assumed_elbow_stretches_neither_bone(reach, outward):
    wrist = outward / 2 + reach
    elbow = assumed_elbow(np.array(wrist), outward)
    assert abs(elbow - outward / 2) < UPPER_ARM + 1e-6
    assert abs(elbow - wrist) < FOREARM + 1e-6


@pytest.mark.parametrize(
    ("name", "count", "size", "cause"),
    [
        ("sign.txt", 1, 64, "end its name in"),
        ("missing/sign.mp4", 1, 64, "Cannot save"),
        ("sign.mp4", 0, 64, "no sign"),
        ("sign.mp4", 1, 100_000, "pixels wide"),
    ],
)
def test_errors_name_the_cause_and_leave_nothing(tmp_path, sign, name, count, size, cause):
    with pytest.raises(InvalidInputError, match=cause):
        draw_video([sign] * count, tmp_path / name, size=size)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("pack", BUNDLED_PACKS)
def test_the_signs_of_each_shipped_pack_look_different(pack):
    signs = signs_of(pack)[:8]
    assert len({draw_picture(sign, sign.times.mean(), 96).tobytes() for sign in signs}) == len(
        signs
    )


@pytest.mark.parametrize("pack", ["korean", "russian"])
def test_the_tracker_finds_the_hands_where_they_were_drawn(tmp_path, pack):
    settings = Settings()
    tracker = Tracker(settings.cache, settings.models)
    distances = []
    for sign in signs_of(pack)[1:33:4]:
        draw_video([sign], tmp_path / "sign.mp4")
        found = in_body_units(tracker.track(tmp_path / "sign.mp4"))
        times = found.times - 0.3 - RISE_S + sign.times[0]
        for time, hands in zip(times, places(found.hands), strict=True):
            for arm in Motion(sign).at(time).arms:
                if sign.times[0] <= time <= sign.times[-1] and arm.hand.imag.max() < LOWER_EDGE:
                    distances.append(abs(hands[int(arm.outward < 0)] - arm.hand).mean())
    assert np.mean(np.array(distances) < 0.12) > 0.75
