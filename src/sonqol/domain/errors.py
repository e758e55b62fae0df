"""Errors whose message is written for the person who can mend the cause."""

from enum import StrEnum


class SonqolError(Exception):
    """A failure that names its cause and is safe to show to the user."""


class InvalidInputError(SonqolError):
    """The request cannot work as given; the caller must change it."""


class NotFoundError(SonqolError):
    """No such thing, or it belongs to someone else."""


class SetupError(SonqolError):
    """The installation lacks something; the operator must mend it."""


class VideoProblem(StrEnum):
    """Why a video cannot be read, so that each front end can say it in the user's language."""

    MISSING = "missing"
    EMPTY = "empty"
    NOT_A_VIDEO = "not_a_video"
    POINTS_ELSEWHERE = "points_elsewhere"
    CUT_OFF = "cut_off"
    TOO_LONG = "too_long"
    TOO_MANY_PIXELS = "too_many_pixels"
    TOO_MANY_BYTES = "too_many_bytes"
    TOO_DARK = "too_dark"
    NO_PERSON = "no_person"
    NO_HANDS = "no_hands"
    NO_SIGNS = "no_signs"
    WRONG_SIGNS = "wrong_signs"


class VideoError(InvalidInputError):
    """The video must be filmed or sent again."""

    def __init__(self, problem: VideoProblem, message: str) -> None:
        # Both go to the base class so that the error survives pickling between processes.
        super().__init__(problem, message)
        self.problem = problem
        self.message = message

    def __str__(self) -> str:
        return self.message
