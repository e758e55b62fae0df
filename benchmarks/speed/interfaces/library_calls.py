"""The library, as a program would call it. Imports are late so that memory holds what is used."""

import os
from functools import cached_property
from pathlib import Path

from sonqol.settings import Settings


class Calls:
    def __init__(self, home: Path, user_id: str, exact: bool) -> None:
        self._settings = Settings(home=home)
        self._user_id = user_id
        self._exact = exact

    def pid(self) -> int:
        return os.getpid()

    def warm_writer(self) -> None:
        from sonqol.generation import RULE_LANGUAGES

        for language in RULE_LANGUAGES:
            self._writer.warm(language)

    def translate(self, video: Path, pack: str) -> tuple[str, list[dict]]:
        from sonqol.service.drafts.result import SignResult
        from sonqol.service.translator import Translator

        done = Translator(pack, recognizer=self._recognizer, writer=self._writer).translate(video)
        return done.sentence.text, [
            SignResult.from_sign(sign).model_dump() for sign in done.reading.signs
        ]

    def translate_as_user(self, video: Path, pack: str) -> tuple[str, list[dict]]:
        from sonqol.service.drafts.result import SignResult

        draft = self._job(
            video, self._service.submitter.build_translation_request(self._account, pack)
        ).draft
        return draft.sentence.text, [
            SignResult.from_sign(word.sign).model_dump() for word in draft.words
        ]

    def teach(self, video: Path, pack: str, word: str) -> str:
        return self._job(
            video, self._service.submitter.build_teach_request(self._account, word, pack)
        ).taught.word

    def write(self, lines: list[str], language: str) -> list[str]:
        from sonqol.generation.typed import parse_line

        return [self._writer.write(parse_line(line), language).text for line in lines]

    def voice(self, job_id: str) -> bytes:
        sentence = self._service.drafts.get(self._user_id, job_id).sentence
        return self._service.media.synthesize_voice(self._user_id, sentence, job_id)

    def listen(self, note: bytes, language: str) -> str:
        return self._service.media.transcriber.transcribe(note, language)

    def preview(self, pack: str, words: list[str]) -> bytes:
        return self._service.media.render_signs(self._user_id, pack, words)

    def find_signs(self, pack: str, text: str) -> list[str]:
        return [sign.word for sign in self._service.vocabulary.search(self._user_id, pack, text)]

    def history(self, text: str, cursor: str | None) -> list[str]:
        page = self._service.history.search(self._user_id, text, cursor=cursor)
        return [job.draft.sentence.text for job in page.items]

    def live(self, pack: str, frames: list):
        from benchmarks.speed.captions import by_cpu_clock
        from sonqol.service.live.process import create_live_reader

        return by_cpu_clock(create_live_reader(self._recognizer, pack), frames)

    def _job(self, video: Path, order):
        from sonqol.service.jobs.submitter import Upload

        with video.open("rb") as file:
            job = self._service.submitter.submit(self._user_id, order, [Upload(video.name, file)])
        self._worker.run(self._service.queue.claim())
        return self._service.history.get(self._user_id, job.id)

    @cached_property
    def _recognizer(self):
        from sonqol.recognition.tracking import Tracker
        from sonqol.service.engines import create_recognizer

        recognizer = create_recognizer(self._settings)
        if self._exact:
            recognizer.tracker = Tracker(self._settings.cache, self._settings.models, exact=True)
        return recognizer

    @cached_property
    def _writer(self):
        from sonqol.service.engines import create_sentence_writer

        return create_sentence_writer(self._settings)

    @cached_property
    def _service(self):
        from sonqol.service.service import Service

        return Service(self._settings)

    @cached_property
    def _worker(self):
        from sonqol.service.jobs.worker import Worker

        return Worker(self._service, self._recognizer)

    @cached_property
    def _account(self):
        return self._service.accounts.get(self._user_id)
