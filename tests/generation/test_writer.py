import subprocess
import sys

import pytest

from sonqol.domain.errors import InvalidInputError
from sonqol.domain.sentence import Grammar, Mood, Writer
from sonqol.domain.signs import MAX_SYNONYMS, MAX_WORD_LENGTH, Gloss
from sonqol.generation import MAX_GLOSSES, SentenceWriter, language_code
from sonqol.generation.typed import parse_arguments, parse_line


def test_a_language_with_no_generator_gets_its_words():
    glosses = [Gloss(("ich", "mir")), Gloss(("Geheimnis",), known=False), Gloss(("trinken",))]
    sentence = SentenceWriter().write(glosses, "de")
    assert (sentence.text, sentence.writer) == ("ich [?] trinken", Writer.WORDS)
    assert [token.sources for token in sentence.tokens] == [(0,), (1,), (2,)]
    assert sentence.chosen_words == ("ich", "[?]", "trinken")
    assert SentenceWriter().translate(sentence, "en") is None


def test_bare_words_keep_a_chosen_negation_and_question():
    grammar = Grammar(Mood.QUESTION, negated=True)
    assert SentenceWriter().write(parse_line("you drink"), "en", grammar).text == "you drink (not)?"


@pytest.mark.parametrize(
    ("glosses", "cause"),
    [
        ([], "no words"),
        ([Gloss(("가",))] * (MAX_GLOSSES + 1), "too many"),
        ([Gloss(("가" * (MAX_WORD_LENGTH + 1),))], "characters"),
        ([Gloss(tuple(map(str, range(MAX_SYNONYMS + 1))))], "synonyms"),
        ([Gloss(("\u200b",))], "invisible"),
    ],
)
def test_input_past_a_limit_is_refused(glosses, cause):
    with pytest.raises(InvalidInputError, match=cause):
        SentenceWriter().write(glosses, "ko")


def test_invisible_and_full_width_characters_are_tidied():
    glosses = [Gloss(("사\u200b과",)), Gloss(("３",)), Gloss(("사다\n",))]
    assert SentenceWriter().write(glosses, "ko").text == "사과 3개를 사요."


def test_language_codes():
    assert [language_code(text) for text in ("ko", "KK", "ko-KR")] == ["ko", "kk", "ko"]
    with pytest.raises(InvalidInputError, match="'kk'"):
        language_code("kz")
    with pytest.raises(InvalidInputError, match="two-letter"):
        language_code("korean")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("  나\t집 / 주택\u00a0가다\r\n", ["나", "집/주택", "가다"]),
        ("나, 5,000원; 내다", ["나", "5,000원", "내다"]),
        ('"공공 기관" (가진 것이)없다', ["공공 기관", "(가진 것이)없다"]),
        ('"나 가다"', ["나", "가다"]),
        ("«ауа райы» жақсы", ["ауа райы", "жақсы"]),
        ("나，학교、가다", ["나", "학교", "가다"]),
        (" \n", []),
    ],
)
def test_typed_lists(line, expected):
    assert [str(gloss) for gloss in parse_line(line)] == expected


@pytest.mark.parametrize("parse", [parse_line, lambda line: parse_arguments([line])])
def test_a_slash_between_digits_separates_no_synonyms(parse):
    glosses = parse("пәтер 12/3 2027/1/9 1/2컵")
    assert [gloss.words for gloss in glosses] == [("пәтер",), ("12/3",), ("2027/1/9",), ("1/2컵",)]
    assert Gloss.parse("2/둘/1/2").words == ("2", "둘", "1/2")


def test_a_lone_argument_is_a_list_unless_it_is_a_synonym_group():
    assert len(parse_arguments(["나 학교 가다"])) == 3
    assert parse_arguments(["똑같다/똑 닮다"]) == [Gloss(("똑같다", "똑 닮다"))]


def test_heavy_libraries_load_only_when_needed():
    script = (
        "import sys; from sonqol.generation import SentenceWriter;"
        "SentenceWriter().warm('de');"
        "assert not {'kiwipiepy', 'langchain_core', 'openai'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_listed_words_in_a_clear_order_do_not_load_the_analyser_until_it_is_warmed():
    script = """
import sys
from sonqol.generation import SentenceWriter
from sonqol.generation.typed import parse_line
assert SentenceWriter().write(parse_line("친구 돕다"), "ko").text == "친구를 도와요."
assert "kiwipiepy" not in sys.modules
SentenceWriter().warm("ko")
assert "kiwipiepy" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
