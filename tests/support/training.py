"""Runs `sonqol` as a user does: training from `.venv-train`, all else where there is no torch."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

SERVING = Path(sys.executable).with_name("sonqol")
TRAINING = Path(__file__).parents[2] / ".venv-train" / "bin" / "sonqol"


def write_manifest(path, clips):
    with path.open("w", encoding="utf-8", newline="") as table:
        writer = csv.DictWriter(table, clips[0], delimiter="\t")
        writer.writeheader()
        writer.writerows(clips)
    return path


class Installation:
    def __init__(self, home, **variables):
        self.home = home
        self.environment = os.environ | {"SONQOL_HOME": str(home)} | variables

    def run(self, *arguments, status=0, program=SERVING):
        command = [program, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done

    def train(self, recipe, manifest, pack, *options, status=0):
        arguments = ["train", recipe, manifest, "--pack", pack, "--words", "en", *options]
        return self.run(*arguments, status=status, program=TRAINING)

    def report(self, pack):
        return json.loads((self.home / "training" / pack / "report.json").read_text())

    def translate(self, pack, videos, *options):
        printed = self.run("translate", "--json", "--pack", pack, *options, *videos).stdout
        return [json.loads(line)["signs"] for line in printed.splitlines()]
