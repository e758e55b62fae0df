"""Seeded properties over generated gloss lists. Listed words keep the analyzer mostly idle."""

import random
import re

import pytest

from sonqol.domain.sentence import Feature, Grammar, Mood, Tense, WordChoice
from sonqol.domain.signs import Gloss
from sonqol.generation.korean.backend import BACKEND
from sonqol.generation.korean.morphology.conjugation import conjugate

LIST_COUNT = 2000
PEOPLE = ["엄마", "친구", "의사", "선생님", "아기", "동생"]
TIMES = ["어제", "내일", "오늘", "월요일", "지금"]
NUMBERS = ["37.5", "62/70", "5,000", "12-3", "2027", "47", "8"]
NEGATIONS = ["아니다", "못하다", "말다", "안되다", "불가능"]
MODALS = ["끝", "원하다", "가능", "부탁"]
ENDINGS = ["", "", "?", "나", "너", "왜", "구급차 부탁", "물 원하다", "내일 가능 ?", "미안하다"]
CONNECTIVES = ["그러나", "그래서", "때문", "이유", "만약"]
VERB_FRAMES = "약 먹다, 월세 보내다, 병원 가다, 버스 타다, 책 읽다, 문 닫다, 옷 사다, 커피 마시다"
OTHER_FRAMES = "지갑 찾다, 서류 받다, 택시 기다리다, 수어 배우다, 사진 찍다, 머리 아프다, 날씨 춥다"
FRAMES = [frame.split() for frame in f"{VERB_FRAMES}, {OTHER_FRAMES}".split(", ")]
NEGATIVE_TOKEN = re.compile("^(안|못|마세요|말고)$|^(않|못하|못해|못했|못할|못한|없|마세요|말까)")


def generate_list(rng):
    """Glosses, and for each clause its content indexes and whether it is negated."""
    words, clauses = [], []
    for noun, predicate in rng.sample(FRAMES, rng.randint(1, 3)):
        if words and rng.random() < 0.25:
            words.append(rng.choice(CONNECTIVES))
        start = len(words)
        words += [rng.choice(pool) for pool in (TIMES, PEOPLE) if rng.random() < 0.25]
        words += [noun, *([rng.choice(NUMBERS)] if rng.random() < 0.3 else []), predicate]
        content = range(start, len(words))
        words += [rng.choice(MODALS)] if rng.random() < 0.3 else []
        negated = rng.random() < 0.35
        words += [rng.choice(NEGATIONS)] if negated else []
        clauses.append((content, negated))
    words += rng.choice(ENDINGS).split()
    return words, clauses


@pytest.fixture(scope="module")
def samples():
    rng = random.Random(17)
    lists = [generate_list(rng) for _ in range(LIST_COUNT)]
    return [(words, clauses, write_words(words)) for words, clauses in lists]


def write_words(words, *choices):
    return BACKEND.write([Gloss((word,)) for word in words], Grammar(choices=choices))


def join_tokens(sentence, sources):
    return [token.text for token in sentence.tokens if set(token.sources) & set(sources)]


def test_no_negation_is_added_lost_or_moved(samples):
    for words, clauses, sentence in samples:
        for content, negated in clauses:
            (span,) = (span for span in sentence.clauses if content[-1] in span.sources)
            written = sum(
                bool(NEGATIVE_TOKEN.match(t)) for t in join_tokens(sentence, span.sources)
            )
            assert (span.negated, written) == (negated, int(negated)), (words, sentence.text)


def test_no_digit_is_changed_or_reordered(samples):
    for words, _, sentence in samples:
        for text in (sentence.text, *(other.text for other in sentence.alternatives)):
            assert re.findall(r"\d+(?:[.,/-]\d+)*", text) == [w for w in words if w in NUMBERS], (
                words
            )


def test_no_signed_word_is_dropped(samples):
    for words, clauses, sentence in samples:
        assert {s for token in sentence.tokens for s in token.sources} == set(range(len(words)))
        assert sorted(s for span in sentence.clauses for s in span.sources) == [*range(len(words))]
        for index in (index for content, _ in clauses for index in content):
            word, written = words[index], "".join(join_tokens(sentence, [index]))
            endings = ("고", "어", "었", "을", "은", "으니까") if word.endswith("다") else ()
            forms = [re.sub("(고|니까)$", "", conjugate(word[:-1], e)) for e in endings]
            assert any(form in written for form in forms or [word]), (words, sentence.text)


def test_confirming_an_assumption_changes_no_word(samples):
    for words, _, sentence in samples[:400]:
        for assumed in sentence.assumed:
            is_tense = assumed.feature is Feature.TENSE
            value = {"tense": Tense(assumed.value)} if is_tense else {"mood": Mood(assumed.value)}
            confirmed = write_words(words, WordChoice(assumed.source, **value))
            assert confirmed.text == sentence.text
            assert assumed not in confirmed.assumed


def test_the_grammar_of_an_alternative_writes_its_text(samples):
    for words, _, sentence in samples[:300]:
        assert len(sentence.alternatives) <= 2
        for alternative in sentence.alternatives:
            assert write_words(words, *alternative.grammar.choices).text == alternative.text
