import csv
import random
import re
from pathlib import Path

import pytest

from sonqol.domain.sentence import Grammar, Possessor, Style, Tense
from sonqol.generation.korean.morphology.hangul import AFTER_CONSONANT, AFTER_VOWEL, attach_particle
from sonqol.generation.korean.morphology.lookup import look_up_word
from sonqol.generation.korean.validation.validator import KoreanValidator
from sonqol.generation.typed import parse_line

LISTS = Path(__file__).parents[3] / "benchmarks" / "data" / "korean-development.tsv"


def problem(glosses, text, **grammar):
    return KoreanValidator(parse_line(glosses), Grammar(**grammar)).find_problem(text)


@pytest.mark.parametrize(
    ("glosses", "text"),
    [
        ("우리 농인 돕다 원하다", "저희는 농인을 도와주고 싶습니다."),
        ("우리 농인 돕다 원하다", "우리가 농인을 돕기를 원해요."),
        ("어제 여동생 만나다", "여동생과 어제 만났어요."),
        ("나 학교 가다 아니다", "나는 학교에 가지 않아요."),
        ("나 집/주택 사다", "저는 주택을 사요."),
        ("할머니 시골 살다", "할머니께서 시골에서 사세요."),
        ("사과 3 사다", "사과를 3개 샀어요."),
        ("나 공부하다", "저는 공부를 해요."),
        ("책 책상 위", "책은 책상 위에 있어요."),
        ("내일 가다", "내일 가요."),
        ("나 [?] 먹다", "저는 [?]를 먹어요."),
        ("엄마 나 늦다", "엄마, 저 늦었어요."),
        ("의사 약 주다", "의사가 약을 줘요."),
        ("의사 약 주다", "의사에게 약을 줘요."),
        ("문 닫다", "문을 닫아 주세요."),
        ("셔츠 단추 떨어지다", "셔츠의 단추가 떨어졌어요."),
        ("밥 먹다 약 먹다", "밥을 먹으면 약을 먹어요."),
        ("옷 흙 묻다", "옷에 흙이 묻었어요."),
        ("문 열다 부탁", "문을 열어 주시겠어요."),
    ],
)
def test_other_faithful_sentences_pass(glosses, text):
    assert problem(glosses, text) is None


@pytest.mark.parametrize(
    ("glosses", "text", "reason"),
    [
        ("밥 먹다", "맛있는 밥을 먹어요.", "'맛있' in '맛있는' was not signed"),
        ("밥 먹다", "저는 밥을 먹어요.", "was not signed"),
        ("밥 먹다", "밥만 먹어요.", "was not signed"),
        ("밥 먹다", "밥을 먹어요. http://example.org", "was not signed"),
        ("나 밥 먹다", "밥을 먹어요.", "'나' is missing"),
        ("집/주택 사다", "집과 주택을 사요.", "twice"),
        ("집 사다", "집에 살아요.", "was not signed"),
        ("밥 먹다", "밥를 먹어요.", "wrong particle"),
        ("밥 먹다", "밥이 먹어요.", "wrong particle"),
        ("학교 가다", "학교에게 가요.", "wrong particle"),
        ("나 너 사랑하다", "저를 당신이 사랑해요.", "wrong particle"),
        ("농인 돕다", "농인을 돕어요.", "ending"),
        ("밥 먹다", "밥을 먹고.", "no final ending"),
        ("밥 먹다", "밥을 안 먹어요.", "negation"),
        ("자다 못하다 일하다", "자고 일하지 못해요.", "negation"),
        ("가다 못하다", "안 가요.", "ability"),
        ("가다 원하다", "가요.", "wish"),
        ("가다", "가야 해요.", "obligation"),
        ("나 가다", "저는 가세요.", "command"),
        ("가다 부탁", "가요.", "request"),
        ("가다 물음표", "가요.", "question"),
        ("가다 물음표", "갑니다?", "question"),
        ("어제 가다", "어제 가요.", "past"),
        ("밥 먹다", "밥을 먹는다.", "polite"),
        ("사과 2 귤 3 사다", "사과 3개와 귤 2개를 사요.", "number"),
        ("나 체중 62/70", "제 체중은 70/62예요.", "was not signed"),
        ("약 먹다 끝 아직 아프다", "약을 아직 안 먹어서 아파요.", "negation"),
        ("사과 3 사다", "사과를 3번 사요.", "was not signed"),
        ("나 [?] 먹다", "저는 먹어요.", "[?]"),
        ("밥 먹다", "", "empty"),
    ],
)
def test_a_violation_is_named(glosses, text, reason):
    assert reason in problem(glosses, text)


def test_what_the_signer_chose_is_required():
    assert "negation" in problem("가다", "가요.", negated=True)
    assert "future" in problem("가다", "가요.", tense=Tense.FUTURE)
    assert "formal" in problem("가다", "가요.", style=Style.FORMAL)
    assert "missing" in problem("엄마 오다", "엄마가 와요.", possessor=Possessor.MY)
    assert problem("엄마 오다", "제 엄마가 와요.", possessor=Possessor.MY) is None


def add_noun(text, glosses, rng):
    words = text.split()
    noun = rng.choice([n for n in ("호랑이", "바다", "대통령", "돈", "술") if n not in glosses])
    words.insert(
        rng.randrange(len(words)), attach_particle(noun, rng.choice(["을", "에서", "과", ""]))
    )
    return " ".join(words)


def drop_negation(text, *_):
    for negative, positive in (("없", "있"), ("몰라", "알아"), ("지 마세요", "세요")):
        text = text.replace(negative, positive)
    text = re.sub("하지 (않아|못해)요", "해요", re.sub("하지 않았", "했", text))
    return re.sub(r"(?<!\S)(안|못) ", "", text)


def change_number(text, _, rng):
    return re.sub(r"\d+", lambda digits: str(int(digits[0]) + rng.randint(1, 9)), text, count=1)


def misspell_particle(text, glosses, _):
    other = AFTER_VOWEL | AFTER_CONSONANT
    nouns = "|".join(map(re.escape, glosses.split()))
    found = rf"(?<!\S)({nouns})({'|'.join(other)}) "
    return re.sub(found, lambda word: f"{word[1]}{other[word[2]]} ", text, count=1)


def change_case(text, glosses, rng):
    nouns = "|".join(map(re.escape, glosses.split()))
    wrong = rng.choice(["에게", "에게서", "처럼", "부터"])
    things = [word for word in re.findall(rf"({nouns})[을를] ", text) if is_thing(word)]
    return re.sub(f"{things[0]}[을를] ", f"{things[0]}{wrong} ", text) if things else text


def is_thing(word):
    return look_up_word(word).is_thing and not look_up_word(word).has("animal")


@pytest.fixture(scope="module")
def validators():
    with LISTS.open(encoding="utf-8") as file:
        lists = [row["glosses"] for row in csv.DictReader(file, delimiter="\t")]
    return [(glosses, KoreanValidator(parse_line(glosses), Grammar())) for glosses in lists[:300]]


def test_the_rules_own_sentences_pass(validators):
    problems = {
        v.checkers[0].realization.text: v.find_problem(v.checkers[0].realization.text)
        for _, v in validators
    }
    assert {text: reason for text, reason in problems.items() if reason} == {}


@pytest.mark.parametrize(
    "corrupt", [add_noun, drop_negation, change_number, misspell_particle, change_case]
)
def test_every_seeded_corruption_is_rejected(validators, corrupt):
    rng = random.Random(0)
    pairs = [
        (v, corrupt(v.checkers[0].realization.text, glosses, rng)) for glosses, v in validators
    ]
    corrupted = [
        (validator, text)
        for validator, text in pairs
        if text != validator.checkers[0].realization.text
    ]
    print(f"{corrupt.__name__}: {len(corrupted)} sentences")
    assert len(corrupted) >= 20
    assert [text for validator, text in corrupted if validator.find_problem(text) is None] == []
