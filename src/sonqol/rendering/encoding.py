"""Pictures to an MP4, WebM or GIF file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import av
import cv2
import numpy as np
from av.video.reformatter import Colorspace
from numpy.typing import NDArray

from sonqol.domain.errors import InvalidInputError
from sonqol.rendering.canvas import Picture

FPS = 30


@dataclass(frozen=True)
class _Format:
    container: str
    codec: str
    options: dict[str, str]


_H264 = {"preset": "superfast", "tune": "animation", "crf": "21"}
_VP8 = {"deadline": "realtime", "cpu-used": "8", "crf": "8", "b": "2M"}
_FORMATS = {
    ".mp4": _Format("mp4", "libx264", _H264),
    ".mov": _Format("mov", "libx264", _H264),
    ".webm": _Format("webm", "libvpx", _VP8),
    ".gif": _Format("gif", "gif", {}),
}


def write_video(pictures: Iterator[Picture], out: Path) -> None:
    kind = _FORMATS.get(out.suffix.lower())
    if kind is None:
        raise InvalidInputError(f"Cannot save {out.name}: end its name in {', '.join(_FORMATS)}.")
    try:
        # Beside the target, so that a failure leaves an older file whole.
        with TemporaryDirectory(dir=out.parent, prefix=".drawing-") as directory:
            draft = Path(directory, "draft").absolute()
            _encode(pictures, draft, kind)
            draft.replace(out)
    except OSError as error:
        raise InvalidInputError(f"Cannot save {out}: {error.strerror}.") from error


def _encode(pictures: Iterator[Picture], path: Path, kind: _Format) -> None:
    first = next(pictures)
    to_frame = _paletted(first) if kind.codec == "gif" else _yuv
    options = {"movflags": "+faststart"} if kind.codec == "libx264" else {}
    with av.open(path, "w", kind.container, container_options=options) as container:
        stream = container.add_stream(kind.codec, FPS, options=dict(kind.options))
        assert isinstance(stream, av.VideoStream)
        stream.codec_context.height, stream.codec_context.width = first.shape[:2]
        stream.codec_context.pix_fmt = to_frame(first).format.name
        stream.codec_context.thread_count = 1
        stream.codec_context.colorspace = Colorspace.ITU601
        for index, picture in enumerate(chain([first], pictures)):
            frame = to_frame(picture)
            frame.pts = index
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


def _yuv(picture: Picture) -> av.VideoFrame:
    planes = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420), np.uint8)
    return av.VideoFrame.from_ndarray(planes, "yuv420p")


def _paletted(sample: Picture) -> Callable[[Picture], av.VideoFrame]:
    """One picture's colours serve the whole video, so that no frame has to be kept."""

    def codes(picture: Picture) -> NDArray[np.uint16]:
        return cv2.cvtColor(picture, cv2.COLOR_RGB2BGR565).view(np.uint16)[..., 0]

    every_code = np.arange(2**16, dtype=np.uint16).view(np.uint8).reshape(1, -1, 2)
    colours = cv2.cvtColor(every_code, cv2.COLOR_BGR5652RGB)[0].astype(np.float32)
    palette = colours[np.argsort(-np.bincount(codes(sample).ravel(), minlength=2**16))[:256]]
    nearest = ((palette**2).sum(axis=1) - 2 * colours @ palette.T).argmin(axis=1).astype(np.uint8)
    argb = np.insert(palette, 0, 255, axis=1).astype(np.uint8)

    def paletted(picture: Picture) -> av.VideoFrame:
        indexed: Any = nearest[codes(picture)], argb  # PyAV's stubs omit this documented pair.
        return av.VideoFrame.from_ndarray(indexed, "pal8")

    return paletted
