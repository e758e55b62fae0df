import pytest

from tests.support.docs import runs
from tests.support.servers import to_environment

EXEMPT = {("deployment.md", "docker compose up"): "needs a Docker engine"}
pytestmark = pytest.mark.slow


@runs("deployment.md", "sonqol doctor", "sonqol backup")
def test_a_new_installation_is_checked_saved_and_restored(reader):
    printed = reader.run()
    assert "ok    database" in printed
    assert printed.endswith("Restored sonqol.zip.\n")


@pytest.mark.usefixtures("scaled")
@runs("deployment.md", "sonqol worker")
def test_a_server_and_a_worker_start_together(reader, redis):
    reader.variables |= to_environment(redis.settings | {"port": 0})
    with reader.start(replace={"--processes 4": "--processes 1"}) as both:
        awaited = {"#sign-in=", "is ready"}
        for line in both.stdout:
            if not (awaited := {piece for piece in awaited if piece not in line}):
                break
        assert not awaited


@runs("deployment.md", "benchmarks.faults")
def test_the_fault_run_starts_and_passes_a_small_part(reader):
    """The whole run is long, and wants an idle machine."""
    assert "memory: met" in reader.run(
        replace={"storm uploads memory throughput": "memory --count 2"}
    )
