"""The service's errors. Each front end maps them to its own responses."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from sonqol.domain.errors import SetupError, SonqolError


class NotSignedInError(SonqolError):
    """The key, link or session is missing, wrong, used up or revoked."""


class ForbiddenError(SonqolError):
    """The caller is known, but this is not theirs to do."""


class ConflictError(SonqolError):
    """The thing is not in the state that the request assumes. Look at it again."""


class TryLaterError(SonqolError):
    """The same request can work after `retry_after` seconds."""

    def __init__(self, message: str, retry_after: float) -> None:
        super().__init__(message, retry_after)
        self.message = message
        self.retry_after = max(1, math.ceil(retry_after))

    def __str__(self) -> str:
        return self.message


class RateLimitError(TryLaterError):
    """This user has asked for too much."""


class BusyError(TryLaterError):
    """The server as a whole can take no more: its queue or disk is full."""


class OutageError(ConnectionError):
    """PostgreSQL or the bucket is unreachable. The work is kept and retried."""


class LeaseLostError(Exception):
    """The leased row was deleted, or another process holds it now. Abandon the work."""


@contextmanager
def needs_scale_extra(setting: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise SetupError(f"{setting} needs Sonqol installed with the extra `scale`.") from error
