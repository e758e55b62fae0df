"""Scopes, roles, moods and numbers, in both languages."""

import pytest

from sonqol.domain.sentence import Grammar, Mood, Participant, WordChoice
from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.generation.backend import load_backend
from sonqol.generation.typed import parse_line


def write(language, line, **choices):
    return load_backend(language).write(parse_line(line), Grammar(**choices))


@pytest.mark.parametrize(
    ("language", "line", "expected"),
    [
        ("kk", "мен дәрі ішу әлі жоқ", "Мен әлі дәрі ішкен жоқпын."),
        ("kk", "дәрі ішу болды бас әлі ауыру", "Дәрі іштім, басым әлі ауырады."),
        ("kk", "маған/мен ақша төлеу дүйсенбі", "Мен ақшаны дүйсенбіде төлеймін."),
        ("kk", "ана мен кешігу", "Ана, мен кешігемін."),
        ("kk", "ана күту емес", "Ана, күтпе."),
        ("kk", "мен пәтер 12/3 тұру", "Мен 12/3-пәтерде тұрамын."),
        ("kk", "дәрі күн неше рет ішу", "Дәріні күніне неше рет ішемін?"),
        ("kk", "мен келу сосын", "Мен сосын келемін."),
        ("kk", "маған/мен жиырма бес жыл", "Мен жиырма бес жастамын."),
        ("kk", 'мен жиырма "екі мың" теңге төлеу', "Мен жиырма екі мың теңге төлеймін."),
        ("kk", "мен нөмір сегіз жеті нөл жеті бір", "Менің нөмірім 87071."),
        ("kk", "су 2,5 литр керек", "2,5 литр су керек."),
        ("kk", "мен кеше дукен бару", "Мен кеше дүкенге бардым."),
        ("kk", "мен кеше ауруxaнa бару", "Мен кеше ауруханаға бардым."),
        ("ru", "я лекарство пить ещё нет", "Я ещё не пил лекарство."),
        ("ru", "мама я опоздать", "Мама, я опоздаю."),
        ("ru", "мама ждать не", "Мама, не жди."),
        ("ru", 'аренда "пять тысяч" двести', "Аренда пять тысяч двести."),
        ("ru", "я двадцать один тысяча рубль получить", "Я получил двадцать одну тысячу рублей."),
        ("ru", "я двадцать пять декабрь приехать", "Я приеду двадцать пятого декабря."),
        ("ru", "я улица Абай 25 квартира 14 жить", "Я живу на улице Абая 25, квартира 14."),
        ("ru", "вода 2,5 литр нужно", "Нужно 2,5 литра воды."),
        ("ru", "я завтра работать буду", "Я завтра буду работать."),
    ],
)
def test_signing_order(language, line, expected):
    assert write(language, line).text == expected


@pytest.mark.parametrize(
    ("language", "line", "expected"),
    [
        ("kk", "ана ауыру мен дәрі сатып алу", ["Анам ауырып тұр, мен дәрі сатып алдым."]),
        ("kk", "мен көмектесу", ["Мен көмектестім.", "Маған көмектесіңіз."]),
        ("ru", "он я обмануть", ["Я его обманул."]),
    ],
)
def test_other_readings_are_offered(language, line, expected):
    assert set(expected) <= {reading.text for reading in write(language, line).alternatives}


@pytest.mark.parametrize(
    ("language", "line", "participant", "expected"),
    [
        ("kk", "ана күту емес", Participant.SUBJECT, "Анам күтпеді."),
        ("kk", "бала кеше шақыру", Participant.OBJECT, "Баланы кеше шақырдым."),
        ("ru", "сосед я вчера видеть", Participant.ADDRESSEE, "Сосед, я вчера видел."),
    ],
)
def test_a_chosen_participant(language, line, participant, expected):
    assert write(language, line, choices=(WordChoice(0, participant=participant),)).text == expected


@pytest.mark.parametrize(
    ("language", "line", "expected"),
    [("kk", "мен күту", "Мені күтіңіз."), ("ru", "я ждать", "Подождите меня.")],
)
def test_a_chosen_request_makes_the_signer_its_object(language, line, expected):
    sentence = write(language, line, mood=Mood.REQUEST)
    assert (sentence.text, sentence.mood) == (expected, Mood.REQUEST)


@pytest.mark.parametrize(
    ("language", "words", "expected"),
    [
        ("kk", ("мен", "жансая", "көмектесу"), "Мен Жансаяға көмектесемін."),
        ("ru", ("я", "жансая", "помочь"), "Я помогу Жансае."),
        ("ru", ("я", "бекзат", "помочь"), "Я помогу Бекзату."),
    ],
)
def test_an_unknown_name_takes_its_endings(language, words, expected):
    glosses = [Gloss(words[:1]), Gloss(words[1:2], PartOfSpeech.NAME), Gloss(words[2:])]
    assert load_backend(language).write(glosses, Grammar()).text == expected


def test_a_packs_pronoun_takes_the_case_that_the_sentence_needs():
    glosses = [Gloss((word,), sign_id=word) for word in ("маған", "саған", "күту")]
    assert load_backend("kk").write(glosses, Grammar()).text == "Мен сені күтемін."
