"""Wall time, CPU time and peak memory of a whole process tree. It needs Linux."""

import ctypes
import os
import resource
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Self

import psutil

_SAMPLE_SECONDS = 0.05
_GONE = (OSError, psutil.NoSuchProcess)
_libc = ctypes.CDLL(None)


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_mb: float

    @classmethod
    def typical(cls, costs: Sequence[Self]) -> Self:
        """The median times, and the highest peak."""
        return cls(
            median(cost.wall_s for cost in costs),
            median(cost.cpu_s for cost in costs),
            max(cost.peak_mb for cost in costs),
        )

    @classmethod
    def total(cls, costs: Sequence[Self]) -> Self:
        return cls(
            sum(cost.wall_s for cost in costs),
            sum(cost.cpu_s for cost in costs),
            max(cost.peak_mb for cost in costs),
        )

    def times(self, factor: float) -> Self:
        return type(self)(self.wall_s * factor, self.cpu_s * factor, self.peak_mb)


def measure[Answer](action: Callable[[], Answer], pid: int | None = None) -> tuple[Answer, Cost]:
    """What `action` costs the process `pid` and all below it, or else the ones that it starts."""
    tree, finished = _Tree(pid), threading.Event()

    def watch() -> None:
        while not finished.wait(_SAMPLE_SECONDS):
            tree.sample()

    watcher = threading.Thread(target=watch)
    watcher.start()
    began = time.perf_counter()
    try:
        answer = action()
        wall_s = time.perf_counter() - began
    finally:
        finished.set()
        watcher.join()
    return answer, Cost(wall_s, tree.cpu_s(), tree.peak_mb)


class _Tree:
    def __init__(self, root: int | None) -> None:
        self._root = root
        self._bystanders = set(_children(os.getpid()))
        self._cpu_by_pid: dict[int, float] = {}
        self.peak_mb = 0.0
        for pid in self._pids():
            with suppress(*_GONE):
                Path(f"/proc/{pid}/clear_refs").write_text("5")  # Forgets its earlier peak.
        self._before = self._cpu_counts()

    def cpu_s(self) -> float:
        """The kernel's count misses an orphan, and sampling misses a process's last moments."""
        return max(now - then for now, then in zip(self._cpu_counts(), self._before, strict=True))

    def sample(self) -> list[int]:
        alive, peak_mb = [], 0.0
        for pid in self._pids():
            with suppress(*_GONE):
                # Until a new process has loaded its program, it shows its parent's memory.
                peak_mb += _peak_mb(pid) if pid in self._cpu_by_pid else 0
                self._cpu_by_pid[pid] = _own_cpu_s(pid)
                alive.append(pid)
        self.peak_mb = max(self.peak_mb, peak_mb)
        return alive

    def _cpu_counts(self) -> tuple[float, float]:
        counted = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) if not self._root else 0
        for pid in self.sample():
            with suppress(*_GONE):
                ended = psutil.Process(pid).cpu_times()
                counted += self._cpu_by_pid[pid] + ended.children_user + ended.children_system
        return counted, sum(self._cpu_by_pid.values())

    def _pids(self) -> list[int]:
        pids = [self._root] if self._root else [*set(_children(os.getpid())) - self._bystanders]
        for pid in pids:
            pids += _children(pid)
        return pids


def _children(pid: int) -> Iterable[int]:
    """psutil would read every process of the machine, twenty times a second."""
    with suppress(*_GONE):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(*_GONE):
                yield from map(int, (thread / "children").read_text().split())


def _own_cpu_s(pid: int) -> float:
    """To the nanosecond, where /proc counts in steps of 10 ms."""
    clock = ctypes.c_int()
    if _libc.clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise ProcessLookupError
    return time.clock_gettime(clock.value)


def _peak_mb(pid: int) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM:")) / 1024
