"""Keeps a live sentence as a message like any other, which can be fixed, spoken and learnt from."""

from sonqol.packs.pack import Pack
from sonqol.recognition.live import Utterance
from sonqol.recognition.recognizer import Reading
from sonqol.service.enums import JobKind, Status
from sonqol.service.jobs.job import Job, TranslationRequest, store_draft
from sonqol.service.pipeline import write_draft
from sonqol.service.service import Service
from sonqol.service.store.tables import ClipRow, JobRow
from sonqol.service.values import now


def keep_sentence(service: Service, user_id: str, pack: Pack, utterance: Utterance) -> Job:
    grammar = service.accounts.get(user_id).grammar
    reading = Reading(pack.name, pack.word_language, (utterance.signs,))
    draft = write_draft(service.drafts.create_builder(user_id), reading, [utterance.track], grammar)
    seconds = draft.clip_seconds[0]
    order = TranslationRequest(pack=pack.name, to=None, grammar=grammar).model_dump(mode="json")
    row = JobRow(user_id=user_id, kind=JobKind.TRANSLATE, order=order, seconds_read=seconds)
    row.status, row.finished_at = Status.DONE, now()
    store_draft(row, draft)
    clip = ClipRow(job_id=row.id, position=0, name="live", track=utterance.track.to_bytes())
    clip.tracked_at = now()
    with service.transaction():
        service.limits.consume(user_id, service.limits.edits)
        return service.history.insert_finished(row, clip)
