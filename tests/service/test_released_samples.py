"""What the release with migration 0003 stored opens whole.

That release wrote `samples/0003-*`: a backup, an export, and its own REST responses for the same
data. They are never rewritten. The videos and packs in them are drawn from Slovo's prototypes.
"""

import json
import shutil
import zipfile
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic import command
from fastapi.testclient import TestClient

from sonqol.api.app import create_app
from sonqol.bot.payloads import PAYLOAD_ADAPTER
from sonqol.bot.states import STATE_ADAPTER
from sonqol.packs.format import read_pack
from sonqol.service.drafts.fixes import Fix, Restore, Type
from sonqol.service.jobs.pool import Pool
from sonqol.service.operations.backup import restore_from
from sonqol.service.service import Service
from sonqol.service.store.migrate import create_config
from sonqol.settings import Settings
from tests.support.sample_database import SAMPLE_KEY, SAMPLES_DIRECTORY
from tests.support.service import render_video, run_job, run_ready_jobs

pytestmark = pytest.mark.one_machine

BACKUP = SAMPLES_DIRECTORY / "0003-backup.zip"
EXPORT = SAMPLES_DIRECTORY / "0003-export.zip"
RESPONSES = json.loads((SAMPLES_DIRECTORY / "0003-responses.json").read_text("utf-8"))


def copy_to_postgres(sqlite_file, url):
    """Create the tables of revision 0003 at `url`, and insert the rows of `sqlite_file`."""
    source = sa.create_engine(f"sqlite:///{sqlite_file}", poolclass=sa.NullPool)
    target = sa.create_engine(url.replace("://", "+psycopg://"), poolclass=sa.NullPool)
    (tables := sa.MetaData()).reflect(source, only=lambda name, _: name != "alembic_version")
    with source.connect() as reader, target.begin() as writer:
        command.upgrade(create_config(writer), "0003")
        writer.execute(sa.text("SET LOCAL TIME ZONE 'UTC'"))
        for table in tables.sorted_tables:
            if rows := reader.execute(table.select()).mappings().all():
                writer.execute(table.insert(), rows)
        writer.execute(sa.text("SELECT setval(pg_get_serial_sequence('mail', 'id'), 100)"))


@pytest.fixture(params=["restored", "sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def service(request, home):
    """The backup, restored by the command or unpacked as the home that was backed up."""
    settings = Settings(workers=0, min_free_mb=0)
    if request.param == "restored":
        restore_from(settings, BACKUP)
    else:
        shutil.unpack_archive(BACKUP, home)
    if request.param == "postgres":
        database = request.getfixturevalue("postgres").new_database()
        copy_to_postgres(home / "sonqol.db", database["database_url"])
        (home / "sonqol.db").unlink()
        settings = Settings(workers=0, min_free_mb=0, **database)
    with closing(Service(settings)) as service:
        yield service


@pytest.fixture
def user(service):
    return service.credentials.authenticate_key(SAMPLE_KEY)


@pytest.fixture
def client(service):
    headers = {"Authorization": f"Bearer {SAMPLE_KEY}"}
    with TestClient(
        create_app(service, Pool(service)), "http://localhost", headers=headers
    ) as made:
        yield made


def select_fields(actual, template):
    """`actual` without the object fields that `template` lacks, at every depth."""
    if isinstance(template, dict) and isinstance(actual, dict):
        return {key: select_fields(actual[key], value) for key, value in template.items()}
    if isinstance(template, list):
        return [select_fields(*pair) for pair in zip(actual, template, strict=True)]
    return actual


def test_rest_responses_and_the_export_keep_every_field(client, tmp_path):
    for path, expected in RESPONSES.items():
        assert select_fields(client.get(path).json(), expected) == expected, path
    (tmp_path / "export.zip").write_bytes(client.get("/v1/account/export").content)
    with zipfile.ZipFile(EXPORT) as old, zipfile.ZipFile(tmp_path / "export.zip") as new:
        assert set(old.namelist()) <= set(new.namelist())
        assert new.read("history.csv") == old.read("history.csv")
        for name in (name for name in old.namelist() if name.endswith(".json")):
            expected = json.loads(old.read(name))
            assert select_fields(json.loads(new.read(name)), expected) == expected, name


def test_stored_drafts_keep_their_fixes_and_synonyms(service, user):
    *_, signed, korean, _ = service.history.search(user.id).items
    assert signed.draft.sentence.text == "Кеше анам билет сатып алмады ма?"
    fixed = service.drafts.fix(user.id, signed.id, Fix(words=[Type(index=2, text="нан")]))
    assert fixed.draft.sentence.text == "Кеше анам нан сатып алмады ма?"
    fixed = service.drafts.fix(user.id, signed.id, Fix(words=[Restore(index=2)]))
    assert fixed.draft.sentence.text == signed.draft.sentence.text
    fixed = service.drafts.fix(user.id, korean.id, Fix(words=[Type(index=1, text="밥")]))
    assert fixed.draft.sentence.text.endswith("밥을 마셔요.")


def test_the_outbox_and_dialogues_keep_every_field(service):
    stored = {"mail": ("body", PAYLOAD_ADAPTER), "dialogue": ("state", STATE_ADAPTER)}
    kinds = set()
    with service._db.engine.connect() as connection:
        for table, (name, adapter) in stored.items():
            query = sa.select(sa.column(name, sa.JSON)).select_from(sa.table(table))
            for expected in connection.scalars(query):
                actual = adapter.validate_python(expected).model_dump(mode="json")
                assert select_fields(actual, expected) == expected
                kinds.add(expected["kind"])
    outbox_kinds = {"relay", "report", "speech", "note", "drawing"}
    assert kinds == outbox_kinds | {"word_to_type", "video_to_teach"}


def test_packs_and_lessons_open_and_waiting_jobs_finish(service, user):
    def list_words(name):
        return [entry.gloss.words[0] for entry in service.packs.load(name).entries]

    assert list_words("club") == ["тамыз", "акула"]
    assert list_words("russian") == ["август", "акула", "аллергия на еду"]
    assert len(service.packs.load("kazakh").find("құрлық").examples) == 1

    translation, teaching = (
        service.history.get(user.id, job_id) for job_id in run_ready_jobs(service)
    )
    assert (translation.draft.grammar.mood, teaching.taught.word) == ("question", "бұлт")
    stranger = service.accounts.get_by_handle("stranger")
    request = service.submitter.build_translation_request(stranger, "kazakh")
    (word,) = run_job(
        service, stranger, render_video("билет", pack="kazakh"), order=request
    ).draft.words
    assert ("найзағай", "жасын") in [choice.words for choice in word.choices]


def test_the_exports_pack_can_be_imported(tmp_path):
    with zipfile.ZipFile(EXPORT) as archive:
        pack = read_pack(tmp_path / archive.extract("signs/kazakh.sonqol", tmp_path))
    words = [entry.gloss.words[0] for entry in pack.entries if len(entry.examples) == 1]
    assert words == ["билет", "кемпірқосақ", "найзағай"]
