"""Telegram's refusals, limits and outages."""

import threading
from datetime import timedelta

import pytest
from aiogram.utils.formatting import Bold, sizeof
from hypothesis import given
from hypothesis import strategies as st

from sonqol.bot.delivery import sender
from sonqol.bot.rich import Rich
from tests.support.telegram import DROP
from tests.support.telegram_api import ApiError, bad_request, flood
from tests.support.telegram_bot import create_typed_draft, join, wait_until_idle

SENTENCE = "Мен хат жазамын."


def test_retry_after_holds_up_one_chat_in_order(telegram, service, signer, contact):
    telegram.fail("sendMessage", flood(1), chat=signer.id)
    for number in range(3):
        contact.say(f"reply {number}")
    contact.say("/help")
    helped = contact.assert_received("/export")
    wait_until_idle(telegram, service)
    replies = signer.got("reply")
    assert [post.text[-1] for post in replies] == ["0", "1", "2"]
    (refused,) = (call for call in telegram.calls if call.status == 429)
    assert replies[0].at >= refused.at + 1
    assert helped.at < contact.got("Delivered")[-1].at


def test_a_voice_note_that_must_wait_does_not_repeat_its_text(telegram, service, signer, contact):
    telegram.fail("sendMessage", DROP, chat=contact.id)
    telegram.fail("sendVoice", flood(1))
    signer.press("Send to Mom", create_typed_draft(service, signer))
    status = signer.assert_received("Sending to Mom")
    assert signer.assert_received("Delivered to Mom") is status
    assert [post.kind for post in contact.got(SENTENCE)] == ["text", "voice"]


@pytest.mark.parametrize("form", ["🔊 Voice", "Both"])
def test_the_text_arrives_where_voice_is_forbidden(service, signer, contact, form):
    contact.press(form)
    contact.refuse_voice()
    signer.press("Send to Mom", create_typed_draft(service, signer))
    assert "refuses voice messages" in signer.assert_received("Delivered to Mom").text
    assert [post.kind for post in contact.got(SENTENCE)] == ["text"]


def test_the_voice_is_made_while_the_text_is_on_its_way(
    telegram, service, signer, contact, monkeypatch
):
    draft, media = create_typed_draft(service, signer), service.media
    begun, speak, overlapped = threading.Event(), media.synthesize_relayed_voice, []
    monkeypatch.setattr(
        media, "synthesize_relayed_voice", lambda *given: begun.set() or speak(*given)
    )

    def hold_the_text(method, form):
        if (method, form.get("chat_id")) == ("sendMessage", str(contact.id)):
            overlapped.append(begun.wait(10))

    telegram.on_call = hold_the_text
    signer.press("Send to Mom", draft)
    contact.assert_received(SENTENCE, "voice")
    assert overlapped == [True]


def test_a_repeat_is_not_uploaded_again_while_telegram_has_it(telegram, service, korean_signer):
    signer = korean_signer
    draft = create_typed_draft(service, signer)

    def voice_and_drawing():
        signer.press("Voice", draft)
        voice = signer.assert_received(kind="voice")
        signer.say("/signs 어제")
        return [
            (post.reused, post.content)
            for post in (voice, signer.assert_received(kind="animation"))
        ]

    first = voice_and_drawing()
    assert [reused for reused, _ in first] == [False, False]
    assert voice_and_drawing() == [(True, content) for _, content in first]
    telegram.api.files.clear()
    assert voice_and_drawing() == first


def test_a_signer_is_told_of_a_block_and_can_try_again(service, signer, contact):
    contact.block()
    signer.press("Send to Mom", create_typed_draft(service, signer))
    told = signer.assert_received("Not delivered to Mom")
    assert "blocked" in told.text
    assert not told.silent
    contact.block(False)
    signer.press("Try again", told)
    signer.assert_received("Delivered to Mom")
    assert len(contact.got(SENTENCE, "text")) == 1


def test_a_contact_is_told_when_the_signer_has_blocked_the_bot(signer, contact):
    signer.block()
    contact.say("hello")
    contact.assert_received("Not delivered to Aliya")


def test_a_message_that_cannot_go_is_given_up_and_reported(
    telegram, service, signer, contact, monkeypatch
):
    telegram.fail("sendMessage", bad_request("anything else"), chat=signer.id)
    contact.say("first")
    contact.assert_received("would not take")
    monkeypatch.setattr(sender, "RETRY_TIMEOUT", timedelta())
    monkeypatch.setattr(sender, "_MAX_BACKOFF_SECONDS", 0)
    telegram.fail("sendMessage", *[ApiError(502, "Bad Gateway")] * 3, chat=signer.id)
    contact.say("second")
    contact.assert_received("could not be reached")
    contact.say("third")
    signer.assert_received("third")


def test_a_contact_who_leaves_gets_nothing_that_was_still_waiting(
    telegram, service, signer, contact
):
    telegram.fail("sendMessage", flood(1), chat=contact.id)
    signer.press("Send to Mom", create_typed_draft(service, signer))
    telegram.until(lambda: any(call.status == 429 for call in telegram.calls))
    user = service.accounts.find_by_telegram_id(contact.id).id
    service.contacts.end(user, service.contacts.list_active(user)[0].id)
    signer.assert_received("Not delivered")
    assert not contact.got(SENTENCE)


def test_a_long_message_is_seen_whole_and_arrives_whole(telegram, service, signer, contact):
    words = [f"😀word{number:04}" for number in range(600)]
    create_typed_draft(service, signer, *words, language="en")
    signer.press("Send to Mom")
    assert "several parts" in signer.assert_received("Delivered to Mom").text
    wait_until_idle(telegram, service)
    for person in (signer, contact):
        assert " ".join(words) in "".join(post.text for post in person.got("😀word"))
    assert len(signer.got("📤")) == 1
    assert not signer.got("📝 Draft")


@given(st.lists(st.text("ab \n😀한", min_size=1, max_size=30), min_size=1), st.integers(2, 20))
def test_parts_fit_and_keep_each_letter_and_its_style(lines, limit):
    whole = Rich.of(*(Bold(line) if at % 2 else line for at, line in enumerate(lines)))
    parts = whole.split_to_fit(limit)

    def bold(rich):
        return "".join(entity.extract_from(rich.text) for entity in rich.entities)

    assert all(0 < sizeof(part.text) <= limit for part in parts)
    assert "".join(part.text for part in parts).replace("\n", "").replace(" ", "") == "".join(
        whole.text.split()
    )
    assert "".join("".join(map(bold, parts)).split()) == "".join(bold(whole).split())


@pytest.mark.slow
def test_two_servers_share_the_work_and_double_nothing(telegram, bot):
    service, _ = bot(), bot()
    pairs = [(telegram.person(f"S{n}", "en"), telegram.person(f"C{n}", "en")) for n in range(3)]
    for signer, contact in pairs:
        join(signer, contact)
    for number in range(4):
        for _, contact in pairs:
            contact.say(f"reply {number}")
    wait_until_idle(telegram, service)
    for signer, _ in pairs:
        assert [post.text[-1] for post in signer.got("reply")] == list("0123")
