"""History and conversations: what is found, and that long ones are not read through."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from sqlalchemy import event, insert, select

from sonqol.service.enums import Progress, Source
from sonqol.service.messaging.tables import MessageRow
from sonqol.service.store.schema import metadata
from sonqol.service.values import new_id, now

ROWS = 1000


def befriend(service, signer, hearer):
    return service.contacts.accept(hearer.id, service.contacts.invite(signer.id)).id


def sign(service, user, word, contact):
    job = service.drafts.write(user.id, [word], "en")
    return service.sending.send(user.id, job.id, job.revision, contact)[0]


def texts(page):
    return [message.sentence.text for message in page.items]


def test_pages_run_through_all_conversations_in_order(service, alice, bob):
    carol = service.accounts.get_by_handle("carol")
    with_bob, with_carol = befriend(service, alice, bob), befriend(service, alice, carol)
    sent = [
        sign(service, alice, f"word{number}", contact)
        for number, contact in enumerate([with_bob, None, with_carol] * 3)
    ]
    reply = service.sending.propose_text(bob.id, "Жақсы 100%", Source.TYPED)
    sent.append(service.sending.confirm(bob.id, reply.id, with_bob)[0])
    service.sending.propose_text(bob.id, "not confirmed", Source.TYPED, contact_id=with_bob)
    failed = sign(service, carol, "failed", with_carol)
    service.sending.record_delivery(failed.id, Progress.FAILED, None)

    found, cursor = [], None
    for _ in range(3):
        page = service.messages.search(alice.id, cursor=cursor, limit=4)
        found, cursor = [*found, *page.items], page.next
    assert [message.id for message in found] == [message.id for message in reversed(sent)]
    assert cursor is None
    assert texts(service.messages.search(alice.id, "ЖАҚ %")) == ["Жақсы 100%"]
    assert texts(service.messages.search(alice.id, "w_rd")) == []
    assert texts(service.messages.search(carol.id)) == ["failed", "word8", "word5", "word2"]
    assert len(service.messages.search(alice.id, contact_id=with_carol).items) == 3
    assert service.messages.search(bob.id, contact_id=with_carol).items == []


def test_a_text_longer_than_an_index_entry_is_stored_and_found(service, alice, bob):
    text = "".join(chr(0xAC00 + number * 7919 % 11_000) for number in range(4000))
    reply = service.sending.propose_text(bob.id, text, Source.TYPED)
    service.sending.confirm(bob.id, reply.id, befriend(service, alice, bob))
    assert texts(service.messages.search(alice.id, text[-2:])) == [text]


@pytest.fixture
def veteran(service, alice, bob):
    """Alice, with her one message and all that came of it copied many times."""
    sign(service, alice, "어제", befriend(service, alice, bob))
    service.dialogues.set(alice.id, "name", {})
    with service._db.transaction() as session:
        for name in ("job", "message", "usage", "dialogue"):
            table, connection = metadata.tables[name], session.connection()
            row = connection.execute(select(table)).first()._asdict()
            connection.execute(insert(table), [row | {"id": new_id()} for _ in range(ROWS)])
    return alice


@contextmanager
def watching(service):
    """SQLite's steps, and its plans."""
    steps, plans = [], []

    def watch(connection, cursor, statement, parameters, context, many):
        if statement.startswith("SELECT"):
            plan = cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)
            plans.extend(row[-1] for row in plan)
        cursor.connection.set_progress_handler(lambda: steps.append(1), 1)

    event.listen(service._db.engine, "before_cursor_execute", watch)
    yield steps, plans
    event.remove(service._db.engine, "before_cursor_execute", watch)


@pytest.mark.one_machine
def test_what_runs_all_the_time_does_not_read_every_row(service, veteran, bob):
    with service._db.reading() as session:
        early = sorted(session.scalars(select(MessageRow.id)))[10]
    for use in (
        lambda: service.history.search(veteran.id, "어제", limit=5),
        lambda: service.history.search(veteran.id, cursor=early, limit=5),
        lambda: service.messages.search(veteran.id, "어제", limit=5),
        lambda: service.messages.search(bob.id, cursor=early, limit=5),
        lambda: service.messages.list_for_drafts(veteran.id, [early, early[::-1], "none"]),
        lambda: service.submitter.check_capacity(veteran.id),
        lambda: service.history.announce(print),
        lambda: service.monitor.find_unready_reason(),
        lambda: service.cleanup.sweep(),
        service.queue.claim,
    ):
        with watching(service) as (steps, _):
            use()
        assert 0 < len(steps) < 2 * ROWS, use


@pytest.mark.one_machine
def test_a_search_with_no_hits_reads_the_text_from_an_index(service, veteran):
    with watching(service) as (_, plans):
        for search in (service.history.search, service.messages.search):
            assert not search(veteran.id, "내일", since=now() - timedelta(days=1)).items
    for index in ("job_search", "message_search", "message_unaddressed"):
        assert any(f"INDEX ix_{index}_text" in plan for plan in plans), plans
