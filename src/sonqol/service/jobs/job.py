"""A job as front ends see it: what was asked, how far it is, and what came of it."""

import hashlib
import logging
from datetime import datetime
from enum import StrEnum
from typing import Any, Self

from pydantic_core import to_json
from sqlmodel import Session, select

from sonqol.domain.errors import (
    InvalidInputError,
    SetupError,
    SonqolError,
    VideoError,
    VideoProblem,
)
from sonqol.domain.sentence import Grammar
from sonqol.domain.signs import Candidate, Gloss
from sonqol.service.drafts.draft import Draft
from sonqol.service.enums import UNFINISHED, JobKind, Status
from sonqol.service.store.tables import JobRow
from sonqol.service.values import Value

log = logging.getLogger(__name__)

NOT_SET_UP = "The server is not set up for this. Tell its operator."


class TranslationRequest(Value):
    pack: str | None
    """A pack's name or `auto`. None for a typed message."""
    to: str | None
    language: str | None = None
    """The word language that `auto` should prefer."""
    grammar: Grammar
    video: str = ""


class TeachRequest(Value):
    pack: str
    gloss: Gloss
    next_glosses: tuple[Gloss, ...] = ()
    """The signs that each video shows after `gloss`, with a rest before each."""
    video: str = ""


Order = TranslationRequest | TeachRequest


class Fault(StrEnum):
    """Why a job failed, where it is not a `VideoProblem`."""

    INVALID = "invalid"
    SETUP = "setup"
    NOT_FETCHED = "not_fetched"
    CRASHED = "crashed"
    STALLED = "stalled"
    EXPIRED = "expired"


class Failure(Value):
    code: VideoProblem | Fault
    message: str
    clip: int | None = None
    """Which clip it was, from 0, when there were several."""


def build_failure(error: SonqolError, clip: int | None) -> Failure:
    if isinstance(error, VideoError):
        return Failure(code=error.problem, message=error.message, clip=clip)
    if isinstance(error, SetupError):
        # Its text is for the operator, and may name the server's files.
        log.error("%s", error)
        return Failure(code=Fault.SETUP, message=NOT_SET_UP)
    return Failure(code=Fault.INVALID, message=str(error), clip=clip)


class Taught(Value):
    pack: str
    word: str
    """The sign's words in the pack, which may have more synonyms than were typed.

    Those of several signs are joined by commas.
    """
    lesson_ids: tuple[str, ...]
    lookalike: Candidate | None
    """Another sign that the new one may be confused with."""


class Job(Value):
    id: str
    user_id: str
    kind: JobKind
    status: Status
    video: str
    """The name of the first clip. Empty for a typed message."""
    reply_to: dict[str, Any]
    created_at: datetime
    finished_at: datetime | None
    seconds_read: float
    revision: int
    """Rises with each fix of the draft."""
    draft: Draft | None = None
    taught: Taught | None = None
    failure: Failure | None = None

    @classmethod
    def of(cls, row: JobRow) -> Self:
        stored = {name: getattr(row, name) for name in cls.model_fields if hasattr(row, name)}
        return cls(**stored, **row.result, video=row.order["video"])

    @property
    def finished(self) -> bool:
        return self.status not in UNFINISHED


def store_draft(row: JobRow, draft: Draft) -> None:
    row.result = {"draft": draft.model_dump(mode="json", exclude_computed_fields=True)}
    row.search_text = draft.search_text
    row.revision += 1


def compute_fingerprint(*request: object) -> str:
    return hashlib.sha256(to_json(request)).hexdigest()


def find_job_by_key(
    session: Session, user_id: str, key: str | None, request: str | None = None
) -> JobRow | None:
    """The job that an earlier try of this request made. `request` is its fingerprint.

    Migration 0004 cleared the earlier fingerprints, which covered fewer fields.
    """
    if key is None:
        return None
    row = session.exec(select(JobRow).where(JobRow.user_id == user_id, JobRow.key == key)).first()
    if row is not None and row.fingerprint and request not in (None, row.fingerprint):
        raise InvalidInputError("This idempotency key was already used for a different request.")
    return row
