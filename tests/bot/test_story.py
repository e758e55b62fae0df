"""Invite, sign, fix, send, get a spoken reply, teach a sign and use it."""

import pytest

from sonqol.domain.sentence import Mood, Sentence, Writer
from sonqol.rendering.words import DEMO_SENTENCES
from tests.support.recordings import clips_of
from tests.support.service import render_video
from tests.support.speech import seconds_of
from tests.support.speech_models import tiny_whisper
from tests.support.telegram_bot import get_sentence, join, sign, wait_until_idle
from tests.support.videos import join as join_clips

# The words that are typed, said and taught. The first replaces the first sign of the video.
KOREAN = "내일", "지하철에서 음식을 먹었어요", "무지개"
KAZAKH = "әке", "Билеттерді сатып алдым", "кемпірқосақ"


def spoken(service, text, language):
    return service.media.speaker.speak(Sentence(text, language, Mood.STATEMENT, Writer.WORDS))


def run_story(telegram, bot, llm, language, words, message, new_sign):
    typed, said, taught = words
    service = bot(stt_model="scripted", llm_base_url=llm.base_url)
    signer, contact = telegram.person("Signer", language), telegram.person("Hearer", language)
    join(signer, contact)

    draft = sign(signer, message)
    first = get_sentence(draft)
    signer.press("✏️", draft)
    signer.press(signer.assert_received("◀️").labels[0], draft)
    signer.press("⌨️", signer.assert_received("👁"))
    signer.assert_received("⌨️")
    signer.say(typed)
    draft = signer.assert_received("📝")
    fixed = get_sentence(draft)
    assert fixed != first
    assert fixed.lower().startswith(typed)
    wait_until_idle(telegram, service)
    assert signer.got("📝") == [draft]
    assert not contact.got(fixed)
    assert not contact.got(first)

    signer.press("📨", draft)
    signer.assert_received("✅")
    (text,), (voice,) = contact.got(fixed, "text"), contact.got(fixed, "voice")
    assert text.text.splitlines()[:2] == ["🤟 Signer", fixed]
    assert seconds_of(voice.content) > 0.7

    llm.hears(said)
    contact.send_voice(spoken(service, said, language))
    transcript = contact.assert_received(said)
    wait_until_idle(telegram, service)
    assert not signer.got(said)
    contact.press("📨", transcript)
    signer.press("🤟", signer.assert_received(said))
    assert " · " in signer.assert_received(kind="animation").text

    signer.say(f"/teach {taught}")
    signer.assert_received(taught)
    signer.send_video(new_sign)
    signer.assert_received("🌍")
    assert get_sentence(sign(signer, new_sign)).lower().startswith(taught)


@pytest.mark.parametrize(
    ("language", "pack", "words", "unknown"),
    [("ko", "korean", KOREAN, ("kazakh", "билет")), ("kk", "kazakh", KAZAKH, ("korean", "어제"))],
)
def test_with_the_drawn_signer(telegram, bot, llm, language, pack, words, unknown):
    message = render_video(*DEMO_SENTENCES[pack], pack=pack)
    run_story(
        telegram, bot, llm, language, words, message, render_video(unknown[1], pack=unknown[0])
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "words", "folder", "glosses"),
    [
        ("ko", KOREAN, "korean-words", ("어제", "여동생", "만나다")),
        ("kk", KAZAKH, "russian-words", ("мать", "билет", "купить")),
    ],
)
def test_with_real_recordings(telegram, bot, llm, data, tmp_path, language, words, folder, glosses):
    """The packs were built from these recordings, so this says nothing of accuracy."""
    join_clips(clips_of(data / "video" / folder, *glosses), message := tmp_path / "message.mp4")
    new_sign = min((data / "video" / "arabic-words").glob("*.mp4"))
    run_story(telegram, bot, llm, language, words, message.read_bytes(), new_sign.read_bytes())


@pytest.mark.slow
def test_real_whisper_writes_down_a_reply(telegram, bot):
    service = bot(whisper=str(tiny_whisper()))
    signer, contact = telegram.person("Signer", "en"), telegram.person("Hearer", "en")
    join(signer, contact)
    contact.send_voice(spoken(service, "Good morning. Please bring some water tomorrow.", "en"))
    transcript = contact.assert_received("Is this what you said?")
    heard = transcript.text.splitlines()[1]
    assert "morning" in heard.lower()
    contact.press("Send to Signer", transcript)
    assert signer.assert_received("🎤 Hearer", since=0).text.splitlines()[1] == heard
