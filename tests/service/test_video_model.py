"""The video model and the signer's history in jobs. The model is a stand-in."""

from sonqol.domain.signs import Sign
from sonqol.rendering.words import DEMO_SENTENCES
from tests.support.service import render_video, run_job, store_reading, teach_sign
from tests.support.video_model import save_video_model


def test_a_lesson_keeps_its_embedding_after_the_video_is_deleted(service, alice, tmp_path):
    video = render_video(DEMO_SENTENCES["kazakh"][0], pack="kazakh")
    assert [one.kind for one in run_job(service, alice, video).draft.notices] == ["landmarks_only"]

    service.settings.video_model = str(save_video_model(tmp_path))
    (lesson_id,) = teach_sign(service, alice, "무지개", video).lesson_ids
    assert not list(service.videos.listing())
    assert service.lessons.example(lesson_id).descriptors["s3d"].shape == (1024,)
    draft = run_job(service, alice, video).draft
    assert ([str(word.gloss) for word in draft.words], draft.notices) == (["무지개"], ())


def test_only_the_known_signs_of_ones_own_sent_messages_are_history(service, alice, bob):
    signs = (
        Sign(0, 1, ("су",), 0.9, known=True, sign_id="вода"),
        Sign(1, 2, ("үй",), 0.3, known=False, sign_id="дом"),
    )
    job = store_reading(service, alice.id, signs, pack="kazakh")
    assert not service.sent_signs.count_uses(alice.id, "kazakh")

    service.sending.send(alice.id, job.id, job.revision, None)
    assert service.sent_signs.count_uses(alice.id, "russian") == {"вода": 1}
    assert not service.sent_signs.count_uses(alice.id, "korean")
    assert not service.sent_signs.count_uses(bob.id, "russian")
