"""Brings a database up to this release's tables.

After changing a table, `python -m sonqol.service.store.migrate "what changed"` drafts the
migration.
"""

import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, Engine, String, column, create_engine, inspect, select, text

from sonqol.domain.errors import SetupError
from sonqol.service.store.postgres import take_turns

if TYPE_CHECKING:
    from alembic.config import Config

_VERSIONS = "alembic_version"
# Read from the files' names, so that a current database does not wait for Alembic to load.
_REVISIONS = sorted(
    path.name[:4] for path in Path(__file__).with_name("migrations").glob("versions/[0-9]*.py")
)


def upgrade(engine: Engine) -> None:
    with engine.connect() as connection:
        current = _get_revision(connection)
    if current == _REVISIONS[-1]:
        return
    if current is not None and current not in _REVISIONS:
        raise SetupError("The database was written by a newer Sonqol. Upgrade Sonqol to open it.")
    from alembic import command

    with engine.connect().execution_options(writing=True) as connection:
        if engine.dialect.name == "sqlite":
            # SQLite alters a table by copying and dropping it, which would cascade to its parts.
            connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
        connection.detach()
        with connection.begin():
            take_turns(connection, "migration")
            command.upgrade(create_config(connection), "head")


def draft_migration(message: str) -> None:
    from alembic import command

    number = len(_REVISIONS) + 1
    with (
        tempfile.TemporaryDirectory() as directory,
        create_engine(f"sqlite:///{directory}/draft.db").begin() as connection,
    ):
        command.upgrade(create_config(connection), "head")
        command.revision(
            create_config(connection), message, autogenerate=True, rev_id=f"{number:04}"
        )


def _get_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table(_VERSIONS):
        return None
    return connection.scalar(select(column("version_num", String)).select_from(text(_VERSIONS)))


def create_config(connection: Connection) -> Config:
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "sonqol.service.store:migrations")
    return config


if __name__ == "__main__":
    draft_migration(sys.argv[1])
