from collections import Counter

import pytest

from sonqol.datasets.table import read_table
from sonqol.domain.signs import Gloss
from sonqol.localization import get_topic_names
from sonqol.packs.bundled import load_bundled
from sonqol.packs.importers.bundled import read_sign_table, split_cell

ROWS = read_sign_table("russian")


def list_cells(column, separator="|"):
    return [cell for row in ROWS for cell in split_cell(row, column, separator)]


def test_each_corpus_label_belongs_to_one_sign(data):
    tables = (data / "video" / name / "clips.tsv" for name in ("russian-words", "russian-words-2"))
    labels = {row["gloss"] for table in tables for _, row in read_table(table, ["gloss"])}
    assert Counter(list_cells("labels")) == Counter(labels)


def test_no_letter_class_of_the_video_model_is_a_word():
    labels = list_cells("model_labels")
    assert {label for label in labels if len(label) == 1 and label.isalpha()} == {"я"}


def test_each_sign_has_its_traits_and_a_small_group():
    for row in ROWS:
        assert row["tier"] in ("1", "2", "3"), row["id"]
        assert row["topic"] in get_topic_names("en"), row["id"]
        assert len(split_cell(row, "labels")) <= 6, row["id"]


def test_each_kazakh_verb_headword_is_an_infinitive():
    headwords = (row["kk"].split("/")[0] for row in ROWS if row["part_of_speech"] == "verb")
    assert {word for word in headwords if word[-1] not in "ую"} == {"бар"}


@pytest.mark.parametrize(("name", "column"), [("russian", "ru"), ("kazakh", "kk")])
def test_the_bundled_pack_was_built_from_the_current_table(name, column):
    words = {entry.gloss.sign_id: str(entry.gloss) for entry in load_bundled(name).entries}
    assert len(words) > 1500
    assert words.items() <= {row["id"]: row[column] for row in ROWS}.items()


@pytest.mark.parametrize(
    ("nominative", "dative", "person", "number"),
    [
        ("мен", "маған", 1, "singular"),
        ("сен", "саған", 2, "singular"),
        ("біз", "бізге", 1, "plural"),
    ],
)
def test_a_pronouns_cases_are_separate_signs(nominative, dative, person, number):
    first, second = map(load_bundled("kazakh").find, (nominative, dative))
    assert first.gloss.words == (nominative,)
    released_gloss = Gloss((second.gloss.words[0], nominative))
    assert load_bundled("kazakh").resolve(released_gloss).sign_id == second.gloss.sign_id
    assert nominative not in second.gloss.words
    assert {(sign.traits.person, sign.traits.number) for sign in (first, second)} == {
        (person, number)
    }
