"""Seeded lists in signing order keep their negations, digits and words in both languages."""

import random
import re
from dataclasses import replace
from itertools import pairwise

import pytest

from sonqol.domain.sentence import (
    Gender,
    Grammar,
    Mood,
    Participant,
    Possessor,
    Style,
    Tense,
    WordChoice,
)
from sonqol.domain.signs import GAP, Gloss, PartOfSpeech
from sonqol.generation.backend import load_backend
from sonqol.generation.kazakh.morphology.analyzer import analyze
from sonqol.generation.kazakh.morphology.lexicon import load_lexicon as load_kazakh_lexicon
from sonqol.generation.russian.morphology.lexicon import load_lexicon as load_russian_lexicon

LANGUAGES = ("kk", "ru")
LEXICONS = {"kk": load_kazakh_lexicon, "ru": load_russian_lexicon}
FIGURES = ("7", "25", "2,5", "5 000", "12/3", "1/2", "+77011234567", "10:30", "15.03.2027")
CHOICE_TYPES = {"tense": Tense, "possessor": Possessor, "mood": Mood}


def parse_pairs(text):
    """Each `kazakh:russian` pair is one sign."""
    return [dict(zip(LANGUAGES, pair.split(":"), strict=True)) for pair in text.split()]


SUBJECTS = parse_pairs("мен:я біз:мы ол:он")
TIMES = parse_pairs("кеше:вчера ертең:завтра бүгін:сегодня")
PREDICATES = [
    parse_pairs(text)
    for text in (
        "дәрі:лекарство ішу:пить",
        "ақша:деньги жіберу:отправить",
        "мектеп:школа бару:идти",
        "кілт:ключ жоғалту:потерять",
        "хат:письмо жазу:писать",
        "нан:хлеб сатып_алу:купить",
        "құжат:документ әкелу:принести",
        "түсіну:понимать",
        "кешігу:опоздать",
        "үй:дом қайту:вернуться қалау:хотеть",
        "айыппұл:штраф төлеу:платить керек:нужно",
    )
]
NEGATIONS = [parse_pairs(text) for text in ("жоқ:нет", "емес:не", "әлі:ещё жоқ:нет")]
COMPLETION = parse_pairs("болды:уже")
FUNCTION_WORDS = parse_pairs(
    "мен:я сіз:вы жоқ:нет емес:не болды:уже әлі:ещё керек:нужно бар:есть және:и егер:если кім:кто "
    "қанша:сколько қайда:где кейін:после өтінемін:пожалуйста ?:? ,:, екі:два мың:тысяча ана:мама "
    "сағат:час күн:день жыл:год ат:имя менің:мой бұл:этот қалау:хотеть бірге:вместе рақмет:спасибо"
)


def generate_clause(rng):
    """The signs of one clause, and whether it is negative."""
    signs = [rng.choice(SUBJECTS), *rng.sample(TIMES, rng.randint(0, 1)), *rng.choice(PREDICATES)]
    negated = rng.random() < 0.4
    marker = rng.choice(NEGATIONS) if negated else COMPLETION * (rng.random() < 0.3)
    return signs + marker, negated


def write_signs(signs, language, grammar):
    glosses = [Gloss.parse(sign[language].replace("_", " ")) for sign in signs]
    return load_backend(language).write(glosses, grammar)


def count_negations(tokens, language):
    words = [word for token in tokens for word in re.findall(r"\w+", token.text.lower())]
    if language == "ru":
        return sum(word in ("не", "нет", "нельзя") for word in words)
    return sum(
        word.startswith(("емес", "жоқ"))
        or any(reading.inflection.negated for reading in analyze(word))
        for word in words
    )


def generate_glosses(rng, language):
    stems = (lexeme.stem for lexeme in rng.sample(LEXICONS[language]().lexemes, 4))
    pool = [*stems, *(sign[language] for sign in rng.sample(FUNCTION_WORDS, 4))]
    glosses = [Gloss.parse(text) for text in (*pool, *rng.sample(FIGURES, 2), GAP)]
    glosses.append(Gloss(("Жансая",), PartOfSpeech.NAME))
    return [Gloss.parse(FUNCTION_WORDS[0][language]), *rng.sample(glosses, rng.randint(1, 7))][
        :: rng.choice((1, -1))
    ]


def generate_grammar(rng, gloss_count):
    def pick(kind):
        return rng.choice(list(kind)) if rng.random() < 0.2 else None

    choice = WordChoice(
        rng.randrange(gloss_count),
        pick(Tense),
        None,
        pick(Mood),
        pick(Possessor),
        pick(Participant),
    )
    style, negated = rng.choice(list(Style)), rng.random() < 0.1
    return Grammar(
        pick(Mood), pick(Tense), style, pick(Possessor), negated, pick(Gender), (choice,)
    )


def test_negation_stays_in_its_clause_and_both_languages_agree():
    rng = random.Random(1)
    for _ in range(250):
        clauses = [generate_clause(rng) for _ in range(rng.randint(1, 3))]
        signs = [sign for clause_signs, _ in clauses for sign in clause_signs]
        sentences = [write_signs(signs, language, Grammar()) for language in LANGUAGES]
        for sentence in sentences:
            start = 0
            for clause_signs, negated in clauses:
                # The first sign is a pronoun, which may also close the clause before.
                indexes = set(range(start + 1, start + len(clause_signs)))
                tokens = [token for token in sentence.tokens if indexes & set(token.sources)]
                assert count_negations(tokens, sentence.language) == negated, sentence.text
                start += len(clause_signs)
        kazakh, russian = sentences
        assert (kazakh.clauses, kazakh.mood) == (russian.clauses, russian.mood), russian.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_choosing_negation_never_doubles_it(language):
    rng = random.Random(2)
    for _ in range(200):
        signs, _ = generate_clause(rng)
        sentence = write_signs(signs, language, Grammar(negated=True))
        assert count_negations(sentence.tokens, language) == 1, sentence.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_list_keeps_its_words_and_digits(language):
    rng, backend = random.Random(3), load_backend(language)
    for _ in range(1000):
        glosses = generate_glosses(rng, language)
        sentence = backend.write(glosses, generate_grammar(rng, len(glosses)))
        texts = [str(gloss) for gloss in glosses]
        context = (texts, sentence.text)
        assert " ".join(token.text for token in sentence.tokens) == sentence.text, context
        assert [pitch.word for pitch in sentence.contour] == sentence.text.split(), context
        written = {index for token in sentence.tokens for index in token.sources}
        assert written >= {i for i, text in enumerate(texts) if text not in "?,"}, context
        assert sorted(re.findall(r"\d", sentence.text)) == sorted(re.findall(r"\d", "".join(texts)))
        for text in (GAP, "Жанса", *FIGURES):
            assert (text in sentence.text) >= any(t.startswith(text) for t in texts), context
        for first, second in pairwise(texts):
            if first in FIGURES[2:-2] and second in FIGURES[2:-2]:
                assert sentence.text.index(first) < sentence.text.index(second), context


@pytest.mark.parametrize("language", LANGUAGES)
def test_confirming_changes_no_word_and_alternatives_can_be_chosen(language):
    rng = random.Random(4)
    for _ in range(120):
        clauses = (generate_clause(rng)[0][rng.randint(0, 1) :] for _ in range(rng.randint(1, 2)))
        signs = [sign for clause_signs in clauses for sign in clause_signs]
        sentence = write_signs(signs, language, Grammar())
        for assumption in sentence.assumed:
            if assumption.feature in CHOICE_TYPES:
                value = {assumption.feature: CHOICE_TYPES[assumption.feature](assumption.value)}
                grammar = Grammar(choices=(WordChoice(assumption.source, **value),))
            else:
                grammar = replace(Grammar(), gender=Gender(assumption.value))
            confirmed = write_signs(signs, language, grammar)
            assert confirmed.text == sentence.text
            assert assumption not in confirmed.assumed
        for alternative in sentence.alternatives:
            assert write_signs(signs, language, alternative.grammar).text == alternative.text
            assert alternative.text != sentence.text
