"""A pytest plugin. With `--scaled`, every test's service keeps its data on PostgreSQL and S3."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--scaled", action="store_true", help="use PostgreSQL and S3")


@pytest.fixture(scope="session")
def postgres():
    from tests.support.servers import Postgres

    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def s3():
    from tests.support.servers import S3

    with S3() as server:
        yield server


@pytest.fixture
def redis():
    from tests.support.servers import Redis

    with Redis() as server:
        yield server


@pytest.fixture
def scaled(postgres, s3, monkeypatch):
    """An empty database and bucket, named in the environment."""
    from tests.support.servers import to_environment

    for name, value in to_environment(postgres.new_database() | s3.new_bucket()).items():
        monkeypatch.setenv(name, value)


@pytest.fixture(autouse=True)
def _scaled_on_request(request):
    if request.config.getoption("--scaled"):
        request.getfixturevalue("scaled")
