"""Writes a sample of the current database format, which every later release must open."""

import hashlib
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlmodel import update

from sonqol.domain.sentence import Tense
from sonqol.rendering.words import DEMO_SENTENCES
from sonqol.service.drafts.fixes import Fix, Pick
from sonqol.service.jobs.submitter import RemoteVideo
from sonqol.service.service import Service
from sonqol.service.store.tables import CredentialRow
from sonqol.settings import Settings
from tests.support.service import render_video, run_job, teach_sign

SAMPLE_KEY = "the key of the sample's only account"
SAMPLES_DIRECTORY = Path(__file__).parents[1] / "service" / "samples"


def fill(service):
    user = service.accounts.get_or_create_by_telegram_id(2**40, "Әлия", "kk")
    service.credentials.create_key(user.id)
    with service._db.transaction() as session:
        digest = hashlib.sha256(SAMPLE_KEY.encode()).hexdigest()
        session.exec(update(CredentialRow).values(digest=digest))
    typed = service.drafts.write(user.id, ["мен", "хат", "жазу"], "kk", Fix(tense=Tense.PAST))
    mother = service.accounts.get_or_create_by_telegram_id(2**40 + 1, "Анасы", "kk")
    contact = service.contacts.accept(mother.id, service.contacts.invite(user.id))
    service.sending.send(user.id, typed.id, typed.revision, contact.id)
    # Drawn from the Slovo prototypes that ship in the `kazakh` pack.
    video = render_video(DEMO_SENTENCES["kazakh"][0], pack="kazakh")
    signed = run_job(service, user, video, order=service.submitter.build_translation_request(user))
    service.drafts.fix(user.id, signed.id, Fix(words=[Pick(index=0, choice=1)]))
    run_job(service, user, b"no video")
    (lesson_id,) = teach_sign(service, user, "무지개", video).lesson_ids
    service.sharing.offer(user.id, lesson_id, consent=True)
    service.sharing.decide(lesson_id, approve=True)
    order = service.submitter.build_translation_request(user)
    service.submitter.submit_remote(
        user.id, order, RemoteVideo("file"), key="k", reply_to={"chat": 1}
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        fill(Service(Settings(home=home, _env_file=None)))
        with closing(sqlite3.connect(Path(home, "sonqol.db"))) as database:
            (revision,) = database.execute("SELECT version_num FROM alembic_version").fetchone()
            database.execute("VACUUM INTO ?", [str(SAMPLES_DIRECTORY / f"{revision}.db")])
