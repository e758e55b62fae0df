"""Real PostgreSQL and Redis, and moto's S3, on free loopback ports."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.support.service import SONQOL, wait_until


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def find_program(name):
    debian = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    found = shutil.which(name, path=os.pathsep.join([*debian, os.environ["PATH"]]))
    return found or pytest.skip(f"needs {name}")


class _Daemon:
    user = None
    stop_signal = signal.SIGKILL

    def __enter__(self):
        self.port = find_free_port()
        self.directory = Path(tempfile.mkdtemp(prefix="sonqol-server-"))
        self._prepare()
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.directory)

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(
            self._command(), cwd=self.directory, user=self.user, **quiet
        )
        wait_until(self._answers)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)

    def _prepare(self):
        pass

    def _answers(self):
        assert self.process.poll() is None, f"{self._command()[0]} did not start"
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True


class Postgres(_Daemon):
    """`stop` is a crash: there is no checkpoint, and the next start recovers from the log."""

    stop_signal = signal.SIGQUIT

    def new_database(self):
        name = f"t{secrets.token_hex(6)}"
        with self._connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return {"database_url": f"postgresql://sonqol@127.0.0.1:{self.port}/{name}"}

    def _prepare(self):
        if os.getuid() == 0:  # PostgreSQL refuses to run as root.
            self.user = "nobody"
            shutil.chown(self.directory, self.user)
        options = ["-U", "sonqol", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]
        command = [find_program("initdb"), *options, self.directory / "data"]
        subprocess.run(command, cwd=self.directory, user=self.user, check=True, capture_output=True)

    def _command(self):
        return [
            find_program("postgres"),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            f"-p{self.port}",
            "-k",
            "",
        ]

    def _connect(self):
        import psycopg

        return psycopg.connect(
            f"postgresql://sonqol@127.0.0.1:{self.port}/postgres", autocommit=True
        )

    def _answers(self):
        import psycopg

        with suppress(psycopg.OperationalError):
            return super()._answers() and self._connect().close() is None


class Redis(_Daemon):
    """It keeps nothing across a restart."""

    @property
    def settings(self):
        return {"broker_url": f"redis://127.0.0.1:{self.port}/0"}

    def call(self, *command):
        import redis

        with redis.Redis("127.0.0.1", self.port) as client:
            return client.execute_command(*command)

    def _command(self):
        return [
            find_program("redis-server"),
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
        ]


class S3(_Daemon):
    """It keeps its files in memory."""

    def new_bucket(self):
        import boto3

        name, endpoint = f"b{secrets.token_hex(6)}", f"http://127.0.0.1:{self.port}"
        keys = {"aws_access_key_id": "test", "aws_secret_access_key": "only-for-moto"}
        with closing(boto3.client("s3", "us-east-1", endpoint_url=endpoint, **keys)) as client:
            client.create_bucket(Bucket=name)
        return {
            "storage_url": f"s3://{name}/sonqol",
            "storage_endpoint": endpoint,
            "storage_region": "us-east-1",
            "storage_key": "test",
            "storage_secret": "only-for-moto",
        }

    def _prepare(self):
        # No client of ours may look for credentials on a cloud's metadata address.
        os.environ["AWS_EC2_METADATA_DISABLED"] = "true"

    def _command(self):
        return [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(self.port)]


def to_environment(settings):
    return {f"SONQOL_{name.upper()}": str(value) for name, value in settings.items()}


class WorkerCommand:
    """`sonqol worker`, with one process."""

    def __init__(self, home, **settings):
        self._environment = os.environ | to_environment({"home": home, "workers": 1} | settings)
        self._log = home.with_name(f"{home.name}.log")

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        with self._log.open("w") as log:
            command = [SONQOL, "worker"]
            self.process = subprocess.Popen(command, env=self._environment, stdout=log, stderr=log)
        return self

    def wait_until_warm(self):
        wait_until(lambda: self.process.poll() is not None or " is ready" in self.log, 180)
        assert self.process.poll() is None, self.log
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Ask it to stop, and return its exit status and the seconds that it took."""
        began = time.monotonic()
        self.process.terminate()
        try:
            return self.process.wait(60), time.monotonic() - began
        finally:
            self.kill()
