"""Real recordings, changed as phones and people change them, read all the way to their sign.

The clips are the pack's own examples: this shows that nothing is lost, and is not accuracy.
"""

from functools import cache

import av
import numpy as np
import pytest

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.recognition.track import NOSE
from sonqol.service.translator import Translator
from tests.support import videos
from tests.support.recordings import clips_of
from tests.support.tracking import tracker

pytestmark = pytest.mark.slow

WORD = "만나다"


@pytest.fixture
def clip(data):
    (found,) = clips_of(data / "video" / "korean-words", WORD)
    return found


@cache
def translator():
    return Translator("korean")


@cache
def sign_in(video):
    (sign,) = translator().translate(video).reading.signs
    return sign


def assert_reads_the_same(copy, clip):
    sign, true = sign_in(copy), sign_in(clip)
    assert (sign.words, sign.known) == ((WORD,), True)
    assert (sign.start, sign.end) == pytest.approx((true.start, true.end), abs=0.25)


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_at_any_tagged_rotation(clip, tmp_path, degrees):
    assert_reads_the_same(videos.tag_rotated(clip, tmp_path / "tagged.mp4", degrees), clip)


@pytest.mark.parametrize("filters", ["fps=15", "fps=60", "select='lt(t,1)+not(mod(n,3))'"])
def test_at_any_frame_rate_even_an_uneven_one(clip, tmp_path, filters):
    copy = videos.transform(clip, tmp_path / "rate.mp4", filters, fps_mode="vfr")
    assert_reads_the_same(copy, clip)


@pytest.mark.parametrize(
    ("name", "options", "is_odd"),
    [
        (
            "negative.ts",
            {"output_ts_offset": -5, "avoid_negative_ts": "disabled"},
            lambda stamps: min(stamps) < 0,
        ),
        (
            "repeated.mkv",
            {"bf": 0, "bsf:v": r"setts=ts=if(mod(N\,2)\,PREV_OUTPTS\,PTS)"},
            lambda stamps: len(set(stamps)) < 0.6 * len(stamps),
        ),
        ("missing.mpg", {"crf": 30}, lambda stamps: None in stamps),
    ],
    ids=["negative", "repeated", "missing"],
)
def test_with_odd_timestamps_in_the_file(clip, tmp_path, name, options, is_odd):
    copy = videos.transform(clip, tmp_path / name, **options)
    with av.open(copy) as video:
        assert is_odd([packet.pts for packet in video.demux(video=0) if packet.size])
    assert_reads_the_same(copy, clip)


def test_in_a_mirror(clip, tmp_path):
    assert_reads_the_same(videos.variant(clip, tmp_path, "mirrored"), clip)


@pytest.mark.parametrize("mirror", ["null", "hflip"])
def test_with_a_hand_at_the_edge_of_the_picture(clip, tmp_path, mirror):
    true, sign = tracker().track(clip), sign_in(clip)
    signing = true.between(sign.start, sign.end)
    edge = np.nanmin(signing.hands[..., 0]) / true.aspect
    filters = f"crop=trunc(iw*{1 - edge}/2)*2:ih:iw*{edge}:0,{mirror}"
    assert_reads_the_same(videos.transform(clip, tmp_path / "edge.mp4", filters), clip)


def test_with_the_hands_hidden_for_a_moment(clip, tmp_path):
    sign = sign_in(clip)
    middle = (sign.start + sign.end) / 2
    hidden = f"drawbox=color=gray:t=fill:enable='between(t,{middle},{middle + 0.21})'"
    copy = videos.transform(clip, tmp_path / "hidden.mp4", hidden)
    assert not tracker().track(copy).between(middle, middle + 0.21).hand_seen.any(axis=1).all()
    assert_reads_the_same(copy, clip)


@pytest.mark.parametrize(
    "hiding", ["crop=iw:trunc(ih*(1-{0})/2)*2:0:ih*{0}", "drawbox=h=ih*{0}:t=fill"]
)
def test_with_no_face_the_sign_is_read_or_the_signer_is_told(clip, tmp_path, hiding):
    chin = np.median(tracker().track(clip).points[:, NOSE, 1]) + 0.08
    try:
        sign = sign_in(videos.transform(clip, tmp_path / "faceless.mp4", hiding.format(chin)))
        outcome = sign.words if sign.known else None
    except VideoError as refusal:
        outcome = refusal.problem
    assert outcome in {(WORD,), None, VideoProblem.NO_PERSON}
