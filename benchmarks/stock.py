"""Stock MediaPipe Holistic, run in an environment of its own because it needs an older Python."""

import json
import subprocess
import sys
from functools import cached_property
from pathlib import Path

from sonqol.recognition.track import Track
from sonqol.recognition.tracking.download import RELEASE

FOLDER = Path("runs/stock-holistic")
PYTHON_VERSION = "3.12"
"""The latest for which MediaPipe `RELEASE` has a wheel."""
_CREATE_VENV = Path(__file__).parents[1] / "scripts" / "create-venv.sh"


class Stock:
    """Keeps the environment and the landmarks in `folder`. Timings are never kept."""

    def __init__(self, folder: Path = FOLDER) -> None:
        self._folder = folder.absolute()

    @cached_property
    def process(self) -> subprocess.Popen[str]:
        environment = self._folder / "environment"
        python = environment / "bin" / "python"
        if not (environment / "ready").exists():
            subprocess.run([_CREATE_VENV, environment, PYTHON_VERSION], check=True)
            install = [python, "-m", "pip", "install", "-q", f"mediapipe=={RELEASE}"]
            subprocess.run(install, check=True, stdout=sys.stderr)
            (environment / "ready").touch()
        with (self._folder / "log").open("w") as log:
            return subprocess.Popen(
                [python, Path(__file__).with_name("stock_holistic.py")],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def cpu_seconds(self, video: Path) -> float:
        """Of decoding and tracking it now, without loading the networks."""
        out = self._kept(video)
        out.parent.mkdir(parents=True, exist_ok=True)
        request = json.dumps({"video": str(video), "out": str(out)})
        print(request, file=self.process.stdin, flush=True)
        if not (answer := self.process.stdout.readline()):
            raise RuntimeError(f"Stock Holistic stopped. See {self._folder / 'log'}.")
        return float(answer)

    def track(self, video: Path) -> Track:
        if not self._kept(video).exists():
            self.cpu_seconds(video)
        return Track.from_bytes(self._kept(video).read_bytes())

    def _kept(self, video: Path) -> Path:
        return self._folder / "landmarks" / video.parent.name / f"{video.name}.npz"
