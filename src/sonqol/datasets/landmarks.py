"""A landmark corpus: `points.npz`, with a row of `clips.tsv` for each of its clips."""

import zipfile
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from sonqol.datasets.clip import Clip, Skipped
from sonqol.datasets.manifest import gloss_in
from sonqol.datasets.table import read_table
from sonqol.domain.errors import InvalidInputError
from sonqol.recognition.features.body import has_body, with_assumed_shoulders
from sonqol.recognition.features.carrying import with_hands_carried
from sonqol.recognition.track import POINTS, Track

POINTS_FILE = "points.npz"
TABLE_FILE = "clips.tsv"


@dataclass(frozen=True)
class Filming:
    """What a corpus does not store: its frame rate, and its pictures' width over their height."""

    fps: float
    aspect: float


def read_landmarks(directory: Path, filming: Filming) -> list[Clip | Skipped]:
    rows = [row for _, row in read_table(directory / TABLE_FILE, ["gloss"])]
    tracks = [*map(with_hands_carried, _tracks(directory / POINTS_FILE, filming))]
    if len(rows) != len(tracks):
        raise InvalidInputError(
            f"{TABLE_FILE} has {len(rows)} rows, but {POINTS_FILE} has {len(tracks)} clips."
        )
    clips, bodiless = [], defaultdict(list)
    for place, (row, track) in enumerate(zip(rows, tracks, strict=True)):
        signer, split = row.get("signer", ""), row.get("split", "")
        clips.append(Clip(f"clip {place + 1}", track, gloss_in(row, "gloss"), signer, split))
        if track.hand_seen.any() and not has_body(track):
            bodiless[signer].append(place)
    for places in bodiless.values():
        placed = with_assumed_shoulders([tracks[place] for place in places])
        for place, track in zip(places, placed, strict=True):
            clips[place] = replace(clips[place], source=track, assumed_body=True)
    return [*clips]


def _tracks(path: Path, filming: Filming) -> list[Track]:
    try:
        with np.load(path) as arrays:
            points = arrays["points"].astype(np.float32).reshape(-1, POINTS, 3)
            offsets = arrays["offsets"]
    except (KeyError, ValueError, EOFError, zipfile.BadZipFile) as error:
        raise InvalidInputError(
            f"{path.name} must hold `points` [frames, 75, 3] and `offsets` [clips + 1]."
        ) from error
    points[..., [0, 2]] *= filming.aspect
    clips = (points[first:end] for first, end in pairwise(offsets))
    return [
        Track(np.arange(len(clip), dtype=np.float32) / filming.fps, clip, filming.aspect)
        for clip in clips
    ]
