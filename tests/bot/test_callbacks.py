"""Buttons stay in chats, so those of the released version must still get a clear reply."""

import pytest
from aiogram.filters.callback_data import CallbackData

from sonqol.bot import callbacks
from sonqol.bot.routes import CALLBACKS
from tests.support.telegram_bot import create_typed_draft

ID = "0" * 24
RELEASED_PREFIXES = {
    "": "cancel contacts invite uninvite teach settings packs key link",
    f":{ID}": "draft open to discard review correct retake signs_of contact rename ask_end end"
    " lesson again ask_offer offer withdraw forget ask_delete delete revoke merge delete_me"
    " sign pack history",
    f":{ID}:1": "words voice share post",
    f":{ID}:1:0": "word type insert drop restore remember",
    f":{ID}:1:0:0": "pick synonym choice",
    f":{ID}:1:{ID}": "send tr",
    f":{ID}:{ID}": "ok",
    f":{ID}:tense": "options",
    f":{ID}:1:tense:": "grammar",
    f":{ID}:voice": "form",
    f":{ID}:en": "joined",
    ":0": "read signs guide lessons",
    ":en": "language",
    ":plain": "style",
}
UNKNOWN_TARGETS = [
    prefix + arguments
    for arguments, prefixes in RELEASED_PREFIXES.items()
    for prefix in prefixes.split()
    if ID in arguments and prefix not in ("history", "delete")
]


def test_every_callback_class_has_its_own_prefix_and_a_handler():
    classes = {
        value
        for value in vars(callbacks).values()
        if isinstance(value, type) and issubclass(value, CallbackData)
        if getattr(value, "__prefix__", "")
    }
    assert classes == {data_type for data_type, _ in CALLBACKS.values()}
    assert set(" ".join(RELEASED_PREFIXES.values()).split()) <= set(CALLBACKS)


@pytest.mark.usefixtures("korean_signer")
def test_released_buttons_work_or_get_a_clear_reply(service, signer):
    create_typed_draft(service, signer)
    (job,) = service.history.search(service.accounts.find_by_telegram_id(signer.id).id).items
    signer.press_data(f"words:{job.id}:0")
    signer.assert_received("Which word?")
    signer.press_data("style:plain")
    signer.assert_received("Your sentences: Casual")
    for data in ("removed:1", f"words:{job.id}", f"words:{job.id}:0:0", f"options:{job.id}:size"):
        assert signer.press_data(data) == "This button no longer works."
        signer.assert_received("This button no longer works.")
    for data in UNKNOWN_TARGETS:
        assert "no longer" in signer.press_data(data), data
