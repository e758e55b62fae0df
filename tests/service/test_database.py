import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from sonqol.domain.errors import SetupError
from sonqol.domain.sentence import Tense
from sonqol.service.drafts.fixes import Fix
from sonqol.service.enums import Sharing, Status
from sonqol.service.service import Service
from sonqol.service.store.database import Database
from sonqol.service.store.schema import create_dialect_filter, metadata
from sonqol.settings import Settings
from tests.support.sample_database import SAMPLE_KEY

SAMPLES = sorted(Path(__file__).with_name("samples").glob("*.db"))


def test_the_migrations_make_the_tables_that_the_code_has(service):
    with service._db.engine.connect() as connection:
        options = {"include_object": create_dialect_filter(connection.dialect.name)}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, metadata) == []


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.one_machine
def test_what_an_earlier_release_stored_opens_whole(sample, home):
    """A sample is never rewritten. `python -m tests.support.sample_database` adds one."""
    home.mkdir()
    (home / "sonqol.db").write_bytes(sample.read_bytes())
    service = Service(Settings())
    user = service.credentials.authenticate_key(SAMPLE_KEY)
    assert (user.name, user.language, user.telegram_id) == ("Әлия", "kk", 2**40)

    waiting, failed, signed, typed = service.history.search(user.id).items
    assert (waiting.status, waiting.reply_to) == (Status.QUEUED, {"chat": 1})
    assert service.queue.claim(fetching=True).job_id == waiting.id
    assert failed.failure.code == "not_a_video"
    assert typed.draft.sentence.text == "Мен хат жаздым."
    assert [word.state for word in signed.draft.words][:1] == ["picked"]
    assert all(len(word.sign.alternatives) == 4 for word in signed.draft.words)
    assert service.history.search(user.id, "ХАТ").items == [typed]
    fixed = service.drafts.fix(user.id, typed.id, Fix(tense=Tense.PAST, negated=True))
    assert fixed.draft.sentence.text == "Мен хат жазбадым."
    assert len(service.drafts.track(user.id, signed.id).times) > 10

    (lesson,) = service.lessons.all(user.id)
    assert (lesson.word, lesson.sharing) == ("무지개", Sharing.APPROVED)
    assert service.media.render_lesson(user.id, lesson.id, "png")


@pytest.mark.one_machine
def test_a_newer_database_is_left_untouched(service, home):
    with closing(sqlite3.connect(home / "sonqol.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer Sonqol"):
        Service(Settings())


@pytest.mark.one_machine
def test_a_damaged_database_or_a_wrong_address_is_explained(home):
    home.mkdir()
    (home / "sonqol.db").write_text("not a database" * 100)
    with pytest.raises(SetupError, match="cannot be opened"):
        Service(Settings())
    with pytest.raises(SetupError, match="Set SONQOL_HOME"):
        Service(Settings(home=home / "sonqol.db" / "folder"))
    for address in ("nodriver://user:hunter2@localhost/db", "postgresql://user:hunter2/db"):
        with pytest.raises(SetupError, match="SONQOL_DATABASE_URL") as refused:
            Service(Settings(database_url=address))
        assert "hunter2" not in str(refused.value)


@pytest.mark.one_machine
def test_a_home_with_odd_characters_works(tmp_path):
    home = tmp_path / "내 폴더?a=%20#"
    Service(Settings(home=home)).accounts.get_by_handle("alice")
    assert (home / "sonqol.db").stat().st_size > 0


@pytest.mark.one_machine
def test_only_the_operator_can_read_the_files(service, alice, home):
    assert {path.stat().st_mode & 0o077 for path in (home, *home.iterdir())} == {0}


def test_a_failed_inner_step_is_undone_alone_with_its_side_effects(service, alice):
    happened = []
    with service.transaction():
        service.credentials.create_key(alice.id, "kept")
        service._db.after_commit(lambda: happened.append("kept"))
        with suppress(RuntimeError), service.transaction():
            service.credentials.create_key(alice.id, "undone")
            service._db.after_commit(lambda: happened.append("undone"))
            raise RuntimeError
        assert happened == []
    assert [key.label for key in service.credentials.list_keys(alice.id)] == happened == ["kept"]


@pytest.mark.one_machine
def test_sqlite_without_returning_is_refused(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SetupError, match=r"needs SQLite 3\.35"):
        Database(Settings())
