"""From whatever the user points at to samples, with a reason for each clip left out."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from sonqol.datasets.clip import Clip, Sample, Skipped
from sonqol.datasets.compression import open_decompressed
from sonqol.datasets.directory import CLIP_SUFFIXES, read_directory
from sonqol.datasets.landmarks import POINTS_FILE, TABLE_FILE, Filming, read_landmarks
from sonqol.datasets.manifest import read_manifest
from sonqol.domain.errors import InvalidInputError, VideoError, VideoProblem
from sonqol.files import write_atomically
from sonqol.inference.parallel import MOST_THREADS, map_in_parallel
from sonqol.packs.example import Example
from sonqol.recognition.track import Track

TrackFile = Callable[[Path], Track]

_NOTHING_SEEN = {
    VideoProblem.TOO_DARK,
    VideoProblem.NO_PERSON,
    VideoProblem.NO_HANDS,
    VideoProblem.NO_SIGNS,
}


def list_clips(source: Path, filming: Filming) -> list[Clip | Skipped]:
    """A manifest, a landmark corpus, a folder with a `clips.tsv`, or a folder of named clips."""
    if not source.exists():
        raise InvalidInputError(f"There is no file or folder {source}.")
    if source.name in (POINTS_FILE, TABLE_FILE):
        source = source.parent
    if source.is_file() and source.suffix.lower() in CLIP_SUFFIXES:
        raise InvalidInputError(
            f"{source.name} is one clip. Give a folder or a manifest, or use `sonqol teach`."
        )
    if not source.is_dir():
        return read_manifest(source)
    if (source / POINTS_FILE).exists():
        return read_landmarks(source, filming)
    if (source / TABLE_FILE).exists():
        return read_manifest(source / TABLE_FILE)
    return read_directory(source)


def find_samples(
    clips: Sequence[Clip | Skipped], track: TrackFile, *, thread_safe: bool = False
) -> Iterator[Sample | Skipped]:
    """In order. A video is tracked once, however many rows cut signs from it."""
    rows_of = defaultdict(list)
    for clip in clips:
        if isinstance(clip, Clip) and isinstance(clip.source, Path):
            rows_of[clip.source].append(clip)

    def track_file(path: Path) -> Track:
        with open_decompressed(path) as video:
            return track(video)

    found: dict[Clip, Sample | Skipped] = {}
    thread_count = MOST_THREADS if thread_safe else 1
    with closing(map_in_parallel(track_file, [*rows_of], thread_count)) as tracks:
        for clip in clips:
            if isinstance(clip, Skipped):
                yield clip
            elif isinstance(clip.source, Track):
                yield _sample(clip, clip.source)
            else:
                if clip not in found:
                    tracked = next(tracks)
                    found.update((row, _sample(row, tracked)) for row in rows_of[clip.source])
                yield found[clip]


def remembering(track: TrackFile, directory: Path) -> TrackFile:
    """Keep each file's landmarks in `directory`, by the file's content."""

    def remembered(path: Path) -> Track:
        if not path.is_file():
            return track(path)
        with path.open("rb") as file:
            stored = directory / hashlib.file_digest(file, "sha256").hexdigest()
        if not stored.exists():
            write_atomically(stored, track(path).to_bytes())
        return Track.from_bytes(stored.read_bytes())

    return remembered


def _sample(clip: Clip, tracked: Track | InvalidInputError) -> Sample | Skipped:
    if isinstance(tracked, InvalidInputError):
        return _skipped(clip, tracked)
    try:
        return Sample(clip, _example(clip, tracked))
    except InvalidInputError as error:
        return _skipped(clip, error)


def _skipped(clip: Clip, error: InvalidInputError) -> Skipped:
    unseen = isinstance(error, VideoError) and error.problem in _NOTHING_SEEN
    return Skipped(clip.name, str(error), clip if unseen else None)


def _example(clip: Clip, landmarks: Track) -> Example:
    if clip.start is not None or clip.end is not None:
        start, end = clip.start or 0, clip.end or float(landmarks.times[-1])
        landmarks = Example.cut_from(landmarks, start, end).track
    return Example.found_in(landmarks, assumed_body=clip.assumed_body)
