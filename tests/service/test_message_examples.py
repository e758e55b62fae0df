"""Personal examples that are kept when a message is sent, and the set-up from one video."""

import pytest

from sonqol.service.accounts.accounts import AccountChange
from sonqol.service.drafts.fixes import Drop, Fix, Pick, Type
from sonqol.service.lessons.lessons import MAX_AUTOMATIC_PER_SIGN
from tests.support.service import render_video, run_job


@pytest.fixture
def send(service, alice):
    """Confirms a message for sharing, after an optional fix."""

    def send_draft(job, *word_fixes):
        job = service.drafts.fix(alice.id, job.id, Fix(words=word_fixes)) if word_fixes else job
        service.sending.send(alice.id, job.id, job.revision, None)
        return [lesson.word.split("/")[0] for lesson in service.lessons.all(alice.id)]

    return send_draft


def test_nothing_is_kept_without_consent_and_keeping_can_be_undone(service, alice, send):
    assert send(run_job(service, alice, render_video())) == []
    service.accounts.change(alice.id, AccountChange(keep_examples=True))
    job = run_job(service, alice, render_video())
    assert sorted(send(job)) == ["만나다", "어제", "여동생"]
    # A correction replaces them. A word typed over a sure sign is not that sign's meaning.
    assert send(job, Drop(index=0), Type(index=1, text="친구")) == ["만나다"]
    assert not service.examples.remember(alice.id, job.id, 1).automatic
    service.examples.forget(alice.id, job.id)
    assert send(service.history.get(alice.id, job.id)) == ["친구"]


def test_each_sign_keeps_only_its_newest_examples(service, alice, send):
    service.accounts.change(alice.id, AccountChange(keep_examples=True))
    jobs = [run_job(service, alice, render_video()) for _ in range(MAX_AUTOMATIC_PER_SIGN + 1)]
    service.examples.remember(alice.id, jobs[0].id, 0)
    for job in jobs:
        words = send(job)
    assert (words.count("어제"), words.count("여동생")) == (4, 3)
    assert [service.examples.count(alice.id, job.id) for job in jobs] == [0, 3, 3, 3]


def test_a_picked_word_is_read_after_one_send(service, alice, send):
    service.accounts.change(alice.id, AccountChange(keep_examples=True))
    job = run_job(service, alice, render_video())
    expected = job.draft.words[1].choices[1].sign_id
    send(job, Pick(index=1, choice=1))
    assert run_job(service, alice, render_video()).draft.words[1].sign.sign_id == expected


def test_several_words_are_taught_from_one_video(service, alice):
    def teach(first, *others):
        request = service.submitter.build_teach_request(alice, first, "korean", None, others)
        return run_job(service, alice, render_video(), order=request)

    words = service.vocabulary.list_setup_words(alice.id, "korean")
    assert len(words) == 10
    assert "shows 3 signs" in teach(*words).failure.message
    assert "out of order" in teach("여동생", "어제", "만나다").failure.message
    assert service.lessons.all(alice.id) == []
    assert len(teach(*words[:3]).taught.lesson_ids) == 3
    assert service.lessons.all(alice.id)[0].part_of_speech == "pronoun"
    assert service.vocabulary.list_setup_words(alice.id, "korean")[:7] == words[3:]
