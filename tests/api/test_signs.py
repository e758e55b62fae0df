import io

import av

from sonqol.rendering.words import DEMO_SENTENCES
from tests.support.service import render_video, run_ready_jobs

WORD = DEMO_SENTENCES["korean"][0]


def test_packs_come_with_their_credit_and_caveats(alice):
    packs = {pack["name"]: pack for pack in alice.get("/v1/packs").json()}
    assert all(pack["credit"] and pack["terms"] for pack in packs.values())
    assert "Russian Sign Language" in packs["kazakh"]["note"]
    assert alice.get("/v1/packs/kazakh").json() == packs["kazakh"]


def test_every_sign_is_on_exactly_one_page(alice):
    words, cursor = [], ""
    while cursor is not None:
        page = alice.get("/v1/packs/russian/signs", params={"cursor": cursor, "limit": 100}).json()
        words += [sign["word"] for sign in page["items"]]
        cursor = page["next"]
    assert len(set(words)) == len(words) == alice.get("/v1/packs/russian").json()["signs"]


def test_a_preview_plays_and_can_be_fetched_in_ranges(alice):
    address = f"/v1/packs/korean/preview?word={WORD}"
    whole = alice.get(address)
    with av.open(io.BytesIO(whole.content)) as video:
        assert len(list(video.decode(video=0))) > 10
    part = alice.get(address, headers={"Range": "bytes=2-9", "If-Range": whole.headers["ETag"]})
    assert (part.status_code, part.content) == (206, whole.content[2:10])
    assert alice.get(f"{address}&format=png").content.startswith(b"\x89PNG")
    assert alice.get("/v1/packs/korean/preview?word=nothing").status_code == 404


def test_a_kept_drawing_is_used_again_only_while_it_is_right(service, alice, rest):
    def teach(video):
        sent = alice.post("/v1/teachings?pack=korean&word=mine", files={"video": video})
        run_ready_jobs(service)
        return alice.get(sent.headers["Location"]).json()["taught"]["lesson_ids"][0]

    address = "/v1/packs/korean/preview?word=mine&format=png"
    lesson, first = teach(render_video(WORD)), alice.get(address)
    kept = {"If-None-Match": first.headers["ETag"]}
    assert first.headers["Cache-Control"] == "private, no-cache"
    assert alice.get(address, headers=kept).status_code == 304
    assert rest("bob").get(address, headers=kept).status_code == 404
    alice.delete(f"/v1/lessons/{lesson}")
    teach(render_video(DEMO_SENTENCES["korean"][1]))
    assert alice.get(address, headers=kept).status_code == 200


def test_the_example_video_is_read_back(service, alice):
    video = alice.get("/v1/packs/korean/example").content
    sent = alice.post("/v1/translations", files={"video": ("example.mp4", video)})
    run_ready_jobs(service)
    done = alice.get(sent.headers["Location"]).json()
    assert done["pack"] == "korean"
    assert len(done["signs"]) == len(alice.get("/v1/packs/korean").json()["example"])


def test_teach_preview_offer_withdraw_and_forget(service, alice):
    word = "<img src=x onerror=alert(1)>"
    videos = [("video", ("take.mp4", render_video(WORD)))] * 2
    sent = alice.post("/v1/teachings", params={"pack": "korean", "word": word}, files=videos)
    run_ready_jobs(service)
    taught = alice.get(sent.headers["Location"]).json()["taught"]
    assert (taught["word"], len(taught["lesson_ids"])) == (word, 2)
    assert alice.get("/v1/translations").json()["items"] == []
    assert alice.get("/v1/packs/korean/signs?q=onerror").json()["items"][0]["personal"] == 2

    lesson = f"/v1/lessons/{taught['lesson_ids'][0]}"
    preview = alice.get(f"{lesson}/preview?format=png")
    assert preview.headers["Content-Disposition"] == 'inline; filename="sign.png"'
    for without_consent in ({}, {"consent": False}, {"consent": "yes"}):
        assert alice.put(f"{lesson}/sharing", json=without_consent).status_code == 422
    assert alice.put(f"{lesson}/sharing", json={"consent": True}).json()["sharing"] == "offered"
    assert alice.delete(f"{lesson}/sharing").json()["sharing"] == "private"
    assert alice.delete(lesson).status_code == 204
    assert len(alice.get("/v1/lessons").json()["items"]) == 1
