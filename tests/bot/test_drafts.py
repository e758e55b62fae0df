"""What a signer sees of a draft, and each way to fix it."""

import pytest

from sonqol.domain.sentence import Tense
from sonqol.domain.signs import Candidate, Sign
from tests.support.service import render_video, store_reading
from tests.support.telegram_bot import create_typed_draft, get_sentence, join, sign, wait_until_idle

pytestmark = pytest.mark.usefixtures("korean_signer")


def test_grammar_buttons_rewrite_the_one_draft(service, signer):
    draft = create_typed_draft(service, signer, tense=None)
    assert "Guessed, not signed: жаз" in draft.text
    signer.press("When", draft)
    signer.press("past", signer.assert_received("When is it?"))
    assert signer.assert_received("Мен хат жаздым.") is draft
    assert "Guessed" not in draft.text
    signer.press("Not", draft)
    signer.assert_received("Мен хат жазбадым.")
    signer.press("Ask", draft)
    signer.assert_received("Мен хат жазбадым ба?")
    signer.press("✓ 🚫", draft)
    signer.assert_received("Мен хат жаздым ба?")
    signer.press("Voice", draft)
    assert signer.assert_received("Мен хат жаздым ба?", "voice").content.startswith(b"OggS")


def test_the_signer_picks_the_clause_to_negate(service, signer):
    draft = create_typed_draft(service, signer, "ана", "келу", "мен", "хат", "жазу")
    text = get_sentence(draft)
    signer.press("Not", draft)
    signer.press("келе", signer.assert_received("Which part?"))
    signer.assert_received(text.replace("келеді", "келмейді"))
    signer.press("✓ 🚫", draft)
    signer.press("✓", signer.assert_received("Which part?"))
    assert get_sentence(signer.assert_received("📝")) == text


def test_a_double_tap_does_not_undo_itself(telegram, service, signer):
    draft = create_typed_draft(service, signer)
    (data,) = (button["callback_data"] for button in draft.buttons if "Not" in button["text"])
    signer.press_data(data, draft, wait=False)
    signer.press_data(data, draft)
    wait_until_idle(telegram, service)
    assert get_sentence(draft) == "Мен хат жазбаймын."


def test_not_is_never_ticked_over_a_sentence_that_it_did_not_change(telegram, service, signer):
    draft = create_typed_draft(service, signer, "go", "home", language="en")
    signer.press("Not", draft)
    wait_until_idle(telegram, service)
    assert ("✓ 🚫 Not" in draft.labels) == (get_sentence(draft) != "go home")


def test_doubtful_and_unknown_signs_are_marked(service, signer):
    user = service.accounts.find_by_telegram_id(signer.id).id
    other = (Candidate(("음식",), 0.1, notation_only=True),)
    signs = Sign(0, 1, ("어제",), 0.5, True, other), Sign(1, 2, ("서울",), 0.1, False, other)
    job = store_reading(service, user, signs)
    signer.press_data(f"open:{job.id}")
    draft = signer.assert_received("🤟 어제 ⚠️ · [?]")
    assert "not sure" in draft.text
    assert "unknown sign" in draft.text
    assert "서울" not in draft.text
    assert "Lower your hands" not in draft.text
    signer.press("Drop it", open_word(signer, draft, "어제"))
    assert "Too many signs are unknown" in signer.assert_received("Lower your hands").text
    assert "🎓 Teach a sign" in draft.labels
    assert not any("Share" in label for label in draft.labels)
    signer.press("Word 1", draft)
    assert signer.assert_received("Which sign was it?").labels[:3:2] == [
        "서울 · 10%",
        "음식 ≈ · 10%",
    ]


def test_a_draft_of_unknown_signs_alone_cannot_be_sent(service, signer, contact):
    assert not any("📨" in label for label in create_typed_draft(service, signer, "[?]").labels)


def open_word(signer, draft, word):
    signer.press("Fix a word", draft)
    signer.press(word, signer.assert_received("Which word?"))
    return signer.assert_received("Type it")


def test_an_alternative_is_shown_picked_and_remembered(telegram, service, signer):
    draft = open_word(signer, sign(signer, render_video("어제")), "어제")
    assert draft.labels.count("👁 Show") == 5
    signer.press_data(draft.rows[1][1]["callback_data"], draft)
    drawing = signer.assert_received(kind="animation")
    assert b"ftyp" in drawing.content[:12]
    signer.press("This one", drawing)
    signer.press("Remember how I sign", signer.assert_received(f"🤟 {drawing.text} ✏️"))
    signer.assert_received(f"Learned “{drawing.text}”")
    wait_until_idle(telegram, service)
    assert len(signer.got("📝")) == 1
    (lesson,) = service.lessons.all(service.accounts.find_by_telegram_id(signer.id).id)
    assert lesson.word == drawing.text


def test_words_are_dropped_brought_back_and_added(service, signer):
    draft = create_typed_draft(service, signer)
    signer.press("Drop it", open_word(signer, draft, "хат"))
    signer.assert_received("Мен жазамын.")
    signer.press("Bring it back", open_word(signer, draft, "хат"))
    signer.assert_received("Мен хат жазамын.")
    signer.press("Add a word before it", open_word(signer, draft, "хат"))
    signer.say("ертең")
    signer.assert_received("Мен ертең хат жазамын.")


def test_words_are_moved_and_the_whole_text_is_typed(service, signer, contact):
    draft = create_typed_draft(service, signer, "go", "home", language="en")
    signer.press("Later", open_word(signer, draft, "go"))
    signer.press("Fix a word", signer.assert_received("home go"))
    signer.press("Type the whole text", signer.assert_received("Which word?"))
    signer.assert_received("Type the text")
    signer.say("I am going home.")
    signer.press("Send to Mom", signer.assert_received("your typed words"))
    assert "Signed" not in contact.assert_received("I am going home.", "text").text


def test_sending_asks_once_to_learn_and_can_be_undone(service, signer, contact):
    user_id = service.accounts.find_by_telegram_id(signer.id).id
    draft = sign(signer, render_video())
    assert "Not translated for Mom" in draft.text
    signer.press("Send to Mom", draft)
    signer.press("Yes, learn", signer.assert_received("Learn how you sign"))
    signer.press("Undo the learning", signer.assert_received("learned from this message: 3"))
    assert "Learn how" not in signer.assert_received("Nothing is kept").text
    assert service.lessons.all(user_id) == []


def test_the_setup_lists_ten_words_and_asks_again_for_a_wrong_video(signer):
    signer.say("/start")
    signer.press("Teach ten words", signer.assert_received("How to film"))
    assert "\n10. " in signer.assert_received("in one video").text
    signer.send_video(render_video())
    signer.assert_received("do not match the list")
    signer.assert_received("in one video")


def test_a_dialogue_survives_a_restart(telegram, bot, service, signer):
    signer.press("Type it", open_word(signer, create_typed_draft(service, signer), "хат"))
    wait_until_idle(telegram, service)
    bot.stop()
    signer.say("өлең")
    bot()
    signer.assert_received("Мен өлең жазамын.")


def test_history_is_searched_paged_and_deleted_from(service, signer):
    user = service.accounts.find_by_telegram_id(signer.id).id
    for number in range(10):
        service.drafts.write(user, [f"word{number}"], "en")
    signer.say("/history")
    listing = signer.assert_received("word9")
    assert "word1" not in listing.text
    signer.press("Older", listing)
    signer.assert_received("word0")
    signer.say("/history WORD3")
    signer.press("1", signer.assert_received("1. word3"))
    signer.press("Delete", signer.assert_received("📝 Draft"))
    question = signer.assert_received("Yes, delete")
    yes = question.buttons[0]["callback_data"]
    assert [signer.press_data(yes, question) for _ in range(2)] == [None, None]
    signer.assert_received("Deleted", since=0)
    assert not service.history.search(user, "word3").items


def test_another_reading_is_one_tap_away(service, signer):
    draft = create_typed_draft(service, signer, "나", "학교", "가다", language="ko", tense=None)
    text = get_sentence(draft)
    label = next(label for label in draft.labels if label.startswith("🔀"))
    signer.press(label, draft)
    assert f"🔀 {text}" in signer.assert_received(label.removeprefix("🔀 ")).labels


def test_a_russian_reader_gets_russian_which_the_signer_sees_first(telegram, service, signer):
    join(signer, contact := telegram.person("Mom", "ru"))
    draft = create_typed_draft(service, signer, "мен", "билет", "сатып алу", tense=Tense.PAST)
    assert "Which form is yours?" in draft.text
    signer.press("feminine", draft)
    assert "Мен билет сатып алдым." in signer.assert_received("Я купила билет.").text
    assert "Which form" not in draft.text
    signer.press("Send to Mom", draft)
    assert "Мен билет сатып алдым." in contact.assert_received("Я купила билет.", "text").text
