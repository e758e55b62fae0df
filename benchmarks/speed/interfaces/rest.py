"""REST, over loopback."""

import json
import time
from contextlib import suppress
from functools import partial
from typing import Any

import httpx

from benchmarks.speed.captions import Captioned, Screen
from benchmarks.speed.checks import require
from benchmarks.speed.interfaces.base import Action, Read
from benchmarks.speed.interfaces.served import Served
from benchmarks.speed.videos import Video
from sonqol.generation.typed import parse_line
from sonqol.service.live.frames import Command, Frame
from tests.support.live import open_socket, receive_event

_WAIT = {"wait": 60}


class Rest(Served):
    name, option = "REST", "rest"

    def _start(self) -> None:
        self._serve()
        self.get("/v1/account")  # Opens the connection.

    def get(self, path: str, **query: object) -> httpx.Response:
        given = {name: value for name, value in query.items() if value}
        return self.client.get(path, params=given).raise_for_status()

    def translate(self, video: Video) -> Action[Read]:
        def act() -> Read:
            job = self._job("/v1/translations", video)
            return Read.of(job["sentence"], job["signs"])

        return act

    def teach(self, video: Video, word: str) -> Action[str]:
        return lambda: self._job("/v1/teachings", video, word=word)["taught"]["word"]

    def write(self, line: str, language: str) -> Action[str]:
        body = {"glosses": [str(gloss) for gloss in parse_line(line)], "to": language}
        return lambda: self.client.post("/v1/sentences", json=body).json()["sentence"]

    def negate(self, job_id: str) -> Action[str]:
        path = f"/v1/translations/{job_id}"
        return lambda: self.client.patch(path, json={"negated": True}).json()["sentence"]

    def voice(self, job_id: str) -> Action[bytes]:
        return lambda: self.get(f"/v1/translations/{job_id}/voice").content

    def preview(self, pack: str, words: list[str]) -> Action[bytes]:
        return lambda: self.get(f"/v1/packs/{pack}/preview", word=words).content

    def find_signs(self, pack: str, text: str) -> Action[list[str]]:
        return lambda: self._listed("word", f"/v1/packs/{pack}/signs", q=text)

    def history(self, text: str, cursor: str | None = None) -> Action[list[str]]:
        return lambda: self._listed("sentence", "/v1/translations", q=text, cursor=cursor)

    def live(self, pack: str, frames: list[Frame]) -> Action[Captioned]:
        key = self.client.headers["Authorization"]
        socket = open_socket(self.server, f"/v1/live?pack={pack}", Authorization=key)
        self._stack.enter_context(socket)
        require(receive_event(socket)["type"] == "ready", "the stream did not start")
        return partial(_stream, socket, frames)

    def _listed(self, field: str, path: str, **query: object) -> list[str]:
        return [item[field] for item in self.get(path, **query).json()["items"]]

    def _job(self, path: str, video: Video, **query: str) -> dict[str, Any]:
        query |= {"pack": video.pack} | _WAIT
        with video.path.open("rb") as file:
            answer = self.client.post(path, params=query, files={"video": file}).raise_for_status()
        while answer.status_code == httpx.codes.ACCEPTED:
            answer = self.get(f"{path}/{answer.json()['id']}", **_WAIT)
        require(answer.json()["status"] == "done", answer.text)
        return answer.json()


def _stream(socket, frames: list[Frame]) -> Captioned:
    captioned, began = Captioned(), time.monotonic()

    def first_words(words: list[dict]) -> list[str]:
        return [word["text"].split("/")[0] for word in words]

    def take(message: str) -> None:
        told = json.loads(message)
        if told["type"] == "sentence":
            captioned.sentence += [sign["words"][0] for sign in told["translation"]["signs"]]
        elif told["words"] and not captioned.sentence:
            came, words = time.monotonic() - began, first_words(told["words"])
            captioned.screens.append(Screen(came, told["time"], words, told["settled"]))

    for frame in frames:
        with suppress(TimeoutError):
            while (wait := began + frame.time - time.monotonic()) > 0:
                take(socket.recv(timeout=wait))
        socket.send(frame.to_bytes())
    socket.send(Command.FINISH.value)
    for message in socket:
        take(message)
    return captioned
