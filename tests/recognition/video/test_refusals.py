import socket

import ffmpeg
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.recognition.video import MAX_BYTES, MAX_SECONDS, read_pictures
from tests.support import videos

KINDS = {
    "index last.mp4": {},
    "index first.mp4": {"movflags": "faststart"},
    "fragments.mp4": {"movflags": "frag_keyframe+empty_moov"},
    "clip.webm": {},
    "clip.gif": {},
}


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clips")
    return {
        name: videos.generate(folder / name, "testsrc2", size="96x64", **options)
        for name, options in KINDS.items()
    }


def problem_of(path):
    """The refusal, which must come before any picture does."""
    with pytest.raises(VideoError) as refusal:
        next(read_pictures(path, 10))
    return refusal.value.problem


def written(path, content):
    path.write_bytes(content)
    return path


def test_a_missing_file_a_directory_and_an_empty_file(tmp_path):
    assert problem_of(tmp_path / "none.mp4") is VideoProblem.MISSING
    assert problem_of(tmp_path) is VideoProblem.MISSING
    assert problem_of(written(tmp_path / "empty.mp4", b"")) is VideoProblem.EMPTY


@pytest.mark.parametrize("name", ["notes.txt", "notes.mp4"])
@pytest.mark.parametrize("content", [b"Dear diary\n" * 200, b"%PDF-1.7\n", bytes(range(256)) * 9])
def test_another_kind_of_file_is_not_a_video(tmp_path, name, content):
    assert problem_of(written(tmp_path / name, content)) is VideoProblem.NOT_A_VIDEO


@pytest.mark.parametrize("name", ["photo.png", "photo.jpg", "still.gif"])
def test_a_photo_is_not_a_video(tmp_path, name):
    videos.run(ffmpeg.input("testsrc2", f="lavfi").output(str(tmp_path / name), vframes=1))
    assert problem_of(tmp_path / name) is VideoProblem.NOT_A_VIDEO


@pytest.mark.parametrize("name", ["voice.m4a", "voice.ogg", "voice.wav"])
def test_sound_alone_is_not_a_video(tmp_path, name):
    videos.run(ffmpeg.input("sine=d=0.3", f="lavfi").output(str(tmp_path / name)))
    assert problem_of(tmp_path / name) is VideoProblem.NOT_A_VIDEO


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("share", [0.02, 0.5, 0.95])
def test_part_of_a_file_is_cut_off(clips, tmp_path, kind, share):
    whole = clips[kind].read_bytes()
    part = written(tmp_path / kind, whole[: int(len(whole) * share)])
    assert problem_of(part) is VideoProblem.CUT_OFF


def test_a_download_that_left_zeros_is_cut_off(clips, tmp_path):
    whole = clips["index first.mp4"].read_bytes()
    padded = written(tmp_path / "zeros.mp4", whole[: len(whole) // 2].ljust(len(whole), b"\0"))
    with pytest.raises(VideoError, match="cut off"):
        list(read_pictures(padded, 10))


@settings(max_examples=40)
@given(st.sampled_from(list(KINDS)), st.floats(0, 0.999), st.binary(min_size=1, max_size=40))
def test_a_damaged_file_is_read_or_refused(clips, tmp_path_factory, kind, place, damage):
    content = bytearray(clips[kind].read_bytes())
    start = int(place**2 * len(content))
    content[start : start + len(damage)] = damage
    damaged = written(tmp_path_factory.getbasetemp() / f"damaged {kind}", content)
    try:
        times = [picture.time for picture in read_pictures(damaged, 10)]
    except VideoError:
        return
    assert times == sorted(set(times)) != []


@pytest.mark.parametrize("name", ["list.m3u8", "list.ffconcat", "list.mp4"])
@pytest.mark.parametrize(
    "text",
    [
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{target}\n#EXT-X-ENDLIST\n",
        "ffconcat version 1.0\nfile {target}\n",
    ],
)
def test_a_playlist_is_never_followed(clips, tmp_path, name, text):
    written(tmp_path / "beside.mp4", clips["index first.mp4"].read_bytes())
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        for target in ("beside.mp4", f"http://127.0.0.1:{server.getsockname()[1]}/clip.mp4"):
            playlist = written(tmp_path / name, text.format(target=target).encode())
            assert problem_of(playlist) is VideoProblem.POINTS_ELSEWHERE
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(("name", "options"), [("long.mp4", {}), ("stream.webm", {"live": 1})])
def test_the_length_limit_holds_with_or_without_a_stated_duration(tmp_path, name, options):
    def lasting(seconds):
        return videos.generate(tmp_path / name, seconds=seconds, size="16x16", fps=1, **options)

    assert len(list(read_pictures(lasting(MAX_SECONDS), 10))) == MAX_SECONDS
    assert problem_of(lasting(MAX_SECONDS + 2)) is VideoProblem.TOO_LONG


def test_4k_is_the_largest_picture(tmp_path):
    def sized(size):
        return videos.generate(tmp_path / "big.mp4", size=size, fps=2, preset="ultrafast")

    assert next(read_pictures(sized("2160x3840"), 10)).pixels.shape == (960, 540, 3)
    assert problem_of(sized("5120x2880")) is VideoProblem.TOO_MANY_PIXELS


def test_a_file_past_the_size_limit_is_not_read(tmp_path):
    with (tmp_path / "huge.mp4").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert problem_of(tmp_path / "huge.mp4") is VideoProblem.TOO_MANY_BYTES
