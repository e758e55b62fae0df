"""The download, from a local server that stands in for the makers'."""

import hashlib
import os
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from sonqol.doctor.recognition import check_video_model
from sonqol.doctor.result import Health
from sonqol.domain.errors import SetupError
from sonqol.recognition.video_model import download
from sonqol.recognition.video_model.provider import VideoModelProvider
from sonqol.settings import Settings
from tests.support.video_model import save_video_model


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The directory that is served, and the paths that were requested."""
    directory, requests = save_video_model(tmp_path / "served"), []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

    for name in download.FILES:
        content = (directory / name).read_bytes()
        monkeypatch.setitem(
            download.FILES, name, (len(content), hashlib.sha256(content).hexdigest())
        )
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=directory)) as server:
        monkeypatch.setattr(download, "BASE_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield directory, requests
        server.shutdown()


def test_the_model_is_downloaded_once_and_again_if_damaged(served, tmp_path):
    _, requests = served
    assert VideoModelProvider(None, tmp_path).load_model() is None
    for _ in range(2):
        assert VideoModelProvider(None, tmp_path).fetch_model().labels == ("no", "нет", "врач")
    assert requests == ["/RSL_class_list.txt", "/S3D.onnx"]

    (download.get_download_directory(tmp_path) / "S3D.onnx").write_bytes(b"damaged")
    assert VideoModelProvider(None, tmp_path).fetch_model() is not None
    assert requests[2:] == ["/S3D.onnx"]


@pytest.mark.parametrize(("content", "cause"), [(None, "HTTP 404"), (b"other", "wrong checksum")])
def test_a_failure_is_remembered_for_a_while_by_every_process(served, tmp_path, content, cause):
    directory, requests = served
    network = (directory / "S3D.onnx").rename(directory / "moved")
    if content:
        (directory / "S3D.onnx").write_bytes(content)
    assert VideoModelProvider(None, tmp_path).fetch_model() is None
    network.replace(directory / "S3D.onnx")

    provider = VideoModelProvider(None, tmp_path)
    assert provider.fetch_model() is None
    assert cause in provider.unavailable_reason
    assert requests.count("/S3D.onnx") == 1

    os.utime(download.get_download_directory(tmp_path) / "failure.txt", (0, 0))
    assert provider.fetch_model() is not None
    assert provider.unavailable_reason is None


def test_off_and_a_directory_make_no_request(served, tmp_path):
    directory, requests = served
    assert VideoModelProvider("off", tmp_path).fetch_model() is None
    assert VideoModelProvider(str(directory), tmp_path).fetch_model() is not None
    assert not requests


@pytest.mark.parametrize("name", download.FILES)
def test_a_directory_with_a_bad_file_names_the_setting(tmp_path, name):
    (save_video_model(tmp_path) / name).write_text("0\tword\n")
    with pytest.raises(SetupError, match="SONQOL_VIDEO_MODEL"):
        VideoModelProvider(str(tmp_path), tmp_path).fetch_model()


def test_doctor_warns_of_a_failed_download_and_retries_it_at_once(served, tmp_path):
    directory, _ = served
    network = (directory / "S3D.onnx").rename(directory / "moved")
    settings = Settings(cache=tmp_path, video_model=None)
    assert check_video_model(settings).health is Health.WARN
    network.rename(directory / "S3D.onnx")
    assert check_video_model(settings).health is Health.OK
    assert check_video_model(Settings(video_model="off")).health is Health.OFF
