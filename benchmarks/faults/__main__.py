"""The fault run. It uses loopback only, starts its own servers, and stops by itself.

    python -m benchmarks.faults [storm] [uploads] [memory] [throughput] [--count N]

It needs Linux, PostgreSQL's and Redis's programs, and the extra `dev`.
"""

import argparse
import os
import signal
import sys
import tempfile
from pathlib import Path

from benchmarks.faults.memory import memory
from benchmarks.faults.storm import storm
from benchmarks.faults.throughput import throughput
from benchmarks.faults.uploads import uploads

PARTS = {"storm": storm, "uploads": uploads, "memory": memory, "throughput": throughput}
_LONGEST_PART_SECONDS = 1800


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--count", type=int, help="videos, in place of each part's own number")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    # The operator's own settings and `.env` may name a real bot, database or LLM.
    for name in set(os.environ) - {"SONQOL_CACHE", "SONQOL_MODELS"}:
        if name.startswith("SONQOL_"):
            del os.environ[name]
    os.environ["SONQOL_VIDEO_MODEL"] = "off"
    os.environ["HF_HUB_OFFLINE"] = "1"
    for stop in (signal.SIGALRM, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit("Stopped before the end."))
    passed = True
    for name in options.parts or PARTS:
        signal.alarm(_LONGEST_PART_SECONDS)
        with tempfile.TemporaryDirectory() as directory:
            os.chdir(directory)
            met = PARTS[name](Path(directory), *filter(None, [options.count]))
        print(f"{name}: {'met' if met else 'MISSED'}", flush=True)
        passed &= met
    sys.exit(not passed)


main()
