"""Finds the predicates of a run of words: chains of verbs, and the scope of each marker."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sonqol.generation.signing.features import VerbForm
from sonqol.generation.signing.tree import Link
from sonqol.generation.signing.word import BOUNDARY, Word

_MAX_CHAIN_LENGTH = 4
_MAX_SKIPPED_ADVERBS = 2
_FINITE_FORMS = (
    VerbForm.PAST,
    VerbForm.AORIST,
    VerbForm.POSTURE,
    VerbForm.REPORTED,
    VerbForm.PRESUMED,
    VerbForm.INTENDED,
    VerbForm.CONDITIONAL,
    VerbForm.IMPERATIVE,
)


@dataclass
class Predicate:
    """A chain with the markers in its scope. `adverbs` were signed among or right after them."""

    chain: list[Link]
    markers: list[Word] = field(default_factory=list)
    adverbs: list[Word] = field(default_factory=list)
    subordinator: Word | None = None

    @property
    def is_completed(self) -> bool:
        return any(word.has("completive") for word in (*self.markers, *self.adverbs))


Item = Word | Predicate


def find_predicates(run: Sequence[Word]) -> list[Item]:
    """Replace each chain of `run`, with its markers, by one `Predicate`."""
    items: list[Item] = []
    negations: list[Word] = []
    last_verb = max((index for index, word in enumerate(run) if word.is_predicative), default=0)
    for index, word in enumerate(run):
        before = run[index - 1] if index else BOUNDARY
        following = run[index + 1] if index + 1 < len(run) else BOUNDARY
        current, skipped = _find_open_predicate(items)
        adjacent = None if skipped else current
        if word.has("negation") and _negates_next(word, before, adjacent, following):
            negations.append(word)
        elif current and not negations and _is_marker(word, current, skipped, following):
            del items[len(items) - len(skipped) :]
            _add_marker(current, word, skipped)
        elif adjacent and _subordinates(word, adjacent, following, leads_on=index < last_verb):
            adjacent.subordinator = word
        elif adjacent and _continues_chain(items, adjacent, word, following):
            _extend_chain(adjacent.chain, Link(word, bool(negations)))
            adjacent.markers += negations
            negations = []
        elif word.is_predicative and not _negates_quality(
            word, run[max(index - 2, 0) : index], following
        ):
            link = Link(word, bool(negations) or word.has("negation"))
            items.append(Predicate([link], negations))
            negations = []
        else:
            items.append(word)
    return items


def _find_open_predicate(items: list[Item]) -> tuple[Predicate | None, list[Word]]:
    """The last predicate, if only adverbs came after it, and those adverbs."""
    skipped: list[Word] = []
    for item in reversed(items[-_MAX_SKIPPED_ADVERBS - 1 :]):
        if isinstance(item, Predicate):
            return (None if item.subordinator else item), skipped
        is_adverb = item.has("when", "degree", "negative", "where") or item.has("adverbial")
        if not is_adverb or item.has("wh"):
            break
        skipped.insert(0, item)
    return None, []


def _is_marker(word: Word, predicate: Predicate, skipped: list[Word], following: Word) -> bool:
    """Negation, completion and tense are signed after the verb that they belong to."""
    verb = predicate.chain[-1].word
    if word.has("negation"):
        if following.has("state_adjective") and not word.has("existential"):
            return not skipped and not following.has("adverbial")
        return not (predicate.is_completed and skipped)
    if word.has("tense_marker"):
        return verb.is_root and not following.has("modal")
    if word.has("hortative"):
        return verb.is_verb and verb.is_root
    if not word.has("completive") or not verb.is_root:
        return False
    return not skipped or word.has("silent")


def _add_marker(predicate: Predicate, word: Word, skipped: list[Word]) -> None:
    predicate.adverbs += skipped
    if word.has("negation"):
        predicate.chain[-1].negated |= not any(link.negated for link in predicate.chain)
    is_written = word.has("completive") and not word.has("silent")
    (predicate.adverbs if is_written else predicate.markers).append(word)


def _subordinates(word: Word, predicate: Predicate, following: Word, *, leads_on: bool) -> bool:
    """COME AFTER ... is "after coming", unless a noun of time follows: COME AFTER LESSON."""
    verb = predicate.chain[-1]
    if not word.has("clausal") or not verb.word.is_verb or following.has("time", "event", "figure"):
        return False
    if word.has("later", "earlier") and (
        verb.negated or verb.word.has("state", "mishap", "thing_subject")
    ):
        return False
    ends = following is BOUNDARY and not word.has("later", "earlier")
    return leads_on or following.is_subject_pronoun or ends


def _negates_next(word: Word, before: Word, current: Predicate | None, following: Word) -> bool:
    """Signers also put "not" first: I NOT KNOW."""
    if not following.is_predicative or following.has("negation", "silent"):
        return False
    if current:
        last = current.chain[-1]
        if not last.word.is_verb or (word.has("existential") and following.has("need")):
            return False
        # A trouble is the reason for what is then denied: FALL NOT BREATHE.
        is_reason = last.word.has("mishap", "hurts", "delay") or current.is_completed
        is_particle = not word.has("existential")
        return following.has("modal") or (is_particle and (is_reason or last.negated))
    if word.has("existential"):
        holds = before.is_noun and not before.has("personal")
        return not (holds or before.is_adjective or before.has("still"))
    return not before.is_adjective or before.has("manner")


def _negates_quality(word: Word, earlier: Sequence[Word], following: Word) -> bool:
    """NO beside an adjective is "not", where beside a noun it is "there is no"."""
    if not word.has("negation"):
        return False
    before = earlier[-1] if earlier else BOUNDARY
    if before.is_adjective:
        return not before.has("colour", "attribute_only") and not earlier[0].has("utility")
    return following.is_adjective and before.has("personal", "boundary")


def _continues_chain(items: list[Item], predicate: Predicate, word: Word, following: Word) -> bool:
    chain = predicate.chain
    last = chain[-1].word
    if len(chain) >= _MAX_CHAIN_LENGTH or word.has("existential") or predicate.is_completed:
        return False
    earlier = [item for item in items[-_MAX_CHAIN_LENGTH:-1] if isinstance(item, Word)]
    is_open = len(chain) == 1 and (
        last.has("modal") or not (predicate.adverbs or (chain[0].negated and last.has("motion")))
    )
    if is_open and word.is_verb and word.is_root and _takes_next_verb(last, earlier):
        return True
    if not last.is_verb or last.signed.form in _FINITE_FORMS:
        return False
    if word.is_adjective and last.is_root and following.has("boundary", "negation"):
        return _judges_action(word, last, earlier)
    if not word.is_verb or word.has("modal"):
        return word.is_predicative and not last.has("need")
    if not last.is_root:
        return True
    return not chain[-1].negated and _takes_previous_verb(word, last)


def _takes_next_verb(word: Word, earlier: list[Word]) -> bool:
    """WANT GO, BEGIN READ, FORGET BUY: unless the first already has a noun as its object."""
    has_object = any(other.is_noun and not other.has("animate", "time") for other in earlier[-1:])
    if word.has("modal") and word.is_root:
        return not (has_object and word.has("need", "likes"))
    return word.is_root and word.has("phase", "control") and (word.has("rescue") or not has_object)


def _takes_previous_verb(word: Word, last: Word) -> bool:
    if word.has("posture", "phase") and not word.has("resides"):
        return not last.has("modal")
    if last.has("mishap", "delay", "hurts", "thing_subject", "peril", "modal", "phase"):
        return word.has("resultative", "posture")
    if last.has("motion", "state"):
        return word.has("control", "posture", "copula", "ability") and not word.has("rescue")
    return bool(word.get_value("link")) or word.has("posture") or last.has("manner")


def _judges_action(adjective: Word, verb: Word, earlier: list[Word]) -> bool:
    """SMOKE HARMFUL judges the action; I RUN FAST says how it was done."""
    if adjective.has("human"):
        return bool(adjective.lexeme.frame)
    if verb.has("hurts", "thing_subject", "modal"):
        return False
    has_doer = any(word.has("animate") for word in earlier)
    if adjective.has("state_adjective") and not adjective.has("intensity") and not has_doer:
        return True
    is_felt = adjective.has("felt") and not adjective.has("intensity")
    return is_felt or not (has_doer or adjective.has("colour", "amount", "manner"))


def _extend_chain(chain: list[Link], link: Link) -> None:
    """The main verb comes first, wherever "want", "must" and "begin" were signed."""
    last, word = chain[-1].word, link.word
    auxiliary_first = len(chain) == 1 and last.has("modal", "phase", "control") and last.is_root
    is_main = word.is_verb and word.is_root and not word.has("modal", "phase", "ability")
    if auxiliary_first and (is_main or not last.is_verb):
        chain.insert(0, link)
    else:
        chain.append(link)
