"""The results, as Markdown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import floor
from pathlib import Path

from benchmarks.speed.meter import Cost

NOT_OFFERED = "–"
_ORDER = ["Stock", "Library", "Command line", "REST", "Bot"]
_BEGIN, _END = "<!-- results begin -->", "<!-- results end -->"


@dataclass
class Table:
    """Cells by row and column, in the order of their first use, but the interfaces in theirs."""

    title: str
    corner: str = ""
    rows: dict[str, dict[str, str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def put(self, row: str, column: str, cell: object) -> None:
        self.rows.setdefault(row, {})[column] = as_cell(cell)

    def __str__(self) -> str:
        columns = list(dict.fromkeys(column for row in self.rows.values() for column in row))
        columns.sort(key=lambda column: _ORDER.index(column) if column in _ORDER else len(_ORDER))
        lines = [[self.corner, *columns], ["---"] * (1 + len(columns))]
        for name, cells in self.rows.items():
            lines.append([name, *(cells.get(column, NOT_OFFERED) for column in columns)])
        grid = "\n".join(map(_line, lines)) if self.rows else ""
        return paragraphs([f"### {self.title}", grid, *self.notes])


def as_cell(value: object) -> str:
    if isinstance(value, Cost):
        return f"{ms(value.wall_s)} / {ms(value.cpu_s)} / {value.peak_mb:,.0f}"
    return str(value)


def against(cost: Cost, times_less: float) -> str:
    return f"{as_cell(cost)} (**{times(times_less)}**)"


def times(ratio: float) -> str:
    """Rounded down, so that 9.96 does not pass for 10."""
    return f"{floor(10 * ratio) / 10}×"


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.{1 if seconds < 0.01 else 0}f}"


def paragraphs(parts: Iterable[object]) -> str:
    return "\n\n".join(filter(None, map(str, parts)))


def put_on_page(page: Path, results: str) -> None:
    before, rest = page.read_text("utf-8").split(_BEGIN)
    _, after = rest.split(_END)
    page.write_text(before + paragraphs([_BEGIN, results, _END]) + after, "utf-8")


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"
