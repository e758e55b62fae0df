"""Starting up, polling and the webhook."""

import pytest
from aiogram.methods import GetMe
from fastapi.testclient import TestClient
from sqlalchemy.exc import OperationalError

from sonqol.api.app import create_app
from sonqol.bot import webhook
from sonqol.bot.frontend import Frontend
from sonqol.bot.payloads import Note, enqueue_payload
from sonqol.bot.rich import Rich
from sonqol.domain.errors import SetupError
from sonqol.service.jobs.pool import Pool
from sonqol.service.service import Service
from sonqol.settings import Settings
from tests.support.telegram import DROP
from tests.support.telegram_api import BOT, ApiError

SECRET = "a-secret-of-enough-letters"


def unstarted(telegram, **settings):
    return Service(Settings(workers=0, **telegram.settings | settings))


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"telegram_token": "no token"}, "BotFather"),
        ({"telegram_token": "1:revoked"}, "BotFather"),
        ({"telegram_webhook_secret": SECRET}, "SONQOL_PUBLIC_URL"),
        ({"telegram_webhook_secret": "short", "public_url": "https://localhost"}, "16 to 256"),
    ],
)
async def test_a_wrong_setting_is_named(telegram, settings, named):
    with pytest.raises(SetupError, match=named):
        await Frontend(unstarted(telegram, **settings)).run()


def test_what_came_while_the_bot_was_down_is_answered(telegram, bot, signer):
    signer.say("/start")
    telegram.fail("getMe", DROP)
    bot()
    signer.assert_received("🧍")


def test_an_update_is_acknowledged_only_once_it_is_stored(telegram, service, signer, monkeypatch):
    failures, put = [OperationalError("", None, OSError())], service.inbox.put

    def failing_once(*arguments):
        if failures:
            raise failures.pop()
        put(*arguments)

    monkeypatch.setattr(service.inbox, "put", failing_once)
    signer.say("/start")
    signer.assert_received("🧍")
    assert not failures


def test_the_webhook_stores_only_what_has_the_secret(telegram, signer):
    service = unstarted(telegram, telegram_webhook_secret=SECRET, public_url="https://localhost")
    app = create_app(service, Pool(service), Frontend(service).routers)
    signer.say("/start")

    def status(secret, **body):
        headers = {} if secret is None else {"X-Telegram-Bot-Api-Secret-Token": secret}
        return client.post("/telegram/webhook", headers=headers, **body).status_code

    with TestClient(app, "https://localhost") as client:
        for wrong in (None, "", SECRET[:-1], "é".encode()):
            assert status(wrong, json=signer.last_update) == 403
        for body in (b"{", b"1", b'{"message": {"from": {"id": 1}}}'):
            assert status(SECRET, content=body) == 422
        assert service.inbox.count_pending() == 0
        assert status(SECRET, json=signer.last_update) == 200
        assert status(SECRET, json=signer.last_update) == 200
    assert service.inbox.count_pending() == 1


@pytest.mark.parametrize("is_full", [False, True], ids=["minimal", "full"])
def test_the_bot_connects_with_either_get_me_reply(telegram, bot, signer, is_full):
    if is_full:
        fields = GetMe.__returning__.model_fields
        required = {name for name, field in fields.items() if field.is_required()}
        telegram.api.identity_fields = dict.fromkeys(required - BOT.keys(), True)
        GetMe.__returning__.model_validate(telegram.api.getMe({}))
    else:
        telegram.api.getMe = lambda _: BOT
    bot()
    signer.say("/start")
    signer.assert_received("🧍")
    assert len(telegram.called("getMe")) == 1


async def test_polling_refuses_to_delete_another_servers_webhook(telegram):
    telegram.api.webhook = {"url": "https://localhost/telegram/webhook"}
    with pytest.raises(SetupError, match="webhook at localhost"):
        await Frontend(unstarted(telegram)).run()
    assert telegram.api.webhook is not None


def test_a_server_switches_from_its_own_webhook_to_polling(telegram, bot):
    telegram.api.webhook = {"url": "https://localhost/telegram/webhook"}
    bot(public_url="https://localhost")
    assert telegram.until(lambda: telegram.called("deleteWebhook"))


def test_a_deleted_webhook_is_set_again(telegram, bot, monkeypatch):
    monkeypatch.setattr(webhook, "CHECK_INTERVAL_S", 0.05)
    bot(telegram_webhook_secret=SECRET, public_url="https://localhost")
    telegram.until(lambda: len(telegram.called("getWebhookInfo")) > 1)
    assert len(telegram.called("setWebhook")) == 1
    telegram.fail("getWebhookInfo", DROP)
    telegram.api.webhook = None
    assert telegram.until(lambda: telegram.api.webhook)["secret_token"] == SECRET


def test_a_migrated_group_gets_no_reply_id_of_the_old_chat(telegram, service):
    old_chat, new_chat = telegram.group("Family"), telegram.group("Family")
    migrated = ApiError(400, "Bad Request: group chat was upgraded", migrate_to_chat_id=new_chat)
    telegram.fail("sendMessage", migrated, chat=old_chat)
    user = service.accounts.get_or_create_by_telegram_id(1, "Aliya", "en")
    enqueue_payload(service.outbox, old_chat, user.id, Note(text=Rich(text="Hello"), answers=7))
    first, second = telegram.until(
        lambda: len(calls := telegram.called("sendMessage")) > 1 and calls
    )
    assert "reply_parameters" in first.form
    assert (second.form["chat_id"], second.status) == (str(new_chat), 200)
    assert "reply_parameters" not in second.form
