import pytest

from sonqol.domain.sentence import (
    ClauseSpan,
    Grammar,
    Mood,
    Participant,
    Possessor,
    Tense,
    WordChoice,
)
from sonqol.generation import SentenceWriter
from sonqol.generation.typed import parse_line


def write_sentence(glosses, *choices, **grammar):
    return SentenceWriter().write(parse_line(glosses), "ko", Grammar(choices=choices, **grammar))


def test_tokens_name_their_glosses():
    sentence = write_sentence("나 가방 빨갛다 사다 원하다 사과 3 먹다/잡수시다 끝")
    assert [token.sources for token in sentence.tokens] == [
        (0,), (2,), (1,), (3,), (4,), (5,), (6,), (7, 8),
    ]  # fmt: skip
    assert sentence.chosen_words[7] == "먹다"
    assert sentence.clauses == (ClauseSpan((0, 1, 2, 3, 4), 3), ClauseSpan((5, 6, 7, 8), 7))


@pytest.mark.parametrize(
    ("glosses", "choice", "expected"),
    [
        ("엄마 아프다 나 약 사다", WordChoice(4, Tense.PAST), "엄마가 아파서 저는 약을 샀어요."),
        ("엄마 아프다 나 약 사다", WordChoice(1, Tense.PAST), "엄마가 아팠어요. 저는 약을 사요."),
        ("밥 먹다 물 마시다", WordChoice(1, negated=True), "밥을 안 먹고 물을 마셔요."),
        ("밥 먹다 물 마시다", WordChoice(0, mood=Mood.QUESTION), "밥을 먹어요? 물을 마셔요."),
        ("문 닫다", WordChoice(1, mood=Mood.REQUEST), "문을 닫아 주세요."),
        ("물 주다", WordChoice(1, mood=Mood.STATEMENT), "물을 줘요."),
        ("엄마 가방 사다", WordChoice(1, possessor=Possessor.MY), "엄마가 제 가방을 사요."),
        ("친구 약 주다", WordChoice(0, participant=Participant.SUBJECT), "친구가 약을 줘요."),
        ("엄마 기다리다", WordChoice(0, participant=Participant.OBJECT), "엄마를 기다려요."),
        ("엄마 비 오다", WordChoice(0, participant=Participant.ADDRESSEE), "엄마, 비가 와요."),
    ],
)
def test_a_choice_reaches_only_its_clause(glosses, choice, expected):
    assert write_sentence(glosses, choice).text == expected


@pytest.mark.parametrize(
    "glosses", ["시간 없다", "나 모르다", "가다 아니다", "나 월세 아직 보내다 못하다 미안하다"]
)
def test_negation_never_doubles(glosses):
    assert write_sentence(glosses, negated=True).text == write_sentence(glosses).text


def test_a_word_choice_overrides_the_sentence_grammar():
    choice = WordChoice(1, Tense.FUTURE, negated=False)
    assert (
        write_sentence("밥 먹다", choice, tense=Tense.PAST, negated=True).text
        == "밥을 먹을 거예요."
    )
