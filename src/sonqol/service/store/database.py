"""The connection to the database, and its transactions."""

import json
import re
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError
from sqlmodel import Session

from sonqol.domain.errors import NotFoundError, SetupError
from sonqol.service.errors import NotSignedInError, OutageError, needs_scale_extra
from sonqol.service.store import postgres
from sonqol.service.store.migrate import upgrade
from sonqol.service.store.tables import AccountRow
from sonqol.service.values import ID_PATTERN
from sonqol.settings import Settings

FILE_NAME = "sonqol.db"
_BUSY_MS = 30_000
_MIN_SQLITE_VERSION = (3, 35)
"""The first with RETURNING."""
_NO_ADDRESS = (
    "SONQOL_DATABASE_URL is wrong: write an address such as postgresql://user:password@host/sonqol,"
    " with any @, : or / in the password percent-encoded."
)


class Database:
    def __init__(self, settings: Settings) -> None:
        self._open = threading.local()
        try:
            self.engine = _create_engine(settings)
            upgrade(self.engine)
        except ArgumentError as error:
            raise SetupError(_NO_ADDRESS) from error
        except OutageError as error:
            raise SetupError(f"The database cannot be opened: {error.__cause__}") from error
        except (DatabaseError, sqlite3.Error) as error:
            place = "" if settings.database_url else f" in SONQOL_HOME, {settings.home},"
            cause = getattr(error, "orig", error)
            raise SetupError(f"The database{place} cannot be opened: {cause}") from error
        except OSError as error:
            raise SetupError(
                f"Cannot write {error.filename}: {error.strerror}."
                " Set SONQOL_HOME to a folder that can be written."
            ) from error
        self._writer = self.engine.execution_options(writing=True)

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """Commits at the end. One opened inside another, on the same thread, becomes part of it.

        SQLite has one writer at a time, so do nothing slow inside.
        """
        if outer := self._get_open_session():
            earlier = len(outer.info["after_commit"])
            try:
                with outer.begin_nested():
                    yield outer
            except BaseException:
                del outer.info["after_commit"][earlier:]
                raise
            return
        with Session(self._writer, expire_on_commit=False, info={"after_commit": []}) as session:
            self._open.session = session
            try:
                with session.begin():
                    yield session
            finally:
                self._open.session = None
        for action in session.info["after_commit"]:
            action()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """Never waits for a writer. Inside a transaction, it sees what that has written."""
        if outer := self._get_open_session():
            yield outer
            return
        with Session(self.engine, expire_on_commit=False) as session:
            yield session

    def after_commit(self, action: Callable[[], object]) -> None:
        """Run `action` after the open transaction commits, and not if it rolls back."""
        self._open.session.info["after_commit"].append(action)

    def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which still holds the text of deleted rows.

        It holds writers up while it waits for readers, so it soon leaves that to cleanup.
        """
        if self.engine.dialect.name == "sqlite":
            with self.engine.connect() as connection:
                connection.connection.cursor().executescript(
                    "PRAGMA busy_timeout=1000; PRAGMA wal_checkpoint(TRUNCATE);"
                    f" PRAGMA busy_timeout={_BUSY_MS};"
                )

    def close(self) -> None:
        self.engine.dispose()

    def _get_open_session(self) -> Session | None:
        return getattr(self._open, "session", None)


def get_owned_row[Row](
    session: Session, table: type[Row], user_id: str, row_id: str, lock: bool = False
) -> Row:
    """Raises `NotFoundError` alike for a missing row and for another user's."""
    wellformed = re.fullmatch(ID_PATTERN, row_id)
    row = session.get(table, row_id, with_for_update=lock or None) if wellformed else None
    if row is None or getattr(row, "user_id", None) != user_id:
        raise NotFoundError("You have nothing with that id. It may have been deleted.")
    return row


def get_account_row(session: Session, user_id: str, lock: bool = False) -> AccountRow:
    """With `lock`, this user's other transactions wait, so that a limit can be counted exactly."""
    row = session.get(AccountRow, user_id, with_for_update=lock or None)
    if row is None:
        raise NotSignedInError("This account has been deleted.")
    return row


def _create_engine(settings: Settings) -> Engine:
    settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
    if settings.database_url:
        # Hosting providers still give out the old name of the scheme.
        address = settings.database_url.get_secret_value()
        try:
            url = make_url(re.sub("^postgres(ql)?:", "postgresql+psycopg:", address))
        except ValueError:
            raise SetupError(_NO_ADDRESS) from None  # Its text may be a piece of the password.
    else:
        (settings.home / FILE_NAME).touch(mode=0o600)
        url = URL.create("sqlite", database=str(settings.home / FILE_NAME))
    on_postgres = url.get_backend_name() == "postgresql"
    if on_postgres:
        with needs_scale_extra("SONQOL_DATABASE_URL"):
            url.get_dialect().import_dbapi()
    elif url.get_backend_name() != "sqlite":
        raise SetupError(_NO_ADDRESS)
    elif sqlite3.sqlite_version_info < _MIN_SQLITE_VERSION:
        minimum = ".".join(map(str, _MIN_SQLITE_VERSION))
        raise SetupError(
            f"Sonqol needs SQLite {minimum} or later, and this Python has"
            f" {sqlite3.sqlite_version}. Upgrade SQLite, or set SONQOL_DATABASE_URL to PostgreSQL."
        )
    engine = create_engine(
        url,
        # Parameters hold users' sentences, which must stay out of errors and logs.
        hide_parameters=True,
        json_serializer=partial(json.dumps, ensure_ascii=False),
        pool_pre_ping=on_postgres,
        **(postgres.ENGINE_OPTIONS if on_postgres else {"max_overflow": -1}),
    )
    if on_postgres:
        postgres.configure(engine)
    else:
        event.listen(engine, "connect", _configure_sqlite)
        event.listen(engine, "begin", _begin_on_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None
    connection.executescript(
        f"PRAGMA busy_timeout={_BUSY_MS}; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
        " PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;"
    )


def _begin_on_sqlite(connection: Connection) -> None:
    # A transaction that reads first and takes the write lock later fails instead of waiting.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
