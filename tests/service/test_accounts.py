import csv
import io
import json
import zipfile
from datetime import timedelta

import pytest
from sqlmodel import func, select, update

from sonqol.packs.format import read_pack
from sonqol.service.errors import ConflictError, NotSignedInError
from sonqol.service.store.schema import metadata
from sonqol.service.store.tables import CredentialRow
from sonqol.service.values import now
from tests.support.service import render_video, run_job, submit, teach_sign

HOSTILE = ["<script>alert(1)</script>", "=1+1", "../x", "@SUM(A1)", "-2+3", "'; DROP TABLE job;--"]


def count_rows(service):
    with service._db.reading() as session:
        count = select(func.count())
        return {t.name: session.exec(count.select_from(t)).one() for t in metadata.sorted_tables}


def read_all_files(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_one_person_has_one_account(service):
    assert service.accounts.get_by_handle("Алия") == service.accounts.get_by_handle(" алия ")
    first = service.accounts.get_or_create_by_telegram_id(2**40, "Min", "ko-KR")
    assert first.language == "ko"
    assert service.accounts.get_or_create_by_telegram_id(2**40, "Renamed", "fil") == first
    assert service.accounts.get_by_handle("Min") != first
    assert service.accounts.get_or_create_by_telegram_id(1, "\x00", "fil").language is None


def test_joining_accounts_keeps_everything_of_both(service, alice, bob):
    key = service.credentials.create_key(alice.id).key
    service.drafts.write(alice.id, ["one"], "en")
    in_telegram = service.accounts.get_or_create_by_telegram_id(5, "Alice", "en")
    service.drafts.write(in_telegram.id, ["two"], "en")
    joined = service.accounts.merge_accounts(in_telegram.id, alice.id)
    assert (
        service.credentials.authenticate_key(key)
        == joined
        == service.accounts.get_by_handle("alice")
    )
    assert service.accounts.find_by_telegram_id(5) == joined
    assert len(service.history.search(joined.id).items) == 2
    with pytest.raises(ConflictError):
        service.accounts.merge_accounts(
            service.accounts.get_or_create_by_telegram_id(6, "Eve", None).id, joined.id
        )


@pytest.mark.one_machine
def test_secrets_are_stored_only_as_hashes(service, alice, home):
    key = service.credentials.create_key(alice.id).key
    link = service.credentials.create_sign_in_link(alice.id, "").split("=")[1]
    _, session = service.credentials.open_session(key)
    stored = read_all_files(home)
    assert not any(secret[8:].encode() in stored for secret in (key, link, session))


def test_each_kind_of_secret_opens_only_its_own_door(service, alice):
    key = service.credentials.create_key(alice.id)
    link = service.credentials.create_sign_in_link(alice.id, "").split("=")[1]
    _, session = service.credentials.open_session(key.key)
    for attempt, secret in [
        (service.credentials.authenticate_key, link),
        (service.credentials.authenticate_key, session),
        (service.credentials.authenticate_session, key.key),
        (service.credentials.open_session, session),
    ]:
        with pytest.raises(NotSignedInError):
            attempt(secret)
    assert service.credentials.authenticate_session(session) == alice
    service.credentials.revoke_key(alice.id, key.id)
    with pytest.raises(NotSignedInError):
        service.credentials.authenticate_session(session)


def test_a_link_ends_when_it_is_replaced_or_old(service, alice):
    replaced, old = (
        service.credentials.create_sign_in_link(alice.id, "").split("=")[1] for _ in "ab"
    )
    with pytest.raises(NotSignedInError):
        service.credentials.open_session(replaced)
    with service._db.transaction() as session:
        session.exec(update(CredentialRow).values(expires_at=now() - timedelta(seconds=1)))
    with pytest.raises(NotSignedInError):
        service.credentials.open_session(old)


@pytest.mark.one_machine
def test_deleting_an_account_leaves_no_row_file_or_trace(service, bob, home):
    service.drafts.write(bob.id, ["kept"], "en")
    before = count_rows(service)
    user = service.accounts.get_by_handle("Zhanerke")
    service.credentials.open_session(service.credentials.create_key(user.id).key)
    service.drafts.write(user.id, ["my-private-words"], "en")
    run_job(service, user, render_video())
    teach_sign(service, user, "my-private-sign", render_video())
    submit(service, user, b"my-private-video")
    assert b"my-private-words" in read_all_files(home)

    service.accounts.delete(user.id)
    assert count_rows(service) == before
    stored = read_all_files(home)
    for trace in ("my-private", "Zhanerke", user.id):
        assert trace.encode() not in stored


def test_every_table_is_deleted_with_an_account():
    """Or it holds nothing about anyone, and says so with `info={"personal": False}`."""
    reached = {"account"}
    for table in metadata.sorted_tables:
        keys = table.foreign_keys
        assert all(key.ondelete in ("CASCADE", "SET NULL") for key in keys), table.name
        if any(key.ondelete == "CASCADE" and key.column.table.name in reached for key in keys):
            reached.add(table.name)
        assert table.name in reached or table.info.get("personal") is False, table.name


def test_the_export_is_whole_and_keeps_hostile_text_as_text(service, bob, tmp_path):
    service.drafts.write(bob.id, ["of-another-user"], "en")
    user = service.accounts.get_by_handle("../x")
    key = service.credentials.create_key(user.id, "=1+1").key
    for text in HOSTILE:
        service.drafts.write(user.id, [text], "en")
    signed = run_job(service, user, render_video())
    teach_sign(service, user, "<b>..\\x", render_video())
    service.exporter.write(user.id, stream := io.BytesIO())

    with zipfile.ZipFile(stream) as zipped:
        files = {name: zipped.read(name) for name in zipped.namelist()}
    assert not any(".." in name or name.startswith("/") for name in files)
    assert json.loads(files["account.json"])["name"] == "../x"
    assert len(json.loads(files["history.json"])) == len(HOSTILE) + 2
    assert f"landmarks/{signed.id}-0.npz" in files
    for secret in (key, "of-another-user"):
        assert not any(secret.encode() in content for content in files.values())
    rows = list(csv.DictReader(io.StringIO(files["history.csv"].decode("utf-8-sig"))))
    assert rows[1]["words"] == "'=1+1"
    assert rows[-1]["sentence"] == signed.draft.sentence.text
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    (tmp_path / "mine.sonqol").write_bytes(files["signs/korean.sonqol"])
    assert [str(entry.gloss) for entry in read_pack(tmp_path / "mine.sonqol").entries] == [
        "<b>..\\x"
    ]
