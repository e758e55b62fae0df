"""One word for each sign: the first synonym and reading that suits its neighbours."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.kazakh.morphology.analyzer import get_root_inflection
from sonqol.generation.kazakh.morphology.generator import get_lexeme
from sonqol.generation.kazakh.morphology.guesser import could_be_verb_stem, guess_lexeme
from sonqol.generation.kazakh.syntax.reading import name_of
from sonqol.generation.signing.features import Case, Inflection, VerbForm
from sonqol.generation.signing.lexeme import Lexeme
from sonqol.generation.signing.links import are_alike
from sonqol.generation.signing.word import BOUNDARY, Options, Word, make_marker

_CLOSERS = ("boundary", "mark", "question", "negation", "conjunction", "modal", "please", "clausal")
_AUXILIARY_LINKS = ("ability", "present-converb")
_RELATIONAL = re.compile(".{3,}[лдт](?:ық|ік)$")


@dataclass(frozen=True)
class _Context:
    earlier: Sequence[Word]
    rivals: Options
    following: Options
    has_stems: bool
    has_infinitives: bool
    has_sure_verb: bool
    has_root_infinitive: bool
    tensed: bool

    @property
    def before(self) -> Word:
        return self.earlier[-1] if self.earlier else BOUNDARY

    @property
    def after(self) -> Word:
        return self.following[0]

    @property
    def at_clause_end(self) -> bool:
        return self.after.has(*_CLOSERS) or self.after.is_subject_pronoun

    @property
    def after_attribute(self) -> bool:
        before = self.before
        describes = before.is_modifier and not before.has("manner")
        return describes or before.signed.case is Case.GENITIVE

    def rival(self, word: Word, test: Callable[[Word], bool]) -> bool:
        return any(test(other) for other in self.rivals if other is not word)

    def recent(self, *traits: str) -> bool:
        return any(word.has(*traits) for word in self.earlier[-4:])


def choose_words(signs: Sequence[Options], *, tensed: bool) -> list[Word]:
    """`tensed`: the signer chose the past or the future, so there is likely a verb."""
    has_stems = _ends_in_bare_stem(signs)
    has_root_infinitive = any(
        all(word.signed.form is VerbForm.INFINITIVE for word in options) for options in signs
    )
    has_infinitives = has_root_infinitive and not has_stems
    has_sure_verb = any(
        all(word.is_predicative for word in options) and not options[0].has("negation")
        for options in signs
    )
    words: list[Word] = []
    for options, following in zip(signs, [*signs[1:], (BOUNDARY,)], strict=False):
        context = _Context(
            words,
            options,
            following,
            has_stems,
            has_infinitives,
            has_sure_verb,
            has_root_infinitive,
            tensed,
        )
        best = max(options, key=lambda word: _fit(word, context)) if options[1:] else options[0]
        words.append(replace(_in_context(best, context), sources=best.sources))
    return words


def _ends_in_bare_stem(signs: Sequence[Options]) -> bool:
    """Verbs come as infinitives or as bare stems; among bare stems, a word in -у is a noun."""
    content = [options for options in signs if not options[0].has(*_CLOSERS)]
    return (
        bool(content)
        and content[-1][0].text != "кел"
        and all(
            word.signed.form is VerbForm.STEM and not word.has("posture") for word in content[-1]
        )
    )


def _in_context(word: Word, context: _Context) -> Word:
    before, after = context.before, context.after
    if marker := _read_marker(word, context):
        return marker
    if _is_given_name(word, context):
        return name_of(word)
    if word.text == "емес" and before.is_noun and after.is_noun and _contrast(before, after):
        return make_marker(word.text, "conjunction", "joins", "choice", "contrast")
    if word.is_verb and word.signed.case is not Case.NOMINATIVE and not after.is_predicative:
        return word.with_traits("participle")
    if (verb := word.get_value("verb")) and context.recent("body") and not after.is_predicative:
        # The sign "pain" beside a part of the body is "hurts".
        return Word(verb, get_lexeme(verb, PartOfSpeech.VERB), Inflection(form=VerbForm.INFINITIVE))
    if word.is_participle and after.is_noun and not after.has("personal"):
        return word.with_traits("participle")
    if word.has("possibility") and not before.is_verb and not context.at_clause_end:
        return word.with_traits("adverbial")
    is_infinitive = word.signed.form is VerbForm.INFINITIVE and word.is_root
    if is_infinitive and context.has_stems and not after.has("modal"):
        return Word(word.text, Lexeme(word.text, PartOfSpeech.NOUN, frozenset({"abstract"})))
    is_final = context.tensed and after is BOUNDARY and not context.has_sure_verb
    if is_final and word.signed.case is Case.ABLATIVE and len(context.earlier) > 1:
        # тұрақтан is a verb in -лан, and only looks like тұрақ in the ablative.
        lexeme = guess_lexeme(word.text, PartOfSpeech.VERB)
        return Word(word.text, lexeme, get_root_inflection(lexeme, word.text))
    return _unlabelled(word, context) if word.has("unlabelled") and word.is_noun else word


def _read_marker(word: Word, context: _Context) -> Word | None:
    """Some verb forms are grammatical signs: бола ма "may I", кел "let us"."""
    before, after = context.before, context.after
    if word.text in ("бола", "болады") and (after.has("question") or before.is_verb):
        root = Word("болу", word.lexeme, Inflection(form=VerbForm.INFINITIVE))
        return root.with_traits("modal") if before is BOUNDARY else root
    if word.text in ("кел", "жүр", "кеттік") and context.has_root_infinitive:
        return make_marker(word.text, "hortative")
    if word.has("resides") and word.has("posture") and _is_price(context):
        return word.without_traits("resides", "posture").with_traits("costs", "thing_subject")
    if word.has("wh") and before.has("naming") and context.at_clause_end:
        return Word("кім", get_lexeme("кім", PartOfSpeech.PRONOUN))
    if (adverb := word.get_value("adverb")) and _is_time_of_day(context):
        lexeme = get_lexeme(adverb, PartOfSpeech.ADVERB)
        return Word(adverb, lexeme)
    return None


def _is_price(context: _Context) -> bool:
    """тұру is "to cost" beside a sum or "how much"."""
    is_sum = context.before.has("money") and context.before.has("unit")
    return is_sum or context.before.has("price") or context.after.has("price")


def _is_time_of_day(context: _Context) -> bool:
    """БҮГІН КЕШ is "this evening", and КЕШ КЕЛУ "to come late"."""
    before, after = context.before, context.after
    if after.has("postposition", "copula") or before.is_modifier or context.has_stems:
        return False
    is_late = context.rival(BOUNDARY, lambda other: other.is_adjective)
    return not is_late or (
        (before.has("when", "day") or after.has("clock")) and not after.has("delay")
    )


def _contrast(word: Word, other: Word) -> bool:
    """кофе емес, шай: the negation denies one of a pair, and not the clause."""
    both_places = word.has("place") and other.has("place")
    return both_places or are_alike(word, other)


def _unlabelled(word: Word, context: _Context) -> Word:
    """A word outside the lexicon, with no part of speech, is told by its place."""
    before, after = context.before, context.after
    if _RELATIONAL.search(word.text) and after.is_noun and not after.has("personal"):
        return Word(word.text, guess_lexeme(word.text, PartOfSpeech.ADJECTIVE))
    ends = after.has("boundary", "mark", "question", "negation") and not context.has_sure_verb
    follows_object = before.is_noun and not before.has("animate", "demonstrative", "label")
    acted = follows_object or before.has("manner") or before.is_a(PartOfSpeech.ADVERB)
    likely = (acted and len(context.earlier) > 1) or (context.tensed and before is not BOUNDARY)
    if ends and likely and could_be_verb_stem(word.lexeme):
        lexeme = guess_lexeme(word.text, PartOfSpeech.VERB)
        return Word(word.text, lexeme, get_root_inflection(lexeme, word.text))
    return word


def _is_given_name(word: Word, context: _Context) -> bool:
    """Whatever follows МЕН АТ is a name, though Арман is also "dream"."""
    earlier = context.earlier[-2:]
    if word.has("name", "gap") or not any(other.has("naming") for other in earlier):
        return False
    if word.has("unknown"):
        is_infinitive = word.signed.form is VerbForm.INFINITIVE
        return context.before.has("naming", "name") and not is_infinitive
    could_name = word.is_a(PartOfSpeech.NOUN) or (word.is_adjective and word.has("human"))
    return context.before.has("naming") and could_name and context.at_clause_end


def _fit(word: Word, context: _Context) -> int:
    """Above zero where the neighbours call for this reading, below where they rule it out."""
    if word.is_verb:
        return _verb_fit(word, context)
    if word.has("clitic", "conjunction"):
        return _particle_fit(word, context)
    if word.has("name"):
        return 2 * context.before.has("naming")
    if word.has("naming") and context.rival(word, lambda other: other.has("focus")):
        return int(context.after.has("name", "unknown", "wh") and not context.has_sure_verb)
    if word.has("age"):
        return 2 * any(
            near.is_number or near.has("amount", "wh") for near in (context.before, context.after)
        )
    if word.is_adjective and context.rival(word, lambda other: other.is_noun):
        return 0 if _is_adjective(word, context) else -1
    if word.has("please") and context.rival(word, lambda other: other.is_noun):
        return -int(context.after.is_predicative and context.after.has("bare", "need", "gives"))
    if word.has("still"):
        return int(context.after.has("negation", "state") or context.at_clause_end)
    if word.has("existential") and context.after.has("modal"):
        return -1
    return 0


def _is_adjective(word: Word, context: _Context) -> bool:
    """жарық is "bright" and "light"."""
    if context.before.has("drink", "food"):
        return True
    if context.after.has("postposition", "existential") or context.after_attribute:
        return context.after.is_noun
    predicate = context.at_clause_end and context.before is not BOUNDARY
    return context.after.is_noun or predicate or word.has("manner") or context.after.has("copula")


def _particle_fit(word: Word, context: _Context) -> int:
    before, after = context.before, context.after
    if word.has("clitic"):
        return -2 if before.has("boundary", "mark", "conjunction") else 0
    if word.has("harmonic"):
        return 1 if before.is_noun and after.is_noun and are_alike(before, after) else -1
    opens = before is BOUNDARY or before.is_predicative or before.is_adjective or before.has("mark")
    return 2 if opens and after.is_noun else -2


def _verb_fit(word: Word, context: _Context) -> int:
    if not context.rival(word, lambda other: not other.is_verb):
        return 0
    if not word.is_root:
        return 1 if context.at_clause_end or word.has("completive") else -1
    if word.has("hurts") and context.rival(word, lambda other: other.is_adjective):
        return 1 if context.recent("body") else -1
    if word.signed.form is VerbForm.INFINITIVE:
        return 1 if _is_infinitive(word, context) else -1
    if word.has("goes"):
        return 1 if _means_go(context) else -1
    return 1 if _is_bare_verb(word, context) else -1


def _is_infinitive(word: Word, context: _Context) -> bool:
    """кездесу is "to meet" and "a meeting"."""
    before, after = context.before, context.after
    if context.rival(word, lambda other: other.has("please")):
        return before.has("animate") and not context.has_sure_verb
    if before.is_noun and not before.has("animate", "time") and word.lexeme.frame:
        return True
    is_only_verb = not context.has_sure_verb and len(context.earlier) > 2
    if before.is_verb or is_only_verb:
        return not after.has("existential") or after.has("negation")
    if context.after_attribute or (before is BOUNDARY and after.has("time", "when")):
        return False
    if after.has("completive", "still"):
        return True
    if after.has("existential"):
        return after.has("negation") and context.recent("animate")
    if after.has("clausal"):
        return context.recent("animate") and not before.has("personal")
    if after.is_verb:
        is_auxiliary = after.has("modal", "posture", "copula") and not after.has("completive")
        return is_auxiliary or after.get_value("link") in _AUXILIARY_LINKS
    return context.recent("animate") if after.has("wh") else not after.is_adjective


def _means_go(context: _Context) -> bool:
    """бар is "go" and "there is"."""
    if context.has_infinitives:
        return False
    before = context.before
    if before.signed.case is Case.DATIVE or before.has("where") or context.after.has("modal"):
        return True
    if not before.has("place", "event") or not context.recent("animate", "vehicle"):
        return False
    return before.has("destination") or (before.has("place") and context.recent("when"))


def _is_bare_verb(word: Word, context: _Context) -> bool:
    """жаз is "write" and "summer"."""
    before = context.before
    if context.has_infinitives or before is BOUNDARY:
        return False
    if context.tensed and not context.has_sure_verb and context.after.has("boundary", "negation"):
        return True
    if word.has("rare") and (context.has_sure_verb or len(context.earlier) < 2):
        return False
    if before.is_verb:
        return bool(word.get_value("link")) or word.has("posture")
    leads_on = any(other.get_value("link") or other.has("posture") for other in context.following)
    if not (context.at_clause_end or (leads_on and not context.has_sure_verb)):
        return False
    if context.rival(word, lambda other: other.has("personal")):
        return False
    if context.rival(word, lambda other: other.is_adjective):
        takes_object = any(slot.case is Case.ACCUSATIVE for slot in word.lexeme.frame)
        return (
            before.is_noun and not before.has("animate") and (takes_object or before.has("place"))
        )
    return not context.after_attribute and not before.has("name", "demonstrative", "conjunction")
