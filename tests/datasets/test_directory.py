import gzip
import unicodedata

import pytest

from sonqol.datasets.clip import Sample, Skipped
from sonqol.datasets.directory import read_directory
from sonqol.datasets.samples import find_samples
from sonqol.recognition.video import limits
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings


def read_glosses(directory, *names):
    for name in names:
        (directory / name).parent.mkdir(exist_ok=True)
        (directory / name).touch()
    return [
        clip.name if isinstance(clip, Skipped) else str(clip.gloss)
        for clip in read_directory(directory)
    ]


def test_signs_are_named_by_file_or_subdirectory(tmp_path):
    decomposed = unicodedata.normalize("NFD", "책.MOV")
    names = decomposed, "big,large/1.mp4", "big,large/2.avi", ".DS_Store", "notes.txt", "책 (2).mp4"
    assert read_glosses(tmp_path, *names) == ["big/large", "big/large", "notes.txt", "책", "책"]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    "duplicate",
    [
        *("이름 copy", "이름 copy 2", "이름 - Copy", "이름 - Copy (2)", "이름 - Copy - Copy"),
        *("이름 복사본", "이름 - 복사본", "이름의 사본", "이름 — копия", "이름 - көшірме"),
        *("이름_2", "이름 2", "이름 (copy)", "이름 (another copy)", "Copy of 이름", "이름_2 copy"),
    ],
)
def test_a_duplicate_name_is_the_same_sign(tmp_path, duplicate, form):
    name = unicodedata.normalize(form, f"{duplicate}.mp4")
    assert read_glosses(tmp_path, "이름.mp4", name) == ["이름", "이름"]


def test_a_duplicate_subdirectory_is_the_same_sign(tmp_path):
    assert read_glosses(tmp_path, "name/1.mp4", "name copy/1.mp4") == ["name", "name"]


def test_an_ambiguous_suffix_is_kept_when_there_is_no_original(tmp_path):
    words = ["copy", "hard copy", "line 2", "sign_1", "sign_2"]
    assert read_glosses(tmp_path, *(f"{word}.mp4" for word in words)) == words


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("일상생활_수어_기타_감사합니다,감사,고맙다.mkv", "감사합니다/감사/고맙다"),
        ("일상생활_수어_사회생활_안내,어서 오세요.mkv.gz", "안내/어서 오세요"),
        ("일상생활_수어_사회생활_경찰서 (1).mkv", "경찰서"),
        ("일상생활_수어_사회생활_경찰서.mkv (1).gz", "경찰서"),
        ("일상생활_수어_개념_천,1,000.mkv", "천/1,000"),
        (unicodedata.normalize("NFD", "일상생활_수어_인간_(신체의) 등.mkv"), "(신체의)등"),
    ],
)
def test_a_gongu_file_name_gives_its_title(tmp_path, name, expected):
    assert read_glosses(tmp_path, name) == [expected]


def test_gzip_clips_give_the_same_example_as_the_plain_clip(tmp_path, data):
    content = (data / "video" / "korean-open" / "007.mp4").read_bytes()
    (tmp_path / "plain.mkv").write_bytes(content)
    for name in ("with suffix.mkv.gz", "without suffix.mkv"):
        (tmp_path / name).write_bytes(gzip.compress(content))
    track = create_recognizer(Settings()).remembered_track
    samples = list(find_samples(read_directory(tmp_path), track))
    assert [type(sample) for sample in samples] == [Sample] * 3
    assert len({sample.example.track.to_bytes() for sample in samples}) == 1


def test_a_truncated_or_oversized_gzip_clip_is_skipped(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1 << 20)
    (tmp_path / "oversized.mkv.gz").write_bytes(gzip.compress(bytes(2 << 20)))
    (tmp_path / "truncated.mkv.gz").write_bytes(gzip.compress(bytes(1000))[:-10])
    oversized, truncated = find_samples(read_directory(tmp_path), pytest.fail)
    assert "over 1 MB" in oversized.reason
    assert "cut off" in truncated.reason
