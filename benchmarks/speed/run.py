"""What the parts of one run share: the inputs, the interfaces, and where results go."""

import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks.speed.interfaces.base import Interface
from benchmarks.speed.report import Table
from benchmarks.speed.videos import Videos
from benchmarks.speed.vocabularies import Vocabularies
from benchmarks.stock import Stock


class Run:
    def __init__(
        self, data: Path, inputs: Path, stock: Path, interfaces: Sequence[str], *, quick: bool
    ) -> None:
        self.videos = Videos(data, inputs)
        self.vocabularies = Vocabularies(data, inputs)
        self.stock = Stock(stock)
        self.quick = quick
        self.rounds = self.size(5, quick=3)
        self.targets = Table("Targets", "Measure")
        self.table = Table("")
        """That of the part in hand."""
        self.failed = False
        self._interfaces = interfaces

    def size[Size](self, full: Size, *, quick: Size) -> Size:
        return quick if self.quick else full

    def rounds_of(self, interface: Interface) -> int:
        """A command's start-up is too long to repeat for every row."""
        return self.rounds if interface.pid else 1

    def target(self, measure: str, goal: str, measured: str, met: bool | None = None) -> None:
        self.targets.put(measure, "Target", goal)
        self.targets.put(measure, "Measured", measured)
        self.targets.put(measure, "Met", {True: "yes", False: "**no**", None: ""}[met])

    def through[Kind: Interface](
        self, kinds: Sequence[type[Kind]], time: Callable[[Kind], None]
    ) -> None:
        """Each in turn, newly started, so that none finds what another has cached."""
        for kind in kinds:
            if kind.option in self._interfaces:
                with self.attempt(kind.name), self.started(kind) as interface:
                    time(interface)

    @contextmanager
    def started[Kind: Interface](self, kind: type[Kind], **options: object) -> Iterator[Kind]:
        with (
            tempfile.TemporaryDirectory() as directory,
            kind(Path(directory, "home"), **options) as one,
        ):
            yield one

    @contextmanager
    def attempt(self, name: str) -> Iterator[None]:
        """A failure is reported in the table, and the run goes on."""
        print(f"{self.table.title}: {name}", file=sys.stderr)
        try:
            yield
        except Exception as error:
            traceback.print_exc()
            self.failed = True
            reason = " ".join(f"{type(error).__name__}: {error}".split())
            self.table.notes.append(f"**Failed: {name}.** {reason:.300}")
            self.target(f"{self.table.title}: {name}", "a right answer", "failed", False)
