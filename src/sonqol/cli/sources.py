"""Labelled recordings, as the commands that read them name and load them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sonqol.cli.console import print_stderr, with_progress
from sonqol.domain.errors import InvalidInputError

if TYPE_CHECKING:
    from sonqol.datasets.clip import Clip, Sample
    from sonqol.datasets.samples import TrackFile
    from sonqol.recognition.recognizer import Recognizer

FPS = 25.0
ASPECT = 1.55
Fps = Annotated[float, typer.Option(min=1, help="A landmark corpus's frames a second.")]
Aspect = Annotated[float, typer.Option(min=0.1, help="A landmark corpus's width over height.")]


def load_samples(
    source: Path,
    track: TrackFile,
    fps: float = FPS,
    aspect: float = ASPECT,
    limit: int | None = None,
) -> list[Sample]:
    return load_clips(source, track, fps, aspect, limit)[0]


def load_clips(
    source: Path,
    track: TrackFile,
    fps: float = FPS,
    aspect: float = ASPECT,
    limit: int | None = None,
) -> tuple[list[Sample], list[Clip]]:
    """The samples, and the clips in which no sign was found. Each clip left out is reported.

    `track` is called from several threads, as a `Recognizer`'s may be. With `limit`, only that
    many leading clips are read.
    """
    from sonqol.datasets.clip import Skipped
    from sonqol.datasets.landmarks import Filming
    from sonqol.datasets.samples import find_samples, list_clips

    clips = list_clips(source, Filming(fps, aspect))[:limit]
    samples, unread = [], []
    for found in with_progress(
        find_samples(clips, track, thread_safe=True), "Reading clips", len(clips)
    ):
        if isinstance(found, Skipped):
            print_stderr(f"Skipped {found.name}: {found.reason}")
            unread += [found.clip] if found.clip else []
        else:
            samples.append(found)
    if not samples:
        raise InvalidInputError(f"{source} has no clip that can be used.")
    if len(samples) < len(clips):
        print_stderr(f"Used {len(samples)} of {len(clips)} clips.")
    return samples, unread


def embed_samples(
    recognizer: Recognizer,
    samples: Sequence[Sample],
    labels: Collection[str] | None = None,
) -> list[Sample]:
    """Add an embedding to each video's sample, or only to those with folded `labels`."""
    from sonqol.packs.lexicon import fold_word

    if recognizer.video_models.is_off:
        return list(samples)
    embedded = []
    for sample in with_progress(samples, "Running the video model", len(samples)):
        is_needed = labels is None or fold_word(str(sample.clip.gloss)) in labels
        if isinstance(video := sample.clip.source, Path) and is_needed:
            sample = replace(sample, example=recognizer.embed_example(video, sample.example))
        embedded.append(sample)
    return embedded
