"""The library, in a process of its own, so that the time and the memory are its alone."""

import multiprocessing
import os
from collections.abc import Collection
from functools import partial
from multiprocessing.managers import BaseManager
from pathlib import Path

from benchmarks.speed.captions import Captioned
from benchmarks.speed.interfaces.base import Action, Interface, Read
from benchmarks.speed.interfaces.library_calls import Calls
from benchmarks.speed.videos import Video
from sonqol.service.live.frames import Frame


class Library(Interface):
    name, option = "Library", "library"

    def __init__(self, home: Path, *, exact: bool = False, cores: Collection[int] = ()) -> None:
        super().__init__(home)
        self._exact = exact
        self.cores = cores or os.sched_getaffinity(0)

    def _start(self) -> None:
        BaseManager.register("Calls", Calls)
        manager = BaseManager(ctx=multiprocessing.get_context("spawn"))
        manager.start(os.sched_setaffinity, (0, self.cores))
        self._stack.callback(manager.shutdown)
        self.calls = manager.Calls(self.home, self.user_id, self._exact)
        self.pid = self.calls.pid()

    def warm(self, video: Video) -> None:
        """As a worker is. Otherwise the first sentence that needs a language model pays for it."""
        self.calls.warm_writer()
        super().warm(video)

    def translate(self, video: Video) -> Action[Read]:
        """Only the service knows a user's personal signs."""
        personal = self.service.lessons.all(self.user_id)
        call = self.calls.translate_as_user if personal else self.calls.translate
        return lambda: Read.of(*call(video.path, video.pack))

    def teach(self, video: Video, word: str) -> Action[str]:
        return partial(self.calls.teach, video.path, video.pack, word)

    def write(self, line: str, language: str) -> Action[str]:
        return lambda: self.calls.write([line], language)[0]

    def voice(self, job_id: str) -> Action[bytes]:
        return partial(self.calls.voice, job_id)

    def listen(self, note: bytes, language: str) -> Action[str]:
        return partial(self.calls.listen, note, language)

    def preview(self, pack: str, words: list[str]) -> Action[bytes]:
        return partial(self.calls.preview, pack, words)

    def find_signs(self, pack: str, text: str) -> Action[list[str]]:
        return partial(self.calls.find_signs, pack, text)

    def history(self, text: str, cursor: str | None = None) -> Action[list[str]]:
        return partial(self.calls.history, text, cursor)

    def live(self, pack: str, frames: list[Frame]) -> Action[Captioned]:
        return partial(self.calls.live, pack, frames)
