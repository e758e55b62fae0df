import av
import cv2
import pytest

from sonqol.packs.repository import PackRepository

NOTATION = """\
hello/hi = open, fingers up, palm out, at temple right 8, shake left 12
house = both flat, fingers up-left, palm left-down, tip at front up 12 > move right 15 down 12
house#2 = fist, fingers up, palm in, at chin, tap in
"""


@pytest.fixture
def notation_path(tmp_path):
    (path := tmp_path / "club.signs").write_text(NOTATION, "utf-8")
    return path


def test_previews_a_file_as_a_contact_sheet(sonqol, notation_path):
    assert sonqol("pack", "preview", notation_path).out == "preview.png\n"
    assert sonqol("pack", "preview", notation_path, "HI", "--out", "one.png").status == 0
    assert cv2.imread("preview.png").size == 4 * cv2.imread("one.png").size


def test_previews_a_line_as_a_video(sonqol):
    assert sonqol("pack", "preview", NOTATION.splitlines()[0], "--out", "line.mp4").status == 0
    with av.open("line.mp4") as container:
        assert container.streams.video[0].frames > 30


def test_reports_an_invalid_line_and_an_unknown_word(sonqol, notation_path):
    assert "no line for 'cat'" in sonqol("pack", "preview", notation_path, "cat").err
    notation_path.write_text(NOTATION.replace("chin", "chinn"), "utf-8")
    outcome = sonqol("pack", "build", "club", notation_path, "--words", "en")
    assert outcome.status != 0
    assert "club.signs, line 3: 'chinn' is not a known location" in outcome.err


def test_builds_a_pack_and_replaces_an_earlier_import(sonqol, notation_path, home):
    def count_examples():
        pack = PackRepository(home / "packs").load("club")
        assert all(entry.notation_only for entry in pack.entries)
        return [(str(entry.gloss), len(entry.examples)) for entry in pack.entries]

    assert sonqol("pack", "build", "club", notation_path, "--words", "en").status == 0
    assert count_examples() == [("hello/hi", 4), ("house", 4), ("house", 4)]
    for new_word in ("cat", "hello#2"):
        pose = "index, fingers up, palm in, tip at nose"
        notation_path.write_text(f"hi = {pose}\n{new_word} = {pose}, twist", "utf-8")
        assert sonqol("pack", "import-notation", "club", notation_path).status == 0
    assert count_examples() == [("hello/hi", 8), ("house", 4), ("house", 4), ("hello", 4)]
