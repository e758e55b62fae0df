import unicodedata

import pytest

from sonqol.datasets.manifest import read_manifest
from sonqol.datasets.samples import find_samples
from sonqol.domain.errors import InvalidInputError
from tests.support.tracks import signed

CLEAN = "file,gloss,signer,start,end\nclips/a.mp4,책/도서,A,0.5,1.25\nb.mp4,None,,,\n"


def rows(tmp_path, text, encoding="utf-8"):
    (tmp_path / "list.csv").write_bytes(text.encode(encoding))
    return read_manifest(tmp_path / "list.csv")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("0.5;1.25", "0,5;1,25"),
        "My signs,,,,\n,,,,\n" + CLEAN.replace("\n", ",,\n,,,,\n\n"),
        CLEAN.replace("file,gloss", " File , GLOSS").replace("clips/", "clips\\"),
        CLEAN.replace("책/도서", '" 책 / 도서\u00a0"').replace("None,,,", "None,N/A,#N/A"),
        unicodedata.normalize("NFD", CLEAN),
    ],
)
def test_a_manifest_reads_the_same_however_it_was_saved(tmp_path, text):
    found = [(c.source, c.gloss.words, c.signer, c.start, c.end) for c in rows(tmp_path, text)]
    assert found == [
        (tmp_path / "clips/a.mp4", ("책", "도서"), "A", 0.5, 1.25),
        (tmp_path / "b.mp4", ("None",), "", None, None),
    ]


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        (CLEAN, "cp949", "CSV UTF-8"),
        (CLEAN, "utf-16", "CSV UTF-8"),
        ("video,word\na.mp4,b\n", "utf-8", "header row"),
        ("file,gloss,gloss\n", "utf-8", "two columns"),
        ("file,gloss\na.mp4,big,large\n", "utf-8", "line 2.*more cells"),
        ('file,gloss\na.mp4,"big\nb.mp4,small\n', "utf-8", "double quote"),
    ],
)
def test_an_ambiguous_manifest_is_refused_with_its_cause(tmp_path, text, encoding, cause):
    with pytest.raises(InvalidInputError, match=cause):
        rows(tmp_path, text, encoding)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a.mp4,", "gloss"),
        (",a", "file"),
        ("a.mp4,a,,1:30", "not seconds"),
        ("a.mp4,a,,2,1", "end"),
    ],
)
def test_a_bad_row_is_reported_and_the_others_are_kept(tmp_path, row, cause):
    *good, bad = rows(tmp_path, CLEAN + row)
    assert len(good) == 2
    assert "line 4" in bad.name
    assert cause in bad.reason


def test_a_video_is_tracked_once_in_whatever_order_its_rows_come(tmp_path):
    lines = [f"{video}.mp4,{word}{video}" for word in "ab" for video in range(12)]
    clips, tracked = rows(tmp_path, "\n".join(["file,gloss", *lines])), []
    found = find_samples(
        clips, lambda path: tracked.append(path) or signed("어제"), thread_safe=True
    )
    assert [sample.clip for sample in found] == clips
    assert len(tracked) == 12
