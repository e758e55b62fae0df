"""A whole SQLite installation as one zip file, taken and put back while it runs."""

import os
import re
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock
from sqlmodel import select, update

from sonqol.domain.errors import InvalidInputError, SetupError
from sonqol.packs.repository import FILE_PATTERN
from sonqol.service.store.database import FILE_NAME, Database
from sonqol.service.store.tables import AccountRow, JobRow
from sonqol.settings import Settings

_MARK = b"sonqol-backup 1"
_MEMBER = re.compile(rf"sonqol\.db|yolo-hands\.onnx|videos/[0-9a-f-]+|packs/{FILE_PATTERN}")
_UNREAD_VIDEOS = (
    "SELECT video FROM clip JOIN job ON job.id = job_id"
    " WHERE status IN ('queued', 'running') AND track IS NULL"
)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, sqlite3.DatabaseError)


def back_up(settings: Settings, out: Path) -> None:
    home = settings.home
    if out.exists():
        raise InvalidInputError(f"{out} exists. Choose another name.")
    if not out.parent.is_dir():
        raise InvalidInputError(f"There is no folder {out.parent}.")
    with _staging(settings, must_exist=True) as stage:
        _snapshot(home, stage)
        files = _members(stage) | _packs_and_models(home)
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".writing-") as directory:
            draft = Path(directory, out.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
                    archive.comment = _MARK
                    for name, path in files.items():
                        deflated = None if name.startswith("videos/") else zipfile.ZIP_DEFLATED
                        archive.write(path, name, deflated, compresslevel=1)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(out)


def restore_from(settings: Settings, file: Path, *, replacing: bool = False) -> None:
    """Nothing is changed until the whole backup has been read and checked."""
    home = settings.home
    with _staging(settings) as stage:
        if not replacing and _in_use(settings):
            raise InvalidInputError(
                f"{home} is in use. Pass --replace to give up all that is stored there now."
            )
        _unpack(file, stage)
        with (
            closing(Database(settings.model_copy(update={"home": stage}))) as saved,
            saved.transaction() as session,
        ):
            session.exec(update(JobRow).values(lease=None))
        files = _members(stage)
        del files[FILE_NAME]
        stale = _packs_and_models(home).keys() - files.keys()
        for name, path in files.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            path.replace(home / name)
        _replace_database(home, stage)
        for name in stale:
            (home / name).unlink()
        with closing(Database(settings)) as live:
            live.scrub()


def _in_use(settings: Settings) -> bool:
    with closing(Database(settings)) as live, live.reading() as session:
        return bool(session.exec(select(AccountRow.id)).first() or _packs_and_models(settings.home))


def _replace_database(home: Path, stage: Path) -> None:
    """Whatever is there now, even from a newer release."""

    def copy() -> None:
        (home / FILE_NAME).touch(mode=0o600)
        # One transaction, so a running server sees all of the old or all of the new.
        with _connected(stage) as source, _connected(home) as target:
            source.backup(target)

    try:
        copy()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
        for suffix in ("", "-wal", "-shm"):
            (home / f"{FILE_NAME}{suffix}").unlink(missing_ok=True)
        copy()


def _snapshot(home: Path, stage: Path) -> None:
    """The database at one moment, with the videos that were waiting at that moment.

    It is not migrated, so a backup made just after an upgrade still suits the older release.
    """
    (stage / "videos").mkdir()
    with _connected(home) as source:
        # A video goes only after a commit, so none can go while this holds the write lock.
        with _connected(home) as lock:
            lock.execute("BEGIN IMMEDIATE")
            source.execute("BEGIN")
            for (key,) in source.execute(_UNREAD_VIDEOS).fetchall():
                if key and (home / "videos" / key).exists():
                    os.link(home / "videos" / key, stage / "videos" / key)
        with _connected(stage) as target:
            source.backup(target)


def _unpack(file: Path, stage: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            names = archive.namelist()
            if archive.comment != _MARK or FILE_NAME not in names:
                raise InvalidInputError(f"{file} is no backup that this Sonqol can read.")
            if odd := next((name for name in names if not _MEMBER.fullmatch(name)), None):
                raise InvalidInputError(f"{file} holds {odd!r}, which is no part of a backup.")
            if sum(member.file_size for member in archive.infolist()) > _free(stage) / 2:
                raise SetupError(f"{stage.parent} needs room for twice the unpacked backup.")
            archive.extractall(stage)
        with _connected(stage) as saved:
            saved.execute("SELECT version_num FROM alembic_version")
            if (verdict := saved.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
    except _DAMAGE as error:
        raise InvalidInputError(f"{file} is damaged, or is no backup: {error}.") from error


@contextmanager
def _staging(settings: Settings, must_exist: bool = False) -> Iterator[Path]:
    if settings.database_url or settings.storage_url:
        raise SetupError(
            "This works on SQLite in SONQOL_HOME. With SONQOL_DATABASE_URL or SONQOL_STORAGE_URL,"
            " use those servers' own tools, such as pg_dump."
        )
    if must_exist and not (settings.home / FILE_NAME).exists():
        raise SetupError(f"There is no database in {settings.home}. Check SONQOL_HOME.")
    settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
    stage = settings.home / ".backup"
    with FileLock(settings.home / ".backup.lock"):
        shutil.rmtree(stage, ignore_errors=True)  # Left by a run that was killed.
        stage.mkdir(mode=0o700)
        try:
            yield stage
        except sqlite3.Error as error:
            raise SetupError(
                f"The database in {settings.home} cannot be copied: {error}"
            ) from error
        finally:
            shutil.rmtree(stage)


def _members(directory: Path) -> dict[str, Path]:
    paths = [*directory.glob("*"), *directory.glob("videos/*"), *directory.glob("packs/**/*")]
    named = {path.relative_to(directory).as_posix(): path for path in paths}
    return {name: path for name, path in named.items() if _MEMBER.fullmatch(name)}


def _packs_and_models(home: Path) -> dict[str, Path]:
    return {
        name: path for name, path in _members(home).items() if name.startswith(("packs/", "yolo"))
    }


def _connected(directory: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(directory / FILE_NAME, timeout=30, isolation_level=None))


def _free(directory: Path) -> int:
    return shutil.disk_usage(directory).free
