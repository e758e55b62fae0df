from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.recognition.track import NOSE, WRISTS
from sonqol.recognition.tracking.tracker import SAMPLED_FRAMES_PER_SECOND
from sonqol.recognition.video import Picture, read_pictures
from tests.support import videos
from tests.support.tracking import agreement, identical, palms, tracker


def problem_of(video):
    with pytest.raises(VideoError) as refusal:
        tracker().track(video)
    return refusal.value.problem


def tracked(pictures):
    session = tracker().session()
    for picture in pictures:
        session.feed(picture)
    return session.track()


def test_every_sampled_frame_has_a_body_and_the_signing_has_both_hands(truth):
    assert np.diff(truth.times).max() < 1.5 / SAMPLED_FRAMES_PER_SECOND
    assert np.isfinite(truth.points[:, NOSE]).all()
    assert not truth.hand_seen[[0, -1]].any()
    signing = (truth.times > 0.7) & (truth.times < truth.times[-1] - 0.7)
    assert truth.hand_seen[signing].any(axis=1).all()
    assert truth.hand_seen[signing].all(axis=1).mean() > 0.5


def test_each_hand_is_on_its_own_arm(truth):
    both = truth.hand_seen.all(axis=1)
    left, right = np.median(palms(truth)[both].real, axis=0)
    assert left > 0 > right
    own, other = (
        np.median(
            np.linalg.norm((truth.hands[:, :, 0] - truth.points[:, arms])[both, :, :2], axis=-1)
        )
        for arms in (WRISTS, WRISTS[::-1])
    )
    assert own < other / 2


def test_progress_counts_the_seconds_read(signing):
    told = []
    track = tracker().track(signing, told.append)
    assert told == pytest.approx(track.times)


@pytest.mark.parametrize("name", ["mirrored", "sideways", "dim", "12 fps", "round note"])
def test_a_copy_as_people_film_it_shows_the_same_hands(signing, truth, tmp_path, name):
    track = tracker().track(videos.variant(signing, tmp_path, name))
    assert agreement(track, truth, mirrored=name == "mirrored") > 0.85


def test_one_clip_never_affects_the_next(signing, truth, tmp_path):
    tracker().track(videos.transform(signing, tmp_path / "other.mp4", "hflip", t=1.2))
    problem_of(videos.generate(tmp_path / "nobody.mp4", seconds=0.2))
    assert identical(tracker().track(signing), truth)


def test_threads_may_share_a_tracker(signing, truth):
    with ThreadPoolExecutor(3) as threads:
        assert all(identical(track, truth) for track in threads.map(tracker().track, [signing] * 3))


def test_a_sign_under_way_in_the_first_frame_is_seen_from_it(signing):
    pictures = [p for p in read_pictures(signing, SAMPLED_FRAMES_PER_SECOND) if 0.8 < p.time < 1.3]
    assert tracked(pictures).hand_seen.any(axis=1).all()


def test_the_signer_is_found_again_after_a_blank_gap(signing, truth, tmp_path):
    moved = videos.transform(signing, tmp_path / "moved.mp4", "scale=240:240,pad=360:360:120:120")
    track = tracker().track(videos.join([signing, moved], tmp_path / "joined.mp4"))
    absent = track.times[np.isnan(track.points[:, NOSE, 0])]
    assert truth.times[-1] - 0.05 < absent.min() <= absent.max() < truth.times[-1] + 0.6
    assert agreement(track, truth, delay=truth.times[-1] + 0.53) > 0.8


def test_a_recording_that_changes_size_keeps_one_frame_of_reference(signing, truth):
    track = tracked(
        Picture(p.time, p.pixels[::2, ::2].copy()) if p.time > 1 else p
        for p in read_pictures(signing, SAMPLED_FRAMES_PER_SECOND)
    )
    assert np.abs(track.points[:, NOSE, :2] - truth.points[:, NOSE, :2]).max() < 0.03


@pytest.mark.parametrize("side", [0, 1])
def test_a_larger_bystander_is_not_taken_for_the_signer(signing, truth, tmp_path, side):
    still = videos.transform(signing, tmp_path / "still.mp4", "crop=320:320:20:10", t=0.1)
    clips = [still, signing] if side else [signing, still]
    track = tracker().track(videos.side_by_side(clips, tmp_path / "two.mp4", height=360))
    assert (track.points[:, NOSE, 0].astype(int) == side).all()
    assert agreement(track, truth) > 0.85


@pytest.mark.parametrize(
    ("source", "size", "problem"),
    [
        ("color=black", "160x120", VideoProblem.TOO_DARK),
        ("color=gray", "160x120", VideoProblem.NO_PERSON),
        ("color=gray", "2x2", VideoProblem.NO_PERSON),
        ("color=gray", "2000x2", VideoProblem.NO_PERSON),
    ],
)
def test_a_video_of_nobody_says_so(tmp_path, source, size, problem):
    video = videos.generate(tmp_path / "nobody.mp4", source, size=size, seconds=0.5)
    assert problem_of(video) is problem


def test_a_moving_pattern_is_refused(tmp_path):
    """On some CPUs the pose network takes the pattern for a body."""
    video = videos.generate(tmp_path / "pattern.mp4", "testsrc2", size="160x120", seconds=0.5)
    assert problem_of(video) in (VideoProblem.NO_PERSON, VideoProblem.NO_HANDS)


def test_a_person_with_no_hands_in_view_is_told_so(signing, tmp_path):
    resting = videos.transform(signing, tmp_path / "rest.mp4", t=0.25)
    assert problem_of(resting) is VideoProblem.NO_HANDS
