import pytest

from sonqol.generation.korean.morphology.analyzer import analyze_text
from sonqol.generation.korean.morphology.conjugation import Stem, conjugate
from sonqol.generation.korean.morphology.hangul import attach_particle, compose_syllables
from sonqol.generation.korean.morphology.lexicon import load_lexicon

ENDINGS = ("어요", "습니다", "을", "는다", "으면", "으세요")


@pytest.mark.parametrize(
    ("stem", "forms"),
    [
        ("먹", "먹어요 먹습니다 먹을 먹는다 먹으면 먹으세요"),
        ("가", "가요 갑니다 갈 간다 가면 가세요"),
        ("살", "살아요 삽니다 살 산다 살면 사세요"),
        ("돕", "도와요 돕습니다 도울 돕는다 도우면 도우세요"),
        ("입", "입어요 입습니다 입을 입는다 입으면 입으세요"),
        ("듣", "들어요 듣습니다 들을 듣는다 들으면 들으세요"),
        ("받", "받아요 받습니다 받을 받는다 받으면 받으세요"),
        ("짓", "지어요 짓습니다 지을 짓는다 지으면 지으세요"),
        ("씻", "씻어요 씻습니다 씻을 씻는다 씻으면 씻으세요"),
        ("놓", "놓아요 놓습니다 놓을 놓는다 놓으면 놓으세요"),
        ("모르", "몰라요 모릅니다 모를 모른다 모르면 모르세요"),
        ("따르", "따라요 따릅니다 따를 따른다 따르면 따르세요"),
        ("쓰", "써요 씁니다 쓸 쓴다 쓰면 쓰세요"),
        ("피", "피어요 핍니다 필 핀다 피면 피세요"),
        ("뵙", "봬요 뵙습니다 뵐 뵙는다 뵈면 뵈세요"),
        ("계시", "계세요 계십니다 계실 계신다 계시면 계세요"),
        ("본뜨", "본떠요 본뜹니다 본뜰 본뜬다 본뜨면 본뜨세요"),
        ("담그", "담가요 담급니다 담글 담근다 담그면 담그세요"),
        ("푸", "퍼요 풉니다 풀 푼다 푸면 푸세요"),
        ("PR하", "PR해요 PR합니다 PR할 PR한다 PR하면 PR하세요"),
    ],
)
def test_verbs(stem, forms):
    assert [conjugate(stem, ending) for ending in ENDINGS] == forms.split()


def reads_as(form, stem):
    lemmas = ("".join(part.form for part in found.morphemes) for found in analyze_text(form, 10))
    return any(lemma.startswith(stem) for lemma in lemmas)


def test_an_analyser_reads_each_listed_verbs_forms_back():
    stems = {verb.split()[-1][:-1] for verb in load_lexicon().predicates}
    forms = [(stem, conjugate(stem, ending)) for stem in stems for ending in ("어요", "으면")]
    unread = [form for stem, form in forms if not reads_as(form, stem)]
    assert len(forms) > 1500
    # It splits a few compounds and honorifics in its own way.
    assert len(unread) < 0.01 * len(forms)


@pytest.mark.parametrize(
    ("stem", "adnominal", "past"),
    [
        (Stem("하얗", is_adjective=True), "하얀", "하얬어요"),
        (Stem("춥", is_adjective=True), "추운", "추웠어요"),
        (Stem("곱", is_adjective=True), "고운", "고왔어요"),
        (Stem("길", is_adjective=True), "긴", "길었어요"),
        (Stem("맛있", is_adjective=True), "맛있는", "맛있었어요"),
        (Stem("아니", is_adjective=True), "아닌", "아니었어요"),
        (Stem("학생", is_copula=True), "학생인", "학생이었어요"),
        (Stem("의사", is_copula=True), "의사인", "의사였어요"),
    ],
)
def test_adjectives_and_the_copula(stem, adnominal, past):
    assert (stem.build_adnominal(), stem.add_past().inflect("어요")) == (adnominal, past)


@pytest.mark.parametrize(
    "written",
    [
        "밥+을",
        "사과+를",
        "집+으로",
        "서울+로",
        "학교+로",
        "1+로",
        "3+으로",
        "2+를",
        "10+을",
        "7+이",
        "9+가",
        "URL+로",
        "SNS+를",
        "5km+를",
    ],
)
def test_a_particle_follows_the_spoken_final_sound(written):
    word, particle = written.split("+")
    given = {"를": "을", "로": "으로", "가": "이"}.get(particle, particle)
    assert attach_particle(word, given) == word + particle


def test_fingerspelling():
    assert compose_syllables("ㄱㅣㅁㅎㅏㄴㅏ") == "김하나"
    assert compose_syllables("ㄱㄴ") == "ㄱㄴ"
