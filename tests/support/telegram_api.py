"""The rules of the Bot API that the bot depends on, as a state machine with no network.

They are modelled on the API's reference and its server's source, and were not compared with
Telegram itself.
"""

# ruff: noqa: N802

import itertools
import json
import time
from collections import defaultdict
from dataclasses import dataclass, field

BOT = {"id": 4242, "is_bot": True, "first_name": "Sonqol", "username": "sonqol_test_bot"}
DOWNLOAD_LIMIT = 20 << 20


class ApiError(Exception):
    def __init__(self, status, description, **parameters):
        self.status, self.description, self.parameters = status, description, parameters


def bad_request(reason):
    return ApiError(400, f"Bad Request: {reason}")


def flood(seconds):
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


@dataclass
class Post:
    """A message in a chat, as it looks now."""

    chat: dict
    sender: dict
    id: int
    kind: str = "text"
    text: str = ""
    """Or the caption."""
    rows: list = field(default_factory=list)
    content: bytes = b""
    extra: dict = field(default_factory=dict)
    answers: Post | None = None
    silent: bool = False
    reused: bool = False
    """Its file was named by its id, and not uploaded."""
    at: float = field(default_factory=time.monotonic)
    """When it was sent or last edited."""

    @property
    def buttons(self):
        return [button for row in self.rows for button in row]

    @property
    def labels(self):
        return [button["text"] for button in self.buttons]

    def as_json(self, nested=False):
        body = {"message_id": self.id, "date": 1800000000, "chat": self.chat, "from": self.sender}
        if self.text:
            body["text" if self.kind == "text" else "caption"] = self.text
        if self.answers and not nested:
            body["reply_to_message"] = self.answers.as_json(nested=True)
        return body | self.extra

    def __str__(self):
        lines = [self.text if self.kind == "text" else f"<{self.kind}> {self.text}"]
        lines += [" ".join(f"[{button['text']}]" for button in row) for row in self.rows]
        return "\n".join(lines)


class BotApi:
    """Each method takes the request's form fields, and is named as the API names it."""

    def __init__(self):
        self.updates = []
        self.chats = {}
        self.posts = defaultdict(dict)
        self.files = {}
        self.blocked = set()
        self.refusing_voice = set()
        self.answers = {}
        """To callback and inline queries, by their id."""
        self.menus = {}
        self.webhook = None
        self.upload_limit = 50_000_000
        self.inline_mode = True
        self.identity_fields = {}
        """Further fields of the `getMe` reply."""
        self.directory = None
        """Set, this is a server run with `--local` that keeps the bot's files there."""
        self.numbers = itertools.count(1000)

    def add_post(self, chat_id, sender, **fields):
        post = Post(self.chats[chat_id], sender, next(self.numbers), **fields)
        self.posts[chat_id][post.id] = post
        return post

    def add_file(self, content, size=None):
        name = f"file{next(self.numbers)}"
        self.files[name] = content, len(content) if size is None else size
        return {"file_id": name, "file_unique_id": name, "file_size": self.files[name][1]}

    def getMe(self, _):
        return BOT | {"supports_inline_queries": self.inline_mode} | self.identity_fields

    def getUpdates(self, form):
        if self.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        offset = int(form.get("offset", 0))
        self.updates = [update for update in self.updates if update["update_id"] >= offset]
        return self.updates[:100]

    def setWebhook(self, form):
        self.webhook = form
        return True

    def getWebhookInfo(self, _):
        url = self.webhook["url"] if self.webhook else ""
        return {"url": url, "has_custom_certificate": False, "pending_update_count": 0}

    def deleteWebhook(self, form):
        self.webhook = None
        if form.get("drop_pending_updates") == "true":
            self.updates = []
        return True

    def setMyCommands(self, form):
        commands = json.loads(form["commands"])
        for command in commands:
            _limit(command["description"], 256, "command description is too long")
        self.menus[json.loads(form["scope"])["type"], form.get("language_code")] = commands
        return True

    def setMyDescription(self, form):
        return _limit(form["description"], 512, "BOT_DESC_INVALID")

    def setMyShortDescription(self, form):
        return _limit(form["short_description"], 120, "BOT_SHARETEXT_INVALID")

    def getFile(self, form):
        if form["file_id"] not in self.files:
            raise bad_request("invalid file_id")
        name, size = form["file_id"], self.files[form["file_id"]][1]
        file = {"file_id": name, "file_unique_id": name, "file_size": size, "file_path": name}
        if self.directory is not None:
            path = self.directory / "videos" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(self.files[name][0])
            return file | {"file_path": str(path)}
        if size > DOWNLOAD_LIMIT:
            raise bad_request("file is too big")
        return file

    def sendChatAction(self, form):
        return bool(self._chat(form))

    def sendMessage(self, form):
        return self._send(form, "text")

    def sendAnimation(self, form):
        return self._send(form, "animation")

    def sendDocument(self, form):
        return self._send(form, "document")

    def sendVoice(self, form):
        if self._chat(form) in self.refusing_voice:
            raise bad_request("VOICE_MESSAGES_FORBIDDEN")
        return self._send(form, "voice")

    def editMessageText(self, form):
        post = self.posts[self._chat(form)].get(int(form["message_id"]))
        if post is None or post.kind != "text" or post.sender != BOT:
            raise bad_request("message to edit not found")
        text, rows = _text(form, "text"), _rows(form)
        if (text, rows) == (post.text, post.rows):
            raise bad_request("message is not modified")
        post.text, post.rows, post.at = text, rows, time.monotonic()
        return post.as_json()

    def deleteMessages(self, form):
        for number in json.loads(form["message_ids"]):
            self.posts[self._chat(form)].pop(number, None)
        return True

    def answerCallbackQuery(self, form):
        _limit(form.get("text", ""), 200, "MESSAGE_TOO_LONG")
        self.answers[form["callback_query_id"]] = form
        return True

    def answerInlineQuery(self, form):
        if len(results := json.loads(form["results"])) > 50:
            raise bad_request("RESULTS_TOO_MUCH")
        self.answers[form["inline_query_id"]] = form | {"results": results}
        return True

    def _chat(self, form):
        if (chat := int(form["chat_id"])) not in self.chats:
            raise ApiError(403, "Forbidden: bot can't initiate conversation with a user")
        if chat in self.blocked:
            raise ApiError(403, "Forbidden: bot was blocked by the user")
        return chat

    def _send(self, form, kind):
        chat = self._chat(form)
        file = {} if kind == "text" else self._attached(form, kind)
        answered = json.loads(form.get("reply_parameters", "{}")).get("message_id")
        return self.add_post(
            chat,
            BOT,
            kind=kind,
            text=_text(form, kind),
            rows=_rows(form),
            answers=self.posts[chat].get(answered),
            silent=form.get("disable_notification") == "true",
            **file,
        ).as_json()

    def _attached(self, form, kind):
        if reused := not (name := form[kind]).startswith("attach://"):
            if name not in self.files:
                raise bad_request("wrong file identifier/HTTP URL specified")
        elif len(content := form[name.removeprefix("attach://")]) > self.upload_limit:
            raise ApiError(413, "Request Entity Too Large")
        else:
            name = self.add_file(content)["file_id"]
        file = {"file_id": name, "file_unique_id": name, "duration": 1, "width": 1, "height": 1}
        return {"content": self.files[name][0], "extra": {kind: file}, "reused": reused}


def _units(text):
    return len(text.encode("utf-16-le")) // 2


def _limit(text, most, reason):
    if _units(text) > most:
        raise bad_request(reason)
    return True


def _text(form, kind):
    if "parse_mode" in form:
        raise bad_request("this stand-in parses no markup")
    if kind == "text":
        text, entities = form.get("text", ""), form.get("entities", "[]")
        _limit(text, 4096, "message is too long")
        if not text.strip():
            raise bad_request("message text is empty")
    else:
        text, entities = form.get("caption", ""), form.get("caption_entities", "[]")
        _limit(text, 1024, "message caption is too long")
    if any(each["offset"] + each["length"] > _units(text) for each in json.loads(entities)):
        raise bad_request("can't parse entities")
    return text


def _rows(form):
    rows = json.loads(form.get("reply_markup", "{}")).get("inline_keyboard", [])
    if sum(map(len, rows)) > 100 or any(len(row) > 8 for row in rows):
        raise bad_request("reply markup is too long")
    for button in itertools.chain(*rows):
        if len(button.get("callback_data", "").encode()) > 64:
            raise bad_request("BUTTON_DATA_INVALID")
    return rows
