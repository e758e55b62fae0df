import sqlite3
import threading
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest

from sonqol.packs.bundled import load_bundled
from sonqol.packs.repository import PackRepository
from sonqol.service.operations.backup import back_up, restore_from
from sonqol.service.service import Service
from sonqol.settings import Settings
from tests.support.sample_database import SAMPLE_KEY, SAMPLES_DIRECTORY
from tests.support.service import render_video, run_ready_jobs, submit


def add_pack(home, name):
    pack = load_bundled("korean")
    PackRepository(home / "packs").add(replace(pack, name=name).with_only(pack.entries[:1]))


def test_a_backup_opens_whole_on_another_machine(service, sonqol, home, tmp_path):
    alice = service.accounts.get_by_handle("alice")
    key = service.credentials.create_key(alice.id).key
    waiting = submit(service, alice, render_video("어제"))
    add_pack(home, "ours")
    assert sonqol("backup", "saved.zip").status == 0
    assert (tmp_path / "saved.zip").stat().st_mode & 0o077 == 0
    assert "exists" in sonqol("backup", "saved.zip").err

    elsewhere = Settings(home=tmp_path / "elsewhere")
    restore_from(elsewhere, tmp_path / "saved.zip")
    moved = Service(elsewhere)
    assert (moved.credentials.authenticate_key(key).id, "ours" in moved.packs.names()) == (
        alice.id,
        True,
    )
    run_ready_jobs(moved)
    assert "어제" in moved.history.get(alice.id, waiting.id).draft.sentence.text


def test_a_running_service_goes_back_only_when_told_to(service, sonqol, home):
    alice = service.accounts.get_by_handle("alice")
    service.credentials.create_key(alice.id, "earlier")
    sonqol("backup", "saved.zip")
    service.credentials.create_key(alice.id, "later")
    add_pack(home, "later")

    assert "--replace" in sonqol("restore", "saved.zip").err
    assert len(service.credentials.list_keys(alice.id)) == 2
    assert sonqol("restore", "saved.zip", "--replace").status == 0
    assert [key.label for key in service.credentials.list_keys(alice.id)] == ["earlier"]
    assert "later" not in service.packs.names()
    assert service.credentials.create_key(alice.id, "afterwards")


def test_a_backup_under_load_has_the_video_of_each_waiting_job(service, tmp_path):
    alice, stopping = service.accounts.get_by_handle("alice"), threading.Event()
    service.limits.videos = replace(service.limits.videos, count=10**6)

    def churn(job):
        while not stopping.wait(0.001):
            job, older = submit(service, alice, b"video"), job
            service.history.delete(alice.id, older.id)

    thread = threading.Thread(target=churn, args=[submit(service, alice, b"video")])
    thread.start()
    try:
        for number in range(5):
            back_up(service.settings, saved := tmp_path / f"{number}.zip")
            with zipfile.ZipFile(saved) as archive:
                database = archive.extract("sonqol.db", tmp_path / str(number))
                with closing(sqlite3.connect(database)) as connection:
                    keys = connection.execute("SELECT video FROM clip").fetchall()
                assert {archive.read(f"videos/{key}") for (key,) in keys} == {b"video"}
    finally:
        stopping.set()
        thread.join()


def cut_off(file):
    file.write_bytes(file.read_bytes()[:-100])


def flipped(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 0xFF
    file.write_bytes(content)


def escaping(file):
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("../escaped", "x")


@pytest.mark.parametrize("damage", [cut_off, flipped, escaping])
def test_a_damaged_backup_changes_nothing(service, sonqol, home, tmp_path, damage):
    sonqol("backup", "saved.zip")
    alice = service.accounts.get_by_handle("alice")
    damage(tmp_path / "saved.zip")
    refused = sonqol("restore", "saved.zip", "--replace")
    assert (refused.status, "saved.zip" in refused.err) == (1, True)
    assert service.accounts.get(alice.id) == alice
    assert not list(tmp_path.rglob("escaped"))
    assert not (home / ".backup").exists()


def test_it_says_when_there_is_no_sqlite_to_save(sonqol, monkeypatch):
    assert "SONQOL_HOME" in sonqol("backup", "saved.zip").err
    monkeypatch.setenv("SONQOL_DATABASE_URL", "postgresql://127.0.0.1/sonqol")
    assert "pg_dump" in sonqol("backup", "saved.zip").err


@pytest.mark.parametrize("mishap", ["a newer release", "damage"])
def test_a_backup_migrates_nothing_and_replaces_a_database_that_cannot_be_opened(
    sonqol, home, mishap
):
    home.mkdir()
    database = home / "sonqol.db"
    database.write_bytes(old := (SAMPLES_DIRECTORY / "0002.db").read_bytes())
    assert "no folder nowhere" in sonqol("backup", "nowhere/saved.zip").err
    assert sonqol("backup", "saved.zip").status == 0
    assert database.read_bytes() == old
    if mishap == "damage":
        database.write_bytes(b"no database" * 1000)
        assert "cannot be copied" in sonqol("backup", "again.zip").err
    else:
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute("UPDATE alembic_version SET version_num = '9999'")
    assert sonqol("restore", "saved.zip", "--replace").status == 0
    assert Service(Settings()).credentials.authenticate_key(SAMPLE_KEY).name == "Әлия"
