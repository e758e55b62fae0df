"""Asks for a sentence, and asks once more with the reason when it is rejected."""

import json
import logging
import time
import unicodedata
from collections.abc import Callable, Mapping

from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from langchain_core.runnables import Runnable
from openai import APITimeoutError
from pydantic import BaseModel, ValidationError

from sonqol.domain.server import ModelServer
from sonqol.generation.llm.client import DEFAULT_TIMEOUT_S, chat_model
from sonqol.prompts import prompt

logger = logging.getLogger(__name__)

Check = Callable[[str], str | None]
"""Gives the reason why a sentence cannot be used, or None."""

_ATTEMPTS = 2
_REST_AFTER_TIMEOUT_S = 30.0
_MAX_GROWTH = 4
_NOT_JSON = 'The answer must be a JSON object with one string, "sentence".'


class Answer(BaseModel):
    """The finished sentence."""

    sentence: str


def create_sentence_model(
    server: ModelServer, timeout_s: float = DEFAULT_TIMEOUT_S
) -> Runnable[LanguageModelInput, object]:
    """A model whose output follows the schema of `Answer`."""
    model = chat_model(server, timeout_s=timeout_s)
    return model.with_structured_output(Answer, method="json_schema", strict=True)


class Conversation:
    """Safe to share between threads."""

    def __init__(self, server: ModelServer, timeout_s: float) -> None:
        self._model = create_sentence_model(server, timeout_s)
        self._resting_until = 0.0

    def ask(
        self, task: str, data: Mapping[str, object], check: Check, may_call: Callable[[], bool]
    ) -> str | None:
        """A sentence that passes the check, or None. `task` names the prompt."""
        request = _as_json(data)
        messages: list[BaseMessage] = [SystemMessage(prompt(task)), HumanMessage(request)]
        for _ in range(_ATTEMPTS):
            if time.monotonic() < self._resting_until or not may_call():
                return None
            problem: str | None
            try:
                text = self._sentence(messages)
            except ValidationError:
                text, problem = "", _NOT_JSON
            except Exception as error:  # Whatever a server does, the signer gets a sentence.
                self._give_up(error)
                return None
            else:
                too_long = len(text) > _MAX_GROWTH * len(request)
                problem = "The answer is far too long." if too_long else check(text)
            if problem is None:
                return text
            messages += [
                AIMessage(_as_json({"sentence": text[: len(request)]})),
                HumanMessage(f"{prompt('retry')}\n{_as_json({'reason': problem})}"),
            ]
        logger.info("The LLM's answers were rejected.")
        return None

    def _sentence(self, messages: list[BaseMessage]) -> str:
        answer = Answer.model_validate(self._model.invoke(messages))
        return " ".join(unicodedata.normalize("NFC", answer.sentence).split())

    def _give_up(self, error: Exception) -> None:
        if isinstance(error, APITimeoutError):
            # Or else every sentence would wait out the whole timeout while the server is down.
            self._resting_until = time.monotonic() + _REST_AFTER_TIMEOUT_S
        # The error's own text may quote the signer's words or the key.
        status = getattr(error, "status_code", None)
        cause = f"{type(error).__name__}, HTTP {status}" if status else type(error).__name__
        logger.warning("The LLM gave no answer (%s).", cause)


def _as_json(data: Mapping[str, object]) -> str:
    return json.dumps(data, ensure_ascii=False)
