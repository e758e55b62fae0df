import pytest

from tests.support.service import render_video, rest, run_ready_jobs, serve, service

__all__ = ["rest", "serve", "service"]


@pytest.fixture
def alice(rest):
    return rest("alice")


@pytest.fixture
def message(service, alice):
    """The address of a finished translation of Alice's."""
    sent = alice.post("/v1/translations?pack=korean", files={"video": ("clip.mp4", render_video())})
    run_ready_jobs(service)
    return sent.headers["Location"]
