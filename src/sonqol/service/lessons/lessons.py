"""Personal examples of signs. Only their owner's videos are read with them, unless shared."""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import ColumnElement
from sqlmodel import col, delete, func, select

from sonqol.domain.errors import InvalidInputError, NotFoundError
from sonqol.domain.sentence import UNDETERMINED
from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.generation.glosses import normalize_glosses
from sonqol.packs.example import Example, Origin
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.pack import Pack, PackEntry
from sonqol.recognition.track import Track
from sonqol.service.enums import Sharing
from sonqol.service.lessons.packs import Packs
from sonqol.service.store.database import Database, get_account_row, get_owned_row
from sonqol.service.store.tables import LessonRow
from sonqol.service.values import Value

_REST_KEPT_SECONDS = 1.0
MAX_AUTOMATIC_PER_SIGN = 3


class Lesson(Value):
    """One example of one sign, taught by one user."""

    id: str
    pack: str
    word: str
    """`word`, or `word/synonym`."""
    sign_id: str | None
    part_of_speech: PartOfSpeech | None
    automatic: bool
    """It was kept from a sent message, and newer ones will replace it."""
    sharing: Sharing
    consented_at: datetime | None
    created_at: datetime

    @property
    def gloss(self) -> Gloss:
        return replace(Gloss.parse(self.word, self.part_of_speech), sign_id=self.sign_id)


LESSON_COLUMNS = [getattr(LessonRow, name) for name in Lesson.model_fields]
"""Without the track and the description, which are large."""


def parse_gloss(text: str, part_of_speech: PartOfSpeech | None = None) -> Gloss:
    """A typed `word/synonym`, within the sentence writer's limits."""
    return normalize_glosses([Gloss.parse(text, part_of_speech)])[0]


class InUse(NamedTuple):
    """A lesson that a user's videos are read with, under the words that its pack now has."""

    id: str
    gloss: Gloss
    own: bool


class Lessons:
    def __init__(self, db: Database, packs: Packs, most_per_user: int) -> None:
        self._db = db
        self._packs = packs
        self._most_per_user = most_per_user

    def check_capacity(self, user_id: str, count: int = 1) -> None:
        with self._db.reading() as session:
            held = session.exec(select(func.count()).where(LessonRow.user_id == user_id)).one()
        if held + count > self._most_per_user:
            raise InvalidInputError(
                f"You may keep {self._most_per_user} taught examples. Forget some first."
            )

    def add(
        self,
        user_id: str,
        pack: str,
        gloss: Gloss,
        example: Example,
        source: str | None = None,
        *,
        automatic: bool = False,
    ) -> Lesson:
        """A second lesson from the same `source` replaces the first.

        It stores the words of `gloss` and of the pack, and never those of another user's lesson.
        """
        base = self._packs.load(pack)
        stored, sign_id = base.resolve(gloss), gloss.sign_id
        if sign_id not in base.lexicon.glosses:
            sign_id = self.pack_of(user_id, pack).resolve(gloss).sign_id
        start, end = example.start, example.end
        track = example.track.between(start - _REST_KEPT_SECONDS, end + _REST_KEPT_SECONDS)
        row = LessonRow(
            user_id=user_id,
            pack=pack,
            word=str(Gloss.taught(str(stored))),
            sign_id=sign_id,
            part_of_speech=stored.part_of_speech,
            source=source,
            automatic=automatic,
            start=start,
            end=end,
            track=replace(track, channels={}).to_bytes(),
            descriptors=_pack_arrays(dict(example.descriptors)),
        )
        with self._db.transaction() as session:
            get_account_row(session, user_id, lock=True)
            if source is not None:
                same = col(LessonRow.user_id) == user_id, col(LessonRow.source) == source
                earlier = self._where(*same, col(LessonRow.word) == row.word)
                if earlier and (automatic or not earlier[0].automatic):
                    return earlier[0]
                session.exec(delete(LessonRow).where(*same))
            self.check_capacity(user_id)
            session.add(row)
            if automatic:
                same_pack = col(LessonRow.pack).in_(self._packs.get_siblings(pack))
                same_sign = same_pack, col(LessonRow.sign_id) == sign_id
                self._trim_automatic(user_id, MAX_AUTOMATIC_PER_SIGN, *same_sign)
                # Half of the user's capacity always remains for what they teach.
                self._trim_automatic(user_id, self._most_per_user // 2)
            return Lesson.model_validate(row)

    def count_automatic(self, user_id: str, source_prefix: str) -> int:
        from_source = col(LessonRow.source).startswith(source_prefix, autoescape=True)
        return len(self._where(*_select_automatic(user_id), from_source))

    def forget_automatic(self, user_id: str, source_prefix: str) -> None:
        from_source = col(LessonRow.source).startswith(source_prefix, autoescape=True)
        self._trim_automatic(user_id, 0, from_source)

    def _trim_automatic(self, user_id: str, limit: int, *conditions: ColumnElement[bool]) -> None:
        """Delete all but the newest `limit` automatic lessons that meet `conditions`."""
        ids = select(LessonRow.id).where(*_select_automatic(user_id), *conditions)
        with self._db.transaction() as session:
            if surplus := session.exec(ids.order_by(col(LessonRow.id).desc()).offset(limit)).all():
                session.exec(delete(LessonRow).where(col(LessonRow.id).in_(surplus)))

    def get(self, user_id: str, lesson_id: str) -> Lesson:
        with self._db.reading() as session:
            return Lesson.model_validate(get_owned_row(session, LessonRow, user_id, lesson_id))

    def all(self, user_id: str) -> list[Lesson]:
        """The user's own, oldest first."""
        return self._where(col(LessonRow.user_id) == user_id)

    def forget(self, user_id: str, lesson_id: str) -> None:
        """A shared example leaves the shared pack too."""
        with self._db.transaction() as session:
            session.delete(get_owned_row(session, LessonRow, user_id, lesson_id))
            self._db.after_commit(self._db.scrub)

    def in_use(self, user_id: str, pack: str) -> list[InUse]:
        """The user's own, and then the shared ones, from every pack of the same inventory."""
        siblings = self._packs.get_siblings(pack)
        columns = col(LessonRow.part_of_speech), col(LessonRow.sign_id)
        lessons = select(LessonRow.id, LessonRow.pack, LessonRow.word).add_columns(*columns)
        lessons = lessons.where(col(LessonRow.pack).in_(siblings)).order_by(LessonRow.id)
        others = col(LessonRow.user_id) != user_id, col(LessonRow.sharing) == Sharing.APPROVED
        with self._db.reading() as session:
            own = (
                session.connection().execute(lessons.where(col(LessonRow.user_id) == user_id)).all()
            )
            rows = [*own, *session.connection().execute(lessons.where(*others))]
        if not rows:
            return []
        lexicons = {name: self._packs.load(name).lexicon for name in {row.pack for row in rows}}
        glosses = self._packs.load(pack).resolve_lessons(
            [
                (lexicons[name], replace(Gloss.parse(word, part_of_speech), sign_id=sign_id))
                for _, name, word, part_of_speech, sign_id in rows
            ]
        )
        return [
            InUse(row.id, gloss, index < len(own))
            for index, (row, gloss) in enumerate(zip(rows, glosses, strict=True))
        ]

    def pack_of(self, user_id: str, name: str) -> Pack:
        """The pack with the words of the lessons in use. Their examples are not read."""
        pack = self._packs.load(name)
        return with_words(pack, self.in_use(user_id, pack.name))

    def first_examples(
        self, user_id: str, name: str, words: Sequence[str]
    ) -> tuple[Example | str, ...]:
        """For each word, the pack's own example or else a lesson's id."""
        pack = self._packs.load(name)
        lessons = self.in_use(user_id, pack.name)
        first = {lesson.gloss.sign_id: lesson.id for lesson in reversed(lessons)}
        return tuple(
            first[sign.gloss.sign_id]
            if not sign.examples and sign.gloss.sign_id in first
            else sign.get_first_example()
            for sign in map(with_words(pack, lessons).find, words)
        )

    def example(self, lesson_id: str) -> Example:
        stored = select(LessonRow.track, LessonRow.start, LessonRow.end, LessonRow.descriptors)
        with self._db.reading() as session:
            row = session.exec(stored.where(LessonRow.id == lesson_id)).first()
        if row is None:
            raise NotFoundError("That sign has been forgotten.")
        track, start, end, archive = row
        descriptors = dict(np.load(io.BytesIO(archive))) if archive else {}
        return Example(
            Track.from_bytes(track), start, end, origin=Origin.PERSONAL, descriptors=descriptors
        )

    def as_packs(self, user_id: str) -> list[Pack]:
        """The user's own lessons alone, as packs that `sonqol pack import` takes."""
        own, installed = self.all(user_id), self._packs.names()
        packs = []
        for name in dict.fromkeys(lesson.pack for lesson in own):
            language = self._packs.load(name).word_language if name in installed else UNDETERMINED
            entries = self._entries([lesson for lesson in own if lesson.pack == name])
            packs.append(Pack(name, Lexicon(language)).with_entries(entries))
        return packs

    def _where(self, *conditions: ColumnElement[bool]) -> list[Lesson]:
        with self._db.reading() as session:
            rows = session.exec(select(*LESSON_COLUMNS).where(*conditions).order_by(LessonRow.id))
            return [Lesson.model_validate(row) for row in rows]

    def _entries(self, lessons: Sequence[Lesson]) -> list[PackEntry]:
        entries = []
        for lesson in lessons:
            with suppress(NotFoundError):  # Forgotten a moment ago.
                entries.append(PackEntry(lesson.gloss, (self.example(lesson.id),)))
        return entries


def _select_automatic(user_id: str) -> list[ColumnElement[bool]]:
    """One that its owner has offered to share is no longer replaced."""
    is_private = col(LessonRow.sharing) == Sharing.PRIVATE
    return [col(LessonRow.user_id) == user_id, col(LessonRow.automatic).is_(True), is_private]


def with_words(pack: Pack, lessons: Sequence[InUse]) -> Pack:
    return pack.with_entries(PackEntry(lesson.gloss, ()) for lesson in lessons) if lessons else pack


def _pack_arrays(arrays: dict[str, Any]) -> bytes | None:
    stream = io.BytesIO()
    np.savez(stream, **arrays)
    return stream.getvalue() if arrays else None
