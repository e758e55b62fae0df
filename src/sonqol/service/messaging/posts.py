"""The subject of each chat message, so that it can be replied to, edited or replaced."""

from sqlmodel import col, delete, select

from sonqol.service.messaging.tables import PostRow
from sonqol.service.store.database import Database


class Posts:
    """`number` is the messenger's own id for a message within its chat."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def record(self, user_id: str, chat: int, number: int, subject: str) -> None:
        with self._db.transaction() as session:
            self.delete(chat, [number])
            session.add(PostRow(user_id=user_id, chat=chat, number=number, subject=subject))

    def get_subject(self, chat: int, number: int) -> str | None:
        query = select(PostRow.subject).where(PostRow.chat == chat, PostRow.number == number)
        with self._db.reading() as session:
            return session.exec(query).first()

    def list_by_subject(self, chat: int, subject: str) -> list[int]:
        """In the order in which they were recorded."""
        query = select(PostRow.number).where(PostRow.chat == chat, PostRow.subject == subject)
        with self._db.reading() as session:
            return list(session.exec(query.order_by(PostRow.id)))

    def delete(self, chat: int, numbers: list[int]) -> None:
        with self._db.transaction() as session:
            those = col(PostRow.chat) == chat, col(PostRow.number).in_(numbers)
            session.exec(delete(PostRow).where(*those))
