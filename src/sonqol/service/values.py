"""Base models, ids and text normalization shared by the use cases."""

import hashlib
import re
import secrets
import time
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime

from pydantic import BaseModel, ConfigDict

ID_PATTERN = "^[0-9a-f]{24}$"

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Value(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        from_attributes=True,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )


class Change(Value):
    """A request. A misspelt field is refused, since ignoring it would look like success."""

    model_config = ConfigDict(extra="forbid")


class Page[Item](Value):
    items: Sequence[Item]
    next: str | None
    """Pass it as `cursor` for the next page. Null on the last one."""


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    """Ids sort by age, so that an id is also a cursor. They are not secrets."""
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(5)}"


def hash_secret(secret: str) -> str:
    # Our secrets are long and random, so they need no salt or slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def to_single_line(text: str, limit: int = 200) -> str:
    """`text` in NFC, without control characters or line breaks, cut to `limit` characters."""
    return " ".join(_UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", text)).split())[:limit]


def fold_case(text: str) -> str:
    """The form in which text is searched. SQL's own `lower` may know only ASCII."""
    return to_single_line(text, len(text)).casefold()
