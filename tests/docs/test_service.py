import httpx
import pytest

from sonqol.domain.signs import Gloss
from sonqol.service.enums import Sharing
from tests.support.docs import runs
from tests.support.service import service, wait_until

__all__ = ["service"]
pytestmark = pytest.mark.slow


@runs("service.md", "make serve")
def test_it_starts_and_prints_a_link(reader):
    reader.variables |= {"SONQOL_PORT": "0", "SONQOL_WORKERS": "1"}
    with reader.start() as server:
        address = next(line for line in server.stdout if "#sign-in=" in line).partition("/#")[0]
        wait_until(lambda: httpx.get(f"{address}/readyz", timeout=60, trust_env=False).is_success)


@runs("service.md", "key link alice")
def test_a_key_is_made_and_revoked(reader, service):
    link, listed = reader.run().splitlines()
    alice, _ = service.credentials.open_session(link.partition("#sign-in=")[2])
    assert listed.endswith("alice\tapp")
    assert service.credentials.list_keys(alice.id) == []


@runs("service.md", "shared list")
def test_an_offer_is_decided(reader, service):
    user, example = (
        service.accounts.get_by_handle("alice"),
        service.packs.load("korean").entries[0].examples[0],
    )
    lesson = service.lessons.add(user.id, "korean", Gloss(("무지개",)), example)
    service.sharing.offer(user.id, lesson.id, consent=True)
    assert "approved" in reader.run(replace={"ID": lesson.id})
    assert (reader.directory / f"{lesson.id}.mp4").exists()
    assert service.lessons.get(user.id, lesson.id).sharing is Sharing.DECLINED
