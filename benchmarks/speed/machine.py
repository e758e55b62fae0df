"""What a run's figures depend on."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

import psutil

from sonqol.inference.runtime import has_bf16
from sonqol.recognition.tracking.download import RELEASE


def describe_run(*, quick: bool) -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{'A `--quick` run' if quick else 'A run'} on {len(os.sched_getaffinity(0))} cores of"
        f" {named[1] if named else platform.machine()}, {'with' if has_bf16() else 'without'} bf16,"
        f" {psutil.cpu_percent(1):.0f}% busy beforehand. Python {platform.python_version()},"
        f" OpenVINO {version('openvino')}, PyAV {version('av')}, stock MediaPipe {RELEASE}.\n\n"
        "A cell is **wall ms / CPU ms / peak MB**, then how many times less CPU than stock that is."
        " † marks recordings that the tracker was tuned on."
    )
