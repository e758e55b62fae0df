from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.domain.errors import InvalidInputError
from sonqol.domain.sentence import Gender, Grammar, Mood, Participant, Style, Tense, Writer
from sonqol.domain.signs import GAP, Candidate, Gloss, Sign
from sonqol.generation import SentenceWriter
from sonqol.generation.typed import parse_line
from sonqol.recognition.recognizer import Reading
from sonqol.service.accounts.accounts import AccountChange
from sonqol.service.drafts.builder import DraftBuilder
from sonqol.service.drafts.fixes import (
    Drop,
    Fix,
    Insert,
    Join,
    Move,
    Pick,
    Restore,
    SetRole,
    Split,
    Type,
)
from sonqol.service.drafts.result import DraftResult
from sonqol.service.drafts.revising import apply_fix
from sonqol.service.drafts.subtitles import format_subtitles
from sonqol.service.engines import create_pack_repository
from sonqol.service.errors import ConflictError
from sonqol.service.pipeline import write_draft
from sonqol.settings import Settings
from tests.support.service import render_video, run_job, store_reading, submit

BUILDER = DraftBuilder(SentenceWriter(), lambda: create_pack_repository(Settings()))


def create_sign(word, start=0.0, confidence=0.99, known=True):
    others = (Candidate(("кітап",), 0.01), Candidate(("нан",), 0.001))
    return Sign(start, start + 1, (word,), confidence, known, others)


def create_signs(text):
    """One-second signs, half a second apart. A number in `text` adds that many seconds of rest."""
    signs, start = [], 0.0
    for item in text.split():
        signs += [] if item.isdigit() else [create_sign(item, start, known=item != "?")]
        start += int(item) if item.isdigit() else 1.5
    return signs


def write_signs(*clips, language="kk"):
    reading = Reading("test", language, clips)
    tracks = [SimpleNamespace(times=[60]) for _ in clips]
    return write_draft(BUILDER, reading, tracks, Grammar())


def fix_draft(draft, **fields):
    return apply_fix(BUILDER, draft, Fix(**fields), Gloss.parse)


def list_texts(draft):
    return [sentence.text for sentence in DraftResult.from_draft(draft).sentences]


def test_grammar_fixes_add_up_and_can_be_taken_back(service, alice):
    job = service.drafts.write(alice.id, ["мен", "хат", "жазу"], "kk")

    def fixed(**fix):
        return service.drafts.fix(alice.id, job.id, Fix(**fix)).draft.sentence.text

    assert fixed(tense=Tense.PAST) == "Мен хат жаздым."
    assert fixed(negated=True) == "Мен хат жазбадым."
    assert fixed(mood=Mood.QUESTION) == "Мен хат жазбадым ба?"
    assert fixed(tense=None, mood=None, negated=False) == job.draft.sentence.text


def test_the_users_style_starts_each_draft(service, alice):
    service.accounts.change(alice.id, AccountChange(style=Style.FORMAL))
    assert service.drafts.write(alice.id, ["су"], "kk").draft.grammar.style is Style.FORMAL


def test_an_unknown_sign_stays_a_gap_until_the_signer_names_it(service, alice):
    signs = create_sign("мен"), create_sign("алма", 1, 0.1, known=False), create_sign("алу", 2)
    job = store_reading(service, alice.id, signs, pack="kazakh")

    def fixed(**fix):
        return service.drafts.fix(alice.id, job.id, Fix(**fix)).draft.sentence.text

    for fix in ({"tense": Tense.PAST}, {"words": [Type(index=0, text="біз")]}):
        assert GAP in fixed(**fix)
        assert service.history.search(alice.id, "алма").items == []
    with pytest.raises(InvalidInputError, match="Pick or type"):
        service.examples.remember(alice.id, job.id, 1)
    assert "алма" in fixed(words=[Pick(index=1, choice=0)])
    assert GAP in fixed(words=[Restore(index=1)])
    assert fixed(words=[Drop(index=1)]) == "Біз алдық."


def test_a_stale_fix_changes_nothing(service, alice):
    job = service.drafts.write(alice.id, ["мен", "су", "ішу"], "kk")
    drop = Fix(words=[Drop(index=1)], revision=job.revision)
    after = service.drafts.fix(alice.id, job.id, drop)
    with pytest.raises(ConflictError):
        service.drafts.fix(alice.id, job.id, drop)
    assert service.history.get(alice.id, job.id) == after


@pytest.mark.parametrize(
    "fixes",
    [
        [Drop(index=2)],
        [Pick(index=0, choice=0)],
        [Type(index=0, text="нан"), Type(index=1, text=" ")],
        [Drop(index=0), Drop(index=1)],
    ],
)
def test_a_bad_fix_is_refused_whole(service, alice, fixes):
    job = service.drafts.write(alice.id, ["су", "ішу"], "kk")
    with pytest.raises(InvalidInputError):
        service.drafts.fix(alice.id, job.id, Fix(words=fixes))
    assert service.history.get(alice.id, job.id).draft == job.draft


def test_a_message_that_is_not_done_cannot_be_fixed(service, alice):
    with pytest.raises(ConflictError, match="queued"):
        service.drafts.fix(alice.id, submit(service, alice, b"x").id, Fix(negated=True))


def test_a_fix_keeps_the_synonym_that_the_signer_saw(service, alice):
    job = service.drafts.write(alice.id, ["나", "물", "먹다/마시다"], "ko")
    assert "마셔요" in job.draft.sentence.text
    assert (
        "먹어요"
        in service.drafts.write(alice.id, ["나", "밥", "먹다/마시다"], "ko").draft.sentence.text
    )
    fixed = service.drafts.fix(alice.id, job.id, Fix(words=[Type(index=1, text="밥")]))
    assert "마셔요" in fixed.draft.sentence.text
    fixed = service.drafts.fix(alice.id, job.id, Fix(words=[Type(index=2, text="먹다")]))
    assert "먹어요" in fixed.draft.sentence.text


indexes = st.integers(0, 2)
single_fixes = st.one_of(
    st.builds(Pick, index=indexes, choice=indexes),
    st.builds(Type, index=indexes, text=st.just("су")),
    st.builds(Drop, index=indexes),
    st.builds(Restore, index=indexes),
)


@given(st.lists(single_fixes, max_size=6))
def test_fixes_touch_only_their_words_and_never_what_was_read(fixes):
    draft = write_signs(create_signs("а ? 7 в г"), language="en")
    fixed = fix_draft(draft, words=fixes)
    for index, (old, new) in enumerate(zip(draft.words, fixed.words, strict=True)):
        assert new.sign == old.sign
        assert new == old or index in {fix.index for fix in fixes}
    assert " ".join(token.text for token in fixed.sentence.tokens) == fixed.sentence.text
    assert fix_draft(fixed, words=[Restore(index=index) for index in range(4)]) == draft


@pytest.mark.parametrize(
    ("clips", "expected"),
    [
        (["a b c"], ["a b c"]),
        (["a b 3 c d"], ["a b.", "c d"]),
        (["a b 1 c d"], ["a b c d"]),
        (["a 3 b 3 c 4 d"], ["a b c d"]),
        (["a 4 b 6 c 4 d"], ["a b.", "c d"]),
        (["a 3 b"], ["a b"]),
        (["a 6 b"], ["a.", "b"]),
        (["9 a", "9 b", "9 c"], ["a b c"]),
        (["a", "", "b c", "d ?"], ["a b c d [?]"]),
        (["a b", "c d"], ["a b.", "c d"]),
    ],
)
def test_long_rests_and_clips_of_several_signs_end_a_sentence(clips, expected):
    assert list_texts(write_signs(*map(create_signs, clips), language="en")) == expected


def test_each_sentence_has_its_own_mood_times_and_words():
    draft = write_signs(create_signs("сен қайда бару 6 мен хат жазу"))
    result = DraftResult.from_draft(fix_draft(draft, words=[Drop(index=0)]))
    assert [(item.mood, item.start, item.end, item.words) for item in result.sentences] == [
        (Mood.QUESTION, 0, 4, [0, 1, 2]),
        (Mood.STATEMENT, 10.5, 14.5, [3, 4, 5]),
    ]
    assert result.sentence == " ".join(item.text for item in result.sentences)
    assert [token.sources for token in result.tokens] == [(1,), (2,), (3,), (4,), (5,)]


def test_message_fields_reach_the_last_sentence_or_all_of_them():
    draft = write_signs(create_signs("ана келу 6 мен хат жазу"))
    fixed = fix_draft(draft, tense=Tense.PAST, negated=True, mood=Mood.QUESTION)
    assert list_texts(fixed) == ["Анам келді.", "Мен хат жазбадым ба?"]
    fixed = fix_draft(fix_draft(fixed, clause=0, negated=True), clause=1, negated=False)
    assert list_texts(fixed) == ["Анам келмеді.", "Мен хат жаздым ба?"]
    assert fix_draft(fixed, tense=None, negated=False, mood=None) == draft


def test_a_clause_keeps_its_fix_when_words_are_inserted_and_replaced():
    draft = fix_draft(write_signs(create_signs("ана келу мен хат жазу")), tense=Tense.PAST)
    draft = fix_draft(draft, clause=0, negated=True)
    draft = fix_draft(draft, words=[Insert(index=0, text="кеше"), Type(index=2, text="кету")])
    assert [clause.negated for clause in draft.sentence.clauses] == [True, False]
    assert "кетпеді" in draft.sentence.text
    assert draft.sentence.text.endswith("хат жаздым.")


@pytest.mark.parametrize(
    ("language", "text"),
    [("kk", "ана ауыру мен дәрі алу 6 әке келу"), ("ko", "엄마 아프다 나 약 사다 6 물 주다")],
)
def test_confirming_an_assumption_changes_no_word_then_or_later(language, text):
    draft = write_signs(create_signs(text), language=language)
    assumed = draft.sentence.assumed
    assert assumed
    for index in range(len(assumed)):
        confirmed = fix_draft(draft, confirm=[index])
        assert confirmed.sentence.text == draft.sentence.text
        assert confirmed.sentence.assumed == assumed[:index] + assumed[index + 1 :]
        rewritten = fix_draft(fix_draft(confirmed, style=Style.PLAIN), style=Style.POLITE)
        assert rewritten.sentence.text == draft.sentence.text
        assert assumed[index] not in rewritten.sentence.assumed


@pytest.mark.parametrize("fields", [{"confirm": [9]}, {"clause": 9, "negated": True}])
def test_an_index_out_of_range_is_named(fields):
    with pytest.raises(InvalidInputError, match=r"There is no [a-z]+ 9"):
        fix_draft(write_signs(create_signs("мен келу")), **fields)


def test_words_are_moved_and_sentences_are_split_and_joined():
    draft = write_signs(create_signs("a b c 7 d e"), language="en")
    moved = fix_draft(draft, words=[Move(index=0, to=4)])
    assert list_texts(moved) == ["b c.", "d e a"]
    result = DraftResult.from_draft(moved)
    assert result.signs == DraftResult.from_draft(draft).signs
    assert [word.sign for word in result.words] == [1, 2, 3, 4, 0]
    assert list_texts(fix_draft(draft, words=[Split(index=1)])) == ["a.", "b c.", "d e"]
    assert list_texts(fix_draft(draft, words=[Join(index=4)])) == ["a b c d e"]
    with pytest.raises(InvalidInputError, match="first sentence"):
        fix_draft(draft, words=[Join(index=1)])


def test_splitting_and_joining_neither_add_nor_move_a_negation():
    draft = fix_draft(write_signs(create_signs("ана келу мен хат жазу")), negated=True)
    for fix in (Split(index=2), Join(index=2)):
        draft = fix_draft(draft, words=[fix])
        assert [clause.negated for clause in draft.sentence.clauses] == [False, True]


def test_the_signers_wording_is_marked_and_gives_way_to_the_next_fix():
    draft = write_signs(create_signs("? ? 7 ? келу"))
    assert [notice.kind for notice in DraftResult.from_draft(draft).notices] == ["mostly_unknown"]
    typed = fix_draft(draft, sentence=" Ертең\nкелесің бе? ")
    result = DraftResult.from_draft(fix_draft(typed))
    assert (result.writer, result.mood, result.notices) == (Writer.TYPED, Mood.QUESTION, [])
    assert list_texts(typed) == [result.sentence] == ["Ертең келесің бе?"]
    assert fix_draft(typed, sentence=None) == draft
    assert fix_draft(typed, tense=Tense.PAST).sentence.text.endswith("келді.")
    with pytest.raises(InvalidInputError, match="blank"):
        fix_draft(draft, sentence=" \n")


def test_several_clips_are_one_message(service, alice):
    alone = run_job(service, alice, render_video()).draft
    twice = run_job(service, alice, render_video(), render_video()).draft
    assert [word.sign for word in twice.words] == [word.sign for word in alone.words] * 2


def test_subtitles_follow_the_clips_and_keep_text_as_text():
    first = [create_sign("<b>", 0.5), create_sign("-->", 2), create_sign("&", 9)]
    draft = write_signs(first, [create_sign("guess", 1, known=False)], language="en")
    assert format_subtitles(draft) == (
        "WEBVTT\n\n00:00:00.500 --> 00:00:03.000\n&lt;b&gt; --&gt;.\n"
        "\n00:00:09.000 --> 00:01:02.000\n&amp; [?]\n"
    )
    assert format_subtitles(draft, "srt") == (
        "1\n00:00:00,500 --> 00:00:03,000\n＜b＞ --＞.\n\n2\n00:00:09,000 --> 00:01:02,000\n& [?]\n"
    )
    draft = fix_draft(draft, words=[Drop(index=1), Drop(index=2)])
    assert format_subtitles(draft, per_sign=True).splitlines()[2:] == [
        "00:00:00.500 --> 00:00:01.500",
        "&lt;b&gt;",
        "",
        "00:01:01.000 --> 00:01:02.000",
        GAP,
    ]


def test_history_is_searched_in_any_case_and_by_dictionary_form(service, alice):
    wanted = service.drafts.write(alice.id, ["әке", "келу"], "kk", Fix(tense=Tense.PAST))
    service.drafts.write(alice.id, ["100%"], "en")

    def found(text):
        return [job.id for job in service.history.search(alice.id, text).items]

    assert found("ӘКЕ келді") == found("келу") == [wanted.id]
    assert len(found("%")) == 1
    assert found("_") == found("' OR 1=1 --") == []


@pytest.mark.parametrize(
    ("language", "text"), [("ko", "엄마 동생 돕다"), ("kk", "ана бала көмектесу")]
)
def test_roles_are_swapped_and_someone_is_addressed(language, text):
    draft = write_signs(create_signs(text), language=language)

    def set_role(draft, index, role):
        return fix_draft(draft, words=[SetRole(index=index, role=role)])

    swapped = set_role(draft, 1, Participant.SUBJECT)
    assert swapped.sentence.text != draft.sentence.text
    assert set_role(swapped, 0, Participant.SUBJECT).sentence.text == draft.sentence.text
    assert set_role(draft, 0, Participant.ADDRESSEE).sentence.tokens[0].text.endswith(",")


@pytest.mark.parametrize(
    ("language", "text"), [("ko", "나 학교 가다 7 물 주다"), ("kk", "мен хат жазу 7 дәрі ішу")]
)
def test_an_alternative_is_written_as_offered_and_can_be_taken_back(language, text):
    draft = write_signs(create_signs(f"? {text}"), language=language)
    draft = fix_draft(draft, words=[Drop(index=0)])
    assert draft.alternatives
    for index, (number, alternative) in enumerate(draft.alternatives):
        expected = list_texts(draft)
        expected[number] = alternative.text
        selected = fix_draft(draft, alternative=index)
        assert list_texts(selected) == expected
        offered = [item.text for _, item in selected.alternatives]
        restored = fix_draft(selected, alternative=offered.index(list_texts(draft)[number]))
        assert restored.sentence.text == draft.sentence.text


def test_russian_is_written_from_kazakh_signs_and_the_gender_is_asked_once(service, alice):
    signs = create_signs("ана билет 7 мен билет")
    signs[-1:] = [signs[-1], create_sign("сатып алу", signs[-1].end)]
    job = store_reading(service, alice.id, signs, pack="kazakh", to="ru")

    def fix_job(**fields):
        return service.drafts.fix(alice.id, job.id, Fix(**fields)).draft

    draft = fix_job(clause=1, tense=Tense.PAST)
    assert (draft.sentence.writer, draft.original.language) == (Writer.RULES, "kk")
    assert "gender" in [assumption.feature for assumption in draft.sentence.assumed]
    assert list_texts(fix_job(gender=Gender.FEMININE))[1] == "Я купила билет."
    assert service.accounts.get(alice.id).gender is Gender.FEMININE
    assert list_texts(fix_job(negated=True))[1] == "Я не купила билет."
    draft = fix_job(words=[Type(index=3, text="домбыра")])
    assert [(item.kind, item.detail) for item in draft.notices] == [
        ("untranslated_words", "домбыра")
    ]
    draft = fix_job(to=None)
    assert (draft.sentence.language, draft.original, draft.notices) == ("kk", None, ())

    later = service.drafts.write(alice.id, ["я", "билет", "купить"], "ru", Fix(tense=Tense.PAST))
    assert later.draft.sentence.text == "Я купила билет."
    assert service.drafts.translate(alice.id, later.id, "kk").sentence.text.endswith("алдым.")


def test_a_russian_reply_names_a_kazakh_signers_signs(service, alice):
    found = service.vocabulary.find_mentions(alice.id, "kazakh", "Мама купила билеты.")
    assert [sign.words[0] for sign in found] == ["ана", "сатып алу", "билет"]


def test_both_languages_assume_the_same_tense():
    draft = BUILDER.write_glosses(parse_line("мен күту бес минут"), Grammar(), "kk", "ru")
    original, translated = (
        [(item.source, item.value) for item in sentence.assumed if item.feature == "tense"]
        for sentence in (draft.original, draft.sentence)
    )
    assert original == translated != []
