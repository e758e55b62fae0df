"""Nothing reaches a contact before Send, and then exactly the text that the signer saw."""

import pytest

from sonqol.service.drafts.fixes import Fix
from tests.support.llm_server import answer, failure
from tests.support.service import render_video
from tests.support.telegram_api import bad_request
from tests.support.telegram_bot import create_typed_draft, get_sentence, join, sign, wait_until_idle

SENTENCE = "Мен хат жазамын."


def get_callback_data(post, label):
    return next(button["callback_data"] for button in post.buttons if label in button["text"])


def negate_elsewhere(service, signer):
    user = service.accounts.find_by_telegram_id(signer.id).id
    service.drafts.fix(user, service.history.search(user).items[0].id, Fix(negated=True))


def test_a_double_tap_sends_once(telegram, service, signer, contact):
    draft = create_typed_draft(service, signer)
    send = get_callback_data(draft, "Send to Mom")
    signer.press_data(send, draft, wait=False)
    assert signer.press_data(send, draft) == "Already sent."
    wait_until_idle(telegram, service)
    assert [post.kind for post in contact.got(SENTENCE)] == ["text", "voice"]
    assert "with a machine's help" in contact.got(SENTENCE)[0].text
    assert len(signer.got("Delivered to Mom")) == 1
    assert not signer.got("Sending to")


def test_a_draft_that_changed_unseen_is_not_sent(telegram, service, signer, contact):
    draft = create_typed_draft(service, signer)
    negate_elsewhere(service, signer)
    signer.press("Send to Mom", draft)
    assert "жазбаймын" in signer.assert_received("The draft has changed").text
    wait_until_idle(telegram, service)
    assert not contact.got("хат")


def test_a_fix_after_send_does_not_change_what_is_on_its_way(telegram, service, signer, contact):
    draft, pending = create_typed_draft(service, signer), [negate_elsewhere]

    def fix_first(method, form):
        if form.get("chat_id") == str(contact.id) and pending:
            pending.pop()(service, signer)

    telegram.on_call = fix_first
    signer.press("Send to Mom", draft)
    wait_until_idle(telegram, service)
    assert len(contact.got("хат")) == len(contact.got(SENTENCE)) == 2


def test_no_button_works_for_someone_else(telegram, service, signer, contact):
    draft = create_typed_draft(service, signer)
    signer.press("Share", draft)
    signer.say("/delete_me")
    signer.assert_received("Delete your account?")
    stranger = telegram.person("Eve", "en")
    join(stranger, contact)
    own = create_typed_draft(service, stranger, "hello", language="en")
    theirs = [
        data
        for post in signer.got()
        for button in post.buttons
        if len(data := button.get("callback_data", "")) > 24
    ]
    assert len(theirs) > 10
    crossed = (
        get_callback_data(own, "Send").rpartition(":")[0] + get_callback_data(draft, "Send")[-25:]
    )
    malformed = ["", "send", "send:::", "word:x:y:z", "nothing:1", f"words:{'0' * 24}:-1"]
    for data in [*theirs, crossed, *malformed]:
        assert "no longer" in stranger.press_data(data, own), data
    assert "no longer" in contact.press_data(get_callback_data(draft, "Send"))
    wait_until_idle(telegram, service)
    assert not any(person.got(text) for person in [contact] for text in ("хат", "hello"))
    assert not stranger.got("хат")
    assert service.accounts.find_by_telegram_id(signer.id)


def test_a_correction_answers_the_message_that_it_corrects(telegram, service, signer, contact):
    signer.press("Send to Mom", create_typed_draft(service, signer))
    signer.press("Send a correction", signer.assert_received("Delivered to Mom"))
    draft = signer.assert_received("Fix it or sign it again")
    assert not any("📨" in label for label in draft.labels)
    signer.press("Not", draft)
    signer.press("Send the correction to Mom", signer.assert_received("жазбаймын"))
    correction = contact.assert_received("Correction")
    assert "жазбаймын" in correction.text
    assert SENTENCE in correction.answers.text


def test_a_correction_can_be_signed_again(telegram, service, signer, contact):
    signer.press_data("settings")
    signer.press("한국어", signer.assert_received("Settings"))
    signer.press("📨", create_typed_draft(service, signer))
    signer.press("✏️", signer.assert_received("✅"))
    signer.press("🎥", signer.assert_received("🎥"))
    draft = sign(signer, render_video())
    signer.press("📨", draft)
    assert get_sentence(draft) in contact.assert_received("Correction").text


def test_each_of_many_contacts_can_be_chosen(telegram, service, signer):
    contacts = [telegram.person(f"Friend {number}", "en") for number in range(4)]
    for person in contacts:
        join(signer, person)
    signer.press("Someone else", draft := create_typed_draft(service, signer))
    assert SENTENCE in signer.assert_received("Friend 0").text
    signer.press("Friend 0", draft)
    wait_until_idle(telegram, service)
    assert [bool(person.got(SENTENCE)) for person in contacts] == [True, False, False, False]


class TestWithAnLlm:
    @pytest.fixture
    def service(self, bot, llm):
        return bot(llm_model="scripted", llm_base_url=llm.base_url)

    def test_the_translation_is_seen_before_it_is_sent(
        self, telegram, service, llm, signer, contact
    ):
        draft = create_typed_draft(service, signer)
        assert not any("📨" in label for label in draft.labels)
        llm.script(answer(sentence="I write a letter."), answer(sentence="Мен хат жазып отырмын."))
        signer.press("Translate for Mom", draft)
        preview = signer.assert_received("I write a letter.")
        assert "Translated back: Мен хат жазып отырмын." in preview.text
        wait_until_idle(telegram, service)
        assert not contact.got("letter")
        calls = len(llm.requests)
        signer.press("Send to Mom", preview)
        assert SENTENCE in contact.assert_received("I write a letter.", "text").text
        assert len(llm.requests) == calls

    def test_a_failed_translation_is_said_and_a_stale_one_is_not_sent(
        self, telegram, service, llm, signer, contact
    ):
        draft = create_typed_draft(service, signer)
        llm.script(failure(500))
        signer.press("Translate for Mom", draft)
        preview = signer.assert_received("could not be translated")
        negate_elsewhere(service, signer)
        signer.press("Send to Mom", preview)
        wait_until_idle(telegram, service)
        assert "Not sent" in preview.text
        assert not contact.got("хат")


def test_inline_mode_offers_only_ones_own_confirmed_sentences(telegram, service, signer, contact):
    draft = create_typed_draft(service, signer)
    assert signer.inline()["results"] == []
    signer.press("Share", draft)
    query = signer.assert_received("Choose a chat").buttons[0]["switch_inline_query"]
    offered = signer.inline(query)
    (result,) = offered["results"]
    assert result["input_message_content"]["message_text"].startswith(f"🤟 {SENTENCE}")
    assert (offered["is_personal"], offered["cache_time"]) == ("true", "0")
    assert contact.inline()["results"] == telegram.person("Eve").inline()["results"] == []

    signer.press("Not", draft)
    signer.press("Send to Mom", signer.assert_received("жазбаймын"))
    assert [each["title"] for each in signer.inline("хат")["results"]] == ["Мен хат жазбаймын."]
    assert signer.inline("жазамын")["results"] == []


def test_without_inline_mode_share_gives_a_message_to_forward(telegram, bot, signer):
    telegram.api.inline_mode = False
    service = bot()
    signer.say("/start")
    signer.assert_received("🧍")
    signer.press("Share", create_typed_draft(service, signer))
    signer.assert_received("Forward the message above")
    assert not signer.got(f"🤟 {SENTENCE}\nSigned, written with")[0].buttons


def test_in_a_group_only_the_sender_can_ask_and_only_send_posts(telegram, service):
    signer, other = telegram.person("Minji", "ko"), telegram.person("Eve", "en")
    group = telegram.group("Family")

    def said_in_group():
        wait_until_idle(telegram, service)
        return [post for post in telegram.api.posts[group].values() if post.sender["is_bot"]]

    video = signer.send_video(render_video(), group=group)
    other.say("hello", group=group)
    other.say("/translate@another_bot", video, group)
    assert not said_in_group()
    signer.say("/translate", video, group)
    assert "@sonqol_test_bot" in said_in_group()[-1].text
    for person in (signer, other):
        person.say("/start")
    other.say("/translate", video, group)
    assert "Only its sender" in said_in_group()[-1].text
    assert not telegram.called("getFile")

    signer.say("/translate@Sonqol_test_bot", video, group)
    draft = signer.assert_received("📝")
    assert len(said_in_group()) == 2
    telegram.fail("sendMessage", bad_request("not enough rights"), chat=group)
    signer.press("Family", draft)
    failed = signer.assert_received("❌")
    for _ in range(2):
        signer.press("🔁", failed)
    (posted,) = said_in_group()[2:]
    assert (posted.answers, posted.text.splitlines()[1]) == (video, get_sentence(draft))
    assert len(signer.got("✅")) == 1


def test_the_history_says_what_became_of_each_draft(telegram, service, signer, contact):
    signer.press("Send to Mom", create_typed_draft(service, signer))
    wait_until_idle(telegram, service)
    negate_elsewhere(service, signer)
    service.drafts.write(service.accounts.find_by_telegram_id(signer.id).id, ["later"], "en")
    signer.say("/history")
    fates = [line.partition(" · ")[2] for line in signer.assert_received("🕘").text.splitlines()]
    assert list(filter(None, fates)) == ["📝 not sent", "✅ Mom ✏️"]
