"""Decodes a video as a stream, skipping the frames that nothing needs."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import av
from av.container import InputContainer
from av.packet import Packet
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.recognition.video import limits
from sonqol.recognition.video.container import DECODER_LIMITS, cut_off, open_video
from sonqol.recognition.video.timeline import Timeline

Packets = Iterator["Packet[VideoStream]"]

_WITH_KEYFRAMES = {"h264", "hevc", "vp8", "vp9"}
"""Codecs whose keyframes surely stand alone, as a GIF's need not."""
_DAMAGE_TOLERATED = 0.1


def read_timeline(path: Path) -> Timeline:
    """Measured without decoding, because a header's length may be missing or wrong."""
    with open_video(path, decoding=False) as (container, stream):
        unit = float(stream.time_base or 0)
        stamps = [
            None if packet.pts is None else packet.pts * unit
            for packet in islice(_packets(container, stream), limits.MAX_FRAMES + 1)
            if not packet.is_discard
        ]
        rate = float(stream.average_rate or 0)
    if not stamps:
        raise cut_off()
    if len(stamps) == 1:
        raise VideoError(
            VideoProblem.NOT_A_VIDEO, "The file is a still picture. Send a video of the signing."
        )
    timeline = Timeline.of(stamps, 1 / (rate if 5 <= rate <= 240 else 30))
    limits.check_length(timeline.times[-1], len(stamps))
    return timeline


def read_frames(
    container: InputContainer,
    stream: VideoStream,
    timeline: Timeline,
    per_second: float,
    start: float,
) -> Iterator[tuple[float, VideoFrame]]:
    """Each sampled frame or, if it cannot be decoded, the next."""
    decoder = stream.codec_context
    # Smoothing block edges is a quarter of decoding. Left out of B-frames it does no lasting harm.
    decoder.options = {**DECODER_LIMITS, "skip_loop_filter": "bidir"}
    decoder.thread_count = 1
    sampled_frames = timeline.sampled_frames(per_second)
    sampled_frames = sampled_frames[timeline.times[sampled_frames] >= start]
    done = 0
    for frame in _decode(container, stream, timeline, set(sampled_frames.tolist())):
        limits.check_pixels(frame.width, frame.height)
        if (
            frame.pts is not None
            and done < len(sampled_frames)
            and frame.pts >= sampled_frames[done]
        ):
            done = int(sampled_frames.searchsorted(frame.pts, "right"))
            yield float(timeline.times[frame.pts]), frame
    if done < len(sampled_frames) * (1 - _DAMAGE_TOLERATED) - 1 or not done:
        raise cut_off()


def _decode(
    container: InputContainer, stream: VideoStream, timeline: Timeline, wanted: set[int]
) -> Iterator[VideoFrame]:
    """Each frame comes out with its place in the timeline as its `pts`."""
    decoder = stream.codec_context
    packets = _placed(_packets(container, stream), timeline)
    if min(wanted) > 0 and decoder.name in _WITH_KEYFRAMES:
        packets = _from_the_keyframe_before(packets, min(wanted))
    damaged = 0
    for packet in packets:
        decoder.skip_frame = "DEFAULT" if packet.pts in wanted else "NONREF"
        try:
            yield from decoder.decode(packet)
        except av.FFmpegError as error:
            damaged += 1
            if damaged > len(timeline.places) * _DAMAGE_TOLERATED:
                raise cut_off() from error
    try:
        yield from decoder.decode(None)
    except av.FFmpegError as error:
        raise cut_off() from error


def _placed(packets: Packets, timeline: Timeline) -> Packets:
    places = iter(timeline.places.tolist())
    for packet in packets:
        packet.pts = None if packet.is_discard else next(places, None)
        packet.dts = None
        yield packet


def _from_the_keyframe_before(packets: Packets, place: int) -> Packets:
    """Found by reading, because a file's index may be missing and its timestamps wrong."""
    held: list[Packet[VideoStream]] = []
    for packet in packets:
        is_past = packet.pts is not None and packet.pts > place
        if packet.is_keyframe and not is_past:
            held.clear()
        held.append(packet)
        if is_past:
            break
    yield from held
    yield from packets


def _packets(container: InputContainer, stream: VideoStream) -> Packets:
    try:
        yield from (packet for packet in container.demux(stream) if packet.size)
    except (av.FFmpegError, OSError) as error:
        raise cut_off() from error
