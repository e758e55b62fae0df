import numpy as np
import pytest

from sonqol.domain.errors import InvalidInputError, NotFoundError
from sonqol.domain.signs import Gloss
from sonqol.packs.pack import PackEntry
from sonqol.packs.repository import PackRepository
from sonqol.recognition.recognizer import Recognizer
from sonqol.rendering.words import DEMO_SENTENCES
from sonqol.service.drafts.fixes import Fix, Type
from sonqol.service.engines import create_recognizer
from sonqol.service.enums import Sharing
from sonqol.service.lessons.core_words import core_words
from tests.support.service import render_video, run_job, teach_sign

KNOWN = DEMO_SENTENCES["korean"][0]


def new_sign():
    """A sign that the Korean pack does not have."""
    return render_video(DEMO_SENTENCES["kazakh"][0], pack="kazakh")


def reads(service, user, word):
    """Whether the new sign is read as `word`, or even offered as it."""
    (read,) = run_job(service, user, new_sign()).draft.words
    offered = any(word in choice.words for choice in read.choices)
    assert offered == (read.gloss.known and word in read.gloss.words)
    return offered


def test_a_taught_sign_works_at_once_for_its_owner_alone_until_forgotten(service, alice, bob):
    (lesson_id,) = teach_sign(service, alice, "무지개", new_sign()).lesson_ids
    assert reads(service, alice, "무지개")
    assert not reads(service, bob, "무지개")
    assert service.vocabulary.search(alice.id, "korean", "무지")[0].personal == 1
    assert service.vocabulary.search(bob.id, "korean", "무지") == []
    assert service.vocabulary.search(alice.id, "russian", "무지") == []
    service.lessons.forget(alice.id, lesson_id)
    assert not reads(service, alice, "무지개")


def test_a_lesson_is_described_once_for_all_workers_and_again_for_another_encoder(
    service, alice, monkeypatch
):
    def in_a_new_worker(encoder):
        recognizer = create_recognizer(service.settings.model_copy(update={"encoder": encoder}))
        descriptions = service.create_lesson_descriptors(recognizer)
        ((_, description),) = descriptions.in_use(alice.id, "korean")
        return description

    teach_sign(service, alice, "무지개", new_sign())
    plain, learned = in_a_new_worker("off"), in_a_new_worker("shipped")
    assert plain.embeddings.shape != learned.embeddings.shape
    monkeypatch.delattr(Recognizer, "describe")
    for stored, made in zip(in_a_new_worker("shipped"), learned, strict=True):
        np.testing.assert_array_equal(stored, made, strict=True)


def test_teaching_warns_of_a_sign_that_looks_the_same(service, alice):
    assert teach_sign(service, alice, KNOWN, render_video(KNOWN)).lookalike is None
    assert KNOWN in teach_sign(service, alice, "무지개", render_video(KNOWN)).lookalike.words


def test_a_correction_is_learned_only_on_request_and_only_once(service, alice):
    job = run_job(service, alice, new_sign())
    service.drafts.fix(alice.id, job.id, Fix(words=[Type(index=0, text="무지게")]))
    assert service.lessons.all(alice.id) == []
    first = service.examples.remember(alice.id, job.id, 0)
    assert service.examples.remember(alice.id, job.id, 0).id == first.id

    service.drafts.fix(alice.id, job.id, Fix(words=[Type(index=0, text="무지개")]))
    service.examples.remember(alice.id, job.id, 0)
    assert [lesson.word for lesson in service.lessons.all(alice.id)] == ["무지개"]
    service.history.delete(alice.id, job.id)
    assert reads(service, alice, "무지개")


def test_sharing_takes_consent_and_approval_and_can_be_withdrawn(service, alice, bob):
    (lesson_id,) = teach_sign(service, alice, "무지개", new_sign()).lesson_ids
    assert service.sharing.offers() == []
    with pytest.raises(NotFoundError):
        service.sharing.decide(lesson_id, approve=True)
    with pytest.raises(InvalidInputError, match="consent"):
        service.sharing.offer(alice.id, lesson_id, consent=False)

    assert service.sharing.offer(alice.id, lesson_id, consent=True).consented_at
    assert not reads(service, bob, "무지개")
    service.sharing.decide(lesson_id, approve=True)
    assert reads(service, bob, "무지개")
    assert service.vocabulary.search(bob.id, "korean", "무지개")[0].shared == 1
    assert service.lessons.all(bob.id) == []

    assert service.sharing.withdraw(alice.id, lesson_id).sharing is Sharing.PRIVATE
    assert not reads(service, bob, "무지개")
    assert reads(service, alice, "무지개")
    with pytest.raises(NotFoundError):
        service.media.render_signs(bob.id, "korean", ["무지개"], "png")


def test_a_shared_sign_goes_with_its_signers_account(service, alice, bob):
    (lesson_id,) = teach_sign(service, alice, "무지개", new_sign()).lesson_ids
    service.sharing.offer(alice.id, lesson_id, consent=True)
    service.sharing.decide(lesson_id, approve=True)
    assert reads(service, bob, "무지개")
    service.accounts.delete(alice.id)
    assert not reads(service, bob, "무지개")


@pytest.mark.one_machine
def test_a_lesson_follows_its_sign_into_a_pack_with_more_synonyms(service, alice, home):
    teach_sign(service, alice, KNOWN, render_video(KNOWN))
    pack = service.packs.load("korean")
    wider = PackEntry(Gloss((KNOWN, "작일")), pack.find(KNOWN).examples)
    PackRepository(home / "packs").add(pack.with_only([wider]), replacing=True)
    (sign,) = service.vocabulary.search(alice.id, "korean")
    assert (sign.words, sign.personal) == ((KNOWN, "작일"), 1)


def test_guided_teaching_moves_on_as_words_are_taught(service, alice):
    def missing():
        words = service.vocabulary.core_words(alice.id, "kazakh")
        return [word.word for word in words if not word.recorded]

    first, *others = missing()
    teach_sign(service, alice, first.upper(), render_video(KNOWN), "kazakh")
    assert missing() == others


@pytest.mark.parametrize("language", ["ko", "kk", "ru", "en"])
def test_each_core_word_is_listed_once(language):
    words = [word for gloss in core_words(language) for word in gloss.words]
    assert len(set(words)) == len(words) > 60
