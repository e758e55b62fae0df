import io
import json

import av
import pytest

from sonqol.rendering.words import DEMO_SENTENCES
from sonqol.service.limits import RateLimit
from tests.support.service import render_video, run_ready_jobs

WORDS = DEMO_SENTENCES["korean"]


def upload(client, query="", name="clip.mp4", content=b"x", **options):
    return client.post(f"/v1/translations?{query}", files={"video": (name, content)}, **options)


def test_a_video_is_accepted_then_read(service, alice):
    sent = upload(alice, "pack=korean&to=ko&wait=", content=render_video())
    assert (sent.status_code, sent.json()["status"]) == (202, "queued")
    assert "sentence" not in sent.json()
    run_ready_jobs(service)
    done = alice.get(sent.headers["Location"]).json()
    assert done["id"] == sent.json()["id"]
    assert (done["status"], done["video"], done["pack"]) == ("done", "clip.mp4", "korean")
    assert (done["language"], done["mood"]) == ("ko", "statement")
    assert done["ssml"].startswith("<speak")
    assert "error" not in done
    for word, sign in zip(WORDS, done["signs"], strict=True):
        assert set(sign) == {
            "start",
            "end",
            "words",
            "confidence",
            "known",
            "alternatives",
            "sign_id",
            "notation_only",
        }
        assert word in sign["words"]
        assert len(sign["alternatives"]) == 4


def test_a_failure_says_why(service, alice):
    address = upload(alice, content=b"").headers["Location"]
    run_ready_jobs(service)
    failed = alice.get(address).json()
    assert (failed["status"], failed["error_code"]) == ("failed", "empty")
    assert "empty" in failed["error"]
    assert alice.get(f"{address}/voice").status_code == 409


def test_waiting_ends_when_its_time_is_up(alice):
    assert upload(alice, "wait=0.05").json()["status"] == "queued"


def test_an_upload_that_ends_as_the_server_stops_is_not_held(alice):
    alice.app.state.waiter.release()
    sent = upload(alice, "wait=60")
    assert (sent.status_code, sent.elapsed.total_seconds() < 59) == (202, True)


def test_a_fix_rewrites_the_sentence_and_leaves_the_signs(alice, message):
    before = alice.get(message).json()
    fix = {"revision": before["revision"], "words": [{"action": "pick", "index": 0, "choice": 1}]}
    after = alice.patch(message, json=fix).json()
    assert after["words"][0]["text"] == "/".join(before["signs"][0]["alternatives"][0]["words"])
    assert after["sentence"] != before["sentence"]
    assert (after["signs"], after["words"][1:]) == (before["signs"], before["words"][1:])
    assert alice.get(message).json() == after
    assert alice.patch(message, json=fix).status_code == 409
    assert alice.patch(message, json={"tence": "past"}).status_code == 422


def test_voice_subtitles_and_landmarks(alice, message):
    voice = alice.get(f"{message}/voice")
    with av.open(io.BytesIO(voice.content)) as sound:
        assert sound.streams.audio[0].codec.name == "opus"
    assert voice.headers["Cache-Control"] == "no-store"
    subtitles = alice.get(f"{message}/subtitles")
    assert subtitles.headers["Content-Type"].startswith("text/vtt")
    assert alice.get(message).json()["sentence"] in subtitles.text
    assert alice.get(f"{message}/subtitles?cues=signs").text.count("-->") == len(WORDS)
    landmarks = alice.get(f"{message}/landmarks").json()
    hands = [hand for hand in landmarks["left"] + landmarks["right"] if hand]
    assert len(landmarks["times"]) == len(landmarks["left"])
    assert {len(hand) for hand in hands} == {21}
    assert all(0 < hand[9][0] < 1 for hand in hands)
    assert alice.get(f"{message}/landmarks?clip=1").status_code == 404


def test_events_end_with_the_job(alice, message):
    stream = alice.get(f"{message}/events")
    assert stream.headers["Content-Type"].startswith("text/event-stream")
    assert json.loads(stream.text.removeprefix("data:")) == alice.get(message).json()


def test_an_idempotency_key_makes_a_retry_harmless(service, alice):
    service.settings.waiting_per_user = 1
    key = {"Idempotency-Key": "a1"}
    assert len({upload(alice, headers=key).json()["id"] for _ in range(3)}) == 1
    assert upload(alice, content=b"other", headers=key).status_code == 422
    body, key = {"glosses": ["су"], "to": "kk"}, {"Idempotency-Key": "a2"}
    written = [alice.post("/v1/sentences", json=body, headers=key).json() for _ in range(2)]
    assert written[0] == written[1]


def test_typed_glosses_may_be_one_line(alice):
    line = {"glosses": '1,000 "New York" buy / get, now', "to": "en"}
    words = alice.post("/v1/sentences", json=line).json()["words"]
    assert [word["text"] for word in words] == ["1,000", "New York", "buy/get", "now"]


def test_limits_come_with_retry_after(service, alice, rest):
    service.limits.videos = RateLimit("videos", 1, "minute")
    upload(alice)
    refused = upload(alice)
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limit")
    assert 1 <= int(refused.headers["Retry-After"]) <= 60
    service.settings.waiting_in_total = 1
    full = upload(rest("bob"))
    assert (full.status_code, full.headers["Retry-After"]) == (503, "60")
    assert alice.get("/readyz").json()["detail"] == "The queue is full."
    assert alice.get("/healthz").json() == {"status": "ok"}


def test_history_is_paged_without_gaps_while_it_grows(alice):
    def write(word):
        return alice.post("/v1/sentences", json={"glosses": [word], "to": "en"}).json()["id"]

    written, seen, cursor = [write(f"word{number}") for number in range(5)], [], ""
    while cursor is not None:
        page = alice.get("/v1/translations", params={"limit": 2, "cursor": cursor}).json()
        seen += [item["id"] for item in page["items"]]
        cursor = page["next"]
        write("newer")
    assert seen == written[::-1]
    assert len(alice.get("/v1/translations?q=WORD3").json()["items"]) == 1
    assert alice.get("/v1/translations?until=2020-01-01").json()["items"] == []
    assert alice.delete(f"/v1/translations/{written[3]}").status_code == 204
    assert alice.get("/v1/translations?q=word3").json()["items"] == []


@pytest.mark.parametrize("name", ["<script>.mp4", "=1+1", "../../x.mp4", "안녕 сәлем.mov"])
def test_a_files_name_is_only_text(alice, home, name):
    assert upload(alice, name=name).json()["video"] == name
    (stored,) = (home / "videos").iterdir()
    assert stored.name.replace("-", "").isalnum()
    assert not list(home.parent.rglob("x.mp4"))


def test_a_draft_is_confirmed_split_subtitled_and_reworded(alice, message):
    def patch(**fields):
        return alice.patch(message, json=fields).raise_for_status().json()

    draft = patch(words=[{"action": "drop", "index": 0}])
    confirmed = patch(confirm=list(range(len(draft["assumed"]))))
    assert draft["assumed"]
    assert (confirmed["sentence"], confirmed["assumed"]) == (draft["sentence"], [])
    draft = patch(words=[{"action": "restore", "index": 0}, {"action": "split", "index": 1}])
    assert [sentence["words"] for sentence in draft["sentences"]] == [[0], [1, 2]]
    assert all(sign["sign_id"] for sign in draft["signs"])
    subtitles = alice.get(f"{message}/subtitles?format=srt")
    assert subtitles.headers["Content-Type"] == "application/x-subrip"
    assert subtitles.text.splitlines()[2::4] == [item["text"] for item in draft["sentences"]]
    assert alice.patch(message, json={"alternative": 0, "negated": True}).status_code == 422
    assert patch(sentence="내일 봐요.")["writer"] == "typed"
    assert alice.get("/v1/translations?q=봐요").json()["items"][0]["sentence"] == "내일 봐요."
