"""Live mode in Chromium, with real clips as the camera."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import as_camera, chromium, korean_clips, part, press, visit
from tests.support.videos import join, transform

pytestmark = pytest.mark.slow

WORDS = ["어제", "여동생"]


def test_live_mode_gives_the_uploads_signs_and_captions_a_call(serve, data, tmp_path):
    clips = korean_clips(data)
    # Whole, the two clips' rests add up to the pause that ends a sentence.
    first = transform(clips[WORDS[0]], tmp_path / "first.mp4", "trim=end=2.3")
    video = join([first, clips[WORDS[1]]], tmp_path / "sentence.mp4", gap=0)
    server = serve()
    # Own examples keep the signs readable when a busy machine drops camera frames.
    for word, clip in zip(WORDS, (first, clips[WORDS[1]]), strict=True):
        with clip.open("rb") as file:
            options = {"word": word, "pack": "korean", "wait": 60}
            taught = server.client("owner").post(
                "/v1/teachings", params=options, files={"video": file}
            )
        assert taught.json()["status"] == "done"
    with video.open("rb") as file:
        answer = server.client("owner").post(
            "/v1/translations?pack=korean&wait=60", files={"video": file}
        )
    uploaded = answer.json()
    assert [word["text"] for word in uploaded["words"]] == WORDS

    camera = as_camera(video, tmp_path / "camera.y4m", rest=3)
    with chromium(camera) as browser, visit(browser, server.link) as page:
        press(page, "Live", "link")
        part(page, "pack").get_by_label("Pack").select_option("korean")
        press(page, "Make a link")
        expect(part(page, "link")).not_to_have_value("")
        with visit(browser, part(page, "link").input_value()) as other_side:
            expect(other_side.get_by_role("status")).to_contain_text("Connected")
            press(page, "Start")
            expect(part(page, "words").locator("b")).to_have_text(WORDS)
            # The camera's file loops, and the reader may have started in the middle of a turn.
            line = part(page, "lines").locator("> li").filter(has_text=uploaded["sentence"]).last
            expect(line.locator(".word b")).to_have_text(WORDS)
            press(page, "Stop")

            captions = other_side.get_by_role("log").locator("li")
            expect(captions).to_have_count(0)
            line.get_by_role("button", name="Send").click()
            expect(captions).to_contain_text([uploaded["sentence"]])
            press(page, "End the link")
            expect(other_side.get_by_role("status")).to_contain_text("This link has ended")
            expect(captions).to_have_count(0)
