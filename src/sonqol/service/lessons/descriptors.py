"""Lessons as the matcher needs them. Each is described once, and that is stored with it."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import batched

import numpy as np
from cachetools import LRUCache
from sqlmodel import col, select, update

from sonqol.domain.errors import NotFoundError
from sonqol.domain.signs import Gloss
from sonqol.packs.example import Origin
from sonqol.recognition.matching.descriptor import SignDescriptor
from sonqol.recognition.recognizer import Recognizer
from sonqol.service.lessons.lessons import Lessons
from sonqol.service.store.database import Database
from sonqol.service.store.tables import LessonRow

_IN_MEMORY = 3000
"""About 70 MB."""
_IN_A_QUERY = 200
_FORMAT = 2
_NUMBER = np.dtype("<f4")


class LessonDescriptors:
    """Use it from one thread, like its recognizer."""

    def __init__(self, db: Database, lessons: Lessons, recognizer: Recognizer) -> None:
        self._db = db
        self._lessons = lessons
        self._recognizer = recognizer
        # A lesson never changes, and is reached only through a row that still exists.
        self._kept = LRUCache[str, SignDescriptor](_IN_MEMORY)

    def in_use(self, user_id: str, pack: str) -> list[tuple[Gloss, SignDescriptor]]:
        lessons = self._lessons.in_use(user_id, pack)
        found = {one.id: self._kept[one.id] for one in lessons if one.id in self._kept}
        for ids in batched(
            [one.id for one in lessons if one.id not in found], _IN_A_QUERY, strict=False
        ):
            loaded = dict(self._stored(ids))
            loaded |= self._describe([each for each in ids if each not in loaded])
            self._kept.update(loaded)
            found |= loaded
        origins = {True: Origin.PERSONAL, False: Origin.RECORDED}
        return [
            (one.gloss, found[one.id]._replace(origin=origins[one.own]))
            for one in lessons
            if one.id in found
        ]

    @property
    def _label(self) -> bytes:
        """Starts what is stored. Anything with another label is described again."""
        return f"{_FORMAT} {self._recognizer.descriptor_kind}\n".encode()

    def _stored(self, ids: Sequence[str]) -> Iterator[tuple[str, SignDescriptor]]:
        query = select(LessonRow.id, LessonRow.description).where(col(LessonRow.id).in_(ids))
        with self._db.reading() as session:
            rows = session.exec(query).all()
        label = self._label
        for lesson_id, stored in rows:
            if stored is not None and stored.startswith(label):
                yield lesson_id, _unpacked(stored.removeprefix(label))

    def _describe(self, ids: Sequence[str]) -> dict[str, SignDescriptor]:
        described = {}
        for lesson_id in ids:
            with suppress(NotFoundError):  # Forgotten a moment ago.
                described[lesson_id] = self._recognizer.describe(self._lessons.example(lesson_id))
        if described:
            with self._db.transaction() as session:
                for lesson_id, description in described.items():
                    lesson = update(LessonRow).where(col(LessonRow.id) == lesson_id)
                    session.exec(lesson.values(description=self._label + _packed(description)))
        return described


def _packed(description: SignDescriptor) -> bytes:
    """A line of shapes, then the numbers. NumPy's own format is slow to read by the hundred."""
    arrays = [
        np.asarray(part, _NUMBER)
        for part in description
        if isinstance(part, np.ndarray | np.floating)
    ]
    shapes = json.dumps([array.shape for array in arrays])
    return b"".join([f"{shapes}\n".encode(), *(array.tobytes() for array in arrays)])


def _unpacked(stored: bytes) -> SignDescriptor:
    shapes, _, content = stored.partition(b"\n")
    numbers, arrays = np.frombuffer(content, _NUMBER), []
    for shape in json.loads(shapes):
        size = math.prod(shape)
        arrays.append(numbers[:size].reshape(shape))
        numbers = numbers[size:]
    embeddings, steps, crowding, *video = arrays
    return SignDescriptor(embeddings, steps, crowding, video[0] if video else None)
