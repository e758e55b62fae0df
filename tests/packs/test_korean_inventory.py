from collections import Counter

import pytest

from sonqol.datasets.table import read_table
from sonqol.localization import get_topic_names
from sonqol.packs.bundled import get_inventory_path, load_bundled
from sonqol.packs.example import Origin
from sonqol.packs.importers.bundled import (
    SOURCES,
    read_bundled_notation,
    read_sign_table,
    split_cell,
)
from sonqol.packs.notation.synthesizer import synthesize_signs

ROWS = read_sign_table("korean")


def test_each_corpus_label_that_may_ship_belongs_to_one_sign(data):
    source, labels = SOURCES["korean"], set()
    for corpus in source.corpora:
        rows = [row for _, row in read_table(data / corpus / "clips.tsv", ["gloss"])]
        labels.update(row["gloss"] for row in rows[: source.clip_limits.get(corpus)])
    assert Counter(label for row in ROWS for label in split_cell(row, "labels")) == Counter(labels)


def test_each_sign_has_its_traits_and_each_part_is_a_sign():
    sign_ids = {row["id"] for row in ROWS}
    for row in ROWS:
        assert row["tier"] in ("1", "2", "3"), row["id"]
        assert row["topic"] in get_topic_names("en"), row["id"]
        assert set(split_cell(row, "parts", "+")) <= sign_ids, row["id"]


def test_no_two_signs_have_the_same_notation():
    sign_ids_by_forms = {}
    for line in read_bundled_notation("korean"):
        assert sign_ids_by_forms.setdefault(line.forms, line.sign_id) == line.sign_id


def test_the_bundled_pack_was_built_from_the_current_table():
    words = {entry.gloss.sign_id: str(entry.gloss) for entry in load_bundled("korean").entries}
    assert words == {row["id"]: row["ko"] for row in ROWS}
    assert get_inventory_path("korean").stat().st_size < 8_000_000


@pytest.mark.parametrize(("name", "step"), [("korean", 25), ("russian", 1)])
def test_the_bundled_examples_come_from_the_current_notation(name, step):
    lines, pack = read_bundled_notation(name), load_bundled(name)
    sign_ids = {line.sign_id for line in lines[::step]}
    selected = [line for line in lines if line.sign_id in sign_ids]
    for sign_id, examples in synthesize_signs(selected).items():
        stored = [one for one in pack.get_entry(sign_id).examples if one.origin is Origin.NOTATION]
        for expected, actual in zip(examples, stored, strict=True):
            assert actual.track.points == pytest.approx(
                expected.track.points, abs=0.01, nan_ok=True
            )
