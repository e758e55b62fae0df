"""Tracks made from the shipped packs' examples, as if a tracker had watched them signed."""

from dataclasses import replace

import numpy as np

from sonqol.packs.bundled import load_bundled
from sonqol.packs.example import Origin
from sonqol.recognition.features.hands import Hands
from sonqol.recognition.track import POINTS, POSE_POINTS, SHOULDERS, Track


def list_recorded_entries(pack="korean"):
    """The signs that have a recording, by id."""
    entries = (entry for entry in load_bundled(pack).entries if not entry.notation_only)
    return sorted((entry for entry in entries if entry.examples), key=lambda one: one.gloss.sign_id)


def poses(word, pack="korean", fps=10, speed=1.0):
    """One sign's points in body units, from its first recording if it has one."""
    examples = load_bundled(pack).find(word).examples
    sign = min(examples, key=lambda example: example.origin is not Origin.RECORDED).sign()
    sampled_frames = round(float(sign.times[-1]) * fps / speed) + 1
    points = empty(sampled_frames)
    places = np.linspace(0, len(sign.times) - 1, sampled_frames)
    points[:, POSE_POINTS:] = Hands.of(sign).at(places).as_landmarks()
    return points


def empty(sampled_frames):
    """A signer with no hand in view."""
    points = np.full((sampled_frames, POINTS, 3), np.nan, np.float32)
    points[:, SHOULDERS] = [[0.5, 0, 0], [-0.5, 0, 0]]
    return points


def lying(sampled_frames, height=1.0, sides=(0, 1)):
    """Flat hands, at rest on the belly."""
    points = empty(sampled_frames)
    fingers = np.arange(21)
    hand = np.stack([0.35 - (fingers % 4) * 0.07, height + (fingers // 4) * 0.02, fingers * 0], 1)
    for side in sides:
        first = POSE_POINTS + 21 * side
        points[:, first : first + 21] = hand * [1 - 2 * side, 1, 1]
    return points


def move(before, after, sampled_frames=2):
    """The hands' way from one sign's end to the next one's start."""
    start = np.where(np.isnan(before[-1]), after[0], before[-1])
    end = np.where(np.isnan(after[0]), before[-1], after[0])
    return np.linspace(start, end, sampled_frames + 2, dtype=np.float32)[1:-1]


def track(*parts, fps=10):
    points = np.concatenate(parts)
    return Track(np.arange(len(points), dtype=np.float32) / fps, points)


def signed(*words, pack="korean"):
    """The signs with half a second of no hands around each."""
    return track(empty(5), *(np.concatenate([poses(word, pack), empty(5)]) for word in words))


def mirrored(source):
    points = source.points * np.float32([-1, 1, 1])
    points[:, SHOULDERS] = points[:, SHOULDERS[::-1]]
    points[:, POSE_POINTS:] = np.roll(points[:, POSE_POINTS:], 21, axis=1)
    return replace(source, points=points)


def framed(source, scale=0.3, turn=0.0, centre=(0.5, 0.5)):
    """As a camera at some distance and tilt would see it."""
    cos, sin = np.cos(turn), np.sin(turn)
    lens = scale * np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
    return replace(source, points=(source.points @ lens + [*centre, 0]).astype(np.float32))


def save_corpus(directory, rows):
    """A landmark corpus of `(gloss, signer, split, track)` rows, at 10 frames a second."""
    directory.mkdir()
    tracks = [row[3] for row in rows]
    offsets = np.cumsum([0, *(len(clip.times) for clip in tracks)])
    points = np.concatenate([clip.points for clip in tracks]).astype(np.float16)
    np.savez(directory / "points.npz", points=points, offsets=offsets)
    table = ["gloss\tsigner\tsplit", *("\t".join(row[:3]) for row in rows)]
    (directory / "clips.tsv").write_text("\n".join(table), encoding="utf-8")
    return directory


def small_corpus(directory, signs=8):
    """Three takes each of some Indian signs. The last take is the test split."""
    entries = [entry for entry in load_bundled("indian").entries if len(entry.examples) >= 3]
    rows = [
        (entry.gloss.words[0], f"signer {take}", split, framed(entry.examples[take].sign()))
        for entry in entries[:signs]
        for take, split in enumerate(["train", "train", "test"])
    ]
    return save_corpus(directory, rows)
