"""Logs that hold no secrets and no sentences."""

import logging
import re
import traceback
from types import TracebackType
from urllib.parse import quote

from sonqol.service.accounts.credentials import SECRET_PATTERN
from sonqol.settings import Settings, unknown_settings

_ExceptionInfo = (
    tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]
)


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        spellings = {form for secret in secrets for form in (secret, quote(secret, safe=""))}
        self._secret = re.compile(
            "|".join([SECRET_PATTERN, *map(re.escape, filter(None, spellings))])
        )

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler's formatter may have filled it in.
        return self.hide(super().format(record))

    def hide(self, text: str) -> str:
        return self._secret.sub("[hidden]", text)

    def formatException(self, ei: _ExceptionInfo) -> str:  # noqa: N802
        """Where it happened and its type. Its text may quote what a user wrote."""
        return "".join(_trace(ei[1], depth=0)).rstrip()


def configure_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(settings.secrets()))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("sonqol").setLevel(logging.INFO)


def warn_of_unknown_settings() -> None:
    for remark in unknown_settings():
        logging.getLogger("sonqol.settings").warning("%s", remark)


def _trace(error: BaseException | None, depth: int) -> list[str]:
    if error is None or depth > 5:
        return []
    causes = [error.__cause__ or error.__context__]
    if isinstance(error, BaseExceptionGroup):
        causes = list(error.exceptions)
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "errno", None)
    return [
        *(line for cause in causes for line in _trace(cause, depth + 1)),
        *traceback.format_tb(error.__traceback__),
        f"{type(error).__module__}.{type(error).__qualname__}{f' ({code})' if code else ''}\n",
    ]
