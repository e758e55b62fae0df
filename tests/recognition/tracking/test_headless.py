"""A real recording becomes a sentence on a server with no screen libraries and no network."""

import json
import os
import re
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

import cv2
import pytest

from tests.support.recordings import clips_of

OFFLINE = """
import json, sys
from pathlib import Path

def deny(event, _):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        raise SystemExit(event)

from sonqol.recognition.tracking import ensure_networks
from sonqol.service.translator import Translator
from sonqol.settings import Settings

ensure_networks(Settings().cache, Settings().models)
sys.addaudithook(deny)
sentence = Translator("korean").translate(sys.argv[1]).sentence.text
mapped = {line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
print(json.dumps({"sentence": sentence, "libraries": [path for path in mapped if ".so" in path]}))
"""
SCREEN_LIBRARY = re.compile(r"/lib(GL|EGL|OpenGL|X|xcb|wayland|gtk|gdk|glib|gthread|Qt|SM|ICE)")


def test_no_package_that_needs_a_screen_is_installed():
    installed = {package.name.lower() for package in distributions()}
    assert installed.isdisjoint({"mediapipe", "opencv-python", "opencv-contrib-python"})
    assert re.search(r"GUI:\s+NONE", cv2.getBuildInformation())


@pytest.mark.slow
def test_a_real_clip_needs_no_screen_library_of_the_system_and_no_network(data):
    """A wheel's own copy of a library does no harm, since it is installed with the wheel."""
    if not Path("/proc/self/maps").exists():
        pytest.skip("needs Linux")
    (clip,) = clips_of(data / "video" / "korean-words", "만나다")
    screenless = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, "-c", OFFLINE, clip]
    seen = json.loads(subprocess.check_output(command, env=screenless))
    assert seen["sentence"] == "만나요."
    of_the_system = [path for path in seen["libraries"] if "/site-packages/" not in path]
    assert any("/libc" in path for path in of_the_system)
    assert [path for path in of_the_system if SCREEN_LIBRARY.search(path)] == []
