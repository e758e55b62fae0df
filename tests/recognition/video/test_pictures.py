import av
import ffmpeg
import numpy as np
import pytest

from sonqol.recognition.video import read_pictures
from tests.support import videos


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    out = tmp_path_factory.mktemp("clip") / "clip.mp4"
    return videos.generate(out, "testsrc2", seconds=2, size="160x96", crf=12)


def read(path):
    pictures = list(read_pictures(path, 10))
    return np.array([p.time for p in pictures]), np.array([p.pixels for p in pictures], float)


def assert_shows_the_same(copy, clip, levels=6):
    (times, pixels), (true_times, true_pixels) = read(copy), read(clip)
    assert times[:20] == pytest.approx(true_times[:20], abs=0.04)
    assert pixels.shape[1:] == true_pixels.shape[1:]
    assert np.abs(pixels[:20] - true_pixels[:20]).mean() < levels


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("closed.mp4", {"g": 12}),
        ("open.mp4", {"g": 12, "x264-params": "open-gop=1:bframes=3"}),
        ("stream.ts", {"g": 12}),
        ("browser.webm", {"g": 12, "vcodec": "libvpx"}),
        ("one keyframe.mp4", {}),
        ("moving.gif", {"vcodec": "gif", "pix_fmt": "rgb8"}),
    ],
)
def test_reading_from_the_middle_gives_the_same_pictures(clip, tmp_path, name, options):
    copy = videos.transform(clip, tmp_path / name, **options)
    times, pixels = read(copy)
    for start in (0.75, 1.15):
        later = list(read_pictures(copy, 10, start=start))
        assert [picture.time for picture in later] == times[times >= start].tolist()
        assert np.array_equal([picture.pixels for picture in later], pixels[times >= start])


def test_the_decoders_shortcuts_hardly_change_the_sampled_frames(clip):
    with av.open(clip) as video:
        every = {round(f.time, 3): f.to_ndarray(format="rgb24") for f in video.decode(video=0)}
    times, pixels = read(clip)
    assert times[:20] == pytest.approx(np.arange(20) / 10)
    errors = np.abs(pixels - [every[round(time, 3)] for time in times])
    assert errors.mean(axis=(1, 2, 3)).max() < 0.5


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_rotation_tag_is_obeyed(clip, tmp_path, degrees, mirrored):
    tagged = videos.tag_rotated(clip, tmp_path / "tagged.mp4", degrees, mirrored=mirrored)
    as_ffmpeg_shows_it = videos.transform(tagged, tmp_path / "shown.mp4")
    assert_shows_the_same(as_ffmpeg_shows_it, clip)
    assert_shows_the_same(tagged, clip)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("clip.mov", {}),
        ("clip.mkv", {}),
        ("clip.webm", {}),
        ("clip.ts", {}),
        ("clip.avi", {"vcodec": "mjpeg", "q:v": 2}),
        ("vp9.webm", {"vcodec": "libvpx-vp9", "deadline": "realtime", "b:v": "1M"}),
        ("av1.mp4", {"vcodec": "libaom-av1", "usage": "realtime", "cpu-used": 8}),
        ("fragments.mp4", {"movflags": "frag_keyframe+empty_moov", "g": 15}),
        ("no duration.webm", {"live": 1}),
        ("60 fps.mp4", {"vf": "fps=60"}),
        ("late start.mkv", {"output_ts_offset": 3600}),
        ("negative start.ts", {"output_ts_offset": -5, "avoid_negative_ts": "disabled"}),
        ("narrow pixels.mp4", {"vf": "scale=320:96,setsar=1/2"}),
        ("full range.mp4", {"pix_fmt": "yuvj444p"}),
        ("a webm named.mp4", {"vcodec": "libvpx", "f": "webm", "b:v": "1M"}),
        ("수어 100%d: қол.mp4", {}),
    ],
)
def test_a_file_as_people_save_it_shows_the_same(clip, tmp_path, name, options):
    copy = videos.transform(clip, tmp_path / name, **options)
    assert_shows_the_same(copy, clip, levels=8)


def test_a_gif_shows_the_same(clip, tmp_path):
    assert_shows_the_same(videos.transform(clip, tmp_path / "clip.gif"), clip, levels=15)


@pytest.mark.parametrize("transfer", ["bt709", "arib-std-b67", "smpte2084"])
def test_ten_bit_hevc_keeps_its_colours(clip, tmp_path, transfer):
    tags = f"setparams=color_primaries=bt2020:color_trc={transfer}"
    filters = f"scale=out_color_matrix=bt2020,format=yuv420p10le,{tags}"
    copy = videos.transform(clip, tmp_path / "hdr.mov", filters, vcodec="libx265", crf=15)
    assert_shows_the_same(copy, clip, levels=8)


def test_an_uneven_frame_rate_keeps_real_time(clip, tmp_path):
    thinned = "select='lt(t,1)+not(mod(n,3))'"
    copy = videos.transform(clip, tmp_path / "uneven.mp4", thinned, fps_mode="vfr")
    assert_shows_the_same(copy, clip)


def test_a_clip_trimmed_without_encoding_starts_at_the_cut(clip, tmp_path):
    trimmed = videos.encode(ffmpeg.input(str(clip), ss=1), tmp_path / "cut.mp4", vcodec="copy")
    times, pixels = read(trimmed)
    assert times[[0, -1]] == pytest.approx([0, 1], abs=0.05)
    assert np.array_equal(pixels[:10], read(clip)[1][10:20])


def test_sound_that_outlasts_the_picture_is_ignored(clip, tmp_path):
    sound = ffmpeg.input("sine=d=5", f="lavfi")
    out = tmp_path / "sound.mp4"
    videos.run(ffmpeg.output(sound, ffmpeg.input(str(clip)).video, str(out), vcodec="copy"))
    assert_shows_the_same(out, clip)


def test_a_large_picture_is_halved(tmp_path):
    large = videos.generate(tmp_path / "large.mp4", size="1080x1920", seconds=0.1)
    assert read(large)[1].shape[1:] == (960, 540, 3)
