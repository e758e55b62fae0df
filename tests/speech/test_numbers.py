import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sonqol.speech.synthesis.numbers import spell_numbers
from sonqol.speech.synthesis.script import get_spoken_text
from tests.support.speech import sentence


@pytest.mark.parametrize(
    ("language", "written", "expected"),
    [
        ("ko", "약을 1.5알 먹어요.", "약을 일 점 오 알 먹어요."),
        ("ko", "2대, 2알, 1번째, 12번째", "두 대, 두 알, 첫 번째, 열두 번째"),
        ("ko", "3개를 20살 21명이 2 잔", "세 개를 스무 살 스물한 명이 두 잔"),
        ("ko", "12시에 15시 15시간 3:30에", "열두 시에 십오 시 열다섯 시간 세 시 삼십 분에"),
        ("ko", "6월 10월 11월 5일", "유월 시월 십일월 오 일"),
        ("ko", "3개월 5달러 103개 제3장 5분 20대", "삼 개월 오 달러 백삼 개 제삼 장 오 분 이십 대"),
        ("ko", "하루 3번 3번 출구 2~3개", "하루 세 번 삼 번 출구 두~세 개"),
        ("ko", "010-1234-5678이에요.", "공일공, 일이삼사, 오육칠팔이에요."),
        ("ko", "119에 전화, 119원", "일일구에 전화, 백십구 원"),
        ("ko", "1,500,000원 3만 원", "백오십만 원 삼만 원"),
        ("ko", "1/2 혈압 120/80", "이분의 일 혈압 백이십 에 팔십"),
        ("ko", "2027-01-09 -3도", "이천이십칠년 일월 구일 마이너스 삼 도"),
        ("ko", "비밀번호는 4821이에요", "비밀번호는 사팔이일이에요"),
        ("kk", "2,5 литр", "екі бүтін оннан бес литр"),
        ("kk", "5 000 теңге, 1 250 000.", "бес мың теңге, бір миллион екі жүз елу мың."),
        (
            "kk",
            "5-ші, 20-шы, 40-шы, 6-шы, 50-ші",
            "бесінші, жиырмасыншы, қырқыншы, алтыншы, елуінші",
        ),
        ("kk", "1990 жылы 5 наурызда", "бір мың тоғыз жүз тоқсаныншы жылы бесінші наурызда"),
        ("kk", "5 жыл, сағат 5-те, 12-пәтерде", "бес жыл, сағат бесте, он екінші пәтерде"),
        ("kk", "12/3 пәтер", "он екі бөлшек үш пәтер"),
        ("kk", "3/4 сағат 10:05-те", "төрттен үш сағат он нөл бесте"),
        ("kk", "8 701 123 45 67", "сегіз, жеті нөл бір, бір екі үш, төрт бес, алты жеті"),
        (
            "ru",
            "2,5 литра, 38.1",
            "две целых пять десятых литра, тридцать восемь целых одна десятая",
        ),
        (
            "ru",
            "2 таблетки через 1 неделю, 21 день",
            "две таблетки через одну неделю, двадцать один день",
        ),
        ("ru", "с 9 до 18 часов, к 5 часам", "с девяти до восемнадцати часов, к пяти часам"),
        ("ru", "5 марта в 1990 году", "пятого марта в тысяча девятьсот девяностом году"),
        ("ru", "на 5 этаже, 2-я дверь, 3-го", "на пятом этаже, вторая дверь, третьего"),
        ("ru", "до 05.03.2027", "до пятого марта две тысячи двадцать седьмого года"),
        ("ru", "давление 120/80, 1/2", "давление сто двадцать на восемьдесят, одна вторая"),
        ("ru", "5 000 тенге в 10:30", "пять тысяч тенге в десять тридцать"),
        ("ru", "+77011234567", "плюс семь семь ноль один один два три четыре пять шесть семь"),
        ("ru", "код 4821", "код четыре восемь два один"),
    ],
)
def test_numbers_are_spoken_as_people_say_them(language, written, expected):
    assert get_spoken_text(sentence(written, language)) == expected


FRAGMENTS = [
    *"0125.,:/-+ ",
    "000",
    "12",
    "1990",
    "개",
    "월",
    "-ші",
    "-й",
    " жылы",
    " года",
    " марта",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14), st.sampled_from(["ko", "kk", "ru"]))
def test_no_digit_is_left_and_each_word_keeps_its_index(fragments, language):
    words = ["start", *"".join(fragments).split(), "end"]
    spoken = spell_numbers(words, language)
    assert (len(spoken), spoken[0], spoken[-1]) == (len(words), "start", "end")
    assert not any(map(str.isdigit, "".join(spoken)))


@given(st.from_regex(r"01[0-9]-[0-9]{3,4}-[0-9]{4}", fullmatch=True))
def test_a_phone_number_keeps_every_digit_in_order(phone):
    (spoken,) = spell_numbers([phone], "ko")
    assert spoken.translate(str.maketrans("공일이삼사오육칠팔구,", "0123456789-", " ")) == phone
