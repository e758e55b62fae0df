"""Against llama.cpp with a 135M model: too small for Korean, so a real test of the fallback."""

import pytest

from sonqol.domain.sentence import Grammar, Writer
from sonqol.generation import SentenceWriter
from sonqol.generation.korean.validation.validator import KoreanValidator
from sonqol.generation.llm.conversation import Conversation
from sonqol.generation.typed import parse_line
from tests.support.llama import llama_server

pytestmark = pytest.mark.slow
TIMEOUT_S = 120


@pytest.fixture(scope="module")
def server():
    with llama_server(max_tokens=96) as running:
        yield running


def test_structured_output_comes_back_and_a_rejection_is_retried(server):
    seen = []

    def reject_the_first(text):
        seen.append(text)
        return "Try again." if len(seen) == 1 else None

    data = {"language": "English", "signs": [["I"], ["like"], ["tea"]], "mood": "statement"}
    text = Conversation(server, TIMEOUT_S).ask("write", data, reject_the_first, lambda: True)

    assert len(seen) == 2
    assert text == seen[1] != ""


def test_whatever_the_model_says_the_korean_is_faithful(server):
    glosses = parse_line("나 오늘 약 2 개 먹다 아니다")
    calls = []

    sentence = SentenceWriter(server, timeout_s=TIMEOUT_S).write(
        glosses, "ko", may_call_llm=lambda: not calls.append(1)
    )

    assert KoreanValidator(glosses, Grammar()).find_problem(sentence.text) is None
    assert len(calls) in ((2,) if sentence.writer is Writer.RULES else (1, 2))
