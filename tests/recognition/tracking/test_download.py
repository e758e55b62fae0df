import os
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from sonqol.domain.errors import SetupError
from sonqol.recognition.tracking import ensure_networks
from sonqol.recognition.tracking.download import CHECKSUMS, RELEASE
from sonqol.settings import Settings


@pytest.fixture(scope="module")
def networks():
    return ensure_networks(Settings().cache, Settings().models)


@pytest.fixture(scope="module")
def wheels(networks, tmp_path_factory):
    """A folder with a wheel that holds the real networks and nothing else."""
    folder = tmp_path_factory.mktemp("wheels")
    about = f"mediapipe-{RELEASE}.dist-info"
    with zipfile.ZipFile(folder / f"mediapipe-{RELEASE}-py3-none-any.whl", "w") as wheel:
        for path in networks.glob("*.tflite"):
            wheel.write(path, f"mediapipe/modules/{path.stem}/{path.name}")
        wheel.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: mediapipe\nVersion: {RELEASE}\n"
        )
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\n")
    return folder


@pytest.fixture(autouse=True)
def _no_package_index(networks, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.tflite")}


def test_two_first_uses_fetch_once_with_progress(networks, wheels, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PIP_FIND_LINKS", str(wheels))
    with ThreadPoolExecutor(2) as both:
        first, second = both.map(ensure_networks, [tmp_path] * 2)
    assert contents(first) == contents(second) == contents(networks)
    assert not list(tmp_path.rglob("*.whl"))
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("100%")) == ("", 1)


def test_with_no_index_the_message_says_how_to_work_offline(tmp_path):
    with pytest.raises(SetupError, match="SONQOL_MODELS"):
        ensure_networks(tmp_path)


def test_an_offline_machine_takes_a_directory_or_a_wheel(networks, wheels, tmp_path):
    for place, source in enumerate([networks, wheels, next(wheels.iterdir())]):
        assert contents(ensure_networks(tmp_path / str(place), source)) == contents(networks)


def test_a_file_with_the_wrong_checksum_is_refused(networks, tmp_path):
    altered = shutil.copytree(networks, tmp_path / "models")
    (altered / "hand_recrop.tflite").write_bytes(b"something else")
    with pytest.raises(SetupError, match=r"hand_recrop\.tflite has the wrong checksum"):
        ensure_networks(tmp_path / "cache", altered)


def test_a_directory_without_the_networks_is_named(tmp_path):
    with pytest.raises(SetupError, match=r"is missing in .*elsewhere"):
        ensure_networks(tmp_path, tmp_path / "elsewhere")


def test_a_damaged_cache_is_mended(networks, tmp_path):
    folder = ensure_networks(tmp_path, networks)
    (folder / f"{next(iter(CHECKSUMS))}.tflite").write_bytes(b"")
    assert contents(ensure_networks(tmp_path, networks)) == contents(networks)


def test_a_cache_that_cannot_be_written_is_named(networks, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="SONQOL_CACHE"):
        ensure_networks(tmp_path / "file", networks)
