"""Everything that is stored about a user, as one zip file."""

import csv
import io
import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import IO

from pydantic_core import to_json
from sqlmodel import col, select

from sonqol.packs.format import SUFFIX, write_pack
from sonqol.packs.pack import Pack
from sonqol.service.accounts.accounts import Accounts
from sonqol.service.accounts.credentials import Credentials
from sonqol.service.jobs.job import Job
from sonqol.service.lessons.lessons import Lessons
from sonqol.service.limits import Limits
from sonqol.service.messaging.messages import export_conversations
from sonqol.service.store.database import Database
from sonqol.service.store.tables import ClipRow, JobRow


class Exporter:
    def __init__(
        self,
        db: Database,
        limits: Limits,
        accounts: Accounts,
        credentials: Credentials,
        lessons: Lessons,
    ) -> None:
        self._db = db
        self._limits = limits
        self._accounts = accounts
        self._credentials = credentials
        self._lessons = lessons

    def write(self, user_id: str, out: IO[bytes]) -> None:
        """No name inside the archive comes from a user."""
        self._limits.consume(user_id, self._limits.exports)
        with (
            zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as zipped,
            self._db.reading() as session,
        ):
            rows = select(JobRow).where(JobRow.user_id == user_id).order_by(JobRow.id)
            _write_history(zipped, map(Job.of, session.exec(rows.execution_options(yield_per=100))))
            documents = {
                "account": self._accounts.get(user_id),
                "keys": self._credentials.list_keys(user_id),
                "lessons": self._lessons.all(user_id),
                "conversations": export_conversations(session, user_id),
            }
            for name, document in documents.items():
                zipped.writestr(f"{name}.json", to_json(document, indent=1))
            for pack in self._lessons.as_packs(user_id):
                zipped.writestr(f"signs/{pack.name}{SUFFIX}", _serialize_pack(pack))
            clips = select(ClipRow).join(JobRow).where(JobRow.user_id == user_id)
            tracked = clips.where(col(ClipRow.tracked_at).is_not(None))
            for clip in session.exec(tracked.execution_options(yield_per=10)):
                zipped.writestr(f"landmarks/{clip.job_id}-{clip.position}.npz", clip.track or b"")


def _write_history(zipped: zipfile.ZipFile, jobs: Iterable[Job]) -> None:
    """One job at a time, since a long history would not fit in memory."""
    spreadsheet = io.StringIO()
    table = csv.writer(spreadsheet, quoting=csv.QUOTE_ALL)
    table.writerow(["id", "time", "video", "pack", "language", "words", "sentence"])
    with zipped.open("history.json", "w", force_zip64=True) as document:
        document.write(b"[")
        for number, job in enumerate(jobs):
            document.write((b",\n" if number else b"\n") + to_json(job))
            if draft := job.draft:
                words = " ".join(str(word.gloss) for word in draft.words if not word.dropped)
                sentence = draft.sentence
                cells = [job.video, draft.pack or "", sentence.language, words, sentence.text]
                table.writerow([job.id, job.created_at.isoformat(), *map(_escape_formula, cells)])
        document.write(b"\n]\n")
    zipped.writestr("history.csv", spreadsheet.getvalue().encode("utf-8-sig"))


def _escape_formula(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(tuple("=+-@＝＋－＠\t\r\n")) else cell


def _serialize_pack(pack: Pack) -> bytes:
    with tempfile.TemporaryDirectory() as directory:
        write_pack(replace(pack, name=f"my-{pack.name}"[:50]), path := Path(directory, "pack"))
        return path.read_bytes()
