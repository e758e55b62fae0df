import errno
import io
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlmodel import update

from sonqol.domain.errors import InvalidInputError, NotFoundError
from sonqol.service.accounts.accounts import AccountChange
from sonqol.service.errors import BusyError, RateLimitError
from sonqol.service.jobs.submitter import Upload
from sonqol.service.limits import RateLimit
from sonqol.service.service import Service
from sonqol.service.store.tables import UsageRow
from sonqol.service.values import now
from sonqol.settings import Settings
from tests.support.service import submit


def test_the_pack_comes_from_the_request_then_the_settings_then_the_language(service, alice):
    assert service.submitter.build_translation_request(alice).pack == "auto"
    assert service.submitter.build_translation_request(alice, to="KK").pack == "kazakh"
    alice = service.accounts.change(alice.id, AccountChange(language="ko-KR"))
    assert service.submitter.build_translation_request(alice).pack == "korean"
    alice = service.accounts.change(alice.id, AccountChange(pack="Russian"))
    assert service.submitter.build_translation_request(alice).pack == "russian"
    assert service.submitter.build_translation_request(alice, "kazakh").pack == "kazakh"
    with pytest.raises(NotFoundError, match="korean"):
        service.submitter.build_translation_request(alice, "klingon")


def test_teaching_needs_a_pack_and_a_real_word(service, alice):
    with pytest.raises(InvalidInputError, match="Choose a pack"):
        service.submitter.build_teach_request(alice, "물")
    for word in ("[?]", "a/[?]", " / ", "／", "\u200b", "x" * 201):
        with pytest.raises(InvalidInputError):
            service.submitter.build_teach_request(alice, word, "korean")


def test_a_repeated_request_makes_one_job_even_when_sent_at_once(service, alice, bob):
    with ThreadPoolExecutor(4) as threads:
        jobs = list(threads.map(lambda _: submit(service, alice, b"x", key="k"), range(8)))
    assert len({job.id for job in jobs}) == 1
    assert len(list(service.videos.listing())) == 1
    assert submit(service, bob, b"x", key="k").id != jobs[0].id
    with pytest.raises(InvalidInputError, match="different request"):
        submit(service, alice, b"another video", key="k")


def test_the_rate_limit_is_per_user_outlasts_a_restart_and_says_when(home):
    settings = Settings(videos_per_minute=3, min_free_mb=0)
    service = Service(settings)
    alice, bob = map(service.accounts.get_by_handle, ("alice", "bob"))
    first = submit(service, alice, b"x", b"y", key="k")
    with pytest.raises(RateLimitError):
        submit(service, alice, b"x", b"y")
    submit(service, alice, b"x")
    service = Service(settings)
    with pytest.raises(RateLimitError, match="3 videos per minute") as refused:
        service.submitter.check_capacity(alice.id)
    assert 1 <= refused.value.retry_after <= 60
    assert submit(service, alice, b"x", b"y", key="k").id == first.id
    assert len(list(service.videos.listing())) == 3
    submit(service, bob, b"x")
    with service._db.transaction() as session:
        session.exec(update(UsageRow).values(expires_at=now() - timedelta(seconds=1)))
    submit(service, alice, b"x")


def test_a_limit_holds_exactly_under_concurrency(service, alice):
    def spend(_):
        try:
            service.limits.consume(alice.id, RateLimit("things", 5, "hour"))
        except RateLimitError:
            return 0
        return 1

    with ThreadPoolExecutor(6) as threads:
        assert sum(threads.map(spend, range(18))) == 5


def test_llm_calls_are_capped_per_user_and_in_total(home):
    service = Service(Settings(llm_calls_per_user=2, llm_calls_in_total=3))
    alice, bob = (service.accounts.get_by_handle(name).id for name in ("alice", "bob"))
    assert [service.limits.may_call_llm(alice) for _ in range(3)] == [True, True, False]
    service.accounts.delete(alice)
    assert [service.limits.may_call_llm(bob) for _ in range(2)] == [True, False]


def test_a_full_queue_is_refused(service, alice, bob):
    service.settings.waiting_per_user, service.settings.waiting_in_total = 2, 3
    submit(service, alice, b"x")
    submit(service, alice, b"x")
    with pytest.raises(RateLimitError, match="2 videos waiting"):
        submit(service, alice, b"x")
    submit(service, bob, b"x")
    with pytest.raises(BusyError, match="queue is full"):
        submit(service, bob, b"x")
    assert len(list(service.videos.listing())) == 3


def test_a_full_disk_is_refused_before_the_upload(service, alice):
    service.settings.min_free_mb = (service.videos.free_bytes() >> 20) - 10_000
    with pytest.raises(BusyError, match="disk is full"):
        service.submitter.check_capacity(alice.id, 20_000 << 20)


@pytest.mark.one_machine
def test_a_disk_that_fills_meanwhile_leaves_no_half_job(service, alice):
    class Filling(io.BytesIO):
        def read(self, *_):
            raise OSError(errno.ENOSPC, "No space left on device")

    uploads = [Upload("a", io.BytesIO(b"x")), Upload("b", Filling(b"x"))]
    with pytest.raises(BusyError, match="disk is full"):
        service.submitter.submit(
            alice.id, service.submitter.build_translation_request(alice), uploads
        )
    assert list(service.videos.listing()) == []
    assert service.history.search(alice.id).items == []


@pytest.mark.one_machine
@pytest.mark.parametrize("swept", [False, True])
def test_a_spooled_video_is_stored_without_a_copy_if_it_is_still_there(service, home, swept):
    with service.videos.spool() as spool:
        spool.write(b"video")
        spool.seek(0)
        inode = os.fstat(spool.fileno()).st_ino
        if swept:
            service.videos.delete(next(service.videos.listing())[0])
        service.videos.put("key", spool)
    (stored,) = (home / "videos").iterdir()
    assert (stored.name, stored.read_bytes()) == ("key", b"video")
    assert (stored.stat().st_ino == inode) != swept
