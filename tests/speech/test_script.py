import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from sonqol.domain.sentence import Mood, Sentence, WordPitch, Writer
from sonqol.domain.signs import GAP
from sonqol.speech.synthesis.script import Passage, passages
from tests.support.speech import sentence


def test_a_gap_parts_the_words_and_its_ending_is_still_spoken():
    assert passages(sentence("저는 [?]를 봤어요.", "ko", [1, 2, 3]), 100) == [
        Passage(("저는",), (1,)),
        Passage(),
        Passage(("를", "봤어요."), (2, 3)),
    ]


def test_punctuation_alone_is_no_passage():
    assert passages(sentence("[?], [?]?"), 100) == [Passage(), Passage()]


def test_a_long_text_is_parted_where_a_sentence_ends():
    parts = passages(sentence("One two. Three, four five six.", "en"), 22)
    assert [part.text for part in parts] == ["One two.", "Three, four five six."]


def test_markup_is_broken_up_but_a_comparison_is_not():
    (passage,) = passages(sentence("<laugh> [[h@]] [pause] \x0150S 3 < 5", "en"), 100)
    assert passage.text == "laugh h@ pause 50S 3 < 5"


def test_capitals_and_decomposed_hangul_are_read_as_words():
    assert passages(sentence("БІЗ ҮЙ"), 100)[0].text == "біз үй"
    assert passages(sentence(unicodedata.normalize("NFD", "우리"), "ko"), 100)[0].text == "우리"


def test_a_contour_that_groups_words_otherwise_still_finds_them():
    contour = (WordPitch("ол", 1), WordPitch("күйеу бала", -2))
    marked = Sentence("Ол — күйеу бала.", "kk", Mood.STATEMENT, Writer.RULES, contour=contour)
    assert passages(marked, 100)[0].semitones == (1, 0, -2, -2)


def test_a_spelled_number_keeps_the_pitch_of_its_words():
    (passage,) = passages(sentence("5 000 теңге бар.", "kk", [1, 2, 3, 4]), 100)
    assert passage == Passage(("бес", "мың", "теңге", "бар."), (1, 1, 3, 4))


@given(st.lists(st.text("аб우리1.,<[] ", max_size=90) | st.just(GAP), max_size=30).map(" ".join))
def test_every_letter_and_gap_survives_in_passages_that_fit(text):
    parts = passages(sentence(text, "en"), 120)
    spoken = "".join(part.text for part in parts)
    assert [*filter(str.isalnum, spoken)] == [*filter(str.isalnum, text)]
    assert parts.count(Passage()) == text.count(GAP)
    assert all(len(part.text) <= 120 and len(part.words) == len(part.semitones) for part in parts)
