"""Settles what a word is from its neighbours: joins signs that are one word, splits homonyms."""

from dataclasses import replace
from itertools import groupby, takewhile

from sonqol.generation.korean.morphology.guesser import guess_name, guess_predicate
from sonqol.generation.korean.morphology.hangul import attach_particle, compose_syllables, is_letter
from sonqol.generation.korean.morphology.lexicon import create_word, load_lexicon
from sonqol.generation.korean.morphology.lookup import find_homonym, look_up_word
from sonqol.generation.korean.morphology.word import (
    NULL_WORD,
    ArgumentSlot,
    Marker,
    Word,
    WordClass,
    collect_sources,
    get_last_word,
    get_word,
)
from sonqol.generation.korean.syntax.inflected_input import restore_dictionary_forms
from sonqol.generation.korean.syntax.number_phrases import join_numbers
from sonqol.generation.korean.syntax.repetitions import merge_repetitions

WHICH_PLACE = Word("어느 곳", WordClass.NOUN, frozenset({"place", "question", "here"}))
_ASK_FOR_ACTION = {
    Marker.REQUEST,
    Marker.COMMAND,
    Marker.GIVE,
    Marker.WISH,
    Marker.CAN,
    Marker.DONT,
}
_MADE_TO_ACT = (ArgumentSlot("을", frozenset({"any", "person", "animal"})),)
_LONGEST_ENTRY = 4
_WINDOW_SIZE = 4


def disambiguate_senses(words: list[Word]) -> list[Word]:
    words = join_numbers(restore_dictionary_forms(_join_listed(_join_spelling(words))))
    words = merge_repetitions(words)
    resolved: list[Word] = []
    for index, word in enumerate(words):
        sense = _select_sense(
            word, resolved[-_WINDOW_SIZE:], words[index + 1 : index + 1 + _WINDOW_SIZE]
        )
        resolved.append(replace(sense, sources=word.sources))
    return _join_questions(resolved)


def _join_spelling(words: list[Word]) -> list[Word]:
    joined: list[Word] = []
    for spelled, group in groupby(words, key=lambda word: is_letter(word.text)):
        run = list(group)
        if spelled and len(run) > 1:
            text = compose_syllables("".join(word.text for word in run))
            noun = load_lexicon().nouns.get(text) or guess_name(text)
            run = [replace(noun, sources=collect_sources(*run))]
        joined += run
    return joined


def _join_listed(words: list[Word]) -> list[Word]:
    """Signs that the lexicon lists together: 할 수 있다, 어서 오다, 여자 친구."""
    joined: list[Word] = []
    start = 0
    while start < len(words):
        run = words[start : start + _LONGEST_ENTRY]
        while (whole := _merge_run(run)) is None:
            run.pop()
        joined.append(replace(whole, sources=collect_sources(*run)))
        start += len(run)
    return joined


def _merge_run(run: list[Word]) -> Word | None:
    if len(run) == 1:
        return run[0]
    if any(word.has("name", "gap") and not word.has("guessed") for word in run):
        return None
    listed, text = load_lexicon(), " ".join(word.text for word in run)
    text = listed.idioms.get(text, text)
    if text in listed.markers or text in listed.phrases or text in listed.predicates:
        return look_up_word(text)
    if run[0].is_noun("act") and text == f"{run[0].text} 시키다":
        return Word(text, WordClass.VERB, slots=_MADE_TO_ACT)
    if any(word.has("pronoun", "number") for word in run):
        return None
    compound = listed.nouns.get(text) or listed.nouns.get(text.replace(" ", ""))
    if compound and (len(compound.text) > 2 or compound.text == text):
        return replace(compound, text=text) if compound.has("time") else compound
    return None


def _select_sense(word: Word, before: list[Word], after: list[Word]) -> Word:
    previous, following = get_last_word(before), get_word(after, 0)
    if word.is_predicate:
        return _select_predicate_sense(word, before, after)
    if word.get_value("predicate") and previous.text and not following.has("repair", "causal"):
        return look_up_word(word.get_value("predicate"))  # 고장 is 고장 나다.
    if word.has("inside") and word.marker:
        negates = replace(create_word(word.text, WordClass.MARKER), marker=word.marker)
        return _convert_to_noun(word) if _is_inside(previous, following) else negates
    if word.has("new") and following.is_verb and previous.is_thing and following.has("produces"):
        return Word("새로", WordClass.ADVERB)
    if word.word_class is WordClass.DETERMINER:
        return (
            word if _is_determiner(word, following, get_word(after, 1)) else _convert_to_noun(word)
        )
    if word.has("adverbial") and following.is_verb and not following.has("auxiliary"):
        return Word(word.text, WordClass.ADVERB, frozenset({"close", "past"}))
    if word.get_value("determiner") and _asks_which(word, previous, following):
        return Word(word.get_value("determiner"), WordClass.DETERMINER, frozenset({"question"}))
    if word.word_class is WordClass.PARTICLE:
        return _select_particle_sense(word, previous)
    return _select_sequence_sense(word, previous, following) if word.has("sequence") else word


def _select_sequence_sense(word: Word, previous: Word, following: Word) -> Word:
    """다음 modifies a noun (다음 역), follows an event (먹은 다음) or means `next time`."""
    if _is_ordinal_modifier(previous, following):
        is_future = word.has("next") and following.has("time")
        return Word(word.text, WordClass.DETERMINER, frozenset({"future"} if is_future else ()))
    follows_event = (previous.is_verb and not previous.marker) or previous.has(
        "act", "event", "completive", "place"
    )
    if word.has("next") and not follows_event:
        return replace(word, traits=frozenset({"time", "future", "soon"}))
    return word


def _select_predicate_sense(word: Word, before: list[Word], after: list[Word]) -> Word:
    previous, following = get_last_word(before), get_word(after, 0)
    if word.is_verb and following.has("undergoes"):  # 초대하다 받다 is 초대를 받다.
        root = word.get_value("noun") or word.text.removesuffix("하다")
        return load_lexicon().nouns.get(root, word)
    if sense := find_homonym(word, _list_clause_nouns(before, after)):
        return replace(sense, marker=word.marker)
    if word.is_adjective and (verb := load_lexicon().verb_senses.get(word.text)):
        is_object = any(previous.has(*slot.traits - {"thing"}) for slot in verb.slots)
        return verb if is_object or following.marker in _ASK_FOR_ACTION else word
    if previous.has("body") and (idiom := load_lexicon().predicates.get(previous.text + word.text)):
        return replace(idiom, text=word.text)  # 배 부르다
    if word.has("than") and _is_comparative(before, after):
        return create_word(word.text, WordClass.PARTICLE)
    return word


def _list_clause_nouns(before: list[Word], after: list[Word]) -> list[Word]:
    """The words since the previous predicate, or else the word after this one."""
    return list(takewhile(lambda word: not word.is_predicate, reversed(before))) or after[:1]


def _convert_to_noun(word: Word) -> Word:
    return load_lexicon().nouns.get(
        word.text, Word(word.text, WordClass.NOUN, frozenset({"unknown"}))
    )


def _select_particle_sense(word: Word, previous: Word) -> Word:
    follows_verb = previous.is_verb and word.has("purposive")
    if previous.word_class in (WordClass.NOUN, WordClass.PARTICLE) or follows_verb:
        return word
    return (
        guess_predicate(word.text, WordClass.VERB)
        if word.text.endswith("하다")
        else _convert_to_noun(word)
    )


def _is_ordinal_modifier(previous: Word, noun: Word) -> bool:
    """The 다음 of 다음 역, as against that of 먹은 다음."""
    follows_verb = previous.is_verb and not (
        noun.has("time", "head", "vehicle") or previous.has("cause")
    )
    return noun.is_noun() and not noun.has("pronoun", "gap") and not follows_verb


def _asks_which(word: Word, previous: Word, noun: Word) -> bool:
    """어디 나라 is 어느 나라, and 무엇 음식 is 무슨 음식."""
    if previous.is_predicate or (previous.is_noun() and not previous.has("pronoun", "time")):
        return False
    if word.has("where"):
        return noun.is_noun("place") and not noun.has("light", "here", "region")
    return noun.has("weekday") or (
        noun.is_thing and not noun.has("question", "number") and not noun.marker
    )


def _is_inside(previous: Word, following: Word) -> bool:
    """안 is `not` wherever it could be, because a lost negation is the worse mistake."""
    if following.has("exists") and not following.has("negative", "becomes") and following.marker:
        return True  # 안 있다 is no negation, because 없다 has its own sign.
    if not previous.is_noun("place", "surface", "vehicle", "body"):
        return False
    if following.is_predicate:
        return following.has("exists", "inserts")
    could_be_negated = following.has("act", "state", "gap", "completive")
    return following.word_class not in (WordClass.MARKER, WordClass.PHRASE) and not could_be_negated


def _is_comparative(before: list[Word], after: list[Word]) -> bool:
    """보다 is `than` between two of a kind, or beside 더, when a judgement follows."""
    noun = get_last_word(before)
    predicate = next((word for word in after if word.is_predicate), NULL_WORD)
    is_graded = any(word.has("comparative", "gradable") for word in after)
    if not noun.is_noun() or not (predicate.is_adjective or predicate.has("clausal") or is_graded):
        return False
    kinds = ("person", "animal", "food", "vehicle", "time", "place", "language", "clothes")
    has_match = any(noun.shares_trait(other, *kinds) for other in (*before[-2:-1], *after[:1]))
    has_more = any(word.has("comparative") for word in after)
    is_feeling = predicate.has("apology", "thanks")
    return has_more or (not is_feeling and (noun.has("time") or has_match))


def _is_determiner(word: Word, following: Word, then: Word) -> bool:
    """이 is also a tooth, 새 a bird, 그 `he` and 저 `I`."""
    is_described = following.is_adjective and then.is_noun() and not following.has("feeling")
    if word.has("new"):
        is_made = following.has("home", "clothes", "vehicle", "means", "thing", "text")
        return following.has("person") or (is_made and not following.has("plant"))
    if not word.has("deictic"):
        return following.is_noun() or is_described or word.text not in load_lexicon().nouns
    stands_alone = following.has("pronoun", "question", "gap", "bare", "number", "name")
    if stands_alone or following.marker is Marker.DONE:
        return False
    if not word.has("distal"):
        return following.is_noun() or is_described
    is_judged = following.is_thing and then.has("appraises", "looks")
    return following.has("indicated") or (is_judged and not following.has("body"))


def _join_questions(words: list[Word]) -> list[Word]:
    """곳 무엇 is how `where` is signed; 이름 무엇 모르다 tells, and does not ask."""
    joined: list[Word] = []
    for index, word in enumerate(words):
        previous, earlier = get_last_word(joined), get_word(joined, len(joined) - 2)
        asks_where = any(
            noun.has("location") and question.has("what", "where")
            for noun, question in ((previous, word), (word, previous))
        )
        if asks_where and earlier.is_predicate and previous.has("location"):
            joined.append(replace(look_up_word("어디"), sources=word.sources))
        elif asks_where:
            joined[-1] = replace(WHICH_PLACE, sources=collect_sources(previous, word))
        elif get_word(words, index + 1).has("knows") and _is_embedded_question(
            word, previous, earlier
        ):
            text = f"{attach_particle(previous.text, '이')} {word.text}인지"
            joined[-1] = Word(text, WordClass.ADVERB, sources=collect_sources(previous, word))
        else:
            joined.append(word)
    return joined


def _is_embedded_question(question: Word, noun: Word, earlier: Word) -> bool:
    is_plain = noun.is_noun() and not noun.has("speaker", "listener", "gap", "bare", "question")
    is_knower = noun.has("person") and question.has("what")
    is_alone = earlier.word_class is not WordClass.DETERMINER and not noun.particle
    return question.is_noun("question") and is_plain and is_alone and not is_knower
