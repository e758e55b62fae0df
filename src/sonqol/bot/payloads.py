"""Outbox payloads. Audio, drawings and secrets are generated only at delivery."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from sonqol.bot.keyboards import Rows
from sonqol.bot.rich import Rich
from sonqol.domain.sentence import Sentence
from sonqol.service.messaging.payloads import ContactRemoved, Relay, Report
from sonqol.service.messaging.queue import MessageQueue
from sonqol.service.values import Value


class Outcome(Value):
    """The delivery report for the author of a note that goes to another chat."""

    chat: int
    delivered: str
    failed: str
    retry: Rows = Field(default_factory=list)


class Note(Value):
    kind: Literal["note"] = "note"
    text: Rich
    rows: Rows = Field(default_factory=list)
    subject: str | None = None
    """A chat shows one note for each subject: this one replaces any earlier one."""
    edits: int | None = None
    answers: int | None = None
    quiet: bool = False
    outcome: Outcome | None = None


class Drawing(Value):
    """The drawn signer, showing a pack's words or else one of the user's lessons."""

    kind: Literal["drawing"] = "drawing"
    caption: Rich
    pack: str = ""
    words: tuple[str, ...] = ()
    lesson_id: str | None = None
    rows: Rows = Field(default_factory=list)


class Speech(Value):
    kind: Literal["speech"] = "speech"
    sentence: Sentence
    job_id: str | None = None


class Archive(Value):
    kind: Literal["archive"] = "archive"


class Credential(Value):
    kind: Literal["key", "link"]


class DeleteMessagesPayload(Value):
    kind: Literal["erasure"] = "erasure"
    numbers: list[int]


OutboxPayload = (
    Note
    | Drawing
    | Speech
    | Archive
    | Credential
    | DeleteMessagesPayload
    | Relay
    | Report
    | ContactRemoved
)
PAYLOAD_ADAPTER: TypeAdapter[OutboxPayload] = TypeAdapter(
    Annotated[OutboxPayload, Field(discriminator="kind")]
)


def enqueue_payload(
    outbox: MessageQueue, chat: int, user_id: str | None, payload: OutboxPayload
) -> None:
    outbox.put(chat, user_id, payload.model_dump(mode="json", exclude_none=True))


def draft_subject(job_id: str) -> str:
    return f"draft:{job_id}"


def message_subject(message_id: str) -> str:
    """The message itself: what its author typed, or what its recipient got."""
    return f"message:{message_id}"


def progress_subject(message_id: str) -> str:
    return f"progress:{message_id}"
