"""Damaged and odd files, each followed now and then by a good video, under a memory cap."""

import io
import random
import resource
import subprocess
import sys
import time
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil

from benchmarks.faults.setting import NO_LIMITS, clip, installation, reader_of, send
from sonqol.packs.bundled import load_bundled
from sonqol.packs.format import write_pack
from tests.support.service import SONQOL
from tests.support.videos import generate, transform

CAP = 2 << 30
"""Of each process's data, which the kernel enforces."""
_UNCLEAR = {"crashed", "stalled", "internal", "setup", "unavailable", None}
_SECONDS = 10


def uploads(directory: Path, count: int = 500) -> bool:
    packs = _odd_packs(directory)
    answers, seconds, good = Counter(), [], []
    with installation(directory, servers=1, workers=1, **NO_LIMITS) as (cluster, _, _):
        (client,), (server,) = cluster.clients("alice"), cluster.servers
        (worker,), serve, peak = cluster.workers, psutil.Process(server.process.pid), 0
        # The reader is replaced after 500 jobs, and the next one inherits its parent's cap.
        for process in (psutil.Process(worker.process.pid), reader_of(worker), serve):
            process.rlimit(resource.RLIMIT_DATA, (CAP, CAP))
        for number, (kind, content) in zip(
            range(count), _odd_files(directory, packs), strict=False
        ):
            began = time.monotonic()
            body = send(client, content, wait=60).json()
            seconds.append(time.monotonic() - began)
            read = body["status"] == "done"
            answers[kind, "read" if read else body.get("error_code") or body.get("code")] += 1
            if number % 25 == 24 or number == count - 1:
                word, video = clip(number % 3)
                good.append(word in str(send(client, video, wait=60).json()["signs"]))
                with suppress(OSError, psutil.Error):
                    peak = max(peak, _peak_mb(reader_of(worker)))
        imports = [_import(pack, server.environment) for pack in packs]
        peaks, lost = [peak, _peak_mb(serve)], worker.log.count("its worker")
    for (kind, answer), times in sorted(answers.items(), key=str):
        print(f"{times:4} {kind}: {answer}")
    print(f"median {sorted(seconds)[len(seconds) // 2]:.2f} s, slowest {max(seconds):.1f} s")
    print(f"good videos read: {sum(good)} of {len(good)}; peak MB of worker and serve: {peaks}")
    print(f"workers crashed or stalled: {lost}")
    print("pack import:", *imports, sep="\n  ")
    escaped = any(directory.rglob("escaped")) or (directory.parent / "escaped").exists()
    clear = not lost and not _UNCLEAR & {answer for _, answer in answers}
    imported = all(took < _SECONDS and "Traceback" not in said for took, said in imports)
    return clear and imported and all(good) and max(seconds) < _SECONDS and not escaped


def _odd_files(directory: Path, packs: list[Path]) -> Iterator[tuple[str, bytes]]:
    chance, source = random.Random(1), directory / "good.mp4"
    source.write_bytes(clip(0)[1])
    copies = [
        transform(source, directory / f"copy{end}", "fps=10") for end in (".webm", ".gif", ".mkv")
    ]
    videos = [path.read_bytes() for path in (source, *copies)]
    huge = generate(directory / "huge.avi", size="8192x8192", fps=1, vcodec="mjpeg").read_bytes()
    hours = generate(directory / "hours.mp4", seconds=3 * 3600, size="32x32", fps=1).read_bytes()
    others = [b"", b"%PDF-1.7\n", b"<html>video</html>", b"#EXTM3U\n#EXTINF:1,\ngood.mp4\n"]
    while True:
        for _ in range(3):
            video = chance.choice(videos)
            yield "cut off", video[: chance.randrange(len(video))]
            flipped = bytearray(chance.choice(videos))
            for _ in range(chance.choice([1, 30, 1000])):
                flipped[chance.randrange(len(flipped))] ^= 0xFF
            yield "bytes flipped", bytes(flipped)
        yield "wrong type", chance.choice([*others, chance.randbytes(50_000)])
        yield "8192x8192", huge
        yield "3 hours at 1 fps", hours
        yield "pack archive", chance.choice(packs).read_bytes()


def _odd_packs(directory: Path) -> list[Path]:
    """A pack whose index or array unpacks to 1.1 GB, and one with a member named `../escaped`."""
    korean, sound = load_bundled("korean"), directory / "sound.sonqol"
    write_pack(replace(korean, name="odd").with_only(korean.entries[:1]), sound)
    made = []
    for odd, megabytes in (("pack.json", 1100), ("points.npy", 1100), ("../escaped", 1)):
        made.append(directory / f"odd{len(made)}.sonqol")
        with (
            zipfile.ZipFile(io.BytesIO(sound.read_bytes())) as source,
            zipfile.ZipFile(made[-1], "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            for name in set(source.namelist()) - {odd}:
                archive.writestr(name, source.read(name))
            with archive.open(odd, "w") as member:
                for _ in range(megabytes):
                    member.write(bytes(1 << 20))
    return made


def _import(pack: Path, environment: dict[str, str]) -> tuple[float, str]:
    began = time.monotonic()
    command = ["prlimit", f"--data={CAP}", sys.executable, SONQOL, "pack", "import", pack]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    return round(time.monotonic() - began, 1), (done.stdout + done.stderr).strip()


def _peak_mb(process: psutil.Process) -> int:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) >> 10
