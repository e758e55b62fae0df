"""Cuts the words at connectives, interjections and marks, and segments each run between them."""

from collections.abc import Sequence

from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.signing.chains import find_predicates
from sonqol.generation.signing.segmentation import RunContext, segment_run
from sonqol.generation.signing.tree import Clause
from sonqol.generation.signing.word import BOUNDARY, Word

_LOOKAHEAD = 8


def split_clauses(words: Sequence[Word]) -> list[Clause]:
    words = _move_question_particle(list(words))
    clauses: list[Clause] = []
    run: list[Word] = []
    opener: Word | None = None
    for index, word in enumerate([*words, BOUNDARY]):
        ahead = words[index + 1 : index + _LOOKAHEAD]
        if not _ends_run(word, run, ahead):
            run.append(word)
            continue
        context = _make_context(clauses, opener, word, ahead)
        found = segment_run(find_predicates(run), context) if run else []
        if opener and found:
            found[0].opener = opener
        elif opener and opener.has("condition") and _could_be_condition(clauses[-1:]):
            # Signers may put "if" after the condition.
            clauses[-1].opener, clauses[-1].request = opener, False
        elif opener:
            found = [Clause(interjection=opener)]
        clauses += found
        run, opener = [], word if word.has("conjunction") else None
        if not opener and word is not BOUNDARY:
            _close_run(clauses, word, after_content=bool(found))
    if clauses and clauses[-1].interjection and clauses[-1].interjection.has("enquires"):
        clauses[-1].asks = True
    if len(clauses) > 1 and clauses[-1].opener and clauses[-1].is_counter_question:
        clauses[-1].asks = True
    return clauses


def _move_question_particle(words: list[Word]) -> list[Word]:
    """The particle closes its clause, although MAY-I GO and GO MAY-I TODAY sign it earlier."""
    for index, word in enumerate(words):
        rest = words[index + 1 :]
        if word.has("question") and not word.has("mark") and rest:
            opens = index == 1 and words[0].has("modal", "copula")
            if opens or all(other.has("when", "personal") for other in rest):
                return [*words[:index], *rest, word]
    return words


def _make_context(
    clauses: list[Clause], opener: Word | None, closer: Word, ahead: Sequence[Word]
) -> RunContext:
    last = clauses[-1].interjection if clauses else None
    answered = len(clauses) > 1 and clauses[-2].request and not clauses[-2].mood_assumed
    # In I COME PLEASE WAIT, "please" belongs to the verb after it.
    leads_on = any(word.has("plea") for word in ahead) and not any(
        word.is_subject_pronoun for word in ahead
    )
    content = [clause for clause in clauses[-3:] if not clause.interjection]
    return RunContext(
        previous=content[-1] if content else None,
        please_before=bool(last and last.has("please")) and not answered,
        please_after=closer.has("please") and not leads_on,
        asks=closer.has("question"),
        exclaims=closer.has("exclamation"),
        conditional=bool(opener and opener.has("condition")),
    )


def _could_be_condition(last: list[Clause]) -> bool:
    return any(clause.words and not clause.opener for clause in last)


def _ends_run(word: Word, run: list[Word], ahead: Sequence[Word]) -> bool:
    last = run[-1] if run else BOUNDARY
    if word.has("joins"):
        ends_predicate = last.is_predicative or last.has("negation", "completive", "boundary")
        return ends_predicate or not ahead or (last.is_adjective and ahead[0].is_noun)
    if word.has("pause"):
        return not (last.is_noun and ahead and ahead[0].is_noun and not ahead[0].has("personal"))
    if word.has("negation") and not run:
        return word.has("existential") and _answers_no(ahead)
    if word.has("thanks"):
        return not _takes_thanks(run, ahead)
    if word.has("emphasis"):
        return last.is_predicative or not ahead
    stands_alone = word.is_a(PartOfSpeech.INTERJECTION)
    return stands_alone or word.has("boundary", "mark", "question", "conjunction")


def _answers_no(ahead: Sequence[Word]) -> bool:
    """NO I GO opens with "no"; NO MONEY and NO KNOW deny the word after."""
    if not ahead or ahead[0].is_predicative:
        return False
    if ahead[0].has("animate", "demonstrative"):
        return len(ahead) > 1
    return not (ahead[0].is_noun or ahead[0].is_adjective)


def _takes_thanks(run: list[Word], ahead: Sequence[Word]) -> bool:
    if run:
        names_cause = run[-1].is_noun or run[-1].has("postposition")
        says_more = any(word.is_predicative or word.person.is_speaker for word in run)
        return names_cause and not says_more
    if not ahead or len(ahead) > 2 or any(word.is_predicative for word in ahead):
        return False
    return ahead[0].person.is_addressee or (ahead[-1].is_noun and not ahead[-1].has("animate"))


def _close_run(clauses: list[Clause], word: Word, *, after_content: bool) -> None:
    last = clauses[-1] if clauses else None
    if word.has("mark", "question") and last:
        last.markers.append(word)
        last.asks |= word.has("question")
        last.mark = "?" if word.has("question") else word.text
    elif word.has("emphasis") and last and after_content:
        last.emphasis = word
    elif not word.has("mark"):
        clauses.append(Clause(interjection=word, asks=word.has("question")))
