import tempfile
from functools import cache
from pathlib import Path

import pytest
from pydantic import SecretStr

from sonqol.packs.bundled import load_bundled
from sonqol.packs.importers.kcisa import terms
from sonqol.packs.importers.kcisa.importer import Importer
from sonqol.rendering.words import draw_words
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings
from tests.support.kcisa import KEY, QUICK, Portal


@pytest.fixture(autouse=True)
def portal(monkeypatch):
    with Portal() as server:
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(terms, "API", server.url)
        yield server


@pytest.fixture(scope="session")
def clip():
    """The drawn signer's video of a word of the demonstration pack."""

    @cache
    def drawn(word):
        with tempfile.TemporaryDirectory() as folder:
            draw_words(load_bundled("korean"), [word], out := Path(folder, "drawn.mp4"))
            return out.read_bytes()

    return drawn


@pytest.fixture(scope="session")
def _track():
    """The real tracker, which reads the same video only once in a test run."""
    tracks, recognizer = {}, create_recognizer(Settings())

    def track(video):
        if (content := video.read_bytes()) not in tracks:
            tracks[content] = recognizer.track(video)
        return tracks[content]

    return track


@pytest.fixture
def recognizer(home, _track):
    recognizer = create_recognizer(Settings())
    recognizer.track = _track
    return recognizer


@pytest.fixture
def run(portal, recognizer):
    def run_import(*, replacing=False, key=KEY, **options):
        importer = Importer(recognizer, portal.url, replacing=replacing, pace=QUICK)
        return importer.run(SecretStr(key), **options)

    return run_import
