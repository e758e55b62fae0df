"""The command line. Every action is a new process, so it always includes start-up."""

import json
import os
import subprocess

from benchmarks.speed.checks import require
from benchmarks.speed.interfaces.base import Action, Interface, Read
from benchmarks.speed.videos import Video
from tests.support.service import SONQOL


class Command(Interface):
    name, option = "Command line", "command"

    def run(self, *arguments: object, typed: str = "", **settings: object) -> str:
        """`settings` are `SONQOL_*` variables, in lower case."""
        settings = {"home": self.home} | settings
        done = subprocess.run(
            [SONQOL, *map(str, arguments)],
            input=typed,
            env=os.environ | {f"SONQOL_{name.upper()}": str(v) for name, v in settings.items()},
            capture_output=True,
            text=True,
        )
        require(done.returncode == 0, f"`sonqol {arguments[0]}` failed: {done.stderr[-200:]}")
        return done.stdout

    def translate(self, video: Video, **settings: object) -> Action[Read]:
        def act() -> Read:
            printed = self.run("translate", video.path, "--pack", video.pack, "--json", **settings)
            fields = json.loads(printed)
            return Read.of(fields["sentence"], fields["signs"])

        return act

    def teach(self, video: Video, word: str) -> Action[str]:
        return lambda: self.run("teach", video.pack, word, video.path)

    def write(self, line: str, language: str) -> Action[str]:
        return lambda: self.run("say", "--to", language, typed=line).strip()

    def voice(self, job_id: str) -> Action[bytes]:
        draft = self.service.drafts.get(self.user_id, job_id)
        glosses = [word.gloss for word in draft.words]
        options = "say", "--to", draft.sentence.language, *glosses
        return lambda: self._saved("note.ogg", *options, "--voice")

    def preview(self, pack: str, words: list[str]) -> Action[bytes]:
        return lambda: self._saved("signs.mp4", "pack", "show", pack, *words, "--out")

    def _saved(self, name: str, *arguments: object) -> bytes:
        out = self.home.with_name(name)
        out.unlink(missing_ok=True)
        self.run(*arguments, out)
        return out.read_bytes()
