"""`pack build` of a whole dictionary's clips."""

from functools import partial

from benchmarks.speed.checks import require
from benchmarks.speed.interfaces.command import Command
from benchmarks.speed.meter import Cost
from benchmarks.speed.report import against
from benchmarks.speed.run import Run
from benchmarks.speed.videos import Video, spread
from benchmarks.speed.yardstick import stock_cost
from sonqol.datasets.table import read_table

TITLE = "Building a pack"

_LEAST_SHARE_USED = 0.9


def time(run: Run) -> None:
    run.through([Command], partial(_build, run))


def _build(run: Run, command: Command) -> None:
    directory = run.videos.recordings / "russian-words"
    rows = [row for _, row in read_table(directory / "clips.tsv", ["file", "gloss"])]
    clips = [Video(directory / row["file"], "", (row["gloss"],)) for row in rows]
    clips = clips[: run.size(len(clips), quick=20)]
    manifest = command.home.with_name("clips.tsv")
    lines = ["file\tgloss", *(f"{clip.path}\t{clip.words[0]}" for clip in clips)]
    manifest.write_text("\n".join(lines), "utf-8")

    def check(_: str) -> None:
        used = sum(len(entry.examples) for entry in command.service.packs.load("built").entries)
        require(used >= _LEAST_SHARE_USED * len(clips), f"{used} of {len(clips)} clips were used")
        run.table.notes.append(f"The pack holds {used} of the clips.")

    build = partial(command.run, "pack", "build", "built", manifest, "--words", "ru")
    cost, seconds = command.time(build, check), sum(clip.seconds for clip in clips)
    row = f"`pack build` of {len(clips)} clips, {seconds:.0f} s at 360p †"
    run.table.put(row, command.name, cost)

    sample = spread(clips, run.size(8, quick=2))
    stock = Cost.total([stock_cost(run.stock, clip) for clip in sample])
    stock = stock.times(seconds / sum(clip.seconds for clip in sample))
    run.table.put(row, command.name, against(cost, stock.cpu_s / cost.cpu_s))
    run.table.put(row, f"Stock, scaled from {len(sample)} clips", stock)
