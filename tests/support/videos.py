"""Makes test videos with FFmpeg: copies of a clip as people really film and save them."""

from pathlib import Path

import av
import ffmpeg
import imageio_ffmpeg

_CODECS = {
    ".gif": {},
    ".webm": {"vcodec": "libvpx", "deadline": "realtime", "cpu-used": 8, "b:v": "1M"},
}
_H264 = {"vcodec": "libx264", "preset": "veryfast", "crf": 21, "pix_fmt": "yuv420p"}
_EVEN_SIDES = "crop=trunc(iw/2)*2:trunc(ih/2)*2"
_SQUARE = "crop='min(iw,ih)':'min(iw,ih)':y='(ih-oh)/4'"
_CIRCLE = "if(lte(hypot(X-W/2,Y-H/2),W/2),p(X,Y),{outside})"

VARIANTS = {
    "mirrored": (".mp4", "hflip"),
    "tilted": (".mp4", "rotate=15*PI/180"),
    "sideways": (".mp4", "transpose=clock"),
    "upside down": (".mp4", "hflip,vflip"),
    "off centre": (".mp4", "pad=iw*1.6:ih*1.2:0:ih*0.2:gray"),
    "close": (".mp4", f"crop=iw*0.8:ih*0.8:iw*0.1:ih*0.05,{_EVEN_SIDES}"),
    "dim": (".mp4", "colorchannelmixer=rr=0.2:gg=0.2:bb=0.2"),
    "murky": (".mp4", "eq=brightness=-0.3:contrast=0.6"),
    "dim and noisy": (
        ".mp4",
        "colorchannelmixer=rr=0.25:gg=0.22:bb=0.18,format=yuv420p,noise=alls=8:allf=t",
    ),
    "noisy": (".mp4", "noise=alls=25:allf=t"),
    "blurred": (".mp4", "gblur=sigma=2"),
    "12 fps": (".mp4", "fps=12"),
    "60 fps": (".mp4", "fps=60"),
    "gif": (".gif", "fps=15,scale=-2:320"),
    "round note": (
        ".mp4",
        f"{_SQUARE},scale=384:384,geq=lum='{_CIRCLE.format(outside=235)}'"
        f":cb='{_CIRCLE.format(outside=128)}':cr='{_CIRCLE.format(outside=128)}'",
    ),
}
"""A name, to the copy's suffix and FFmpeg filters."""


def run(output):
    """Run an ffmpeg-python output, and return what it wrote to a pipe."""
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-loglevel", "error", "-filter_threads", "1"]
    try:
        return output.run(command, quiet=True, overwrite_output=True)[0]
    except ffmpeg.Error as error:
        raise RuntimeError(error.stderr.decode()) from error


def encode(stream, out, **options):
    """Write a stream in the usual codec for `out`'s suffix, unless `options` say otherwise."""
    usual = {} if "vcodec" in options else _CODECS.get(Path(out).suffix, _H264)
    run(stream.output(str(out), threads=1, **usual | options))
    return Path(out)


def transform(source, out, filters=None, **options):
    """Copy `source` through an FFmpeg filter chain such as `hflip,fps=12`."""
    return encode(ffmpeg.input(str(source)), out, **options | ({"vf": filters} if filters else {}))


def variant(source, directory, name):
    """The copy of `source` that `VARIANTS` calls `name`."""
    suffix, filters = VARIANTS[name]
    return transform(source, Path(directory, f"{Path(source).stem} {name}{suffix}"), filters)


def tag_rotated(source, out, degrees, *, mirrored=False):
    """Store the pixels turned, with the tag that tells a player to turn them upright again."""
    undo = {0: "null", 90: "transpose=clock", 180: "hflip,vflip", 270: "transpose=cclock"}[degrees]
    turned = transform(
        source, Path(out).with_suffix(".turned.mp4"), f"hflip,{undo}" if mirrored else undo
    )
    tags = {"display_rotation": degrees} | ({"display_hflip": None} if mirrored else {})
    return encode(ffmpeg.input(str(turned), **tags), out, vcodec="copy")


def generate(out, source="color=gray", *, seconds=1, size="320x240", fps=30, **options):
    """A video of nobody, from an FFmpeg source such as `color=black` or `testsrc2`."""
    joint = ":" if "=" in source else "="
    pictures = ffmpeg.input(f"{source}{joint}s={size}:r={fps}:d={seconds}", f="lavfi")
    return encode(pictures, out, **options)


def join(sources, out, *, gap=0.5, fps=30):
    """The clips one after another in the first one's frame, with `gap` black seconds between."""
    with av.open(str(sources[0])) as first:
        codec = first.streams.video[0].codec_context
        width, height = codec.width, codec.height
    parts = [
        ffmpeg.input(str(source))
        .video.filter("fps", fps)
        .filter("scale", width, height, force_original_aspect_ratio="decrease")
        .filter("pad", width, height, -1, -1)
        .filter("setsar", 1)
        .filter("tpad", stop_duration=gap if place < len(sources) - 1 else 0)
        for place, source in enumerate(_distinct_names(sources))
    ]
    return encode(ffmpeg.concat(*parts), out)


def side_by_side(sources, out, *, height=480):
    """The clips next to each other, each holding its last frame until the longest ends."""
    parts = [
        ffmpeg.input(str(source)).video.filter("scale", -2, height).filter("setsar", 1)
        for source in _distinct_names(sources)
    ]
    return encode(ffmpeg.filter(parts, "hstack", len(parts)), out)


def _distinct_names(sources):
    """ffmpeg-python takes two inputs of one name for a single input."""
    paths = [Path(source).absolute() for source in sources]
    return [f"{path.parent}/{'./' * place}{path.name}" for place, path in enumerate(paths)]
