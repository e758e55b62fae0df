"""Outbox payloads of the use cases. The messenger's front end formats and delivers them."""

from typing import Literal

from sonqol.service.enums import Progress
from sonqol.service.messaging.queue import MessageQueue
from sonqol.service.store.tables import AccountRow
from sonqol.service.values import Value


class Relay(Value):
    """A confirmed message, for its recipient."""

    kind: Literal["relay"] = "relay"
    message_id: str


class Report(Value):
    """A message's delivery progress, for its author."""

    kind: Literal["report"] = "report"
    message_id: str
    progress: Progress


class ContactRemoved(Value):
    """The other side has ended the contact."""

    kind: Literal["parted"] = "parted"
    name: str


def enqueue_payload(outbox: MessageQueue, to: AccountRow, payload: Value) -> None:
    if to.telegram_id is not None:
        outbox.put(to.telegram_id, to.id, payload.model_dump(mode="json"))
