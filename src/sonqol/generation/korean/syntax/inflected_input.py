"""Grammar that was typed as Korean writes it, 가지 않다, and not as it is signed, 가다 않다."""

from dataclasses import replace
from functools import cache

from sonqol.generation.korean.morphology.conjugation import conjugate, get_stem
from sonqol.generation.korean.morphology.lexicon import load_lexicon
from sonqol.generation.korean.morphology.word import Marker, Word, WordClass

# The ending that each auxiliary asks of the verb before it.
_ENDING_BEFORE = {
    "싶다": "고",
    **dict.fromkeys(("않다", "못하다", "말다", "마세요"), "지"),
    **dict.fromkeys(("수 있다", "수 없다"), "을"),
    **dict.fromkeys(("주다", "주세요", "드리다", "보다"), "어"),
    **dict.fromkeys(("되다", "괜찮다"), "어도"),
}
_NEVER_AFTER_NOUNS = ("싶다", "않다", "수 있다", "수 없다")


def restore_dictionary_forms(words: list[Word]) -> list[Word]:
    words = list(words)
    for index in range(len(words) - 1):
        word, auxiliary = words[index : index + 2]
        ending = _ENDING_BEFORE.get(auxiliary.text)
        if auxiliary.text in ("하다", "되다") and word.text.endswith("야"):
            ending, auxiliary = (
                "어야",
                replace(auxiliary, word_class=WordClass.MARKER, marker=Marker.MUST),
            )
        if (
            ending
            and _may_be_form(word, auxiliary)
            and (verb := _list_forms(ending).get(word.text))
        ):
            words[index : index + 2] = [replace(verb, sources=word.sources), auxiliary]
    return words


def _may_be_form(word: Word, auxiliary: Word) -> bool:
    """사고 is an accident and 차 is tea, unless only a verb can stand there."""
    if word.is_predicate or word.has("number") or (word.has("name") and not word.has("guessed")):
        return False
    if word.text not in load_lexicon().nouns and word.text not in load_lexicon().function_words:
        return True
    # 신고 싶다 wants to report, but 보고 싶다 is how one misses someone.
    return auxiliary.text in _NEVER_AFTER_NOUNS and (not word.has("act") or word.text == "보고")


@cache
def _list_forms(ending: str) -> dict[str, Word]:
    """Of two verbs with one form, either will do: the auxiliary writes that form again."""
    return {
        conjugate(get_stem(text), ending): verb for text, verb in load_lexicon().predicates.items()
    }
