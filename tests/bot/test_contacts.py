"""The hearing side: joining, choosing, answering and leaving."""

from datetime import timedelta

import pytest
from sqlmodel import update

from sonqol.service.messaging.tables import InvitationRow
from sonqol.service.values import now
from tests.support.service import render_video
from tests.support.speech import sentence, wav
from tests.support.telegram_bot import create_invitation, create_typed_draft, join, wait_until_idle


def test_a_link_works_once_and_not_for_long(telegram, service, signer, home):
    first, second = telegram.person("Mom", "en"), telegram.person("Eve", "en")
    secret = create_invitation(signer)
    signer.say(f"/start {secret}")
    signer.assert_received("your own link")
    first.say(f"/start {secret}")
    assert "not an interpreter" in first.assert_received("Aliya can now write").text
    second.say(f"/start {secret}")
    second.assert_received("used or is too old")

    old = create_invitation(signer)
    with service._db.transaction() as session:
        session.exec(update(InvitationRow).values(expires_at=now() - timedelta(seconds=1)))
    withdrawn = create_invitation(signer)
    second.say(f"/start {old}")
    second.assert_received("used or is too old")
    signer.press("Cancel my unused links")
    second.say(f"/start {withdrawn}")
    second.assert_received("used or is too old")


@pytest.mark.parametrize(("form", "kinds"), [("💬 Мәтін", ["text"]), ("🔊 Дауыс", ["voice"])])
def test_a_contact_chooses_a_language_and_a_form(telegram, service, signer, contact, form, kinds):
    contact.press("Қазақша")
    contact.press(form)
    signer.press("Send to Mom", create_typed_draft(service, signer))
    wait_until_idle(telegram, service)
    got = contact.got("Мен хат жазамын.")
    assert [post.kind for post in got] == kinds
    assert "🤟 Aliya" in got[0].text
    assert "машина" in got[0].text


def test_a_contact_who_opens_the_link_or_starts_again_is_still_a_contact(telegram, service, signer):
    contact, link = telegram.person("Mom", "en"), f"/start {create_invitation(signer)}"
    contact.say(link)
    contact.say(link)
    contact.assert_received("still in touch with Aliya")
    contact.say("/start")
    assert "goes straight to them" in contact.assert_received("/export").text
    assert not contact.got("until you press Send")


def test_a_draft_from_before_the_invitation_can_be_sent(telegram, service, signer):
    signer.say("/start")
    signer.assert_received("🧍")
    create_typed_draft(service, signer)
    join(signer, contact := telegram.person("Mom", "en"))
    signer.press("Send to Mom")
    contact.assert_received("Мен хат жазамын.")


def test_a_gif_does_not_stop_a_contacts_text_from_going(telegram, service, signer, contact):
    contact.send_video(b"a GIF", "animation")
    contact.assert_received("not passed on")
    contact.say("see you")
    signer.assert_received("see you")
    assert not telegram.called("getFile")


@pytest.mark.slow
def test_an_invited_person_who_signs_too_becomes_a_signer(telegram, service, signer):
    join(signer, friend := telegram.person("Minji", "ko"))
    for video in (render_video("어제"), render_video()):
        friend.send_video(video, album="1")
    wait_until_idle(telegram, service)
    (question,) = friend.got("GIF")
    friend.press("🤟", question)
    assert "🤟 어제 · 어제 · 여동생" in friend.assert_received("📝").text
    friend.say("hello")
    friend.assert_received("📨")
    wait_until_idle(telegram, service)
    assert not signer.got("hello")


def test_what_was_not_passed_on_is_said_once(telegram, service, signer, contact):
    for album in ("1", "1", "1", None):
        contact.send_photo(album)
    contact.say("/shrug okay")
    contact.say("/cancel")
    wait_until_idle(telegram, service)
    assert len(contact.got("Only text and voice are passed on")) == 2
    assert contact.got("no such command here. This was not sent")
    assert contact.got("What has been sent stays sent")
    assert not signer.got("okay")


def test_forwarded_words_wait_for_send(telegram, service, signer, contact):
    contact.forward("the doctor's words")
    question = contact.assert_received("Not sent yet")
    wait_until_idle(telegram, service)
    assert not signer.got("doctor")
    contact.press("Send to Aliya", question)
    signer.assert_received("doctor")


def test_an_edit_before_send_takes_the_old_words_back(telegram, service, signer, contact):
    typed = signer.say("at five")
    old = signer.assert_received("Not sent yet").buttons[0]["callback_data"]
    wait_until_idle(telegram, service)
    signer.edit(typed, "at six")
    question = signer.assert_received("at six")
    assert "no longer" in signer.press_data(old)
    signer.press("Send to Mom", question)
    contact.assert_received("at six")
    assert not contact.got("at five") + signer.got("at five")


def test_a_typed_reply_arrives_as_typed_under_the_signers_own_name(service, signer, contact):
    signer.press("Rename")
    signer.say("Ana {0}")
    signer.assert_received("👤 Ana {0}")
    contact.say("<b>5 < 6</b> & *stars* {name} 😀")
    contact.assert_received("Delivered to Aliya")
    assert signer.assert_received("💬").text == "💬 Ana {0}\n<b>5 < 6</b> & *stars* {name} 😀"
    assert not contact.got("Ana")


def test_a_reply_follows_the_message_that_it_answers(telegram, service, signer, contact):
    other = telegram.person("Bolat", "en")
    join(other, contact)
    signer.press("Send to Mom", create_typed_draft(service, signer))
    contact.say("for Aliya", contact.assert_received("хат", "voice"))
    signer.assert_received("for Aliya")
    contact.say("for Bolat")
    question = contact.assert_received("Who is this for?")
    wait_until_idle(telegram, service)
    assert not other.got("for Bolat")
    contact.press("Send to Bolat", question)
    other.assert_received("for Bolat")
    assert not signer.got("for Bolat")
    assert not other.got("for Aliya")


def test_a_reply_to_someone_who_is_gone_reaches_nobody_else(telegram, service, signer, contact):
    other = telegram.person("Bolat", "en")
    join(other, contact)
    signer.press("Send to Mom", create_typed_draft(service, signer))
    message = contact.assert_received("хат", "voice")
    service.accounts.delete(service.accounts.find_by_telegram_id(signer.id).id)
    contact.say("private", message)
    contact.assert_received("Send this text?")
    wait_until_idle(telegram, service)
    assert not other.got("private")


def test_a_signers_text_waits_for_send(telegram, service, signer, contact):
    contact.say("Coming?")
    signer.say("yes", signer.assert_received("Coming?"))
    question = signer.assert_received("Send this text?")
    signer.say("zzz at five")
    signer.press("Don't send", signer.assert_received("Not sent yet. Send this text?\nzzz"))
    wait_until_idle(telegram, service)
    assert not contact.got("💬 Aliya")
    signer.press("Send to Mom", question)
    assert contact.assert_received("💬 Aliya").text.endswith("yes")


def test_an_edited_reply_is_offered_as_a_correction(service, signer, contact):
    reply = contact.say("at five")
    contact.assert_received("Delivered")
    contact.edit(reply, "at six")
    contact.press("Send to Aliya", contact.assert_received("as a correction?"))
    assert "at five" in signer.assert_received("Correction\nat six").answers.text


@pytest.mark.parametrize("leaver", ["contact", "signer"])
def test_either_side_can_end_it(telegram, service, signer, contact, leaver):
    draft = create_typed_draft(service, signer)
    person, label = (contact, "Leave") if leaver == "contact" else (signer, "Remove")
    person.press(label)
    person.press("Yes, stop")
    for each in (signer, contact):
        each.assert_received("no longer your contact", since=0)
    assert "Nothing was sent" in signer.press("Send to Mom", draft)
    contact.say("still there?")
    wait_until_idle(telegram, service)
    assert not contact.got("хат")
    assert not signer.got("still there?")


def test_signs_are_shown_only_for_words_that_the_pack_has(telegram, service):
    signer, contact = telegram.person("Minji", "ko"), telegram.person("Mom", "ko")
    join(signer, contact)
    contact.say("어제 광화문 나무 아래서 음식을 먹었어")
    signer.press("🤟", signer.assert_received("나무"))
    caption = signer.assert_received("번역이 아니에요", "animation").text
    assert "\n어제 · ≈ 나무 · ≈ 아래 · 음식 · 먹다\n" in caption
    signer.say("어제")
    signer.press("🤟", signer.assert_received("📨"))
    assert signer.assert_received(kind="animation").text.endswith("\n어제")


class TestVoice:
    @pytest.fixture
    def service(self, bot, llm):
        return bot(stt_model="scripted", llm_base_url=llm.base_url)

    @pytest.fixture
    def note(self, service):
        return service.media.speaker.speak(sentence("Come at five", "en"))

    def test_a_wrong_transcript_can_be_thrown_away(
        self, telegram, service, llm, signer, contact, note
    ):
        llm.hears("Come at nine")
        contact.send_voice(note)
        transcript = contact.assert_received("Come at nine")
        send = transcript.buttons[0]["callback_data"]
        contact.press("Don't send", transcript)
        assert "no longer" in contact.press_data(send)
        wait_until_idle(telegram, service)
        assert not signer.got("nine")

    def test_what_cannot_be_written_down_is_explained(self, signer, contact, note):
        for sound, advice in [
            (wav([0] * 16000), "No speech"),
            (b"junk", "damaged"),
            (note, "type"),
        ]:
            contact.send_voice(sound)
            contact.assert_received(advice)

    def test_a_signer_can_read_any_voice_note_with_a_warning(self, llm, signer, contact, note):
        llm.hears("Come at five")
        signer.send_voice(note)
        assert "Nobody has checked it" in signer.assert_received("Come at five").text
        assert not contact.got("five")
