"""Add sign ids and video descriptors to lessons, and divide drafts into sentences."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_BATCH_SIZE = 500


def upgrade() -> None:
    op.add_column("lesson", sa.Column("sign_id", sa.String(), nullable=True))
    op.add_column("lesson", sa.Column("descriptors", sa.LargeBinary(), nullable=True))
    op.add_column(
        "lesson", sa.Column("automatic", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("account", sa.Column("gender", sa.String(20), nullable=True))
    op.add_column("account", sa.Column("keep_examples", sa.Boolean(), nullable=True))
    # A fingerprint covers fields that requests did not have, so it would reject every retry.
    op.execute("UPDATE job SET fingerprint = '' WHERE fingerprint <> ''")
    _nest_drafts()


def _nest_drafts() -> None:
    """Each stored draft becomes one sentence of one clause. No text is written again.

    `job.order`, `message.sentence`, `mail.body` and `dialogue.state` only gain optional fields.
    """
    job = sa.table("job", sa.column("id", sa.String), sa.column("result", sa.JSON))
    connection, last_id = op.get_bind(), ""
    batch = sa.select(job).order_by(job.c.id).limit(_BATCH_SIZE)
    update = job.update().where(job.c.id == sa.bindparam("job_id"))
    while rows := connection.execute(batch.where(job.c.id > last_id)).all():
        changes = [
            {"job_id": job_id, "result": {"draft": _nest_draft(result["draft"])}}
            for job_id, result in rows
            if "draft" in result
        ]
        if changes:
            connection.execute(update, changes)
        last_id = rows[-1].id


def _nest_draft(draft: dict[str, Any]) -> dict[str, Any]:
    words, grammar, shown = draft.pop("words"), draft.pop("grammar"), draft.pop("sentence")
    original = draft.pop("original", None)
    sources = [index for index, word in enumerate(words) if not word.get("dropped")]
    for sentence in filter(None, (shown, original)):
        sentence["tokens"] = [{"text": text} for text in sentence["text"].split(" ")]
        sentence["clauses"] = [{"sources": sources, "negated": grammar["negated"]}]
    draft["sentences"] = [{"words": words, "grammar": grammar, "written": original or shown}]
    return draft | {"translation": [shown] if original else []}
