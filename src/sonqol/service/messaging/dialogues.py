"""State that a front end stores between a user's messages."""

from datetime import timedelta
from typing import Any

from sqlmodel import col, delete, select

from sonqol.service.messaging.tables import DialogueRow
from sonqol.service.store.database import Database
from sonqol.service.values import now

DIALOGUE_TTL = timedelta(hours=1)
"""After this, a video is a new message and not the input for an abandoned dialogue."""


class Dialogues:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, user_id: str, name: str) -> dict[str, Any] | None:
        query = select(DialogueRow.state).where(
            DialogueRow.user_id == user_id, DialogueRow.name == name, DialogueRow.expires_at > now()
        )
        with self._db.reading() as session:
            state = session.exec(query.order_by(col(DialogueRow.id).desc())).first()
        return None if state is None else dict(state)

    def set(self, user_id: str, name: str, state: dict[str, Any] | None) -> None:
        with self._db.transaction() as session:
            same = col(DialogueRow.user_id) == user_id, col(DialogueRow.name) == name
            session.exec(delete(DialogueRow).where(*same))
            if state is not None:
                expiry = now() + DIALOGUE_TTL
                session.add(DialogueRow(user_id=user_id, name=name, state=state, expires_at=expiry))
