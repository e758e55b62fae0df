"""Rewrites constraints.txt with the latest versions that pyproject.toml allows, for every extra."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

PROJECT_DIRECTORY = Path(__file__).parents[1]


def resolve_versions() -> dict[str, str]:
    """Maps each dependency's normalized name to its version. Installs nothing."""
    project = tomllib.loads((PROJECT_DIRECTORY / "pyproject.toml").read_text("utf-8"))["project"]
    requirement = f"{PROJECT_DIRECTORY}[{','.join(project['optional-dependencies'])}]"
    options = ["-qq", "--dry-run", "--ignore-installed", "--report=-"]
    report = subprocess.check_output(
        [sys.executable, "-m", "pip", "install", *options, requirement]
    )
    return {
        re.sub(r"[-_.]+", "-", package["metadata"]["name"]).lower(): package["metadata"]["version"]
        for package in json.loads(report)["install"]
        if not package["is_direct"]
    }


if __name__ == "__main__":
    pins = "".join(f"{name}=={version}\n" for name, version in sorted(resolve_versions().items()))
    (PROJECT_DIRECTORY / "constraints.txt").write_text(pins, "utf-8")
