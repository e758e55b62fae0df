import re
import subprocess
import sys

import numpy as np
import pytest

from sonqol.doctor import recognition
from sonqol.doctor.llm import check_llm
from sonqol.doctor.result import Health
from sonqol.doctor.telegram import check_telegram
from sonqol.domain.errors import SetupError
from sonqol.settings import Settings
from tests.support.llm_server import Reply, ScriptedServer, answer, failure, text, tool_call
from tests.support.servers import find_free_port, to_environment
from tests.support.speech import RATE, wav


@pytest.fixture
def doctor(sonqol, monkeypatch):
    def run(**settings):
        for name, value in to_environment(settings).items():
            monkeypatch.setenv(name, value)
        outcome = sonqol("doctor")
        health = {part: state for state, part in re.findall(r"^(\w+) +(\w+)", outcome.out, re.M)}
        return outcome, health

    return run


def test_a_sound_installation_passes(doctor, telegram):
    replies = [answer(sentence="Hello."), tool_call("get_status"), text("Ready.")]
    replies += [Reply(wav(np.sin(np.arange(RATE) / 20) / 2)), Reply(b'{"text": "Hello!"}')]
    models = {"llm_model": "m", "tts_model": "m", "stt_model": "m"}
    with ScriptedServer(replies) as llm:
        outcome, health = doctor(**models, llm_base_url=llm.base_url, **telegram.settings)
    assert outcome.status == 0, outcome.out
    parts = ("models", "video", "database", "storage", "LLM", "TTS", "listening", "token")
    assert {health[part] for part in parts} == {"ok"}
    assert "어제 여동생을 만났어요." in outcome.out
    assert "Notes were spoken" in outcome.out
    assert llm.requests[2].body["messages"][-1]["content"] == "ready"
    assert [call.method for call in telegram.calls] == ["getMe", "getWebhookInfo"]
    assert health["broker"] == "off"


def test_each_broken_part_is_named_with_its_mend_and_no_secret(doctor, telegram, tmp_path):
    closed = f"127.0.0.1:{find_free_port()}"
    with ScriptedServer([failure(401)]) as llm:
        outcome, health = doctor(
            cache=tmp_path / "cache",
            models=tmp_path / "nowhere",
            database_url=f"postgres://me:hunter2@{closed}/db",
            broker_url=f"redis://:hunter2@{closed}",
            min_free_mb=2**40,
            llm_model="m",
            tts_model="m",
            stt_model="m",
            llm_api_key="hunter2",
            llm_base_url=llm.base_url,
            telegram_api=telegram.url,
            telegram_token="1:hunter2",
        )
    failed = {part for part, state in health.items() if state == "FAIL"}
    assert failed == health.keys() - {"settings", "packs", "voices", "S3D"}
    assert (outcome.status, outcome.out.count("To mend:") >= len(failed)) == (1, True)
    assert "hunter2" not in outcome.out + outcome.err


def test_a_misread_video_fails(monkeypatch):
    draw_words = recognition.draw_words
    monkeypatch.setattr(
        recognition, "draw_words", lambda pack, words, video: draw_words(pack, words[:1], video)
    )
    with pytest.raises(SetupError, match="was read as '어제'"):
        recognition.check_video(Settings())


def test_a_model_that_calls_no_tool_is_reported():
    with ScriptedServer([answer(sentence="Hello."), text("I have no tools.")]) as llm:
        result = check_llm(Settings(llm_model="m", llm_base_url=llm.base_url))
    assert (result.health, "called no tool" in result.message) == (Health.WARN, True)


def test_another_servers_webhook_fails_a_polling_installation(telegram):
    telegram.api.webhook = {"url": "https://localhost/telegram/webhook"}
    result = check_telegram(Settings(**telegram.settings))
    assert (result.health, "webhook at localhost" in result.message) == (Health.FAIL, True)


@pytest.mark.slow
@pytest.mark.usefixtures("scaled")
def test_it_misses_workers_and_a_bucket(doctor, redis):
    outcome, health = doctor(**redis.settings)
    assert (health["database"], health["storage"]) == ("ok", "ok")
    assert "Start `sonqol worker`" in outcome.out
    assert doctor(storage_url="s3://never-made")[1]["storage"] == "FAIL"


def test_a_worker_needs_a_redis(sonqol, monkeypatch):
    assert "Set SONQOL_BROKER_URL" in sonqol("worker").err
    monkeypatch.setenv("SONQOL_BROKER_URL", "amqp://127.0.0.1")
    assert "write a Redis address" in sonqol("worker").err


def test_one_machine_needs_nothing_of_the_extra():
    program = """
import sys
sys.modules.update(dict.fromkeys(["celery", "redis", "psycopg", "s3fs"]))
from sonqol.service.jobs.pool import Service
from sonqol.settings import Settings
Service(Settings()).packs.names()
print("opened")
Service(Settings(storage_url="s3://bucket"))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "opened\n"
    assert "needs Sonqol installed with the extra `scale`" in done.stderr
