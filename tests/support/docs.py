"""The manual's command blocks, and a reader who types them.

A block is named by its page and by any piece of its text that no other block there has.
"""

import contextlib
import os
import re
import shlex
import signal
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

from sonqol.packs.bundled import load_bundled
from sonqol.rendering.words import DEMO_SENTENCES, draw_words

CHECKOUT = Path(__file__).parents[2]
PAGES = {page.name: page for page in [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]}
COMMAND_LANGUAGES = {"sh", "console", "python"}
_FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
# The real Makefile, told that its environments are built: no test may install into them.
_MAKE = (
    f"make() {{ command make -s -f {shlex.quote(str(CHECKOUT / 'Makefile'))}"
    ' -o .venv/.base -o .venv/.dev -o .venv/.listen -o .venv-train/.train "$@"; }\n'
)


@dataclass(frozen=True)
class Block:
    language: str
    text: str


def blocks_of(page):
    fenced = _FENCE.findall(PAGES[page].read_text("utf-8"))
    return [Block(language, textwrap.dedent(text)) for language, text in fenced]


def block_with(page, piece):
    found = [block for block in blocks_of(page) if piece in block.text]
    assert len(found) == 1, f"{len(found)} blocks of {page} hold {piece!r}"
    return found[0]


def runs(page, *pieces):
    """Give a test the `reader` of these blocks. The test fails unless the reader runs them all."""
    return pytest.mark.parametrize("reader", [(page, pieces)], indirect=True, ids=[page])


class Reader:
    """Sits in an empty folder with `.venv`, `.venv-train`, `make` and, if present, `../shared`."""

    def __init__(self, page, pieces, directory):
        self.page, self.pieces, self.directory = page, pieces, directory
        self.unread = set(pieces)
        self.variables = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(CHECKOUT),
            "HF_HUB_OFFLINE": "1",
        }
        directory.mkdir()
        (directory / ".venv").symlink_to(sys.prefix)
        (directory / ".venv-train").symlink_to(CHECKOUT / ".venv-train")
        (directory.parent / "shared").symlink_to(CHECKOUT.parent / "shared")

    def film(self, name, *words):
        """Put a video of some Korean signs in the folder: by default, 어제 여동생 만나다."""
        draw_words(load_bundled("korean"), words or DEMO_SENTENCES["korean"], self.directory / name)

    def run(self, *pieces, replace=None):
        """Run some blocks (by default, all) and return what they printed. Any failure fails.

        `sh` blocks share one shell. What a `console` or `>>>` block shows must be what it prints.
        """
        command, shown = self._command(pieces, replace or {})
        done = subprocess.run(command, stdout=subprocess.PIPE, **self._options(), timeout=900)
        assert done.returncode == 0, done.stdout
        assert shown is None or done.stdout == shown
        return done.stdout

    @contextlib.contextmanager
    def start(self, *pieces, replace=None):
        """Leave blocks running, as a server does, and stop all that they started afterwards."""
        command, _ = self._command(pieces, replace or {})
        with subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            **self._options(),
        ) as process:
            try:
                yield process
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGTERM)
                process.communicate(timeout=60)

    def _options(self):
        return {
            "cwd": self.directory,
            "env": os.environ | self.variables,
            "stdin": subprocess.DEVNULL,
            "encoding": "utf-8",
        }

    def _command(self, pieces, replace):
        pieces = pieces or self.pieces
        self.unread -= set(pieces)
        blocks = [block_with(self.page, piece) for piece in pieces]
        (language,) = {block.language for block in blocks}
        text, shown = "".join(block.text for block in blocks), None
        for old, new in replace.items():
            assert old in text, f"the blocks no longer hold {old!r}"
            text = text.replace(old, new)
        if language == "python" and ">>> " in text:
            (self.directory / "block.txt").write_text(text, "utf-8")
            return [sys.executable, "-m", "doctest", "block.txt"], None
        if language == "python":
            return [sys.executable, "-c", text], None
        if language == "console":
            shown = re.sub(r"(?m)^\$ .*\n", "", text)
            text = "".join(re.findall(r"(?m)^\$ (.*\n)", text))
        return ["bash", "-eo", "pipefail", "-c", _MAKE + text], shown


@pytest.fixture
def reader(request, tmp_path):
    reader = Reader(*request.param, tmp_path / "reader")
    yield reader
    assert not reader.unread, "the test names these blocks, but did not run them"
