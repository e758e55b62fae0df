"""Times every feature through every interface, with stock MediaPipe Holistic in the same run.

It needs Linux and the extra `dev`, and uses loopback only. docs/measurements.md gives the method.
"""

import argparse
import os
import sys
import tempfile
from contextlib import chdir
from importlib import import_module
from pathlib import Path

from benchmarks.speed.machine import describe_run
from benchmarks.speed.report import Table, paragraphs, put_on_page
from benchmarks.speed.run import Run
from benchmarks.stock import FOLDER

PARTS = "stock translate length start packs build history sentences media conversation live".split()  # noqa: SIM905
INTERFACES = ["library", "command", "rest", "bot"]
_KEPT_SETTINGS = {
    "SONQOL_CACHE",
    "SONQOL_MODELS",
    "SONQOL_VOICES",
    "SONQOL_WHISPER",
    "SONQOL_VIDEO_MODEL",
}


def main() -> None:
    options = _options()
    # The operator's own settings and `.env` may name a real bot, database or LLM.
    for name in set(os.environ) - _KEPT_SETTINGS:
        if name.startswith("SONQOL_"):
            del os.environ[name]
    os.environ.setdefault("SONQOL_VIDEO_MODEL", "off")
    os.environ["HF_HUB_OFFLINE"] = "1"
    run = Run(options.data, options.inputs, options.stock, options.through, quick=options.quick)
    heading, tables = describe_run(quick=options.quick), []
    print(heading, end="\n\n", flush=True)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["SONQOL_HOME"] = folder
        for name in options.parts or PARTS:
            part = import_module(f"benchmarks.speed.parts.{name}")
            run.table = Table(part.TITLE)
            with run.attempt(name):
                part.time(run)
            tables.append(run.table)
            print(run.table, end="\n\n", flush=True)
    if run.targets.rows:
        print(run.targets)
    if options.page:
        put_on_page(options.page, paragraphs([heading, run.targets, *tables]))
    sys.exit(run.failed)


def _options() -> argparse.Namespace:
    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", help=f"by default all: {', '.join(PARTS)}")
    add("--quick", action="store_true", help="smaller inputs and fewer rounds")
    add("--through", nargs="+", choices=INTERFACES, default=INTERFACES)
    add("--page", type=path, help="also put the results between this Markdown file's marks")
    add("--data", type=path, default="../shared/data", help="the recordings")
    add("--inputs", type=path, default="runs/speed", help="keeps the inputs made from them")
    add("--stock", type=path, default=str(FOLDER), help="keeps stock Holistic's environment")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}; choose from {', '.join(PARTS)}")
    return options


if __name__ == "__main__":
    main()
