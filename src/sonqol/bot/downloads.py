"""Downloads users' files from Telegram, or copies them from a local Bot API server's disk."""

import asyncio
import logging
import shutil
from pathlib import Path
from typing import IO

from aiogram import Bot
from aiogram.exceptions import TelegramBadRequest

from sonqol.domain.errors import SetupError, SonqolError, VideoError, VideoProblem
from sonqol.recognition.video.limits import MAX_BYTES
from sonqol.service.jobs.fetching import FETCH_SECONDS

log = logging.getLogger(__name__)

_CLOUD_BYTES = 20 << 20


class DownloadError(Exception):
    """A transient failure: the download can be retried."""


class Downloads:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._local = bot.session.api.is_local
        self.largest = MAX_BYTES if self._local else _CLOUD_BYTES

    async def fetch(self, file_id: str, out: IO[bytes]) -> None:
        try:
            await self._fetch(file_id, out)
        except SonqolError:
            raise
        except Exception as error:
            # Its text holds the file's address or path, and the token with it.
            raise DownloadError(type(error).__name__) from None

    async def _fetch(self, file_id: str, out: IO[bytes]) -> None:
        try:
            # A local server answers only once it has the whole file.
            file = await self._bot.get_file(file_id, FETCH_SECONDS)
        except TelegramBadRequest as error:
            if "too big" in error.message:
                raise self._create_size_error() from None
            raise
        path = Path(file.file_path or "")
        if path.is_absolute() != self._local:
            raise SetupError(
                "SONQOL_TELEGRAM_LOCAL must be true if the server at SONQOL_TELEGRAM_API runs"
                " with --local, and false if it does not."
            )
        try:
            if (file.file_size or 0) > self.largest:
                raise self._create_size_error()
            if self._local:
                await asyncio.to_thread(_copy_local_file, path, out)
            else:
                await self._bot.download_file(file.file_path or "", out, FETCH_SECONDS)  # type: ignore[arg-type]
        finally:
            if self._local:
                await asyncio.to_thread(self._delete, path)

    def _delete(self, path: Path) -> None:
        """The local server keeps its copy for a day otherwise, and can download it again."""
        # A bot's files are in a directory named after its token. No other file may be deleted.
        if self._bot.token.partition(":")[2] in str(path.parent):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                log.warning("The Bot API server's copy cannot be deleted: %s", error.strerror)

    def _create_size_error(self) -> VideoError:
        return VideoError(
            VideoProblem.TOO_MANY_BYTES,
            f"A bot can download at most {self.largest >> 20} MB from Telegram.",
        )


def _copy_local_file(path: Path, out: IO[bytes]) -> None:
    try:
        file = path.open("rb")
    except OSError as error:
        if isinstance(error, FileNotFoundError) and path.parent.is_dir():
            raise  # The same file was sent twice, and the other fetch has just deleted it.
        raise SetupError(
            f"The Bot API server's files cannot be read here: {error.strerror}. With"
            " SONQOL_TELEGRAM_LOCAL, Sonqol needs that server's folder at the same path."
        ) from None
    with file:
        shutil.copyfileobj(file, out)
