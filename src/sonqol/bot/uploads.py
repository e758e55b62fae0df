"""Uploads each voice note and drawing once, and reuses Telegram's file id for a repeat."""

import hashlib
import threading
from collections.abc import Callable

from aiogram.exceptions import TelegramBadRequest
from aiogram.methods import SendAnimation, SendVoice, TelegramMethod
from aiogram.types import BufferedInputFile, Message
from cachetools import LRUCache

_CACHE_SIZE = 4096


class Uploads:
    def __init__(self, call: Callable[[TelegramMethod[Message]], Message]) -> None:
        self._call = call
        self._lock = threading.Lock()
        self._file_ids: LRUCache[bytes, str] = LRUCache(_CACHE_SIZE)

    def send(self, method: SendAnimation | SendVoice) -> Message:
        field = "voice" if isinstance(method, SendVoice) else "animation"
        file: BufferedInputFile = getattr(method, field)
        digest = hashlib.sha256(file.data).digest()
        with self._lock:
            file_id = self._file_ids.get(digest)
        if file_id is not None:
            try:
                return self._call(method.model_copy(update={field: file_id}))
            except TelegramBadRequest as error:
                # The file id may have expired.
                if "file" not in error.message.lower():
                    raise
        sent = self._call(method)
        if kept := getattr(sent, field):
            with self._lock:
                self._file_ids[digest] = kept.file_id
        return sent
