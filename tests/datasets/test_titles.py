import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.datasets.titles import parse_title
from sonqol.domain.errors import InvalidInputError
from sonqol.domain.signs import Gloss
from sonqol.generation import SentenceWriter


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("감추다,숨다,은닉", ["감추다", "숨다", "은닉"]),
        (" 감추다 ,  숨다,,숨다, ", ["감추다", "숨다"]),
        ("( 신체의 ) 등", ["(신체의)등"]),
        ("（신체의）등，허리", ["(신체의)등", "허리"]),
        ("(불, 전기를)끄다,소등", ["(불, 전기를)끄다", "소등"]),
        ("(불/전기를)끄다/소등", ["(불⁄전기를)끄다", "소등"]),
        ("1,000,천", ["1,000", "천"]),
        ("절반,1/2", ["절반", "1⁄2"]),
        ("골치(가) 아프다", ["골치(가) 아프다"]),
        ("셈,세다¹", ["셈", "세다(1)"]),
        ("배신(당하다)", ["배신(당하다)", "배신당하다"]),
    ],
)
def test_a_title_becomes_a_synonym_group(title, words):
    assert list(parse_title(title).words) == words


@given(st.text("가나 ,/()¹1０\t[?]"))
def test_a_title_is_refused_or_can_be_typed_back(title):
    try:
        gloss = parse_title(title)
    except InvalidInputError:
        return
    assert Gloss.taught(str(gloss)) == gloss


@pytest.fixture
def titles(data):
    groups = (data / "text" / "korean-synonyms.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return [group.replace("/", " , ") for group in groups]


def test_the_dictionarys_groups_keep_their_words_and_stay_apart(titles):
    assert all(len(parse_title(title).words) >= len(set(title.split(" , "))) for title in titles)
    groups = {frozenset(parse_title(title).words) for title in titles}
    assert len(groups) == len({frozenset(title.split(" , ")) for title in titles})


@pytest.mark.slow
def test_every_title_is_written_without_its_qualifier(titles):
    writer = SentenceWriter()
    sentences = (writer.write([parse_title(title)], "ko").text for title in titles)
    assert [text for text in sentences if re.search(r"[()¹/]|^\W*$", text)] == []
