"""Who may use the bot, and their keys and data."""

import io
import json
import re
import zipfile

import pytest

from sonqol.bot.menus import MENU
from sonqol.localization import LANGUAGES, interpreter_notice
from sonqol.service.accounts.credentials import SECRET_PATTERN
from tests.support.telegram_bot import create_typed_draft, join, read_all_files, wait_until_idle


@pytest.fixture
def signer(telegram):
    return telegram.person("Zhanerke", "en")


def test_each_language_has_its_menus_notice_and_commands(telegram, service):
    telegram.until(lambda: len(telegram.api.menus) == 2 * len(LANGUAGES))
    for language in LANGUAGES:
        menu = telegram.api.menus["all_private_chats", None if language == "en" else language]
        assert [entry["command"] for entry in menu] == list(MENU)
        person = telegram.person("Ann", language)
        person.say("/start")
        welcome = person.assert_received(interpreter_notice(language)).text
        assert all(mark in welcome for mark in ("🧍", "🚫", "/delete_me"))
        assert "🤖" not in welcome
    for name in MENU:
        person.say(f"/{name}")
        assert not person.assert_received().text.startswith("⚠️")


def test_a_key_works_is_stored_nowhere_and_can_be_revoked(telegram, service, signer, home):
    signer.say("/apikey")
    key = re.search(SECRET_PATTERN, signer.assert_received("Your new key").text)[0]
    account = service.credentials.authenticate_key(key)
    assert account.telegram_id == signer.id
    assert key.encode() not in read_all_files(home)
    signer.say("/apikey")
    signer.press(key[:8])
    assert not service.credentials.list_keys(account.id)


def test_a_pasted_key_joins_accounts_and_is_never_passed_on(telegram, service, signer, contact):
    page = service.accounts.get_by_handle("owner")
    service.drafts.write(page.id, ["from-the-page"], "en")
    pasted = signer.say(service.credentials.create_key(page.id).key)
    question = signer.assert_received("Did you make this key yourself?")
    assert service.accounts.get(page.id).telegram_id is None
    assert "no longer works" in contact.press_data(question.buttons[0]["callback_data"])
    signer.press("Yes, it is mine", question)
    signer.assert_received("now one account")
    signer.say("/history")
    signer.assert_received("from-the-page")
    assert pasted not in signer.chat
    contact.say(f"look: {pasted.text}")
    contact.assert_received("someone else's")
    wait_until_idle(telegram, service)
    assert not signer.got("look")


def test_the_export_holds_the_conversation_and_deletion_leaves_nothing(
    telegram, service, signer, contact, home
):
    signer.press(
        "Send to Mom", create_typed_draft(service, signer, "my-private-words", language="en")
    )
    signer.assert_received("Delivered")
    contact.say("their-private-words")
    signer.assert_received("their-private-words")
    signer.say("/export")
    with zipfile.ZipFile(io.BytesIO(signer.assert_received(kind="document").content)) as archive:
        messages = json.loads(archive.read("conversations.json"))["messages"]
    assert [(each["mine"], each["sentence"]["text"][:2]) for each in messages] == [
        (True, "my"),
        (False, "th"),
    ]
    telegram.api.upload_limit = 10
    signer.say("/export")
    signer.assert_received("too large for Telegram")

    signer.say("/delete_me")
    signer.press("Yes, delete")
    signer.assert_received("Your account is deleted")
    contact.assert_received("Zhanerke is no longer your contact")
    wait_until_idle(telegram, service)
    service._db.scrub()
    assert service.accounts.find_by_telegram_id(signer.id) is None
    assert not re.search(b"private-words|Zhanerke", read_all_files(home))


def test_a_list_of_users_keeps_out_all_but_their_contacts(telegram, bot, signer):
    service = bot(telegram_allowed_users=[signer.id])
    stranger, contact = telegram.person("Eve", "en"), telegram.person("Mom", "en")
    for text in ("/start", "/start guess", "hello"):
        stranger.say(text)
        stranger.assert_received(f"Telegram ID: {stranger.id}")
    assert service.accounts.find_by_telegram_id(stranger.id) is None

    join(signer, contact)
    contact.say("hello")
    signer.assert_received("hello")
    contact.send_video(b"video")
    assert not contact.assert_received("not passed on").buttons
    for name in ("teach", "apikey"):
        contact.say(f"/{name}")
        contact.assert_received("only get and answer")
    assert "only get and answer" in contact.press_data("invite")
    assert not telegram.called("getFile")


def test_a_handler_that_keeps_failing_is_answered_for(service, signer, monkeypatch):
    monkeypatch.setattr("sonqol.bot.dispatcher._MAX_ATTEMPTS", 2)
    monkeypatch.setattr(service.history, "search", lambda *_, **__: 1 / 0)
    signer.say("/history")
    signer.say("/cancel")
    cancelled = signer.assert_received("nothing to cancel")
    assert signer.got("Something went wrong")[0].id < cancelled.id
