"""Opens a video file, and says why when it cannot."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.recognition.video import limits

# FFmpeg may only use readers of self-contained files, and may open nothing by itself.
_SELF_CONTAINED = {
    "format_whitelist": "mov,matroska,gif,avi,mpegts,mpeg,ogg,flv,asf",
    "protocol_whitelist": "none",
}
# Roomy enough to learn the size of a picture that is too large, and so to say what is wrong.
DECODER_LIMITS = {"max_pixels": str(8 * limits.MAX_PIXELS)}
# These two only choose the message for a file that FFmpeg has already refused.
_POINTER = re.compile(rb"#EXTM3U|ffconcat|\[playlist\]|<MPD|^file |^v=0\s|\w://", re.MULTILINE)
_VIDEO_START = re.compile(rb"....ftyp(?!hei|avif|mif1|M4A)|\x1a\x45\xdf\xa3|GIF8", re.DOTALL)


def cut_off() -> VideoError:
    return VideoError(
        VideoProblem.CUT_OFF,
        "The video is cut off or damaged. Let it finish saving or uploading, then send it again.",
    )


def not_a_video() -> VideoError:
    return VideoError(
        VideoProblem.NOT_A_VIDEO, "The file is not a video. Send an MP4, MOV, WebM or GIF."
    )


@contextmanager
def open_video(
    path: Path, *, decoding: bool = True
) -> Iterator[tuple[InputContainer, VideoStream]]:
    """The file's main video stream, once its header is known to be within the limits.

    FFmpeg decodes a frame to learn about the pictures, which is spared if not `decoding`.
    """
    options = DECODER_LIMITS if decoding else DECODER_LIMITS | {"skip_frame": "all"}
    with _open_file(path) as file, _open_container(file, options) as container:
        stream = _main_stream(container)
        limits.check_pixels(stream.codec_context.width, stream.codec_context.height)
        if _lacks_its_end(container, stream, path):
            raise cut_off()
        yield container, stream


def _open_file(path: Path) -> BinaryIO:
    if path.is_dir():
        raise VideoError(VideoProblem.MISSING, f"{path} is a folder. Name the videos in it.")
    if not path.is_file():
        raise VideoError(VideoProblem.MISSING, f"There is no file at {path}. Check the path.")
    size = path.stat().st_size
    if size == 0:
        raise VideoError(VideoProblem.EMPTY, "The file is empty. Save or send the video again.")
    limits.check_bytes(size)
    try:
        return path.open("rb")
    except OSError as error:
        raise VideoError(VideoProblem.MISSING, f"Cannot read {path}: {error.strerror}.") from error


def _open_container(file: BinaryIO, options: dict[str, str]) -> InputContainer:
    try:
        return av.open(
            file,
            "r",
            options=options,
            container_options=_SELF_CONTAINED,
        )
    except (av.FFmpegError, OSError) as error:
        file.seek(0)
        raise _refusal(file.read(4096)) from error


def _refusal(start: bytes) -> VideoError:
    if _VIDEO_START.match(start):
        return cut_off()
    if b"\0" not in start and _POINTER.search(start):
        return VideoError(
            VideoProblem.POINTS_ELSEWHERE,
            "The file is a playlist or a link, which is never followed. Send the video itself.",
        )
    return not_a_video()


def _main_stream(container: InputContainer) -> VideoStream:
    for stream in container.streams.video:
        is_cover = stream.disposition & Disposition.attached_pic
        if not is_cover and stream.codec_context is not None:
            return stream
    has_whole_header = any(stream.codec_context for stream in container.streams)
    raise not_a_video() if has_whole_header else cut_off()


def _lacks_its_end(container: InputContainer, stream: VideoStream, path: Path) -> bool:
    """FFmpeg reads half a file without complaint, which would give half a sentence."""
    size = path.stat().st_size
    with path.open("rb") as file:
        start = file.read(256)
        file.seek(max(size - 256, 0))
        end = file.read()
    if container.format.name == "gif":
        return not end.rstrip(b"\0\r\n ").endswith(b";")
    if container.format.name.startswith("matroska"):
        return _matroska_size(start) > size
    index = stream.index_entries
    return len(index) > 0 and bool(index[-1].pos + index[-1].size > size)


def _matroska_size(start: bytes) -> int:
    """The size that a Matroska or WebM file states, or 0 for a live recording, which cannot."""
    header, segment, rest = start.partition(b"\x18\x53\x80\x67")
    if not rest:
        return 0
    digits = 9 - rest[0].bit_length()
    unknown = (1 << 7 * digits) - 1
    stated = int.from_bytes(rest[:digits]) & unknown
    return 0 if stated == unknown else len(header + segment) + digits + stated
