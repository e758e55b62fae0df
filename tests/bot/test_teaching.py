"""Teaching, sharing and looking up signs."""

import pytest

from sonqol.service.accounts.accounts import AccountChange
from tests.support.service import render_video
from tests.support.telegram_bot import sign, wait_until_idle

pytestmark = pytest.mark.usefixtures("korean_signer")


def list_lessons(service, person):
    return service.lessons.all(service.accounts.find_by_telegram_id(person.id).id)


def test_a_lookalike_is_warned_of_and_sharing_needs_consent(service, signer):
    signer.say("/teach")
    signer.say("[?]")
    signer.assert_received("cannot be a sign's word")
    signer.say("그제")
    signer.assert_received("sign for “그제”")
    signer.send_video(b"junk")
    signer.assert_received("not a video")
    signer.assert_received("sign for “그제”")
    signer.send_video(render_video("어제"))
    learned = signer.assert_received("Learned “그제”")
    assert "looks very like “어제”" in learned.text

    signer.press("Share with all", learned)
    consent = signer.assert_received("a drawn figure")
    assert not service.sharing.offers()
    signer.press("Yes, share", consent)
    assert len(service.sharing.offers()) == 1
    signer.press("Stop sharing")
    assert not service.sharing.offers()

    signer.say("/signs")
    signer.press("My signs")
    signer.press("그제", signer.assert_received("My signs: 1"))
    signer.press("Forget it", signer.assert_received("그제", "animation"))
    assert not list_lessons(service, signer)


@pytest.mark.slow
def test_the_guided_list_moves_on_until_it_is_cancelled(telegram, service, signer):
    user = service.accounts.find_by_telegram_id(signer.id).id
    words = sorted(service.vocabulary.core_words(user, "korean"), key=lambda core: core.known)
    expected = [core.word for core in words if not core.recorded]
    signer.say("/teach")
    signer.press("Suggest")
    signer.press("Skip", signer.assert_received(f"“{expected[0]}”"))
    signer.assert_received(f"“{expected[1]}”")
    for _ in range(2):
        signer.send_video(render_video("어제"), album="1")
    signer.assert_received(f"sign for “{expected[2]}”")
    taught = service.packs.load("korean").find(expected[1]).gloss.sign_id
    assert [lesson.sign_id for lesson in list_lessons(service, signer)] == [taught] * 2
    signer.say("/cancel")
    sign(signer, render_video())
    wait_until_idle(telegram, service)
    assert len(list_lessons(service, signer)) == 2


def test_a_video_that_answers_someone_is_not_taken_for_a_lesson(service, signer, contact):
    signer.say("/teach 그제")
    signer.assert_received("sign for “그제”")
    contact.say("When?")
    sign(signer, render_video("어제"), answers=signer.assert_received("When?"))
    assert not list_lessons(service, signer)


def test_signs_are_filtered_by_topic_and_one_without_an_example_is_explained(service, signer):
    user_id = service.accounts.find_by_telegram_id(signer.id).id
    service.accounts.change(user_id, AccountChange(pack="russian"))
    signer.say("/signs")
    signer.press("Topics", listing := signer.assert_received("Known signs"))
    signer.press("Money", signer.assert_received("Money"))
    signer.assert_received("деньги")
    assert "врач" not in listing.labels
    signer.say("/signs квитанция")
    signer.assert_received("Only the video model reads “квитанция”")


def test_signs_are_browsed_and_without_an_llm_text_searches_them(signer):
    signer.say("/signs")
    first = list((listing := signer.assert_received("Known signs: 544")).labels)
    signer.press("▶️", listing)
    assert signer.assert_received("◀️") is listing
    assert listing.labels[0] not in first
    signer.press(word := listing.labels[0], listing)
    signer.assert_received(word.removeprefix("≈ "), "animation")
    signer.say("먹었어요")
    signer.assert_received("먹다", "animation")
    signer.say("hospital")
    assert "not sent to anyone" in signer.assert_received("No sign is known for “hospital”").text
