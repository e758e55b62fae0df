"""A Bot API server on the loopback interface, and people who chat through it.

    with Telegram() as telegram:
        server = serve(**telegram.settings)
        signer = telegram.person("Aliya", "kk")
        signer.send_video(video)
        draft = signer.sees("📝")       # waits for a new or edited message with that text
        signer.press("📨", draft)
        telegram.fail("sendMessage", flood(2))

Everything may be called from any thread.
"""

import asyncio
import threading
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import ClientError, ClientSession, web

from tests.support.telegram_api import BOT, ApiError, BotApi

TOKEN = f"{BOT['id']}:AAH-only-the-loopback-server-knows-it"
DROP = "drop"
"""As a failure: the connection is cut before the request takes effect."""


@dataclass(frozen=True)
class Call:
    method: str
    form: dict
    status: int
    at: float


class Telegram:
    def __init__(self):
        self.api = BotApi()
        self.calls = []
        self.timeout_seconds = 120
        self.delay = 0.0
        """Seconds that each call but `getUpdates` takes, as over a real network."""
        self.changed = threading.Condition()
        self.on_call = None
        """Called with the method and form of each request, before it takes effect."""
        self._failures = defaultdict(list)
        self._poller = None
        self._news = asyncio.Event()
        self._loop = asyncio.new_event_loop()

    def __enter__(self):
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def settings(self):
        return {"telegram_token": TOKEN, "telegram_api": self.url}

    def person(self, name, language=None):
        return Person(self, name, language)

    def group(self, title):
        chat = {"id": -next(self.api.numbers), "type": "supergroup", "title": title}
        self.api.chats[chat["id"]] = chat
        return chat["id"]

    def fail(self, method, *failures, chat=None):
        """The next calls of a method, or of `download`, each end in an `ApiError` or `DROP`."""
        self._failures[method, chat and str(chat)] += failures

    def push(self, update):
        """Queue an update. One that has an `update_id` is a repeat."""
        with self.changed:
            update = {"update_id": next(self.api.numbers)} | update
            self.api.updates.append(update)
        self._loop.call_soon_threadsafe(self._news.set)
        return update

    def until(self, condition, complaint=lambda: "it did not happen in time"):
        with self.changed:
            result = self.changed.wait_for(condition, self.timeout_seconds)
            assert result, complaint()
            return result

    def called(self, method):
        return [call for call in self.calls if call.method == method]

    async def _start(self):
        app = web.Application(client_max_size=100 << 20)
        app.router.add_post("/bot{token}/{method}", self._method)
        app.router.add_get("/file/bot{token}/{path:.+}", self._download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self._pushing = asyncio.create_task(self._push_to_webhook())

    async def _stop(self):
        await self._runner.cleanup()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _method(self, request):
        method, fields = request.match_info["method"], (await request.post()).items()
        form = {name: _content(value) for name, value in fields}
        try:
            await self._admit(request, method, form)
            if method == "getUpdates":
                result = await self._long_poll(form)
            else:
                with self.changed:
                    result = getattr(self.api, method)(form)
            status, body = 200, {"ok": True, "result": result}
        except ApiError as error:
            status, body = error.status, {"ok": False, "error_code": error.status}
            body |= {"description": error.description, "parameters": error.parameters}
        self._record(method, form, status)
        return web.json_response(body, status=status)

    async def _download(self, request):
        try:
            await self._admit(request, "download", {})
            if self.api.directory is not None:
                raise ApiError(404, "A server of one's own serves no files")
        except ApiError as error:
            response = web.Response(status=error.status)
        else:
            response = web.Response(body=self.api.files[request.match_info["path"]][0])
        self._record("download", {}, response.status)
        return response

    async def _admit(self, request, method, form):
        if request.match_info["token"] != TOKEN:
            raise ApiError(401, "Unauthorized")
        if self.delay and method != "getUpdates":
            await asyncio.sleep(self.delay)
        if self.on_call is not None:
            await asyncio.to_thread(self.on_call, method, form)
        if due := self._failures[method, form.get("chat_id")] or self._failures[method, None]:
            if (failure := due.pop(0)) is DROP:
                request.transport.abort()
                raise ApiError(502, "")
            raise failure

    def _record(self, method, form, status):
        with self.changed:
            self.calls.append(Call(method, form, status, time.monotonic()))
            self.changed.notify_all()

    async def _long_poll(self, form):
        self._poller = me = object()
        self._news.set()
        await asyncio.sleep(0)
        deadline = time.monotonic() + int(form.get("timeout", 0))
        while self._poller is me:
            self._news.clear()
            with self.changed:
                updates = self.api.getUpdates(form)
                self.changed.notify_all()
            if updates or time.monotonic() >= deadline:
                return updates
            form = {}  # An offset confirms only what was there when it came.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), deadline - time.monotonic())
        raise ApiError(409, "Conflict: terminated by other getUpdates request")

    async def _push_to_webhook(self):
        async with ClientSession() as session:
            while True:
                if not (self.api.webhook and self.api.updates and await self._push_one(session)):
                    await asyncio.sleep(0.05)

    async def _push_one(self, session):
        hook, update = self.api.webhook, self.api.updates[0]
        headers = {"X-Telegram-Bot-Api-Secret-Token": hook.get("secret_token", "")}
        assert hook["url"].startswith("http://127.0.0.1:")
        with suppress(ClientError):
            async with session.post(hook["url"], json=update, headers=headers) as response:
                if response.ok:
                    with self.changed:
                        self.api.updates.remove(update)
                        self.changed.notify_all()
                    return True
        return False


def _content(value):
    if isinstance(value, str):
        return value
    with value.file:
        return value.file.read()


class Person:
    def __init__(self, telegram, name, language):
        self.telegram, self._api = telegram, telegram.api
        self.id = 2**33 + next(self._api.numbers)
        self.user = {"id": self.id, "is_bot": False, "first_name": name, "language_code": language}
        self._acted = 0.0

    @property
    def chat(self):
        """Every message that is in the private chat now, oldest first."""
        with self.telegram.changed:
            return list(self._api.posts[self.id].values())

    def got(self, text="", kind=None):
        """The bot's messages with this in their text or on a button."""
        return [
            post
            for post in self.chat
            if post.sender == BOT and text in str(post) and kind in (None, post.kind)
        ]

    def assert_received(self, text="", kind=None, since=None):
        """Wait for such a message that is new, or was edited, since this person last acted."""
        since = self._acted if since is None else since
        return self._latest(
            lambda: [post for post in self.got(text, kind) if post.at >= since], text
        )

    def say(self, text, answering=None, group=None):
        return self.send(text=text, answers=answering, group=group)

    def send_video(self, content, kind="video", size=None, album=None, mime=None, **fields):
        """`kind` is video, video_note, animation or document. `size` is what Telegram reports."""
        file = self._api.add_file(content, size)
        shape = {"duration": 3, "width": 480, "height": 480, "length": 480}
        extra = {kind: file | shape | {"mime_type": mime or "video/mp4"}, "media_group_id": album}
        if kind == "animation":
            extra["document"] = file
        return self.send(kind=kind, extra=extra, **fields)

    def forward(self, text):
        origin = {"type": "hidden_user", "date": 1800000000, "sender_user_name": "Someone"}
        return self.send(text=text, extra={"forward_origin": origin})

    def send_photo(self, album=None):
        photo = self._api.add_file(b"") | {"width": 1, "height": 1}
        return self.send(kind="photo", extra={"photo": [photo], "media_group_id": album})

    def send_voice(self, content, answering=None):
        voice = self._api.add_file(content) | {"duration": 2}
        return self.send(kind="voice", extra={"voice": voice}, answers=answering)

    def send(self, group=None, **fields):
        with self.telegram.changed:
            if group is None:
                self._api.chats[self.id] = {"id": self.id, "type": "private"}
            post = self._api.add_post(group or self.id, self.user, **fields)
            self._act(message=post.as_json())
            return post

    def edit(self, post, text):
        post.text = text
        self._act(edited_message=post.as_json() | {"edit_date": 1800000001})

    def press(self, label, post=None, wait=True):
        """The first button with this in its label, on `post` or the latest message with one."""
        post = post or self._latest(
            lambda: [each for each in self.got() if any(label in text for text in each.labels)],
            label,
        )
        button = next((each for each in post.buttons if label in each["text"]), None)
        assert button, f"no button {label!r} on:\n{post}"
        return self.press_data(button["callback_data"], post, wait)

    def press_data(self, data, post=None, wait=True):
        """Returns the toast, once the bot has answered."""
        query = {"chat_instance": "1", "data": data, "message": post and post.as_json()}
        return self._query("callback_query", query, wait).get("text")

    def inline(self, text=""):
        """The bot's answer to `@bot text`."""
        return self._query("inline_query", {"query": text, "offset": ""}, True)

    def block(self, blocked=True):
        (self._api.blocked.add if blocked else self._api.blocked.discard)(self.id)

    def refuse_voice(self):
        self._api.refusing_voice.add(self.id)

    def _latest(self, posts, wanted):
        def complaint():
            return "\n\n".join([f"no {wanted!r} in:", *map(str, self.chat[-6:])])

        return self.telegram.until(posts, complaint)[-1]

    def _query(self, kind, query, wait):
        query |= {"id": str(next(self._api.numbers)), "from": self.user}
        self._act(**{kind: query})
        return self.telegram.until(lambda: self._api.answers.get(query["id"])) if wait else {}

    def _act(self, **update):
        self._acted = time.monotonic()
        self.last_update = self.telegram.push(update)
