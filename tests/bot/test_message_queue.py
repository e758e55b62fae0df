"""The stored queues, by themselves."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from sonqol.domain.signs import Gloss
from sonqol.service.errors import LeaseLostError
from sonqol.service.messaging.mentions import find_mentions
from tests.support.sample_database import SAMPLES_DIRECTORY
from tests.support.service import service

__all__ = ["service"]


def test_rivals_take_each_mail_once_and_in_order(service):
    outbox, done = service.outbox, []
    with service.transaction():
        for number in range(60):
            outbox.put(number % 3, None, {"number": number})

    def work():
        while outbox.count_pending():
            for mail in outbox.claim(2):
                with outbox.acknowledge(mail):
                    done.append(mail.body["number"])
            time.sleep(0.002)

    with ThreadPoolExecutor() as threads:
        for rival in [threads.submit(work) for _ in range(4)]:
            rival.result()
    for chat in range(3):
        assert [number for number in done if number % 3 == chat] == list(range(chat, 60, 3))


def test_only_the_latest_holder_can_finish_mail(service):
    service.outbox.leases.seconds = 0
    service.outbox.put(1, None, {})
    (stalled,), (successor,) = service.outbox.claim(1), service.outbox.claim(1)
    with pytest.raises(LeaseLostError), service.outbox.acknowledge(stalled):
        pass
    with pytest.raises(ZeroDivisionError), service.outbox.acknowledge(successor):
        _ = 1 / 0
    assert service.outbox.count_pending() == 1


@pytest.mark.parametrize(
    ("language", "text", "known", "found"),
    [
        ("ko", "나무를 봤고 공부했어요", "나 보다 공부하다", "보다 공부하다"),
        ("kk", "Анам билеттерді сатып алды", "алу сатып_алу билет ана", "ана билет сатып_алу"),
        ("en", "Thank you, Catherine!", "cat you thank_you", "thank_you"),
        ("ko", "!!!", "나", ""),
    ],
)
def test_words_are_found_under_their_endings_but_not_inside_others(language, text, known, found):
    def glosses(words):
        return [Gloss((word.replace("_", " "),)) for word in words.split()]

    assert find_mentions(text, language, glosses(known)) == glosses(found)


@pytest.mark.one_machine
def test_a_message_that_an_earlier_release_stored_is_still_delivered(telegram, bot, home):
    home.mkdir()
    (home / "sonqol.db").write_bytes((SAMPLES_DIRECTORY / "0002.db").read_bytes())
    mother = telegram.person("Анасы")
    mother.id = 2**40 + 1
    telegram.api.chats[mother.id] = {"id": mother.id, "type": "private"}
    bot()
    assert mother.assert_received("Әлия", "text").text.splitlines()[1] == "Мен хат жаздым."
