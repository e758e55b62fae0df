import csv
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.domain.sentence import Assumption, Feature, Grammar, Mood, Possessor, Style, Tense
from sonqol.domain.signs import GAP, Gloss, PartOfSpeech
from sonqol.generation import SentenceWriter
from sonqol.generation.glosses import normalize_glosses
from sonqol.generation.korean.morphology.lexicon import load_lexicon
from sonqol.generation.korean.validation.validator import KoreanValidator
from sonqol.generation.typed import parse_line


def write(glosses, **grammar):
    glosses = parse_line(glosses) if isinstance(glosses, str) else glosses
    return SentenceWriter().write(glosses, "ko", Grammar(**grammar))


def table(text):
    return pytest.mark.parametrize(
        ("glosses", "expected"), [line.strip().split(" > ") for line in text.strip().splitlines()]
    )


@table("""
    우리 농인 돕다 원하다 > 우리는 농인을 돕고 싶어요.
    어제 여동생 만나다 > 어제 여동생을 만났어요.
    동대문 가다 수제비 먹다 > 동대문에 가서 수제비를 먹어요.
    누나 은행 일하다 > 누나가 은행에서 일해요.
    나 언니 편지 쓰다 > 저는 언니에게 편지를 써요.
    할머니 선물 드리다 > 할머니께 선물을 드려요.
    지하철 학교 가다 > 지하철로 학교에 가요.
    젓가락 국수 먹다 > 젓가락으로 국수를 먹어요.
    나 남편 싸우다 > 저는 남편과 싸워요.
    빵 우유 사다 > 빵과 우유를 사요.
    나 배 아프다 > 저는 배가 아파요.
    책 책상 위 있다 > 책이 책상 위에 있어요.
    형 나 보다 키 크다 > 형은 저보다 키가 커요.
    9 시 부터 6 시 까지 일하다 > 9시부터 6시까지 일해요.
    나 친구 학생 > 제 친구는 학생이에요.
    나 의사 아니다 > 저는 의사가 아니에요.
    TV 보다 > TV를 봐요.
""")
def test_particles(glosses, expected):
    assert write(glosses).text == expected


@table("""
    공부하다 끝 > 공부했어요.
    시험 끝 > 시험이 끝났어요.
    내일 가다 > 내일 갈 거예요.
    내일 가다 원하다 > 내일 가고 싶어요.
    3 일 전 오다 > 3일 전에 왔어요.
    아이 자다 원하다 > 아이가 자고 싶어 해요.
    비 오다 원하다 > 비가 오기를 원해요.
    수어 할 수 있다 > 수어를 할 수 있어요.
    가다 불가능 > 갈 수 없어요.
    학교 안 가다 > 학교에 안 가요.
    가방 안 아무것도 없다 > 가방 안에 아무것도 없어요.
    공부하다 아니요 > 공부하지 않아요.
    알다 아니다 > 몰라요.
    듣다 못하다 > 못 들어요.
    먹다 아직 > 아직 안 먹었어요.
    마시다 원하다 아니다 > 마시고 싶지 않아요.
    가다 안되다 > 가면 안 돼요.
    울다 말다 > 울지 마세요.
    나 돕다 부탁 > 저를 도와주세요.
    같이 먹다 -ㅂ시다 > 같이 먹읍시다.
    일본 가다 적 없다 > 일본에 간 적이 없어요.
""")
def test_signs_that_become_grammar(glosses, expected):
    assert write(glosses).text == expected


@table("""
    밥 먹다 -ㅂ니까 > 밥을 먹어요?
    물음표 밥 먹다 > 밥을 먹어요?
    밥 먹다? > 밥을 먹어요?
    화장실 어디 > 화장실이 어디예요?
    누구 문 열다 > 누가 문을 열어요?
    너 가다 어디 > 당신은 어디에 가요?
    당신 이름 -ㅂ니까 > 당신의 이름은요?
    나이 몇 > 나이가 몇 살이에요?
""")
def test_questions(glosses, expected):
    sentence = write(glosses)
    assert (sentence.text, sentence.mood) == (expected, Mood.QUESTION)


@table("""
    사과 3 사다 > 사과 3개를 사요.
    책 다섯 권 읽다 > 책 다섯 권을 읽어요.
    학생 셋 오다 > 학생 세 명이 와요.
    삼 천 원 내다 > 삼천 원을 내요.
    버스 7 타다 > 7번 버스를 타요.
    내일 오후 3 시 30 분 만나다 > 내일 오후 3시 30분에 만나요.
    나 전화번호 010 1234 5678 > 제 전화번호는 010-1234-5678이에요.
    열 나다 > 열이 나요.
    나 이름 ㅁ ㅣ ㄴ ㅅ ㅜ > 제 이름은 민수예요.
""")
def test_numbers_and_spelling(glosses, expected):
    assert write(glosses).text == expected


@table("""
    안녕 만나다 반갑다 > 안녕하세요. 만나서 반가워요.
    초대하다 감사 > 초대해 주셔서 감사해요.
    머리 아프다 약 먹다 > 머리가 아파서 약을 먹어요.
    춥다 문 닫다 부탁 > 추우니까 문을 닫아 주세요.
    밥 먹다 가다 > 밥을 먹으러 가요.
    자다 전 이 닦다 > 자기 전에 이를 닦아요.
    어제 사다 옷 예쁘다 > 어제 산 옷이 예뻐요.
    가방 빨갛다 사다 > 빨간 가방을 사요.
    친구 어디 가다 모르다 > 친구가 어디에 가는지 몰라요.
    나 농인 천천히 말하다 부탁 > 저는 농인이에요. 천천히 말해 주세요.
""")
def test_several_clauses(glosses, expected):
    assert write(glosses).text == expected


@table("""
    신발 입다/신다/착용 > 신발을 신어요.
    안경 적다/쓰다 > 안경을 써요.
    밥 먹다 소원/원하다 > 밥을 먹고 싶어요.
    약 (맛이)쓰다 > 약이 써요.
    -국/국가/나라 > 국가예요.
    춘천 막국수 먹다 > 춘천에서 막국수를 먹어요.
    가격 폭등하다 > 가격이 폭등해요.
    친구 동기/-자 > 친구의 동기예요.
    캐나다 > 캐나다예요.
    학교에 가요 > 학교에 가요.
""")
def test_dictionary_words(glosses, expected):
    assert write(glosses).text == expected


@table("""
    나 [?] 먹다 > 저는 [?] 먹어요.
    나 밥 [?] > 저는 밥 [?].
    밥 먹다 [?] > 밥을 먹어요 [?].
    밥 먹다 [?] 아니다 > 밥을 먹어요. [?] 아니에요.
""")
def test_gaps(glosses, expected):
    assert write(glosses).text == expected


def test_the_guess_at_an_unknown_sign_is_never_written():
    assert write([Gloss(("사과",), known=False), Gloss(("먹다",))]).text == "[?] 먹어요."


@pytest.mark.parametrize(
    ("grammar", "expected"),
    [
        ({"style": Style.FORMAL}, "저는 책을 읽습니다."),
        ({"style": Style.FORMAL, "mood": Mood.QUESTION}, "저는 책을 읽습니까?"),
        ({"style": Style.PLAIN}, "나는 책을 읽는다."),
        ({"style": Style.PLAIN, "mood": Mood.QUESTION, "tense": Tense.PAST}, "나는 책을 읽었니?"),
        ({"tense": Tense.FUTURE, "negated": True}, "저는 책을 안 읽을 거예요."),
        ({"mood": Mood.EXCLAMATION}, "저는 책을 읽어요!"),
    ],
)
def test_chosen_grammar(grammar, expected):
    assert write("나 책 읽다", **grammar).text == expected


@table("""
    밥 먹고 싶다 > 밥을 먹고 싶어요.
    너 보고 싶어요 > 당신을 보고 싶어요.
    나는 학교에 간다 > 저는 학교에 가요.
    나 가지 않다 > 저는 안 가요.
    문 열지 마세요 > 문을 열지 마세요.
    여기 앉아도 되다 > 여기에 앉아도 돼요.
    내일 가야 하다 > 내일 가야 해요.
    갈 수 없다 > 갈 수 없어요.
    고마워 > 고마워요.
    사랑해 > 사랑해요.
    날씨 좋아 > 날씨가 좋아요.
    경찰 신고 싶다 > 경찰에 신고하고 싶어요.
    차 주다 > 차를 주세요.
    속어 배우다 > 속어를 배워요.
""")
def test_a_word_that_comes_with_an_ending_is_still_its_verb(glosses, expected):
    assert write(glosses).text == expected
    assert KoreanValidator(parse_line(glosses), Grammar()).find_problem(expected) is None


@table("""
    나 버스 말고 택시 타다 > 저는 버스 말고 택시를 타요.
    연락 오다 끝 > 연락이 왔어요.
    강아지 산책 시키다 > 강아지를 산책 시켜요.
    나 집 도착 끝 걱정 말다 > 저는 집에 도착했으니까 걱정하지 마세요.
    가다 끝 -겠 > 갔을 거예요.
""")
def test_who_does_what_is_not_turned_round(glosses, expected):
    assert write(glosses).text == expected
    assert KoreanValidator(parse_line(glosses), Grammar()).find_problem(expected) is None


def test_a_comma_typed_after_an_argument_is_no_part_of_the_word():
    assert write([Gloss((word,)) for word in ("나,", "학교,", "가다")]).text == "저는 학교에 가요."


def test_the_not_button_does_not_cancel_a_signed_negation():
    assert write("가다 아니다", negated=True).text == "안 가요."


def test_a_possessor_is_written_only_when_chosen():
    assert write("엄마 오다").text == "엄마가 와요."
    assert write("엄마 오다", possessor=Possessor.OUR).text == "우리 엄마가 와요."


def test_an_unsigned_tense_is_listed_as_assumed():
    assert write("밥 먹다").assumed == (Assumption(Feature.TENSE, "present", "먹어요", 1),)
    assert write("지갑 잃어버리다").assumed == (
        Assumption(Feature.TENSE, "past", "잃어버렸어요", 1),
    )
    assert write("어제 밥 먹다").assumed == write("밥 먹다", tense=Tense.PAST).assumed == ()


def test_an_assumed_request_is_marked_and_a_tense_undoes_it():
    assert write("물 주다").assumed == (Assumption(Feature.MOOD, "request", "주세요", 1),)
    assert write("물 주다", tense=Tense.PRESENT).text == "물을 줘요."


def test_the_part_of_speech_in_a_pack_settles_a_homograph():
    assert write([Gloss(("붓다",), PartOfSpeech.NAME)]).text == "붓다예요."
    assert write([Gloss(("붓다",), PartOfSpeech.VERB)]).text == "부었어요."


def test_decomposed_hangul():
    assert write([Gloss((unicodedata.normalize("NFD", "먹다"),))]).text == "먹어요."


def test_the_contour_covers_each_word_and_tells_the_moods_apart():
    sentences = {mood: write("날씨 좋다", mood=mood) for mood in Mood}
    for sentence in sentences.values():
        assert [pitch.word for pitch in sentence.contour] == sentence.text.split()
    last = {mood: sentence.contour[-1].semitones for mood, sentence in sentences.items()}
    assert last[Mood.STATEMENT] + 2 < last[Mood.EXCLAMATION] < last[Mood.QUESTION] - 2


def test_a_long_video_becomes_several_sentences_and_loses_nothing():
    glosses = parse_line("나 학교 가다 친구 만나다 사과 3 사다 [?] 먹다 아니다 " * 17)
    text = write(glosses).text
    assert [text.count(word) for word in ("학교", "3개", GAP, "안 ")] == [17] * 4
    assert max(len(sentence.split()) for sentence in text.split(". ")) < 20


def sampled(words):
    return st.sampled_from(sorted(words))


LISTED = load_lexicon()
CONTENT = sampled(LISTED.nouns.keys() - LISTED.markers.keys()) | sampled(LISTED.predicates)
ANY_WORD = CONTENT | sampled(LISTED.function_words) | sampled(LISTED.markers) | st.just(GAP)
GRAMMARS = st.builds(
    Grammar,
    st.none() | st.sampled_from(Mood),
    st.none() | st.sampled_from(Tense),
    st.sampled_from(Style),
    st.none() | st.sampled_from(Possessor),
    st.booleans(),
)


@given(st.lists(ANY_WORD | st.integers(0, 99).map(str), min_size=1, max_size=8), GRAMMARS)
def test_gaps_numbers_negation_and_mood_survive(words, grammar):
    sentence = SentenceWriter().write([Gloss.parse(word) for word in words], "ko", grammar)
    assert sentence.text.count(GAP) == words.count(GAP)
    # Adjacent number signs combine, and 30 5 as 35 loses a zero.
    assert re.findall("[1-9]", sentence.text) == re.findall("[1-9]", "".join(words))
    assert grammar.mood in (None, sentence.mood)
    assert sentence.text.endswith("?") == (sentence.mood is Mood.QUESTION)
    if grammar.negated:
        assert re.search(
            "안 |않|못|없|아[니닙닐]|모[르릅른를]|몰|마[세십라]|맙|말[까자]", sentence.text
        )


@given(st.lists(CONTENT, min_size=1, max_size=5), GRAMMARS)
def test_no_word_is_added_or_dropped(words, grammar):
    checker = KoreanValidator([Gloss((word,)) for word in words], grammar).checkers[0]
    assert checker.find_content_problems(checker.realization.text) == []


@given(
    st.lists(st.text("가다요를 ()-/?.1aㄱㅏ😀<", min_size=1, max_size=6), min_size=1, max_size=4)
)
def test_any_text_can_be_a_word(words):
    glosses = [Gloss((word,)) for word in words if word.strip()] or [Gloss(("가",))]
    assert write(glosses).text[-1] in ".?!"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["korean-sentences.tsv", "korean-synonyms.tsv"])
def test_real_lists_and_dictionary_entries_gain_and_lose_no_word(data, name):
    with (data / "text" / name).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        glosses = [Gloss.parse(row["words"])] if "words" in row else parse_line(row["glosses"])
        checker = KoreanValidator(normalize_glosses(glosses), Grammar()).checkers[0]
        assert checker.find_content_problems(checker.realization.text) == [], (
            checker.realization.text
        )
