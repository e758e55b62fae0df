import pytest

from tests.support.docs import runs
from tests.support.service import render_video
from tests.support.telegram import TOKEN
from tests.support.telegram_bot import telegram

__all__ = ["telegram"]


@pytest.mark.slow
@runs("bot.md", "make serve")
def test_from_a_token_to_a_first_draft(reader, telegram):
    reader.variables |= {"SONQOL_PORT": "0", "SONQOL_TELEGRAM_API": telegram.url}
    with reader.start(replace={"123456:your-token": TOKEN}) as server:
        assert any("The bot is at https://t.me/" in line for line in server.stdout)
        signer = telegram.person("Minji", "ko")
        signer.say("/start")
        signer.send_video(render_video())
        assert "어제 여동생을 만났어요." in signer.assert_received("📝").text
