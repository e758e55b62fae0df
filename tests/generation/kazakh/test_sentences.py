from pathlib import Path

import pytest

from sonqol.domain.errors import InvalidInputError
from sonqol.domain.sentence import Assumption, Feature, Grammar, Mood
from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.generation.kazakh import write_kazakh
from tests.support.kazakh import read_table, write

EVERYDAY = read_table(Path(__file__).with_name("everyday.tsv"))
TABLE_1 = {
    "КӨРШІ ШӘЙНЕК АЛЫП КЕЛУ": "Көрші шәйнекті алып келді.",
    "АНА ШАТТАНУ": "Анам шаттанды.",
    "БАЛАЛАР ЖАРЫҚ БӨЛМЕ ОТЫРУ": "Балалар жарық бөлмеде отыр.",
    "АПА КҮЙЕУ БАЛА ҚУАНУ ШАҚЫРУ": "Апам күйеу баласын қуана шақырды.",
    "ТӘТЕ ДӘРІ ТЕЗ ӘСЕР ЕТУ": "Тәтеме дәрі тез әсер етті.",
    "АПА ЖАҚСЫ БЕЛДЕМШЕ АЛЫП КЕЛУ": "Апам жақсы белдемшені алып келді.",
    "АНА БАЛАЛАР КӨРПЕ ӘКЕЛУ": "Анам балалардың көрпесін әкелді.",
    "АПА ЖИЕН КЕЗДЕСУ АПАРУ": "Апам жиенін кездесуге апарды.",
}
TO_LATIN = str.maketrans("АВЕКМНОРСТХІУӘ", "ABEKMHOPCTXIYƏ")


@pytest.mark.parametrize(
    "respell", [str, str.lower, str.title, lambda text: text.translate(TO_LATIN)]
)
@pytest.mark.parametrize(("glosses", "sentence"), TABLE_1.items())
def test_the_papers_sentences_in_any_spelling(glosses, sentence, respell):
    assert write(respell(glosses)).text == sentence


def test_a_compound_may_be_one_gloss():
    assert write("АПА КҮЙЕУ_БАЛА АЛЫП_КЕЛУ").text == write("АПА КҮЙЕУ БАЛА АЛЫП КЕЛУ").text


def test_everyday_messages():
    written = [write(row["glosses"], row["choices"]).text for row in EVERYDAY]
    assert written == [row["sentence"] for row in EVERYDAY]


@pytest.mark.parametrize(
    ("glosses", "choices", "sentence"),
    [
        ("мен келу", "future", "Мен келемін."),
        ("мен кеше келу", "future not", "Мен кеше келмеймін."),
        ("мен білу", "past", "Мен білдім."),
        ("сен келу", "question", "Сен келесің бе?"),
        ("ол келу", "exclamation", "Ол келді!"),
        ("мен білу жоқ", "not", "Мен білмеймін."),
        ("ана келу", "our", "Анамыз келді."),
        ("ана келу", "your", "Анаңыз келді."),
        ("ана келу", "your plain", "Анаң келді."),
        ("ана келу", "their", "Анасы келді."),
        ("ана келу", "none", "Ана келді."),
        ("су ішу қалау", "our", "Су ішкіміз келеді."),
        ("су ішу қалау", "question", "Су ішкіңіз келе ме?"),
        ("иә", "not", "Жоқ."),
    ],
)
def test_the_signers_choices(glosses, choices, sentence):
    assert write(glosses, choices).text == sentence


def test_what_was_assumed_is_listed_with_its_word():
    assert write("АНА ШАТТАНУ").assumed == (
        Assumption(Feature.POSSESSOR, "my", "Анам", 0),
        Assumption(Feature.TENSE, "past", "шаттанды", 1),
    )
    assert write("кеше дүкен бару").assumed == (Assumption(Feature.POSSESSOR, "my", "бардым", 2),)


@pytest.mark.parametrize(
    ("glosses", "choices"), [("мен ана кеше келу", ""), ("ана келу", "past my")]
)
def test_nothing_signed_or_chosen_is_listed_as_assumed(glosses, choices):
    assert write(glosses, choices).assumed == ()


def test_a_question_word_sets_the_mood():
    assert write("сен қайда").mood is Mood.QUESTION


@pytest.mark.parametrize(
    ("glosses", "sentence"),
    [
        ("мен шәугім/шәйнек әкелу/алып_келу", "Мен шәйнекті әкелдім."),
        ("маған/мен су керек", "Маған су керек."),
        ("маған/мен саған/сен күту", "Мен сені күтемін."),
        ("да/сондай-ақ мен келу", "Сондай-ақ мен келемін."),
    ],
)
def test_one_synonym_is_chosen_in_context(glosses, sentence):
    assert write(glosses).text == sentence


@pytest.mark.parametrize(
    ("word", "part_of_speech", "sentence"),
    [
        ("жазу", PartOfSpeech.VERB, "Мен жаздым."),
        ("бақыт", PartOfSpeech.NAME, "Мен Бақытпын."),
        ("торық", PartOfSpeech.VERB, "Мен торықтым."),
        ("сақау", PartOfSpeech.ADJECTIVE, "Мен сақаумын."),
    ],
)
def test_a_given_part_of_speech_is_used(word, part_of_speech, sentence):
    glosses = [Gloss(("мен",)), Gloss((word,), part_of_speech)]
    assert write_kazakh(glosses, Grammar()).text == sentence


def test_an_unknown_sign_is_a_gap_and_never_its_guess():
    glosses = [Gloss(("мен",)), Gloss(("ақша",), known=False), Gloss(("беру",))]
    assert write_kazakh(glosses, Grammar()).text == "Мен [?] бердім."


def test_punctuation_alone_is_refused():
    with pytest.raises(InvalidInputError, match="no words"):
        write("? !")


def test_a_long_run_becomes_several_sentences():
    text = write("мен дүкен бару ана нан пісіру " * 33).text
    assert text.count("дүкенге") == text.count("пісірді") == 33
    assert max(len(sentence.split()) for sentence in text.split(".")) <= 12
