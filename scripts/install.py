"""Runs `pip install ARGUMENTS` with constraints.txt, and shows one progress line."""

import shutil
import subprocess
import sys
from collections import deque
from pathlib import Path

CONSTRAINTS = Path(__file__).parents[1] / "constraints.txt"
_PROGRESS_PREFIXES = ("Collecting", "Downloading", "Building", "Installing collected")
_ERROR_LINE_COUNT = 60
_CLEAR_LINE = "\r\x1b[K"


def install_packages(arguments: list[str]) -> int:
    """Returns pip's exit status. Its output is printed only if it fails."""
    print(f"Installing into {sys.prefix}. The first time takes a few minutes.", file=sys.stderr)
    command = [sys.executable, "-m", "pip", "install", "--progress-bar=off", f"-c{CONSTRAINTS}"]
    last_lines: deque[str] = deque(maxlen=_ERROR_LINE_COUNT)
    with subprocess.Popen(
        command + arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as pip:
        assert pip.stdout is not None
        for line in map(str.strip, pip.stdout):
            last_lines.append(line)
            if sys.stderr.isatty() and line.startswith(_PROGRESS_PREFIXES):
                progress = line.partition(" (from ")[0][: shutil.get_terminal_size().columns - 1]
                print(_CLEAR_LINE + progress, end="", file=sys.stderr, flush=True)
    if sys.stderr.isatty():
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
    if pip.returncode:
        print(*last_lines, sep="\n", file=sys.stderr)
    return pip.returncode


if __name__ == "__main__":
    sys.exit(install_packages(sys.argv[1:]))
