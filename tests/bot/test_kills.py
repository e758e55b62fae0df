"""The real `serve`, killed without warning at each step of the story."""

import socket
import threading
from contextlib import contextmanager

import pytest

from sonqol.service.enums import Status
from sonqol.service.service import Service
from sonqol.settings import Settings
from tests.support.service import render_video, run_ready_jobs, serve, wait_until
from tests.support.speech import sentence
from tests.support.telegram import TOKEN
from tests.support.telegram_api import ApiError
from tests.support.telegram_bot import get_sentence, join, wait_until_idle
from tests.support.telegram_process import ForkedServer

__all__ = ["serve"]

pytestmark = pytest.mark.slow


@pytest.fixture
def server(telegram, llm, home, tmp_path, monkeypatch):
    """With no worker unless `start` asks for one: the test reads the videos."""
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    speech = {"stt_model": "scripted", "llm_base_url": llm.base_url}
    local = {"home": home, "workers": 0, "min_free_mb": 0, "lease_seconds": 3}
    server = ForkedServer(tmp_path / "serve.log", **telegram.settings, **speech, **local)
    yield server
    server.kill()


def test_no_video_or_confirmed_message_is_lost(telegram, server, llm, home):
    service = Service(Settings(home=home))
    signer, contact = telegram.person("Aliya", "kk"), telegram.person("Mom", "kk")
    video = render_video(pack="kazakh")

    def kill_at(method, lost=True, **fields):
        """The next such request never takes effect or, unless `lost`, is never answered."""
        killed = threading.Event()

        def hook(called, form):
            if called == method and all(form.get(k) == str(v) for k, v in fields.items()):
                telegram.on_call = None
                server.kill()
                killed.set()
                if lost:
                    raise ApiError(502, "")

        telegram.on_call = hook
        return killed

    @contextmanager
    def killed_at(*arguments, **options):
        killed = kill_at(*arguments, **options)
        yield
        assert killed.wait(180), server.log.read_text()

    def restart_to_be_killed_at(*arguments, **options):
        with killed_at(*arguments, **options):
            server.start()

    server.start()
    join(signer, contact)
    wait_until_idle(telegram, service)
    user = service.accounts.find_by_telegram_id(signer.id).id

    server.kill()
    signer.send_video(video)
    restart_to_be_killed_at("getUpdates", offset=signer.last_update["update_id"] + 1)
    restart_to_be_killed_at("download")
    server.start(workers=1)
    wait_until(lambda: service.history.search(user).items[0].status is Status.RUNNING, 300)
    server.kill()
    wait_until(lambda: run_ready_jobs(service))
    restart_to_be_killed_at("sendMessage", chat_id=signer.id)
    server.start()
    draft = signer.assert_received("📝")

    with killed_at("editMessageText"):
        signer.press("🚫", draft, wait=False)
    server.start()
    fixed = get_sentence(signer.assert_received("✓ 🚫"))

    with killed_at("sendMessage", chat_id=contact.id):
        signer.press("📨", draft, wait=False)
    restart_to_be_killed_at("sendVoice")
    server.start()
    signer.assert_received("✅")
    assert [post.kind for post in contact.got(fixed)] == ["text", "voice"]

    llm.hears("Жақсы")
    with killed_at("download"):
        contact.send_voice(service.media.speaker.speak(sentence("Жақсы, рақмет")))
    server.start()
    transcript = contact.assert_received("Жақсы")
    with killed_at("sendMessage", chat_id=signer.id, lost=False):
        contact.press("📨", transcript, wait=False)
    server.start()
    contact.assert_received("✅")
    assert len(signer.got("Жақсы")) == 2, "Telegram took it, but nobody lived to record that"

    with killed_at("sendMessage", chat_id=signer.id):
        signer.say("/teach кемпірқосақ")
    signer.send_video(render_video("어제"))
    server.start()
    wait_until(lambda: run_ready_jobs(service))
    signer.assert_received("🌍")
    wait_until_idle(telegram, service)
    assert [lesson.word for lesson in service.lessons.all(user)] == ["кемпірқосақ"]
    assert len(service.history.search(user).items) == 1
    assert len(service.messages.search(user).items) == 2
    assert server.stop() == 0
    assert TOKEN.partition(":")[2] not in server.log.read_text()


def test_a_webhook_brings_a_video_to_its_draft(telegram, serve):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {"port": port, "public_url": f"http://127.0.0.1:{port}"}
    serve(**telegram.settings, **settings, telegram_webhook_secret="a-secret-of-enough-letters")
    signer = telegram.person("Aliya", "kk")
    signer.send_video(render_video(pack="kazakh"))
    assert "билет" in signer.assert_received("📝").text
    assert not telegram.called("getUpdates")
