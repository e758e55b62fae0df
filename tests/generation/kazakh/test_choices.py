"""Tokens name their glosses, and a `WordChoice` reaches only its own clause or phrase."""

from pathlib import Path

import pytest

from sonqol.domain.sentence import ClauseSpan, Grammar, Mood, Possessor, Tense, WordChoice
from sonqol.generation.kazakh import write_kazakh
from sonqol.generation.typed import parse_line
from tests.support.kazakh import read_table

VALUE_TYPES = {"tense": Tense, "possessor": Possessor, "mood": Mood}


def test_tokens_clauses_and_synonyms_name_their_glosses():
    sentence = write_kazakh(parse_line("мен шәугім/шәйнек алып келу жоқ ана келу"), Grammar())
    assert [(token.text, token.sources) for token in sentence.tokens] == [
        ("Мен", (0,)),
        ("шәйнекті", (1,)),
        ("алып", (2, 3, 4)),
        ("келмедім,", (2, 3, 4)),
        ("анам", (5,)),
        ("келді.", (6,)),
    ]
    assert sentence.chosen_words[1] == "шәйнек"
    assert sentence.clauses == (ClauseSpan((0, 1, 2, 3, 4), 3, True), ClauseSpan((5, 6), 6))


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        (WordChoice(1, tense=Tense.FUTURE), "Анам келеді, әкем кетті."),
        (WordChoice(0, negated=True), "Анам келмеді, әкем кетті."),
        (WordChoice(2, possessor=Possessor.OUR), "Анам келді, әкеміз кетті."),
        (WordChoice(1, mood=Mood.QUESTION), "Анам келді ме? Әкем кетті."),
    ],
)
def test_a_choice_reaches_only_its_clause(choice, expected):
    glosses = parse_line("ана келу әке кету")
    assert write_kazakh(glosses, Grammar(choices=(choice,))).text == expected


def test_confirming_an_assumption_changes_no_word():
    for row in read_table(Path(__file__).with_name("everyday.tsv")):
        glosses = parse_line(row["glosses"].replace("_", " "))
        sentence = write_kazakh(glosses, Grammar())
        assert " ".join(token.text for token in sentence.tokens) == sentence.text
        for assumption in sentence.assumed:
            value = {assumption.feature: VALUE_TYPES[assumption.feature](assumption.value)}
            choice = WordChoice(assumption.source, **value)
            confirmed = write_kazakh(glosses, Grammar(choices=(choice,)))
            assert confirmed.text == sentence.text
            assert assumption not in confirmed.assumed
