"""The LLM's two tasks, writing and translating, each with its validator."""

from collections.abc import Callable, Sequence

from babel import Locale

from sonqol.domain.sentence import Grammar, Sentence, Token, Writer
from sonqol.domain.server import ModelServer
from sonqol.domain.signs import Gloss
from sonqol.generation.backend import ContourBackend, ValidatingBackend, load_backend
from sonqol.generation.llm.conversation import Conversation
from sonqol.generation.llm.surface_checks import SurfaceValidator, find_translation_problem

MayCall = Callable[[], bool]


class LlmWriter:
    """Each method returns None when no answer passed validation."""

    def __init__(self, server: ModelServer, timeout_s: float) -> None:
        self._conversation = Conversation(server, timeout_s)

    def write(
        self, glosses: Sequence[Gloss], language: str, grammar: Grammar, may_call: MayCall
    ) -> Sentence | None:
        backend = load_backend(language)
        validator = (
            backend.create_validator(glosses, grammar)
            if isinstance(backend, ValidatingBackend)
            else SurfaceValidator(glosses, language, grammar)
        )
        request = {
            "language": _get_language_name(language),
            "signs": [gloss.words for gloss in glosses],
            "style": grammar.style,
            **({"gender": grammar.gender} if grammar.gender else {}),
            **validator.request_fields,
        }
        text = self._conversation.ask(
            validator.prompt_name, request, validator.find_problem, may_call
        )
        return None if text is None else validator.build_sentence(text)

    def translate(self, sentence: Sentence, to: str, may_call: MayCall) -> Sentence | None:
        request = {
            "from": _get_language_name(sentence.language),
            "to": _get_language_name(to),
            "text": sentence.text,
        }
        text = self._conversation.ask(
            "translate",
            request,
            lambda answer: find_translation_problem(sentence, answer, to),
            may_call,
        )
        if text is None:
            return None
        backend = load_backend(to)
        contour = backend.compute_contour(text) if isinstance(backend, ContourBackend) else ()
        tokens = tuple(map(Token, text.split()))
        return Sentence(text, to, sentence.mood, Writer.LLM, contour=contour, tokens=tokens)


def _get_language_name(language: str) -> str:
    return str(Locale("en").languages.get(language, language))
