"""Short, long and large videos through every interface."""

from functools import partial

from benchmarks.speed.checks import mostly, same
from benchmarks.speed.interfaces.base import Interface, Read
from benchmarks.speed.interfaces.bot import Bot
from benchmarks.speed.interfaces.command import Command
from benchmarks.speed.interfaces.library import Library
from benchmarks.speed.interfaces.rest import Rest
from benchmarks.speed.meter import Cost
from benchmarks.speed.report import against
from benchmarks.speed.run import Run
from benchmarks.speed.videos import FULL_HD_60, NOTE, Video
from benchmarks.speed.yardstick import stock_cost
from tests.support.telegram_api import DOWNLOAD_LIMIT

TITLE = "Translating a video"


def time(run: Run) -> None:
    videos = run.videos
    short, note = videos.short_note(), videos.long(NOTE, run.size(60, quick=15))
    full_hd = videos.long(FULL_HD_60, run.size(180, quick=6))
    rows = {
        short: "3 s, 480p",
        note: f"{note.seconds:.0f} s, 480p",
        full_hd: f"{full_hd.seconds:.0f} s, 1080p at 60 fps",
    }
    beginnings = {short: short, note: videos.long(NOTE, 15), full_hd: videos.long(FULL_HD_60, 6)}
    stock: dict[Video, Cost] = {}
    with run.attempt("Stock"):
        for video, part in beginnings.items():
            stock[video] = stock_cost(run.stock, part).times(video.seconds / part.seconds)
            run.table.put(rows[video], "Stock", stock[video])
    first_reads: dict[Video, Read] = {}

    def check(video: Video, read: Read) -> None:
        mostly(read.words, video.words)
        whole = Read(read.sentence, read.signs)
        same(whole, first_reads.setdefault(video, whole))

    def through(interface: Interface) -> None:
        interface.install(run.vocabularies.sentences)
        interface.warm(short)
        for video, row in rows.items():
            if isinstance(interface, Bot) and video.path.stat().st_size > DOWNLOAD_LIMIT:
                run.table.put(row, interface.name, "over Telegram's 20 MB")
                continue
            actions = [interface.translate(video)] * (run.rounds if video is short else 1)
            cost = interface.typical(actions, partial(check, video))
            cell = against(cost, stock[video].cpu_s / cost.cpu_s) if video in stock else cost
            run.table.put(row, interface.name, cell)

    run.through([Library, Command, Rest, Bot], through)
    run.table.notes.append(
        "Stock was timed on the first 15 s of the second video and the first 6 s of the third, and"
        " its times are scaled to their length."
    )
