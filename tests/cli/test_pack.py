import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from pose_format import Pose
from pose_format.numpy import NumPyPoseBody
from pose_format.pose_header import PoseHeader, PoseHeaderComponent, PoseHeaderDimensions

from sonqol.datasets.table import read_table
from sonqol.settings import Settings
from tests.support.command import words_of
from tests.support.recordings import clips_in
from tests.support.tracks import framed, signed


def save_pose(path, *words):
    """A `.pose` file that, as many do, keeps only the body points that it needs."""
    points = framed(signed(*words)).points[:, None, [12, 11, *range(33, 75)]] * 500
    hand = [str(point) for point in range(21)]
    parts = {
        "POSE_LANDMARKS": ["RIGHT_SHOULDER", "LEFT_SHOULDER"],
        "LEFT_HAND_LANDMARKS": hand,
        "RIGHT_HAND_LANDMARKS": hand,
    }
    components = [PoseHeaderComponent(name, at, [], [], "XYZC") for name, at in parts.items()]
    body = NumPyPoseBody(10, np.nan_to_num(points), np.isfinite(points[..., 0]).astype(np.float32))
    Path(path).parent.mkdir(exist_ok=True)
    with Path(path).open("wb") as file:
        Pose(PoseHeader(0.2, PoseHeaderDimensions(500, 500), components), body).write(file)
    return path


def test_a_shown_sign_can_be_taught_under_a_new_word_and_read(sonqol):
    assert sonqol("pack", "show", "korean", "여동생").out == "여동생.mp4\n"
    assert sonqol("pack", "show", "korean", "여동생").out == "여동생-2.mp4\n"
    assert sonqol("teach", "mine", "동생/아우", "여동생.mp4").status == 0
    (line,) = sonqol("translate", "여동생.mp4", "--pack", "mine", "--json").lines
    assert (line["signs"][0]["words"], line["language"]) == (["동생", "아우"], "ko")


def test_a_drawing_is_kept_until_its_sign_is_removed(sonqol, home):
    sonqol("teach", "mine", "어제", save_pose("a.pose", "어제"))
    sonqol("pack", "show", "mine", "어제", "--out", "first.mp4")
    (kept,) = (home / "drawn").iterdir()
    assert kept.read_bytes() == Path("first.mp4").read_bytes()
    kept.write_bytes(b"kept")
    sonqol("pack", "show", "mine", "어제", "--out", "again.mp4")
    sonqol("pack", "show", "mine", "어제", "--out", "other.gif")
    assert Path("again.mp4").read_bytes() == b"kept"
    assert Path("other.gif").read_bytes().startswith(b"GIF")
    sonqol("pack", "remove", "mine")
    assert not (home / "drawn").exists()


def test_teaching_warns_of_a_lookalike_and_reports_a_bad_video(sonqol):
    result = sonqol("teach", "korean", "작일", save_pose("a.pose", "어제"), "missing.mp4")
    assert result.status == 1
    assert "looks like the sign for 어제" in result.err
    assert "Skipped missing.mp4" in result.err
    assert "korean: 545 signs" in sonqol("pack", "list").out


def test_a_pack_of_no_stated_language_gives_bare_words(sonqol):
    sonqol("teach", "mine", "yesterday", save_pose("a.pose", "어제"))
    (line,) = sonqol("translate", "a.pose", "--pack", "mine", "--json").lines
    assert (line["sentence"], line["writer"]) == ("yesterday", "words")


def test_a_pack_takes_the_first_language_that_is_stated_and_no_other(sonqol):
    clip = save_pose("a.pose", "어제")
    sonqol("teach", "mine", "gestern", clip)
    assert sonqol("teach", "mine", "gestern", clip, "--words", "de").status == 0
    assert "words in de" in sonqol("pack", "show", "mine").out
    assert "in de, not in en" in sonqol("teach", "mine", "ago", clip, "--words", "en").err


def test_a_slip_of_the_hand_teaches_nothing_and_overwrites_nothing(sonqol):
    clip = save_pose("a.pose", "어제")
    recording = Path(clip).read_bytes()
    assert "video's name" in sonqol("teach", "mine", clip, clip).err
    assert "one clip" in sonqol("pack", "build", "mine", clip, "--words", "en").err
    assert "mine" not in sonqol("pack", "list").out
    assert sonqol("pack", "export", "korean", clip).status == 1
    assert Path(clip).read_bytes() == recording


@pytest.mark.parametrize("pack", ["korean", "mine"])
def test_one_sign_can_be_taken_back(sonqol, home, pack):
    before = sonqol("pack", "list").out
    for word in ("어제", "틀린/그른"):
        sonqol("teach", pack, word, save_pose("a.pose", "어제"))
    assert sonqol("pack", "remove", pack, "그른").status == 0
    assert "틀린" not in sonqol("pack", "show", pack).out
    assert "어제" in sonqol("pack", "show", pack).out
    assert sonqol("pack", "remove", pack, "감사").status == 1

    assert sonqol("pack", "remove", pack, "어제").status == 0
    assert sonqol("pack", "list").out == before
    assert not list(home.rglob(f"{pack}.*"))


def test_a_pack_is_built_from_a_folder_and_survives_export(sonqol):
    save_pose("signs/χθες.pose", "어제")
    save_pose("signs/αδελφή/1.pose", "여동생")
    Path("signs/broken.pose").write_bytes(Path("signs/χθες.pose").read_bytes()[:900])
    built = sonqol("pack", "build", "greek", "signs", "--words", "el", "--credit", "Us")
    assert "2 signs" in built.out
    assert "Skipped broken.pose: The .pose file is damaged" in built.err
    assert "already a pack" in sonqol("pack", "build", "greek", "signs", "--words", "el").err

    assert sonqol("pack", "export", "greek").out == "greek.sonqol\n"
    assert sonqol("pack", "remove", "greek").status == 0
    assert "greek" not in sonqol("pack", "list").out
    assert sonqol("pack", "import", "greek.sonqol", "--name", "again").status == 0
    assert "Credit: Us" in sonqol("pack", "show", "again").out
    video = save_pose("both.pose", "여동생", "어제")
    assert sonqol("translate", video, "--pack", "again").out == "αδελφή χθες\n"


def test_a_manifest_cuts_signs_out_of_one_file(sonqol):
    save_pose("both.pose", "어제", "만나다")
    middle = float(signed("어제").times[-1]) - 0.2
    Path("list.csv").write_text(
        f"file,gloss,start,end\nboth.pose,one,,{middle}\nboth.pose,two,{middle},\nboth.pose,x,90,91"
    )
    assert "line 4" in sonqol("pack", "build", "cut", "list.csv", "--words", "en").err
    assert sonqol("translate", save_pose("b.pose", "만나다"), "--pack", "cut").out == "two\n"


def test_an_arabic_pack_builds_and_reads_other_takes_in_logical_order(sonqol, data):
    rows = clips_in(data / "video" / "arabic-words")
    takes = [row for row in rows if row["gloss"] in ("ب", "س", "ل", "و")]
    lines = [f"{row['file']}\tحرف {row['gloss']}" for row in takes[::2]]
    Path("list.tsv").write_text("\n".join(["file\tgloss", *lines]), encoding="utf-8")
    assert "4 signs" in sonqol("pack", "build", "عربي", "list.tsv", "--words", "ar").out

    others = [row["file"] for row in takes[1::2]]
    read = sonqol("translate", *others, "--pack", "عربي", "--json").lines
    assert [line["sentence"] for line in read] == [f"حرف {row['gloss']}" for row in takes[1::2]]


@pytest.mark.slow
def test_a_greek_pack_builds_from_the_fields_own_pose_files(sonqol):
    """The Greek finger alphabet of the `spoken-to-signed` package. It has one take a letter."""
    store = Settings().cache / "test-data"
    wheel = store / "spoken_to_signed-0.4.0-py3-none-any.whl"
    if not wheel.exists():
        pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "-d", store]
        subprocess.run([*pip, "spoken-to-signed==0.4.0"], check=True)
    lexicon = Path("spoken_to_signed/assets/fingerspelling_lexicon")
    with zipfile.ZipFile(wheel) as archive:
        wanted = (f"{lexicon}/gss/", f"{lexicon}/index.csv")
        archive.extractall(members=[name for name in archive.namelist() if name.startswith(wanted)])
    rows = read_table(lexicon / "index.csv", ["path", "words"])
    letters = {row["words"]: lexicon / row["path"] for _, row in rows if "gss/" in row["path"]}
    lines = [f"{path},{letter}" for letter, path in letters.items()]
    Path("list.csv").write_text("\n".join(["file,gloss", *lines]), encoding="utf-8")

    assert sonqol("pack", "build", "greek", "list.csv", "--words", "el").status == 0
    read = sonqol("translate", *letters.values(), "--pack", "greek", "--json").lines
    right = sum(words_of(line) == [letter] for line, letter in zip(read, letters, strict=True))
    assert len(letters) >= 24
    assert right >= 0.9 * len(letters)
