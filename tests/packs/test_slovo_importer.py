import zipfile

import pytest
from typer.testing import CliRunner

from sonqol.cli.main import app
from sonqol.datasets.table import read_table
from sonqol.domain.errors import InvalidInputError
from sonqol.packs.bundled import load_bundled
from sonqol.packs.example import Origin
from sonqol.packs.importers.slovo.importer import SlovoImporter
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings
from tests.support.slovo import write_archive


@pytest.fixture(scope="module")
def clips(data):
    """By label, the content of a real clip."""
    directory = data / "video" / "russian-words"
    rows = (row for _, row in read_table(directory / "clips.tsv", ["file", "gloss"]))
    return {
        row["gloss"]: (directory / row["file"]).read_bytes()
        for row in rows
        if row["gloss"] in ("август", "билет", "ежик")
    }


@pytest.fixture
def tracked():
    return []


@pytest.fixture
def recognizer(tracked):
    recognizer, track = (
        create_recognizer(Settings()),
        create_recognizer(Settings()).remembered_track,
    )
    recognizer.track = lambda video: tracked.append(video.name) or track(video)
    return recognizer


def count_added(recognizer, name, word):
    sign = recognizer.packs.load(name).find(word)
    return len(sign.examples) - len(load_bundled(name).get_entry(sign.gloss.sign_id).examples)


@pytest.mark.parametrize("extracted", [False, True])
def test_clips_extend_both_packs(recognizer, clips, tmp_path, home, extracted):
    rows = [("Билет", clips["билет"]), ("ежик", clips["ежик"]), ("Я", b""), ("no_event", b"")]
    path = write_archive(tmp_path / "slovo.zip", rows)
    if extracted:
        with zipfile.ZipFile(path) as archive:
            archive.extractall(path := tmp_path / "slovo")
    result = SlovoImporter(recognizer).run(path)
    assert (len(result.extension.entries), result.skipped) == (2, [])
    assert count_added(recognizer, "russian", "ёжик") == 1
    assert count_added(recognizer, "kazakh", "билет") == 1
    for name in ("russian", "kazakh"):
        pack, bundled = recognizer.packs.load(name), load_bundled(name)
        assert pack.lexicon.glosses == bundled.lexicon.glosses
        assert pack.inventory.credit == bundled.inventory.credit
        assert pack.find("билет").traits == bundled.find("билет").traits
    assert not list(home.rglob("*.mp4"))


def test_many_clips_are_averaged_and_an_unlisted_label_is_a_new_sign(recognizer, clips, tmp_path):
    rows = [("билет", clips["билет"])] * 5 + [("Квазар", clips["август"])]
    SlovoImporter(recognizer).run(write_archive(tmp_path / "slovo.zip", rows))
    pack = recognizer.packs.load("russian")
    original, *_, average = pack.find("билет").examples
    assert count_added(recognizer, "russian", "билет") == 1
    assert (average.origin, average.variant) == (Origin.AVERAGED, original.variant)
    assert pack.find("квазар").gloss.words == ("квазар",)


def test_a_recording_that_differs_is_a_new_variant(recognizer, clips, tmp_path):
    path = write_archive(tmp_path / "slovo.zip", [("билет", clips["август"])])
    SlovoImporter(recognizer).run(path)
    *known, added = recognizer.packs.load("russian").find("билет").examples
    assert added.variant not in {example.variant for example in known}


def test_an_interrupted_import_resumes_with_the_same_result(
    recognizer, clips, tmp_path, home, tracked
):
    def interrupt(done_count, total):
        if done_count == 2:
            raise KeyboardInterrupt

    path, importer = write_archive(tmp_path / "s.zip", clips.items()), SlovoImporter(recognizer)
    with pytest.raises(KeyboardInterrupt):
        importer.run(path, interrupt)
    assert recognizer.packs.load("russian") is load_bundled("russian")
    progress = []
    importer.run(path, lambda *counts: progress.append(counts))
    assert (progress, len(tracked)) == ([(2, 3), (3, 3)], 3)

    resumed = (extension_path := home / "packs" / "russian@slovo.sonqol").read_bytes()
    importer.run(path, afresh=True)
    assert (len(tracked), extension_path.read_bytes()) == (6, resumed)


def test_an_untrimmed_edition_is_cut_at_its_frame_numbers(recognizer, clips, tmp_path):
    def import_duration(**columns):
        path = write_archive(tmp_path / "slovo.zip", [("билет", clips["билет"])], **columns)
        return SlovoImporter(recognizer).run(path).extension.entries[0].examples[0].end

    assert import_duration(begin=10, end=28) <= 0.7 < import_duration()


def test_the_command_reports_progress_and_each_skipped_row(clips, tmp_path):
    rows = [("билет", clips["билет"]), ("август", None), ("ежик", b"not a video"), ("", b"")]
    path = write_archive(tmp_path / "slovo.zip", rows)
    result = CliRunner().invoke(app, ["pack", "import-slovo", str(path)])
    assert result.stdout == "Imported russian: 1 signs, 1 examples, 3 skipped.\n"
    for expected in ("0 of 2 videos", "has no clip-1.mp4", "not a video", "text cell is empty"):
        assert expected in result.stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.zip", "no file or directory"),
        ("truncated.zip", "not a complete zip"),
        (".", "no annotations.csv"),
        ("unusable.zip", "gave no sign"),
    ],
)
def test_an_unusable_corpus_is_refused_with_its_cause(recognizer, tmp_path, name, cause):
    archive = write_archive(tmp_path / "unusable.zip", [("билет", None)])
    (tmp_path / "truncated.zip").write_bytes(archive.read_bytes()[:-30])
    with pytest.raises(InvalidInputError, match=cause):
        SlovoImporter(recognizer).run(tmp_path / name)
    assert recognizer.packs.load("russian") is load_bundled("russian")
