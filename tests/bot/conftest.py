import json

import pytest

from tests.support.llm_server import Reply, ScriptedServer
from tests.support.telegram_bot import bot, join, telegram

__all__ = ["bot", "telegram"]


@pytest.fixture
def service(bot):
    return bot()


@pytest.fixture
def signer(telegram):
    """Reads English, so that tests can name what they see."""
    return telegram.person("Aliya", "en")


@pytest.fixture
def contact(telegram, service, signer):
    person = telegram.person("Mom", "en")
    join(signer, person)
    return person


@pytest.fixture
def llm():
    with ScriptedServer() as server:
        server.hears = lambda text: server.script(Reply(json.dumps({"text": text}).encode()))
        yield server


@pytest.fixture
def korean_signer(service, signer):
    signer.say("/signs")
    signer.assert_received("First choose your sign language")
    signer.press("Korean Sign Language")
    signer.assert_received("KSL-77")
    return signer
