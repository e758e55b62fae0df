"""The videos to time, made once from public recordings and encoded as phones do."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import av
import ffmpeg

from sonqol.datasets.table import read_table
from sonqol.packs import bundled
from sonqol.packs.importers.bundled import read_sign_table, split_cell
from tests.support.videos import encode

SENTENCE_PACK = "sentences"
"""The words of `korean-sentences`, from the first take of each sentence."""
LETTER_PACK = "letters"
"""The signs of `arabic-words`, from the first take of each."""

_TAKES = 4
_H264 = {"preset": "veryfast", "crf": 23, "movflags": "+faststart"}


@dataclass(frozen=True)
class Video:
    path: Path
    pack: str
    words: tuple[str, ...]
    """What is signed in it, as the pack has each word."""
    mirrored: bool = False

    @cached_property
    def seconds(self) -> float:
        with av.open(str(self.path)) as file:
            # A browser's recording states no duration.
            packets = (packet for packet in file.demux(video=0) if packet.pts is not None)
            return float(max((one.pts + one.duration) * one.time_base for one in packets))


@dataclass(frozen=True)
class Camera:
    width: int
    height: int
    fps: int = 30
    b_frames: int = 3
    crops: bool = False
    """Whether a recording of another shape is cut to this one, or gets black bars."""
    megabits: int | None = None
    """Set, the picture gets a sensor's noise, without which an enlarged one is cheap to decode."""


NOTE = Camera(480, 640, crops=True)
UPRIGHT = Camera(480, 854)
# Many Android phones write no B-frames, and then every frame has to be decoded.
NOTE_WITHOUT_B_FRAMES = replace(NOTE, b_frames=0)
FULL_HD = Camera(1080, 1920, megabits=8)
# The highest rate at which 3 minutes stay under the limit of 200 MB.
FULL_HD_60 = Camera(1080, 1920, 60, megabits=8)


class Videos:
    def __init__(self, data: Path, directory: Path) -> None:
        self.recordings = data / "video"
        self._directory = directory

    def recorded(self, name: str, pack: str) -> list[Video]:
        rows = [row for _, row in read_table(self.recordings / name / "clips.tsv", ["gloss"])]
        words_of = _shipped_words(pack).get if pack in bundled.BUNDLED_PACKS else str.split
        return [
            Video(self.recordings / name / row["file"], pack, tuple(words))
            for row in rows
            if (words := words_of(row["gloss"]))
        ]

    @cached_property
    def sentences(self) -> list[Video]:
        """No two neighbours are the same sentence, and the taught takes come last."""
        takes = self.recorded("korean-sentences", SENTENCE_PACK)
        return [video for take in reversed(range(_TAKES)) for video in takes[take::_TAKES]]

    def words_of_sentences(self, count: int, camera: Camera) -> list[Video]:
        directory = self.recordings / "korean-sentences"
        rows = [row for _, row in read_table(directory / "words.tsv", ["gloss"])]
        return [
            self.filmed(
                [Video(directory / row["file"], SENTENCE_PACK, (row["gloss"],))],
                camera,
                float(row["start"]),
                round(float(row["end"]) - float(row["start"]), 2),
            )
            for row in spread(rows, count)
        ]

    def short_note(self) -> Video:
        return self.filmed(self.sentences[1:2], NOTE, start=0.4, seconds=3)

    def short_kazakh_note(self) -> Video:
        return self.joined(self.recorded("russian-words", "kazakh")[10:], UPRIGHT, 3)

    def long(self, camera: Camera, seconds: float) -> Video:
        """The sentences last two minutes, after which they come again in a mirror."""
        mirrored = [replace(clip, mirrored=True) for clip in self.sentences]
        return self.joined(self.sentences + mirrored, camera, seconds)

    def each(self, clips: Sequence[Video], count: int, camera: Camera) -> list[Video]:
        return [self.filmed([clip], camera) for clip in spread(clips, count)]

    def joined(self, clips: Sequence[Video], camera: Camera, seconds: float) -> Video:
        """As many of the clips as fill the time, with no gap and no repeat."""
        taken: list[Video] = []
        while sum(clip.seconds for clip in taken) < seconds:
            taken.append(clips[len(taken)])
        return self.filmed(taken, camera, seconds=seconds)

    def filmed(
        self, clips: Sequence[Video], camera: Camera, start: float = 0, seconds: float | None = None
    ) -> Video:
        sources = [(clip.path.parts[-2:], clip.mirrored) for clip in clips]
        recipe = sources, camera, start, seconds, _H264
        path = self._directory / f"{hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]}.mp4"
        if not path.exists():
            self._directory.mkdir(parents=True, exist_ok=True)
            cut = {"ss": start} | ({"t": seconds} if seconds else {})
            _film(clips, camera, path.with_suffix(".partial.mp4"), cut).rename(path)
        return Video(path, clips[0].pack, tuple(word for clip in clips for word in clip.words))


def spread[Item](items: Sequence[Item], count: int) -> Sequence[Item]:
    return items[:: max(1, len(items) // count)][:count]


def _shipped_words(pack: str) -> dict[str, list[str]]:
    inventory, language = bundled.BUNDLED_PACKS[pack]
    rows = read_sign_table(inventory)
    return {
        label: row[language].split("/")[:1] for row in rows for label in split_cell(row, "labels")
    }


def _film(clips: Sequence[Video], camera: Camera, out: Path, cut: dict[str, float]) -> Path:
    parts = [_framed(clip, camera) for clip in clips]
    pictures = ffmpeg.concat(*parts).filter("fps", camera.fps)
    options = _H264 | cut | {"bf": camera.b_frames}
    if camera.megabits:
        pictures = pictures.filter("noise", c0s=6, c0f="t")
        rate = f"{camera.megabits}M"
        options |= {"preset": "superfast", "crf": 18, "maxrate": rate, "bufsize": rate}
    return encode(pictures, out, **options)


def _framed(clip: Video, camera: Camera):
    size = camera.width, camera.height
    # ffmpeg-python takes two inputs of one name for a single input.
    name = f"{clip.path.parent}/{'./' * clip.mirrored}{clip.path.name}"
    pictures = ffmpeg.input(name, threads=1).video.filter("hflip" if clip.mirrored else "null")
    fit = "increase" if camera.crops else "decrease"
    scaled = pictures.filter("scale", *size, force_original_aspect_ratio=fit)
    framed = scaled.filter("crop", *size) if camera.crops else scaled.filter("pad", *size, -1, -1)
    return framed.filter("setsar", 1)
