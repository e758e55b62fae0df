"""Enumerations that both the tables and the front ends use. Their values are stored."""

from enum import StrEnum


class JobKind(StrEnum):
    TRANSLATE = "translate"
    TEACH = "teach"


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


UNFINISHED = (Status.QUEUED, Status.RUNNING)


class Sharing(StrEnum):
    PRIVATE = "private"
    OFFERED = "offered"
    APPROVED = "approved"
    DECLINED = "declined"


class Form(StrEnum):
    """How a contact gets a signer's messages. A voice note always carries its text."""

    TEXT = "text"
    VOICE = "voice"
    BOTH = "both"


class Source(StrEnum):
    SIGNED = "signed"
    TYPED = "typed"
    SPOKEN = "spoken"


class Progress(StrEnum):
    """Only its author sees a `proposed` message. One with no contact stays `confirmed`."""

    PROPOSED = "proposed"
    CONFIRMED = "confirmed"
    DELIVERED = "delivered"
    FAILED = "failed"


class Trouble(StrEnum):
    """Why a message failed, or what was different about its delivery."""

    BLOCKED = "blocked"
    LEFT = "left"
    REFUSED = "refused"
    TIMED_OUT = "timed_out"
    VOICE_FORBIDDEN = "voice_forbidden"
    NO_VOICE = "no_voice"
    SPLIT = "split"
