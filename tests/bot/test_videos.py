"""However a video arrives, it makes one job and gets one answer."""

import logging

import pytest
from fastapi.testclient import TestClient

from sonqol.api.app import create_app
from sonqol.recognition.video.limits import MAX_BYTES
from sonqol.service.jobs.pool import Pool
from tests.support.service import render_video
from tests.support.telegram import DROP, TOKEN
from tests.support.telegram_api import ApiError
from tests.support.telegram_bot import get_sentence, read_all_files, sign, wait_until_idle
from tests.support.videos import generate

YESTERDAY, SISTER = "어제", "여동생"
SECRET = TOKEN.partition(":")[2]


@pytest.fixture
def signer(telegram):
    return telegram.person("Minji", "ko-KR")


def list_jobs(service, person):
    return service.history.search(service.accounts.find_by_telegram_id(person.id).id).items


def test_each_kind_of_video_makes_exactly_one_job(telegram, service, signer):
    for count, kind in enumerate(["animation", "video", "video_note", "document"], 1):
        draft = sign(signer, render_video(), kind=kind)
        assert YESTERDAY in get_sentence(draft)
        assert draft.answers.kind == kind
        assert len(list_jobs(service, signer)) == count
    wait_until_idle(telegram, service)
    assert len(signer.got("📝")) == 4
    assert not signer.got("👀"), "each receipt has given way to its draft"
    assert len(signer.got("/delete_me")) == 1, "a first video also gets the notice of /start"


def test_the_receipt_comes_before_the_video_is_fetched(telegram, service, signer):
    telegram.on_call = lambda method, _: method == "getFile" and signer.assert_received("👀")
    sign(signer, render_video())


def test_a_repeated_update_acts_once(telegram, service, signer):
    sign(signer, render_video())
    wait_until_idle(telegram, service)
    for repeat in (signer.last_update, {"message": signer.last_update["message"]}):
        telegram.push(repeat)
        wait_until_idle(telegram, service)
    assert len(list_jobs(service, signer)) == len(signer.got("📝")) == 1
    assert not signer.got("👀")


def test_an_album_is_one_message_in_the_order_of_its_clips(telegram, bot, signer):
    signer.send_video(render_video(YESTERDAY), album="1")
    signer.send_video(render_video(), album="1")
    first, second = telegram.api.updates
    first["message"], second["message"] = second["message"], first["message"]
    service = bot()
    assert f"🤟 {YESTERDAY} · {YESTERDAY} · {SISTER}" in signer.assert_received("📝").text
    wait_until_idle(telegram, service)
    assert len(list_jobs(service, signer)) == len(signer.got("📝")) == 1


def test_a_file_over_20_mb_gets_one_clear_reply(telegram, service, signer):
    signer.send_video(b"", size=21 << 20)
    signer.assert_received("20 MB")
    assert not telegram.called("getFile")

    # Telegram need not state the size.
    hidden = {"document": telegram.api.add_file(b"", 21 << 20) | {"file_size": None}}
    signer.send(kind="document", extra=hidden)
    signer.assert_received("20 MB")
    sign(signer, render_video())
    assert [call.status for call in telegram.called("getFile")] == [400, 200]
    assert len(signer.got("20 MB")) == 2


def test_an_album_with_a_clip_that_is_too_large_is_not_read_in_part(telegram, service, signer):
    signer.send_video(render_video(), album="1")
    signer.send_video(b"", size=21 << 20, album="1")
    assert signer.assert_received("20 MB").text.startswith("2")
    wait_until_idle(telegram, service)
    assert not signer.got("📝")


def test_a_smaller_copy_stands_in_for_a_large_video(telegram, service, signer):
    shape = {"width": 480, "height": 480}
    copy = telegram.api.add_file(render_video()) | shape | {"codec": "h264"}
    large = telegram.api.add_file(b"", 30 << 20) | shape | {"duration": 5, "qualities": [copy]}
    signer.send(kind="video", extra={"video": large})
    assert YESTERDAY in signer.assert_received("📝").text


def test_a_failure_says_what_to_change(telegram, service, tmp_path):
    signer = telegram.person("Ann", "en")
    generate(dark := tmp_path / "dark.mp4", "color=black", seconds=1)
    for content, advice in [(dark.read_bytes(), "too dark"), (b"plain text", "not a video")]:
        signer.send_video(content, "document")
        signer.assert_received(advice)
    signer.send_video(b"%PDF", "document", mime="application/pdf")
    signer.assert_received("Only video, text and voice")


def test_the_limit_on_videos_is_explained(telegram, bot):
    bot(videos_per_minute=1)
    signer = telegram.person("Ann", "en")
    signer.send_video(b"first")
    signer.send_video(b"second")
    signer.assert_received("Too much at once. Try again in ")


def test_failed_downloads_leave_the_token_nowhere(
    telegram, bot, llm, signer, home, caplog, monkeypatch
):
    monkeypatch.setattr("sonqol.service.jobs.fetching._INITIAL_BACKOFF_SECONDS", 0)
    monkeypatch.setattr("sonqol.bot.dispatcher._MAX_ATTEMPTS", 1)
    service = bot(stt_model="scripted", llm_base_url=llm.base_url)
    caplog.set_level(logging.INFO)
    telegram.fail("download", ApiError(500, ""))
    telegram.fail("getUpdates", DROP)
    telegram.fail("sendMessage", DROP)
    sign(signer, render_video())
    assert [call.status for call in telegram.called("download")] == [500, 200]

    telegram.fail("download", *[ApiError(404, "")] * 100)
    signer.send_video(b"video")
    signer.assert_received("⚠️")
    signer.send_voice(b"sound")
    signer.assert_received("⚠️")
    key = service.credentials.create_key(service.accounts.find_by_telegram_id(signer.id).id).key
    with TestClient(create_app(service, Pool(service), []), "http://localhost") as client:
        listed = client.get("/v1/translations", headers={"Authorization": f"Bearer {key}"}).text
    assert "not_fetched" in listed
    assert "DownloadError" in caplog.text
    assert SECRET not in caplog.text + listed + "".join(map(str, signer.chat))
    assert SECRET.encode() not in read_all_files(home)


class TestWithALocalServer:
    @pytest.fixture(autouse=True)
    def folder(self, telegram, tmp_path):
        telegram.api.directory = tmp_path / "bot-api" / TOKEN
        return telegram.api.directory

    def test_a_large_video_is_read_from_its_disk_and_deleted_there(
        self, telegram, bot, signer, folder
    ):
        bot(telegram_local=True)
        assert YESTERDAY in sign(signer, render_video(), size=100 << 20).text
        assert not telegram.called("download")

        hidden = {"document": telegram.api.add_file(b"x", MAX_BYTES + 1) | {"file_size": None}}
        signer.send(kind="document", extra=hidden)
        signer.assert_received(f"{MAX_BYTES >> 20} MB")
        assert not list((folder / "videos").iterdir())

    def test_only_the_bots_own_files_are_deleted(self, telegram, bot, signer, tmp_path):
        telegram.api.directory = tmp_path / "elsewhere"
        bot(telegram_local=True)
        sign(signer, render_video())
        assert list((tmp_path / "elsewhere" / "videos").iterdir())

    @pytest.mark.parametrize(
        ("setting", "server", "cause"),
        [
            (False, "local", "must be true if"),
            (True, "not local", "false if it does not"),
            (True, "on another disk", "at the same path"),
        ],
    )
    def test_a_wrong_set_up_is_named_at_once(
        self, telegram, bot, folder, caplog, monkeypatch, setting, server, cause
    ):
        answer = telegram.api.getFile
        if server == "not local":
            telegram.api.directory = None
        elif server == "on another disk":
            elsewhere = {"file_path": str(folder / "unshared" / "file")}
            monkeypatch.setattr(telegram.api, "getFile", lambda form: answer(form) | elsewhere)
        bot(telegram_local=setting)
        signer = telegram.person("Ann", "en")
        signer.send_video(b"video")
        signer.assert_received("Tell its operator")
        assert len(telegram.called("getFile")) == 1
        assert cause in caplog.text
        assert SECRET not in caplog.text


def test_an_unreadable_update_holds_up_nothing(telegram, service, signer):
    telegram.push({"message": {"from": signer.user, "date": "a field of a later API"}})
    telegram.push({"a_kind_of_a_later_api": {}})
    signer.say("/help")
    signer.assert_received("/teach")
