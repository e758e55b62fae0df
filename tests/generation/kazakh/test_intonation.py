from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

from sonqol.domain.ssml import to_ssml
from tests.support.kazakh import read_table, write

ONE_OF_EACH = [row["sentence"] for row in read_table(Path(__file__).with_name("table-6.tsv"))][::2]


def pitches(glosses, choices=""):
    return [pitch.semitones for pitch in write(glosses, choices).contour]


def test_the_most_prominent_member_is_the_papers():
    subject, obj, circumstance, predicate = pitches("АПА ЖИЕН КЕЗДЕСУ АПАРУ")
    assert obj > circumstance > predicate > subject
    obj, subject, circumstance, predicate, _ = pitches("ТӘТЕ ДӘРІ ТЕЗ ӘСЕР ЕТУ")
    assert circumstance > subject > obj > predicate


@pytest.mark.parametrize("sentence", ONE_OF_EACH)
def test_the_three_moods_differ_within_a_voices_range(sentence):
    contours = [pitches(sentence, mood) for mood in ("statement", "question", "exclamation")]
    assert all(abs(pitch) <= 4 for contour in contours for pitch in contour)
    for one, other in combinations(contours, 2):
        ends = abs(one[-1] - other[-1])
        assert max(ends, *(abs(a - b) for a, b in zip(one, other, strict=False))) >= 0.5


def test_the_asking_word_is_the_peak():
    subject, where, verb = pitches("сіз қайда тұру")
    assert where > max(subject, verb)


def test_the_contour_is_valid_ssml_whatever_the_words():
    sentence = write("мен <b&> көру")
    assert " ".join("".join(ElementTree.fromstring(to_ssml(sentence)).itertext()).split()) == (
        sentence.text
    )
