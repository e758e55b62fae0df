"""One way of using Sonqol, on an installation of its own.

A feature's method does what has to come first, and returns the action to time. The same
feature has the same name and the same kind of answer in every interface that offers it.
"""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from benchmarks.speed.meter import Cost, measure
from benchmarks.speed.videos import Video
from sonqol.packs.pack import Pack
from sonqol.service.engines import create_recognizer
from sonqol.service.service import Service
from sonqol.settings import Settings

type Action[Answer] = Callable[[], Answer]


@dataclass(frozen=True)
class Read:
    sentence: str
    signs: tuple[tuple[str, float, float], ...]
    """Each one's best word, start and end."""

    @classmethod
    def of(cls, sentence: str, signs: Iterable[dict]) -> Self:
        """From the fields of `translate --json`."""
        return cls(sentence, tuple((s["words"][0], s["start"], s["end"]) for s in signs))

    @property
    def words(self) -> list[str]:
        return [word for word, *_ in self.signs]


class Interface:
    name: str
    option: str
    """Its name in `--through`."""
    pid: int | None = None
    """The process that does the work, unless each action starts its own."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        with self._stack:
            self.service = Service(Settings(home=self.home))
            self._stack.callback(self.service.close)
            self.user_id = self.service.accounts.get_by_handle("signer").id
            self._start()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def _start(self) -> None:
        pass

    def install(self, pack: Pack) -> None:
        """With its index, as `pack build` leaves it."""
        recognizer = create_recognizer(self.service.settings)
        recognizer.gallery(recognizer.packs.add(pack).name)

    def warm(self, video: Video) -> None:
        self.translate(video)()

    def time[Answer](self, action: Action[Answer], check: Callable[[Answer], object]) -> Cost:
        answer, cost = measure(action, self.pid)
        check(answer)
        return cost

    def typical[Answer](
        self, actions: Iterable[Action[Answer]], check: Callable[[Answer], object]
    ) -> Cost:
        return Cost.typical([self.time(action, check) for action in actions])
