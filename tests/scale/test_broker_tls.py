"""`rediss://`, against a real Redis with a self-signed certificate for localhost."""

import subprocess

import pytest
from redis import RedisError

from sonqol.service.jobs.broker import Broker
from sonqol.settings import Settings
from tests.support.servers import Redis, find_program

pytestmark = pytest.mark.slow


class TlsRedis(Redis):
    def _prepare(self):
        options = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem"
        subject = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
        command = [find_program("openssl"), *options.split(), *subject.split()]
        subprocess.run(command, cwd=self.directory, check=True, capture_output=True)

    def _command(self):
        options = f"--port 0 --tls-port {self.port} --tls-auth-clients no"
        files = "--tls-cert-file cert.pem --tls-key-file key.pem"
        return [*super()._command(), *options.split(), *files.split()]


@pytest.fixture(scope="module")
def tls_redis():
    with TlsRedis() as server:
        yield server


def create_broker(server, host, is_trusted):
    query = f"?ssl_ca_certs={server.directory / 'cert.pem'}" if is_trusted else ""
    return Broker(Settings(broker_url=f"rediss://{host}:{server.port}/0{query}"))


def test_a_trusted_certificate_is_accepted(tls_redis):
    broker = create_broker(tls_redis, "localhost", is_trusted=True)
    assert broker.warm_workers() == 0
    with broker.celery.connection_for_write() as connection:
        assert connection.default_channel.client.ping()


@pytest.mark.parametrize(("host", "is_trusted"), [("localhost", False), ("127.0.0.1", True)])
def test_an_unknown_issuer_or_another_hostname_is_rejected(tls_redis, host, is_trusted):
    broker = create_broker(tls_redis, host, is_trusted)
    with pytest.raises(RedisError, match="CERTIFICATE_VERIFY_FAILED"):
        broker.warm_workers()
    for connection in (broker.celery.connection_for_read(), broker.celery.connection_for_write()):
        with connection, pytest.raises(RedisError, match="CERTIFICATE_VERIFY_FAILED"):
            connection.connect()
