"""A taught sign reaches everyone only with its signer's consent and the operator's approval."""

from sqlalchemy.orm import Bundle
from sqlmodel import col, select

from sonqol.domain.errors import InvalidInputError, NotFoundError
from sonqol.service.accounts.accounts import Account
from sonqol.service.enums import Sharing
from sonqol.service.lessons.lessons import LESSON_COLUMNS, Lesson
from sonqol.service.store.database import Database, get_owned_row
from sonqol.service.store.tables import AccountRow, LessonRow
from sonqol.service.values import now, to_single_line


class SharedSigns:
    def __init__(self, db: Database) -> None:
        self._db = db

    def offer(self, user_id: str, lesson_id: str, *, consent: bool) -> Lesson:
        if not consent:
            raise InvalidInputError(
                "Sharing needs your consent: the operator and every user of this server will see"
                " the word and a drawn figure that moves as you did. You can withdraw it."
            )
        with self._db.transaction() as session:
            row = get_owned_row(session, LessonRow, user_id, lesson_id, lock=True)
            if row.sharing in (Sharing.PRIVATE, Sharing.DECLINED):
                row.sharing, row.consented_at = Sharing.OFFERED, now()
            return Lesson.model_validate(row)

    def withdraw(self, user_id: str, lesson_id: str) -> Lesson:
        """It stays the user's personal sign."""
        with self._db.transaction() as session:
            row = get_owned_row(session, LessonRow, user_id, lesson_id, lock=True)
            row.sharing, row.consented_at = Sharing.PRIVATE, None
            return Lesson.model_validate(row)

    def offers(self) -> list[tuple[Lesson, Account]]:
        """For the operator: every lesson whose signer has consented, and no other."""
        lesson = Bundle[object]("lesson", *LESSON_COLUMNS)
        query = select(lesson, AccountRow).join(AccountRow)
        consented = query.where(col(LessonRow.sharing) != Sharing.PRIVATE)
        with self._db.reading() as session:
            rows = session.exec(consented.order_by(LessonRow.id))
            return [(Lesson.model_validate(row), Account.model_validate(by)) for row, by in rows]

    def offered(self, lesson_id: str) -> Lesson:
        with self._db.reading() as session:
            return Lesson.model_validate(
                _consented(session.get(LessonRow, to_single_line(lesson_id)))
            )

    def decide(self, lesson_id: str, *, approve: bool) -> Lesson:
        """For the operator. Declining also takes an approved sign out again."""
        with self._db.transaction() as session:
            row = _consented(
                session.get(LessonRow, to_single_line(lesson_id), with_for_update=True)
            )
            row.sharing = Sharing.APPROVED if approve else Sharing.DECLINED
            return Lesson.model_validate(row)


def _consented(row: LessonRow | None) -> LessonRow:
    if row is None or row.sharing is Sharing.PRIVATE:
        raise NotFoundError("No sign with that id is offered. Its signer may have withdrawn it.")
    return row
