import csv
from importlib.resources import files

import pytest

from sonqol.domain.sentence import Mood
from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.generation import SentenceWriter
from sonqol.generation.korean.morphology.lookup import look_up_word
from sonqol.generation.typed import parse_line
from tests.generation.korean.test_rules import table, write


@table("""
    약 먹다 끝 아직 아프다 > 약을 먹었는데 아직 아파요.
    월세 보내다 끝 아직 연락 없다 > 월세를 보냈는데 아직 연락이 없어요.
    엄마 나 늦다 > 엄마, 저는 늦어요.
    엄마 걱정 말다 > 엄마, 걱정하지 마세요.
    나 농인 전화 말다 문자 부탁 > 저는 농인이에요. 전화하지 말고 문자해 주세요.
    내 지갑 남자 훔치다 끝 > 남자가 제 지갑을 훔쳤어요.
    엄마 돈 보내다 원하다 나 > 저는 엄마에게 돈을 보내고 싶어요.
    너 살다 어디 너 > 당신은 어디에 살아요?
    나 늦다 이유 길 막히다 > 저는 길이 막혀서 늦었어요.
    의사 말하다 술 마시다 안되다 > 의사가 술을 마시면 안 된다고 말했어요.
    시간 있다 영화 보다 하자 > 시간이 있으면 영화를 봅시다.
    나 월세 월요일 내다 > 제가 월세를 월요일에 낼게요.
    남편 숨 쉬다 못하다 구급차 부탁 > 남편이 숨을 못 쉬어요. 구급차를 부탁해요.
    나 사과 원하다 배 아니다 > 저는 사과를 원해요. 배가 아니에요.
    통장 만들다 끝 카드 아직 > 통장을 만들었는데 카드는 아직이에요.
    약 하루 몇 번 먹다 > 약은 하루에 몇 번 먹어요?
""")
def test_scopes(glosses, expected):
    assert write(glosses).text == expected


@table("""
    나 전화 번호 공 일 공 일 이 삼 사 오 육 칠 팔 > 제 전화번호는 010-1234-5678이에요.
    번호 0 2 1 2 3 4 5 6 7 > 번호는 02-123-4567이에요.
    1 1 9 전화 부탁 > 119에 전화해 주세요.
    나 체중 62/70 > 제 체중은 62/70이에요.
    약 1/2 먹다 > 약 1/2을 먹어요.
    체온 37 점 5 도 > 체온은 37.5도예요.
    3 만 5 천 원 내다 > 3만 5천 원을 내요.
    나이 30 5 살 > 나이는 35살이에요.
    삼/셋 시 삼십/서른 분 만나다 > 3시 삼십 분에 만나요.
    나이 이십/스물 하나/일 > 나이는 21살이에요.
    하나 번째 버스 타다 > 첫 번째 버스를 타요.
    2027 년 3 월 5 일 이사하다 > 2027년 3월 5일에 이사해요.
    나 101 동 1203 호 살다 > 저는 101동 1203호에 살아요.
""")
def test_numbers_stay_exact(glosses, expected):
    assert write(glosses).text == expected


@table("""
    옷 흙 묻다 > 옷에 흙이 묻어요.
    선생님 길 묻다 부탁 > 선생님, 길을 물어 주세요.
    나 돈 걷다 > 저는 돈을 걷어요.
    나 공원 걷다 > 저는 공원에서 걸어요.
    허리 굽다 > 허리가 굽어요.
    고기 굽다 > 고기를 구워요.
    (흙이)묻다 > 묻어요.
""")
def test_homonyms_conjugate_by_their_sense(glosses, expected):
    assert write(glosses).text == expected


@pytest.mark.parametrize(
    ("before", "name", "after", "expected"),
    [
        ("", "하람", "오다", "하람이 와요."),
        ("나", "세오", "만나다", "저는 세오를 만나요."),
        ("나", "박도윤", "전화하다", "저는 박도윤에게 전화해요."),
        ("", "망원동", "가다", "망원동에 가요."),
        ("나 이름", "이안", "", "제 이름은 이안이에요."),
        ("나", "안", "기다리다", "저는 안을 기다려요."),
    ],
)
def test_an_unknown_name_takes_its_particle(before, name, after, expected):
    glosses = [*parse_line(before), Gloss((name,), PartOfSpeech.NAME), *parse_line(after)]
    assert write(glosses).text == expected


@pytest.mark.parametrize(
    ("glosses", "alternative"),
    [
        ("의사 약 주다", "의사에게 약을 줘요."),
        ("문 닫다", "문을 닫아 주세요."),
        ("친구 만나다", "친구를 만났어요."),
        ("물 주다", "물을 줘요."),
        ("엄마 걱정 말다", "엄마를 걱정하지 마세요."),
    ],
)
def test_another_reading_is_offered(glosses, alternative):
    assert alternative in [other.text for other in write(glosses).alternatives]


def test_an_unambiguous_list_has_no_alternative():
    assert write("어제 나 밥 먹다").alternatives == write("화장실 어디").alternatives == ()


def test_a_signed_request_has_the_request_mood():
    assert write("문 닫다 부탁").mood is Mood.REQUEST


def test_every_word_of_the_bundled_pack_is_in_the_lexicon():
    table_text = files("sonqol.packs").joinpath("sources/korean.tsv").read_text(encoding="utf-8")
    rows = csv.DictReader(table_text.splitlines(), delimiter="\t")
    glosses = [Gloss.parse(row["ko"]) for row in rows]
    assert [word for g in glosses for word in g.words if look_up_word(word).has("guessed")] == []
    assert all(SentenceWriter().write([gloss], "ko").text[-1] in ".?" for gloss in glosses)
