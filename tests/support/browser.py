"""Headless Chromium, found on PATH, with a video file as its camera."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.recordings import clips_in
from tests.support.videos import transform

TIMEOUT_MS = 90_000
CAMERA_FPS = 20
PHONE = {"viewport": {"width": 375, "height": 720}, "is_mobile": True, "has_touch": True}


def korean_clips(data):
    """A real recording of each word."""
    return {row["gloss"]: Path(row["file"]) for row in clips_in(data / "video/korean-words")}


def as_camera(video, out, *, rest):
    """A `.y4m` file that Chromium plays in a loop: the video, then `rest` seconds of its end."""
    filters = f"fps={CAMERA_FPS},scale=-2:360,tpad=stop_duration={rest}:stop_mode=clone"
    return transform(video, out, filters, vcodec="wrapped_avframe", pix_fmt="yuv420p")


@contextmanager
def chromium(camera=None):
    """`camera` is a file from `as_camera`."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("needs chromium on PATH")
    flags = ["--use-fake-device-for-media-stream", "--no-proxy-server"]
    flags += [f"--use-file-for-fake-video-capture={camera}"] if camera else []
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@contextmanager
def visit(browser, address, **device):
    """A fresh visitor's page. No script may fail, break the policy or reach another server."""
    context = browser.new_context(**{"locale": "en", "permissions": ["camera"]} | device)
    context.set_default_timeout(TIMEOUT_MS)
    page, faults = context.new_page(), []
    own = ("/".join(address.split("/")[:3]) + "/", "blob:", "data:")

    def on_console(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    page.on("console", on_console)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    try:
        page.goto(address)
        yield page
    finally:
        context.close()
        assert not faults


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def part(page, name):
    """The element of the view that is showing, by its `data-part`."""
    return page.locator(f".view:not([hidden]) [data-part={name}]")
