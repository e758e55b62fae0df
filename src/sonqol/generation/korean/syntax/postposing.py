"""Words that are signed after their predicate: a pronoun, a question word, a time or an object."""

from dataclasses import replace

from sonqol.domain.sentence import Participant
from sonqol.generation.korean.morphology.numerals import add_counter, is_quantity
from sonqol.generation.korean.morphology.word import (
    PUNCTUATION,
    Marker,
    Word,
    collect_sources,
    get_last_word,
    get_word,
    has_digits,
    split_tokens,
)
from sonqol.generation.korean.syntax.clause import Clause
from sonqol.generation.korean.syntax.frames import fits_frame


def closes_previous_clause(word: Word, clause: Clause, after: list[Word]) -> bool:
    """Whether `word` ends `clause`, although another clause follows it."""
    following = get_word(after, 0)
    if not clause.predicate.is_predicate or clause.is_closed or clause.has_question_word:
        return False
    if word.is_interlocutor:
        return following.is_interlocutor and following.text != word.text and len(after) > 2
    if word.has("degree") and not word.has("comparative", "question"):
        is_graded = clause.predicate.is_adjective or (
            word.has("excessive") and clause.predicate_has("cause")
        )
        is_apart = following.is_noun() or (
            word.has("excessive")
            and not following.is_adjective
            and not following.has("gradable", "degree")
        )
        return is_graded and is_apart and not following.has("number", "duration", "after")
    if word.has("duration") and not word.has("question"):
        is_lasting = (
            clause.predicate_has("feeling", "accumulates", "cause") and not clause.is_negated
        )
        return (
            is_lasting
            and following.is_noun()
            and not following.has("after", "duration", "number", "time")
        )
    if not word.has("question") or not following.is_noun() or following.has("question"):
        return False
    if word.has("why"):
        return clause.has_word_with("listener")
    is_neutral = clause.has_only_markers(Marker.CAN, Marker.WISH, Marker.MUST)
    return (
        word.is_noun()
        and is_neutral
        and len(after) > 1
        and not clause.predicate_has("feeling", "cause", "negative")
    )


def are_postposed(words: list[Word], clause: Clause, *, is_question: bool) -> bool:
    predicate, first, last = clause.predicate, words[0], words[-1]
    if not predicate.is_predicate or clause.has_marker(*PUNCTUATION):
        return False
    has_speaker = any(noun.has("speaker") and not noun.has("possessive") for noun in clause.nouns)
    if is_question and len(words) == 1 and last.has("listener") and has_speaker:
        return fits_frame(last, predicate) and len(clause.nouns) == 1  # Else `and you?`
    if len(words) > 1 and last.is_interlocutor and not clause.has_word_with("pronoun"):
        words = words[:-1]
    if (
        first.has("after", "reason")
        or (first.has("age") and predicate.has("exists"))
        or (first.has("light", "pastime") and not first.before)
    ):
        return False
    is_pending = (
        last.has("yet") and first.is_noun() and not first.has("pronoun", "time")
    )  # 카드 아직
    if is_pending or _is_separate_question(words, clause):
        return False
    rest = (
        words[1:]
        if first.is_interlocutor and is_quantity(last) and not clause.participants
        else words
    )
    nouns = [word for word in rest if word.is_noun() and not word.has("time", "duration")]
    return not nouns or (not any(n.has("gap") for n in nouns) and _has_free_slot(clause, nouns))


def _is_separate_question(words: list[Word], clause: Clause) -> bool:
    """기차 놓치다 다음 기차 언제, 쓰레기 버리다 요일 무엇 and 길 잃다 어떻게."""
    first, last = words[0], words[-1]
    if not last.has("question"):
        return False
    is_state = (
        clause.predicate_has("done", "cause") or clause.is_negative or clause.predicate.is_adjective
    )
    if last.has("how"):
        return is_state or clause.has_word_with("past") or clause.has_marker(Marker.DONE)
    if len(words) == 1 or first.is_interlocutor or not first.is_noun():
        return last.has("light") and clause.is_negative  # 듣다 못하다 무슨 일
    if first.has("relativized"):
        return not (clause.predicate_has("costs") and first.has("clock")) and not last.has(
            "measures"
        )
    return is_state or (bool(clause.markers) and not first.has("time", "duration"))


def _has_free_slot(clause: Clause, nouns: list[Word]) -> bool:
    predicate, noun = clause.predicate, nouns[-1]
    taken = [other for other in clause.nouns if not other.has("time")]
    is_expected = (
        len(taken) < 2
        and all(other.has("person") for other in taken)
        and fits_frame(noun, predicate)
    )
    if len(nouns) > 1:
        is_equation = noun.has("question", "identity", "name", "number") or predicate.has("clausal")
        return is_expected and predicate.is_verb and not is_equation
    if noun.has("amount") and noun.has("question"):
        return predicate.has("pays", "needs", "costs", "chooses", "receives", "exists") or not taken
    if (
        is_expected
        or noun.has("question", "number")
        or not taken
        or (noun.has("kin", "mate") and not clause.participants)
    ):
        return True
    if noun.has_all("person", "pronoun"):
        has_other = any(other.is_interlocutor and not other.has("possessive") for other in taken)
        return not has_other or predicate.is_verb
    is_adjunct = noun.has("place", "vehicle", "means") and not clause.has_word_with("place")
    return predicate.is_verb and is_adjunct


def insert_postposed(words: list[Word], clause: Clause, *, is_question: bool) -> None:
    is_date = len(words) > 1 and all(
        word.has("time") and not word.has("question") for word in words
    )
    if (is_date or words[-1].has("after")) and not has_digits(*clause.words):  # 수술 끝 3 년 전
        is_goal = any(
            "time" in slot.traits and slot.particle == "로" for slot in clause.predicate.slots
        )
        index = len(clause.words) if is_goal else int(get_word(clause.words, 0).is_interlocutor)
        clause.words[index:index] = words
        return
    for word in words:
        first, last = get_word(clause.words, 0), get_last_word(clause.words)
        start = int(first.has("vocative", "after", "generic"))
        if word.is_interlocutor and not word.particle and _is_subject(word, clause, is_question):
            subject = replace(word.add_traits("postposed"), participant=Participant.SUBJECT)
            clause.words.insert(start, subject)
        elif (
            is_quantity(word)
            and last.is_thing
            and not last.after
            and not word.has("question")
            and (last.has("money") or not word.has("amount"))
        ):
            after = split_tokens(add_counter(word, last).text, word.sources)
            clause.words[-1] = replace(last, after=after, sources=collect_sources(last, word))
        elif (
            word.has("kin", "mate")
            and not clause.participants
            and not fits_frame(word, clause.predicate)
            and len(words) == 1
        ):
            clause.words.insert(start, word)
        elif word.has("what") and last.has("category") and not last.before:
            before = split_tokens(word.get_value("determiner") or "무슨", word.sources)
            sources = collect_sources(last, word)  # 음식 좋아하다 무엇 is 무슨 음식.
            clause.words[-1] = replace(last.add_traits("question"), before=before, sources=sources)
        elif word.has("time", "yet") and not (
            word.has("question", "duration")
            or clause.has_word_with("time")
            or word.has("after")
            or (has_digits(word) and has_digits(*clause.words))
        ):
            is_subject = first.is_animate and (
                first.has("pronoun")
                or len(clause.nouns) == 1
                or not get_word(clause.words, 1).has("attribute", "event")
            )
            clause.words.insert(start or int(is_subject), word)
        else:
            clause.words.append(word)


def _is_subject(pronoun: Word, clause: Clause, is_question: bool) -> bool:
    """A final pronoun is the subject, unless the clause is a request or already has one."""
    if clause.is_directive:
        return False
    has_other = any(noun.is_interlocutor and not noun.has("possessive") for noun in clause.nouns)
    return not has_other or (pronoun.has("listener") and is_question)


def front_final_pronoun(words: list[Word]) -> list[Word]:
    """취미 무엇 너 as 너 취미 무엇, and 농인 나 as 나 농인."""
    *start, last = words
    is_complete = get_last_word(start).has(
        "question", "identity", "number", "name", "progressive", "first"
    )
    if last.is_interlocutor and not last.particle and is_complete:
        return [last.add_traits("postposed"), *start]
    if last.has("time") and not last.has("question") and get_last_word(start).has("where", "what"):
        return [*start[:-1], last, start[-1]]
    return words
