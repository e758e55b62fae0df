"""The scripts and pins that `make` builds its environments with."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

CHECKOUT = Path(__file__).parents[1]
VERSION = (CHECKOUT / ".python-version").read_text().strip()
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]


@pytest.fixture
def bin_directory(tmp_path):
    """The whole PATH of `create_venv`. Its `python3` fails the version check."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "python3").symlink_to(shutil.which("false"))
    return tmp_path / "bin"


def create_venv(bin_directory, *interpreter):
    command = [CHECKOUT / "scripts/create-venv.sh", "venv", VERSION, *interpreter]
    environment = {"PATH": str(bin_directory)}
    return subprocess.run(
        command, cwd=bin_directory.parent, env=environment, capture_output=True, text=True
    )


@pytest.fixture
def stale_file(tmp_path):
    """A file in an environment of another Python version."""
    (tmp_path / "venv/bin").mkdir(parents=True)
    for name in ("python", "pip"):
        (tmp_path / "venv/bin" / name).symlink_to(shutil.which("false"))
    (tmp_path / "venv/.base").touch()
    return tmp_path / "venv/.base"


def test_an_environment_is_replaced_only_if_its_version_differs(bin_directory, stale_file):
    (bin_directory / f"python{VERSION}").symlink_to(sys.executable)
    assert create_venv(bin_directory).returncode == 0
    assert f"version = {VERSION}." in stale_file.with_name("pyvenv.cfg").read_text()
    assert not stale_file.exists()

    stale_file.touch()
    assert create_venv(bin_directory).returncode == 0
    assert stale_file.exists()


@pytest.mark.parametrize(
    ("interpreter", "expected"),
    [((), f"Install Python {VERSION}"), (["python3"], "PYTHON=python3")],
)
def test_a_missing_interpreter_is_reported_in_one_line(
    bin_directory, stale_file, interpreter, expected
):
    result = create_venv(bin_directory, *interpreter)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, line.startswith(expected)) == (1, True)
    assert stale_file.exists()


def test_uv_is_asked_for_a_missing_interpreter(bin_directory):
    (bin_directory / "uv").write_text('#!/bin/sh\necho "$@"\n')
    (bin_directory / "uv").chmod(0o755)
    assert create_venv(bin_directory).stdout.endswith(f"--seed --python {VERSION} venv\n")


def test_constraints_pin_every_requirement_by_name_and_version_only():
    lines = (CHECKOUT / "constraints.txt").read_text().splitlines()
    assert [line for line in lines if not re.fullmatch(r"[a-z0-9-]+==[\w.]+", line)] == []
    pins = dict(line.split("==") for line in lines)
    for group in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()):
        for requirement in map(Requirement, group):
            if requirement.name != PROJECT["name"]:
                assert pins[requirement.name] in requirement.specifier, requirement


def test_the_image_uses_the_projects_python_version():
    versions = re.findall(r"FROM python:([\d.]+)", (CHECKOUT / "Dockerfile").read_text())
    assert set(versions) == {VERSION}
