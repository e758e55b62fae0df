"""Sound as mono samples, from and to the bytes of a file."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain

import av
import numpy as np
from numpy.typing import NDArray

from sonqol.domain.errors import InvalidInputError

Samples = NDArray[np.float32]

RATE = 24_000
"""Every voice is brought to this rate."""
MAX_SECONDS = 300
MAX_BYTES = 20 * 2**20

# Only formats that hold their own sound, and no way to open anything else: a playlist is refused.
_SELF_CONTAINED = {
    "format_whitelist": "ogg,mp3,wav,flac,aac,amr,mov,matroska,aiff,caf",
    "protocol_whitelist": "none",
}
_NOT_AUDIO = "This is no voice recording that can be read. Send OGG, MP3, M4A, WAV, FLAC or WebM."


def decode(audio: bytes, rate: int = RATE) -> Samples:
    if not audio:
        raise InvalidInputError("The voice recording is empty.")
    if len(audio) > MAX_BYTES:
        raise InvalidInputError(f"The voice recording is larger than {MAX_BYTES >> 20} MB.")
    try:
        with av.open(io.BytesIO(audio), "r", container_options=_SELF_CONTAINED) as container:
            if not container.streams.audio:
                raise InvalidInputError("The recording has no sound track.")
            return _joined(_mono(container.decode(audio=0), rate), MAX_SECONDS * rate)
    except (av.FFmpegError, OSError, ValueError) as error:
        raise InvalidInputError(_NOT_AUDIO) from error


def _mono(frames: Iterable[av.AudioFrame], rate: int) -> Iterator[Samples]:
    resampler = av.AudioResampler("flt", "mono", rate)
    for frame in chain(frames, [None]):
        for piece in resampler.resample(frame):
            yield np.asarray(piece.to_ndarray()[0], np.float32)


def _joined(pieces: Iterable[Samples], limit: float) -> Samples:
    kept, length = [np.zeros(0, np.float32)], 0
    for piece in pieces:
        kept.append(piece)
        length += len(piece)
        if length > limit:
            raise InvalidInputError(
                f"The voice recording is longer than {MAX_SECONDS // 60} minutes."
            )
    return np.nan_to_num(np.concatenate(kept), posinf=0, neginf=0)


def _frame(samples: Samples, rate: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(samples.astype(np.float32)[None], "flt", "mono")
    frame.sample_rate, frame.pts = rate, 0
    return frame


def resample(samples: Samples, rate: int) -> Samples:
    """From `rate` to `RATE`."""
    return _joined(_mono([_frame(samples, rate)] if len(samples) else [], RATE), np.inf)


def encode_opus(samples: Samples, rate: int = RATE) -> bytes:
    """OGG/Opus, the form that Telegram shows as a voice note."""
    note = io.BytesIO()
    with av.open(note, "w", "ogg") as container:
        options = {"b": "40k", "application": "audio", "compression_level": "5"}
        stream = container.add_stream("libopus", rate, options=options, layout="mono")
        assert isinstance(stream, av.AudioStream)
        container.mux(stream.encode(_frame(samples, rate)))
        container.mux(stream.encode())
    return note.getvalue()


def loudness(samples: Samples, window: int) -> Samples:
    """The root mean square of each whole stretch of `window` samples."""
    stretches = samples[: len(samples) // window * window].reshape(-1, window)
    return np.asarray(stretches.std(axis=1), np.float32)
