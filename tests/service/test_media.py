"""Voice notes and drawings are made once, and kept no longer than what they were made from."""

from datetime import timedelta

import pytest
from sqlmodel import select, update

from sonqol.domain.errors import NotFoundError
from sonqol.service.drafts import voice_notes
from sonqol.service.drafts.fixes import Fix, Type
from sonqol.service.drafts.voice_notes import MessageNotes
from sonqol.service.service import Service
from sonqol.service.store.tables import VoiceNoteRow
from sonqol.service.values import now
from tests.support.service import render_video, teach_sign


def synthesize_voice(service, job):
    return service.media.synthesize_voice(job.user_id, job.draft.sentence, job.id)


def list_cached_notes(service):
    with service._db.reading() as session:
        return session.exec(select(VoiceNoteRow.sound).order_by(VoiceNoteRow.id)).all()


def change_notes(service, **values):
    with service._db.transaction() as session:
        session.exec(update(VoiceNoteRow).values(**values))


@pytest.fixture
def job(service, alice):
    return service.drafts.write(alice.id, ["hello"], "en")


def test_a_note_is_made_once_for_every_server_and_contact_until_a_fix(service, alice, bob, job):
    assert [synthesize_voice(service, job)] == list_cached_notes(service)
    change_notes(service, sound=b"as it was kept")
    assert synthesize_voice(Service(service.settings), job) == b"as it was kept"
    contact = service.contacts.accept(bob.id, service.contacts.invite(alice.id))
    sent, _ = service.sending.send(alice.id, job.id, job.revision, contact.id)
    assert (
        service.media.synthesize_relayed_voice(service.messages.get(bob.id, sent.id))
        == b"as it was kept"
    )

    fixed = service.drafts.fix(alice.id, job.id, Fix(words=[Type(index=0, text="goodbye")]))
    assert synthesize_voice(service, fixed).startswith(b"OggS")
    assert len(list_cached_notes(service)) == 1


@pytest.mark.parametrize("whole_account", [False, True])
def test_a_note_goes_with_its_message_and_cannot_come_back(service, job, home, whole_account):
    notes = MessageNotes(service._db, job.id)
    notes.put("key", b"my-private-voice" * 1000)
    if whole_account:
        service.accounts.delete(job.user_id)
    else:
        service.history.delete(job.user_id, job.id)
    notes.put("key", b"my-private-voice, which was being made meanwhile")
    assert list_cached_notes(service) == []
    assert not any(b"my-private" in path.read_bytes() for path in home.glob("sonqol.db*"))


def test_notes_go_when_they_are_old_or_too_many(service, alice, monkeypatch):
    monkeypatch.setattr(voice_notes, "MOST_BYTES", 7)
    for sound in (b"one", b"two", b"six"):
        notes = MessageNotes(service._db, service.drafts.write(alice.id, ["hello"], "en").id)
        notes.put("key", sound)
    assert list_cached_notes(service) == [b"two", b"six"]
    change_notes(service, expires_at=now() - timedelta(seconds=1))
    assert notes.get("key") is None
    service.cleanup.sweep()
    assert list_cached_notes(service) == []


def test_a_drawing_is_made_once_and_only_shown_while_its_sign_is_kept(service, alice, bob):
    media = service.media
    assert media.render_signs(alice.id, "korean", ["어제"], "png") is media.render_signs(
        bob.id, "korean", ["어제"], "png"
    )
    (lesson_id,) = teach_sign(service, alice, "무지개", render_video("어제")).lesson_ids
    assert media.render_lesson(alice.id, lesson_id) is media.render_signs(
        alice.id, "korean", ["무지개"]
    )
    service.lessons.forget(alice.id, lesson_id)
    with pytest.raises(NotFoundError):
        media.render_lesson(alice.id, lesson_id)
    with pytest.raises(NotFoundError):
        media.render_signs(alice.id, "korean", ["무지개"])
