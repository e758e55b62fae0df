import csv
from importlib.resources import files

import pytest

from sonqol.domain.sentence import Assumption, Feature, Gender, Grammar, Style, Tense
from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.generation.russian.backend import BACKEND
from sonqol.generation.russian.morphology.conjugation import conjugate
from sonqol.generation.russian.morphology.features import Agreement
from sonqol.generation.russian.morphology.lexicon import load_lexicon
from sonqol.generation.typed import parse_line


def write(line, **choices):
    return BACKEND.write(parse_line(line), Grammar(**choices))


def test_gender_is_assumed_only_where_a_word_shows_it():
    assert write("я вчера упасть").assumed == (Assumption(Feature.GENDER, "masculine", "упал", 2),)
    assert write("я завтра прийти").assumed == ()
    feminine = write("я глухой я вчера упасть", gender=Gender.FEMININE)
    assert feminine.text == "Я глухая, я вчера упала."
    assert Feature.GENDER not in {assumption.feature for assumption in feminine.assumed}


@pytest.mark.parametrize(
    ("style", "expected"),
    [(Style.PLAIN, "Открой дверь, пожалуйста."), (Style.POLITE, "Откройте дверь, пожалуйста.")],
)
def test_the_style_chooses_the_addressee(style, expected):
    assert write("дверь открыть пожалуйста", style=style).text == expected


@pytest.mark.parametrize(
    ("tense", "expected"),
    [(Tense.PAST, "купил"), (Tense.PRESENT, "покупаю"), (Tense.FUTURE, "куплю")],
)
def test_the_tense_chooses_the_aspect(tense, expected):
    assert write("я хлеб купить", tense=tense).text == f"Я {expected} хлеб."


def test_a_question_peaks_and_a_statement_falls():
    where, *others = (pitch.semitones for pitch in write("ты жить где").contour)
    assert where > max(others)
    *earlier, last = (pitch.semitones for pitch in write("я дом жить").contour)
    assert last < min(earlier)


def test_lemmatize():
    assert BACKEND.lemmatize(["Детям", "шла"]) == [["ребёнок"], ["идти"]]


def test_every_listed_verb_conjugates():
    verbs = [lexeme for lexeme in load_lexicon().lexemes if lexeme.is_verb]
    infinitives = {text for verb in verbs for text in (verb.stem, verb.alternate_stem) if text}
    assert [text for text in infinitives if conjugate(text, Tense.PAST, Agreement()) == text] == []


def test_every_word_of_the_pack_is_written():
    table = files("sonqol.packs") / "sources" / "russian.tsv"
    for row in csv.DictReader(table.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        gloss = Gloss.parse(row["ru"], PartOfSpeech(row["part_of_speech"]))
        sentence = BACKEND.write([Gloss(("он",)), gloss], Grammar(tense=Tense.PAST))
        assert any(1 in token.sources for token in sentence.tokens), row["id"]
