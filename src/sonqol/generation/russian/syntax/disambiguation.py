"""One word for each sign: the first synonym and reading that suits its neighbors."""

from collections.abc import Sequence
from dataclasses import replace

from sonqol.generation.russian.syntax.reading import make_name, read_entry
from sonqol.generation.signing.links import are_alike
from sonqol.generation.signing.word import BOUNDARY, Options, Word, make_marker

_WINDOW = 4


def choose_words(signs: Sequence[Options]) -> list[Word]:
    words: list[Word] = []
    for index, options in enumerate(signs):
        earlier = words[-_WINDOW:]
        later = [other[0] for other in signs[index + 1 : index + 1 + _WINDOW]]
        best = max(options, key=lambda word: _score_fit(word, earlier, later))
        words.append(replace(_reread_in_context(best, earlier, later), sources=best.sources))
    return words


def _score_fit(word: Word, earlier: list[Word], later: list[Word]) -> int:
    """Above zero where the neighbors call for this reading, below where they rule it out."""
    before, after = earlier[-1] if earlier else BOUNDARY, later[0] if later else BOUNDARY
    if word.has("consumes") and word.text == "есть":
        return 1 if _means_eat(earlier, after) else -1
    if word.has("naming") and word.text == "звать":
        return 1 if after.has("name", "unknown", "wh") or before.has("name", "how") else -1
    if word.has("silent"):
        is_said = before.has("state") or not any(other.is_noun for other in earlier)
        return 1 if before.is_verb and not (is_said and word.text == "всё") else -1
    if word.has("still") and word.text == "пока":
        return 1 if after.has("negation") or after.is_predicative or before.has("personal") else -1
    if word.has("conjunction") and word.text == "что":
        return 1 if before.has("reports") and len(later) > 1 and not after.is_predicative else -1
    if word.has("yes"):
        return (
            1
            if before is BOUNDARY and (after is BOUNDARY or after.has("personal", "thanks", "mark"))
            else -1
        )
    return 0


def _means_eat(earlier: list[Word], after: Word) -> bool:
    """есть is "to eat" and "there is"."""
    before = earlier[-1] if earlier else BOUNDARY
    if after.has("modal", "completive", "limit", "later") or before.has("modal", "phase"):
        return True
    has_eater = any(word.has("animate") for word in earlier)
    has_food = before.has("food", "animate", "still") or after.has("food")
    return has_eater and has_food and after.has("negation", "still", "food")


def _reread_in_context(word: Word, earlier: list[Word], later: list[Word]) -> Word:
    before, after = earlier[-1] if earlier else BOUNDARY, later[0] if later else BOUNDARY
    typed = word.sources[0].synonym
    is_open = (word.is_noun and word.has("unknown")) or (typed.istitle() and typed.isalpha())
    if before.has("naming") and is_open and not word.has("foreign", "name", "wh", "personal"):
        return make_name(typed)
    is_counted = any(near.is_noun and not near.has("personal", "time") for near in (before, after))
    if word.text == "всё" and word.is_noun and is_counted and not after.is_adjective:
        return read_entry("весь").with_traits("pluralizes")
    if word.text == "не" and before.is_noun and after.is_noun and are_alike(before, after):
        return make_marker("не", "conjunction", "joins", "choice", "contrast")
    if (verb := word.get_value("verb")) and before.has("body"):
        # The sign "pain" beside a part of the body is "hurts".
        return read_entry(verb)
    if (
        word.text == "быть"
        and not word.get_value("tense")
        and before.is_verb
        and not before.has("modal")
    ):
        return word.with_traits("tense_marker", "tense=past")
    if word.text == "с" and (before.has("time", "when") or after.has("time", "when", "figure")):
        is_leading = after.has("time", "when", "figure") and not before.has("time", "figure")
        return word.without_traits(*["proclitic"] * (not is_leading)).with_traits("limit")
    if word.text == "ещё" and not _means_still(before, later):
        return word.without_traits("still", "when").with_traits("focus")
    return word


def _means_still(before: Word, later: list[Word]) -> bool:
    """ещё is "still" and "more"."""
    after = later[0] if later else BOUNDARY
    is_more = after.is_number or after.has("times") or (after.is_noun and not before.is_predicative)
    return not is_more or any(word.has("negation", "hurts") for word in later)
