"""Builds inline buttons and their rows."""

import hashlib
from collections.abc import Iterable
from itertools import batched

from aiogram.filters.callback_data import CallbackData
from aiogram.types import InlineKeyboardButton

from sonqol.bot.callbacks import ListLessons, ListSigns, ListTopicSigns, ListWords
from sonqol.bot.localizer import Localizer, truncate_text

Button = InlineKeyboardButton
Rows = list[list[Button]]

_MAX_LABEL_LENGTH = 60


def button(label: str, data: CallbackData, *, on: bool = False) -> Button:
    """`on` marks the selected option."""
    text = truncate_text(f"✓ {label}" if on else label, _MAX_LABEL_LENGTH)
    return Button(text=text, callback_data=data.pack())


def build_grid(buttons: Iterable[Button], width: int) -> Rows:
    return [list(row) for row in batched(buttons, width, strict=False)]


def build_yes_no_rows(_: Localizer, label: str, yes: CallbackData, no: CallbackData) -> Rows:
    return [[button(label, yes), button(_("No"), no)]]


def build_pager(
    current: ListLessons | ListSigns | ListTopicSigns | ListWords, size: int, total: int
) -> list[Button]:
    """Buttons for the pages before and after `current.page`, at `size` of `total` items a page."""
    return [
        button(label, current.model_copy(update={"page": page}))
        for label, page in (("◀️", current.page - 1), ("▶️", current.page + 1))
        if page >= 0 and (page < current.page or page * size < total)
    ]


def hash_name(name: str) -> str:
    """A short key for a word or a pack, whose name may exceed the 64 bytes of callback data."""
    return hashlib.sha256(name.encode()).hexdigest()[:16]
