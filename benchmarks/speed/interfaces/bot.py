"""The bot, through the loopback stand-in for Telegram, whose own delays are thus left out."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from benchmarks.speed.checks import require
from benchmarks.speed.interfaces.base import Action, Read
from benchmarks.speed.interfaces.served import Served
from benchmarks.speed.videos import Video
from sonqol.service.accounts.accounts import AccountChange
from sonqol.service.drafts.result import SignResult
from tests.support.telegram import Person, Telegram
from tests.support.telegram_api import Post
from tests.support.telegram_bot import get_sentence, join, sign, wait_until_idle


@dataclass
class _Shown:
    """A draft in the chat. Its signs are looked up when they are checked, off the clock."""

    bot: Bot
    post: Post

    @property
    def sentence(self) -> str:
        return get_sentence(self.post)

    @property
    def signs(self) -> tuple:
        (job,) = self.bot.service.history.search(self.bot.user_id, limit=1).items
        return Read.of(
            "", (SignResult.from_sign(word.sign).model_dump() for word in job.draft.words)
        ).signs

    words = Read.words


class Bot(Served):
    name, option = "Bot", "bot"

    def _start(self) -> None:
        self.telegram = self._stack.enter_context(Telegram())
        self._serve(**self.telegram.settings)
        self.signer = self.telegram.person("Aliya", "en")
        self.signer.say("/start")
        self.signer.assert_received()
        self.user_id = self.service.accounts.find_by_telegram_id(self.signer.id).id

    @cached_property
    def contact(self) -> Person:
        contact = self.telegram.person("Mom", "kk")
        join(self.signer, contact)
        return contact

    def time(self, action: Action, check: Callable):
        wait_until_idle(self.telegram, self.service)
        return super().time(action, check)

    def translate(self, video: Video) -> Action[Read]:
        self._choose(pack=video.pack)
        content = video.path.read_bytes()
        return lambda: _Shown(self, sign(self.signer, content))

    def teach(self, video: Video, word: str) -> Action[str]:
        self._choose(pack=video.pack)
        self._ask(f"/teach {word}", "🎥")
        content = video.path.read_bytes()
        return lambda: self._answer(lambda: self.signer.send_video(content), "🎓").text

    def negate(self, job_id: str) -> Action[str]:
        draft = self.newest_draft(job_id)
        return lambda: get_sentence(self._press("🚫", draft, "✓ 🚫"))

    def voice(self, job_id: str) -> Action[bytes]:
        draft = self.newest_draft(job_id)
        return lambda: self._press("🔊", draft, kind="voice").content

    def listen(self, note: bytes, language: str) -> Action[str]:
        self._choose(language=language)
        return lambda: self._answer(lambda: self.signer.send_voice(note)).text.splitlines()[0]

    def preview(self, pack: str, words: list[str]) -> Action[bytes]:
        """Several signs are shown for a contact's reply."""
        self._choose(pack=pack)
        if len(words) == 1:
            return lambda: self._ask(f"/signs {words[0]}", kind="animation").content
        contact = self.contact
        reply = self._answer(lambda: contact.say(" ".join(words)), "💬")
        return lambda: self._press("🤟", reply, kind="animation").content

    def find_signs(self, pack: str, text: str) -> Action[list[str]]:
        self._choose(pack=pack)
        return lambda: self._ask(f"/signs {text}", "🔎").labels

    def history(self, text: str) -> Action[list[str]]:
        return lambda: re.findall(r"(?m)^\d\. (.*)", self._ask(f"/history {text}", "🕘").text)

    def newest_draft(self, job_id: str) -> Post:
        wait_until_idle(self.telegram, self.service)
        newest = self.service.history.search(self.user_id, limit=1).items[0]
        require(newest.id == job_id, "the draft to open is not the newest")
        return self._press("1", self._ask("/history", "🕘"), "✏️")

    def _choose(self, **setting: str) -> None:
        self.service.accounts.change(self.user_id, AccountChange(**setting))

    def _ask(self, command: str, text: str = "", kind: str | None = None) -> Post:
        return self._answer(lambda: self.signer.say(command), text, kind)

    def _press(self, label: str, post: Post, text: str = "", kind: str | None = None) -> Post:
        return self._answer(lambda: self.signer.press(label, post, wait=False), text, kind)

    def _answer(self, act: Action, text: str = "", kind: str | None = None) -> Post:
        began = time.monotonic()
        act()
        return self.signer.assert_received(text, kind, since=began)
