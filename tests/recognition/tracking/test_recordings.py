"""The tracker on real people, where the drawn signer would be too easy."""

from functools import cache

import ffmpeg
import numpy as np
import pytest

from sonqol.recognition.track import NOSE, SHOULDERS
from tests.support import videos
from tests.support.tracking import agreement, palms, tracker

pytestmark = pytest.mark.slow

CLIPS = ["korean-words/001.mp4", "korean-words/029.mp4", "russian-words/060.mp4"]


@cache
def truth_of(clip):
    return tracker().track(clip)


@pytest.mark.parametrize("name", videos.VARIANTS)
def test_a_copy_as_people_film_it_shows_the_same_hands(data, tmp_path, name):
    # A circle cut from the portrait clip leaves its hands outside.
    clips = CLIPS[:2] if name == "round note" else CLIPS
    shares = [
        agreement(
            tracker().track(videos.variant(clip, tmp_path, name)),
            truth_of(clip),
            mirrored=name == "mirrored",
        )
        for clip in (data / "video" / file for file in clips)
    ]
    assert np.mean(shares) > 0.8


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_portrait_clip_with_a_rotation_tag_is_upright(data, tmp_path, degrees):
    clip = data / "video" / CLIPS[2]
    track = tracker().track(videos.tag_rotated(clip, tmp_path / "tagged.mp4", degrees))
    assert np.abs(track.points[:, NOSE, :2] - truth_of(clip).points[:, NOSE, :2]).max() < 0.03
    assert agreement(track, truth_of(clip)) > 0.85


def test_an_hdr_copy_still_has_hands(data, tmp_path):
    to_hlg = "zscale=tin=bt709:pin=bt709:min=bt709:t=arib-std-b67:p=bt2020:m=bt2020nc"
    shares = []
    for clip in (data / "video" / file for file in CLIPS):
        hdr = videos.transform(
            clip,
            tmp_path / "hdr.mov",
            f"format=yuv420p10le,{to_hlg}",
            vcodec="libx265",
            preset="ultrafast",
        )
        shares.append(agreement(tracker().track(hdr), truth_of(clip)))
    assert np.mean(shares) > 0.85


def test_a_browser_recording_with_no_duration(data):
    track = tracker().track(data / "video/turkish-words/001.webm")
    assert track.times[-1] > 1
    assert track.hand_seen.any(axis=1).mean() > 0.3


@pytest.mark.parametrize("number", ["015", "030", "032", "047"])
def test_a_hand_at_the_face_is_not_lost(data, number):
    track = truth_of(data / f"video/american-words/{number}.mp4")
    seen = track.times[track.hand_seen.any(axis=1)]
    assert np.nanmin(palms(track).imag) < -0.1
    assert np.diff(seen).max() < 1 / 3


def test_an_edge_on_hand_past_a_wide_sleeve_is_found(data):
    assert truth_of(data / "video/russian-words/157.mp4").hand_seen[:, 0].mean() > 0.8


def test_a_trail_that_slips_onto_the_neck_is_dropped(data):
    track = truth_of(data / "video/american-words/086.mp4")
    assert not track.between(0, 0.35).hand_seen.any()


@pytest.mark.parametrize("clip", ["korean-words/021.mp4", "russian-words/288.mp4"])
def test_touching_hands_are_never_one_hand_twice(data, clip):
    track = truth_of(data / "video" / clip)
    hands = track.hands[track.hand_seen.all(axis=1)][..., :2]
    spread = np.linalg.norm(hands - hands.mean(axis=2, keepdims=True), axis=-1).mean(axis=(1, 2))
    assert track.hand_seen.any(axis=1).mean() > 0.8
    assert (np.linalg.norm(hands[:, 0] - hands[:, 1], axis=-1).mean(axis=1) > 0.25 * spread).all()


@pytest.mark.parametrize("start", [0, 0.6])
def test_the_signer_is_kept_while_someone_walks_up_beside_them(data, tmp_path, start):
    clip = data / "video" / CLIPS[1]
    other = ffmpeg.input(str(data / "video/american-words/086.mp4")).trim(end_frame=1)
    passer = other.crop("iw*0.3", 0, "iw*0.4", "ih").filter("scale", -2, 480)
    scene = ffmpeg.input(str(clip)).overlay(passer, x=f"max(W-w/2-(t-{start})*200,W-w)")
    track = tracker().track(videos.encode(scene, tmp_path / "two.mp4"))
    assert np.abs(track.points - truth_of(clip).points)[:, SHOULDERS, :2].max() < 0.08
    assert agreement(track, truth_of(clip)) > 0.85
