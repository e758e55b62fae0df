"""One account for each person, shared by all front ends."""

from datetime import datetime
from typing import Annotated

from pydantic import StrictBool, StringConstraints
from sqlalchemy.exc import IntegrityError
from sqlmodel import col, delete, select, update

from sonqol.domain.errors import InvalidInputError, NotFoundError
from sonqol.domain.sentence import Gender, Grammar, Style
from sonqol.generation import language_code
from sonqol.service.errors import ConflictError
from sonqol.service.lessons.packs import Packs
from sonqol.service.store.database import Database, get_account_row
from sonqol.service.store.schema import metadata
from sonqol.service.store.tables import AccountRow, ClipRow, JobRow
from sonqol.service.store.videos import VideoStore
from sonqol.service.values import Change, Value, fold_case, to_single_line

OWNER = "owner"
"""The account that the link printed by `serve` opens."""

_MAX_NAME = 100


class Account(Value):
    id: str
    name: str
    handle: str | None
    """The name under which the operator made the account, if they did."""
    telegram_id: int | None
    language: str | None
    """The language that the user reads. It picks the pack when `pack` is null."""
    pack: str | None
    style: Style
    gender: Gender | None
    """The signer's grammatical gender, which Russian verbs agree with. Null until it is needed."""
    keep_examples: bool | None
    """Consent to keep the signs of each sent message as personal examples. Null until asked."""
    created_at: datetime

    @property
    def grammar(self) -> Grammar:
        """What each new draft starts with."""
        return Grammar(style=self.style, gender=self.gender)


class AccountChange(Change):
    """Fields that are left out stay as they are."""

    name: Annotated[str, StringConstraints(max_length=_MAX_NAME)] = ""
    language: Annotated[str, StringConstraints(max_length=20)] | None = None
    pack: Annotated[str, StringConstraints(max_length=50)] | None = None
    """A pack's name, `auto`, or null to follow the language."""
    style: Style = Style.POLITE
    gender: Gender | None = None
    keep_examples: StrictBool = False


class Accounts:
    def __init__(self, db: Database, videos: VideoStore, packs: Packs) -> None:
        self._db = db
        self._videos = videos
        self._packs = packs

    def get(self, user_id: str) -> Account:
        with self._db.reading() as session:
            return Account.model_validate(get_account_row(session, user_id))

    def get_by_handle(self, handle: str, *, create: bool = True) -> Account:
        """The account that the operator knows by this name."""
        name = _validate_name(handle)
        found = self._find(AccountRow.handle == fold_case(name))
        if found is None and not create:
            raise NotFoundError(f"There is no account named {name!r}.")
        return found or self._create(AccountRow(handle=fold_case(name), name=name))

    def find_by_telegram_id(self, telegram_id: int) -> Account | None:
        return self._find(AccountRow.telegram_id == telegram_id)

    def get_or_create_by_telegram_id(
        self, telegram_id: int, name: str, language: str | None
    ) -> Account:
        """`name` and `language` are used only when the account is created."""
        try:
            language = language and language_code(language)
        except InvalidInputError:
            language = None
        name = to_single_line(name, _MAX_NAME) or "?"
        return self.find_by_telegram_id(telegram_id) or self._create(
            AccountRow(telegram_id=telegram_id, name=name, language=language)
        )

    def change(self, user_id: str, change: AccountChange) -> Account:
        fields = change.model_dump(exclude_unset=True)
        if "name" in fields:
            fields["name"] = _validate_name(change.name)
        if change.language is not None:
            fields["language"] = language_code(change.language)
        if change.pack is not None:
            fields["pack"] = self._packs.choose(change.pack)
        with self._db.transaction() as session:
            row = get_account_row(session, user_id, lock=True)
            row.sqlmodel_update(fields)
            return Account.model_validate(row)

    def merge_accounts(self, user_id: str, other_id: str) -> Account:
        """Move everything of `other_id` to `user_id`. The caller has verified ownership of both."""
        with self._db.transaction() as session:
            kept, other = (
                get_account_row(session, each, lock=True) for each in (user_id, other_id)
            )
            if kept is other:
                return Account.model_validate(kept)
            if (kept.telegram_id and other.telegram_id) or (kept.handle and other.handle):
                raise ConflictError("That account already belongs to someone.")
            for table in metadata.sorted_tables:
                for key in table.foreign_keys:
                    if key.column.table.name == AccountRow.__tablename__:
                        moved = update(table).where(key.parent == other_id)
                        session.exec(moved.values({key.parent: user_id}))
            session.delete(other)
            session.flush()
            kept.handle = kept.handle or other.handle
            kept.telegram_id = kept.telegram_id or other.telegram_id
            return Account.model_validate(kept)

    def delete(self, user_id: str) -> None:
        """Every row and file of this user, their shared signs included."""
        with self._db.transaction() as session:
            clips = select(ClipRow.video).join(JobRow).where(JobRow.user_id == user_id)
            waiting = {key for key in session.exec(clips) if key}
            session.exec(delete(AccountRow).where(col(AccountRow.id) == user_id))
            self._db.after_commit(lambda: self._delete_videos(user_id, waiting))
            self._db.after_commit(self._db.scrub)

    def _delete_videos(self, user_id: str, waiting: set[str]) -> None:
        for key, _ in self._videos.listing():
            if key in waiting or key.startswith(user_id):
                self._videos.delete(key)

    def _find(self, condition: bool) -> Account | None:
        with self._db.reading() as session:
            row = session.exec(select(AccountRow).where(condition)).first()
            return Account.model_validate(row) if row else None

    def _create(self, row: AccountRow) -> Account:
        try:
            with self._db.transaction() as session:
                session.add(row)
        except IntegrityError:
            # Another request made it a moment ago.
            found = self._find(
                AccountRow.handle == row.handle
                if row.handle
                else AccountRow.telegram_id == row.telegram_id
            )
            if found is None:
                raise
            return found
        return Account.model_validate(row)


def _validate_name(typed: str) -> str:
    name = to_single_line(typed, _MAX_NAME + 1)
    if not 0 < len(name) <= _MAX_NAME:
        raise InvalidInputError(f"A name has 1 to {_MAX_NAME} characters.")
    return name
