"""Add indexes for search and expiry, and keep voice notes and lessons' descriptions."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table in ("credential", "dialogue", "usage"):
        op.create_index(f"ix_{table}_expires_at", table, ["expires_at"])
    _index("ix_job_teaching", "job", ["finished_at"], "kind = 'teach'")
    _index("ix_message_proposed", "message", ["created_at"], "progress = 'proposed'")

    searched = ["id", "progress", "source", "created_at"]
    _search_index("ix_job_search", "job", ["user_id", "kind", "id", "created_at"])
    _search_index("ix_message_search", "message", ["contact_id", *searched, "user_id"])
    unaddressed = ["user_id", "contact_id", *searched]
    _search_index("ix_message_unaddressed", "message", unaddressed, "contact_id IS NULL")
    op.drop_index("ix_message_contact_id", "message")

    op.add_column("lesson", sa.Column("description", sa.LargeBinary(), nullable=True))
    op.create_table(
        "voice_note",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("job_id", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("sound", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["job_id"], ["job.id"], name=op.f("fk_voice_note_job_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_voice_note")),
    )
    op.create_index("ix_voice_note_job_id", "voice_note", ["job_id"])


def _search_index(name: str, table: str, columns: list[str], where: str | None = None) -> None:
    if op.get_bind().dialect.name == "sqlite":
        name, columns = f"{name}_text", [*columns, "search_text"]
    _index(name, table, columns, where)


def _index(name: str, table: str, columns: list[str], where: str | None) -> None:
    some = sa.text(where) if where else None
    op.create_index(name, table, columns, sqlite_where=some, postgresql_where=some)
