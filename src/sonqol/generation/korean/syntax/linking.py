"""Decides how each clause leads into the next, and which clauses are embedded."""

from itertools import pairwise

from sonqol.generation.korean.morphology.word import Marker, Word, get_word
from sonqol.generation.korean.syntax.clause import COORDINATING_LINKS, Clause, Link
from sonqol.generation.korean.syntax.coordination import find_coordinating_link, find_nominal_link
from sonqol.generation.korean.syntax.frames import fits_frame

_MAX_CLAUSES = 3
_MAX_EMBEDDED_CLAUSES = 6
_EXPLAINING_LINKS = (Link.REASON, Link.BACKGROUND, Link.BUT)
_TAKES_A_CLAUSE = {
    "effort": Link.INTENDING,
    "decides": Link.DECIDING,
    "begins": Link.NOMINAL,
    "clausal": Link.THING,
}


def link_clauses(clauses: list[Clause]) -> None:
    """Set each `link` that no sign stated. It stays None at the end of a sentence."""
    links: list[Link] = []
    for index, (clause, following) in enumerate(pairwise(clauses)):
        if clause.link is None and not clause.is_explained:
            link = _find_link(clause, following, _find_main_clause(clauses, index + 1))
            clause.link = link if link and _fits_sentence(link, links, following) else None
        links = [*links, clause.link] if clause.link else []
        if clause.link is Link.RELATIVE:
            following.words[0] = following.words[0].add_traits("restricted")
        elif clause.link in (Link.AND, Link.BUT):
            _mark_contrast(clause, following)


def _mark_contrast(*clauses: Clause) -> None:
    """수학은 어렵고 영어는 쉬워요: each of two parallel clauses has one noun of its own."""
    nouns = [[n for n in clause.nouns if not n.is_interlocutor] for clause in clauses]
    is_parallel = all(c.predicate.is_adjective for c in clauses) or clauses[0].link is Link.BUT
    if (
        is_parallel
        and all(len(own) == 1 and not own[0].has("body", "symptom") for own in nouns)
        and not clauses[0].has_marker(Marker.WISH)
    ):
        for clause, (noun,) in zip(clauses, nouns, strict=True):
            clause.words[clause.words.index(noun)] = noun.add_traits("contrasted")


def _fits_sentence(link: Link, earlier: list[Link], following: Clause) -> bool:
    """A sentence has few clauses, and gives one reason or one background."""
    if link not in COORDINATING_LINKS:
        return len(earlier) + 1 < _MAX_EMBEDDED_CLAUSES
    coordinating = [other for other in earlier if other in COORDINATING_LINKS]
    is_repeated = link in _EXPLAINING_LINKS and any(other in _EXPLAINING_LINKS for other in earlier)
    leads_on = following.is_directive or (following.is_question and link is Link.BACKGROUND)
    return len(coordinating) + 1 < _MAX_CLAUSES and not (
        is_repeated and not (leads_on and earlier[-1] is Link.REASON)
    )


def _find_main_clause(clauses: list[Clause], index: int) -> Clause:
    """The clause at `index`, or the next one if that completes it and so carries its mood."""
    clause, following = clauses[index], clauses[min(index + 1, len(clauses) - 1)]
    is_open = (
        clause.predicate.is_verb and clause.has_only_markers(Marker.NOT) and not clause.is_closed
    )
    is_continued = following.is_directive or (following.is_question and not following.participants)
    return (
        following
        if is_open
        and is_continued
        and not clause.is_question
        and not clause.predicate_has("cause", "done", "spontaneous")
        else clause
    )


def _find_link(clause: Clause, following: Clause, main: Clause) -> Link | None:
    if following.is_phrase or following.conjunction or clause.trailing_gaps or clause.is_phrase:
        return None
    if clause.is_closed:
        is_prohibition = clause.markers == [Marker.DONT] and following.is_directive
        return Link.AND if is_prohibition and not following.is_negated else None  # -지 말고
    if clause.predicate_has("petitions") or following.predicate_has("petitions"):
        return None
    if clause.has_word_with("condition") or clause.has_marker(Marker.CONDITION):
        return Link.IF if clause.predicate.is_predicate or clause.is_nominal else None
    if not clause.predicate.is_predicate:
        return find_nominal_link(clause, following)
    start = int(get_word(following.words, 0).has("postposed") and len(following.words) > 1)
    if _is_relative_clause(clause, get_word(following.words, start), following):
        following.words.insert(0, following.words.pop(start))
        return Link.RELATIVE
    return _find_embedding_link(clause, following) or find_coordinating_link(
        clause, following, main
    )


def _find_embedding_link(clause: Clause, following: Clause) -> Link | None:
    """The link of a clause that is an argument or the purpose of the next predicate."""
    nouns = [noun for noun in following.nouns if not noun.has("postposed")]
    if (
        clause.predicate.is_verb
        and not clause.is_question
        and (link := _find_measure_link(clause, following))
    ):
        return link
    if not following.predicate.is_predicate:
        is_aim = len(following.words) == 1 and following.has_word_with("pastime")
        return Link.THING if is_aim and clause.predicate.is_verb else None  # 되는 것이 꿈이에요.
    if clause.has_question_word:
        is_known = following.predicate_has("knows") and all(noun.has("person") for noun in nouns)
        return Link.WHETHER if is_known else None
    if following.predicate_has("doubts") and not nouns and not clause.has_marker(Marker.DONE):
        is_unknown = following.is_negative and not following.is_question
        is_checked = following.predicate_has("checks") and not (
            following.words or clause.predicate_has("cause") or clause.is_negated
        )
        if is_unknown or is_checked:
            return Link.WHETHER
    is_action = clause.predicate.is_verb and not (
        clause.markers or clause.predicate_has("cause", "done")
    )
    is_required = following.predicate_has("needs") or following.has_marker(Marker.MUST)
    if (
        is_action
        and is_required
        and (following.is_question or following.predicate_has("needs"))
        and following.words
    ):
        return Link.PURPOSE
    is_errand = clause.predicate_has("errand") and all(
        n.has("place", "time") and not n.has("home") for n in nouns
    )
    if following.predicate_has("motion") and (is_errand or all(n.has("time") for n in nouns)):
        nouns = []
    if following.predicate_has("knows") and all(noun.is_interlocutor for noun in nouns):
        nouns = []
    return None if nouns else _find_complement_link(clause, following)


def _find_measure_link(clause: Clause, following: Clause) -> Link | None:
    """배운 지 3년 됐어요, 보내는 데 얼마예요 and 가는 데 얼마나 걸려요."""
    words = [word for word in following.words if not word.has("postposed")]
    if not words or not all(w.has("duration", "amount", "measures", "clock") for w in words):
        return None
    if (
        following.predicate_has("becomes")
        and clause.has_only_markers(Marker.DONE)
        and not following.has_word_with("amount", "clock")
    ):
        return Link.SINCE
    is_price = following.is_nominal and following.has_word_with("amount")
    is_expense = (is_price or following.predicate_has("costs")) and not clause.markers
    return Link.EXPENSE if is_expense and not clause.predicate_has("cause") else None


def _is_relative_clause(clause: Clause, head: Word, following: Clause) -> bool:
    """Whether the clause is about the next noun: 어제 산 옷, 자기 전, 쉬는 곳."""
    verb, then = clause.predicate, following.predicate
    if not head.is_noun() or head.before or head.has("pronoun", "question", "gap"):
        return False
    if head.has("after"):
        return True
    if (
        verb.has("unfamiliar")
        and all(noun.is_interlocutor for noun in clause.nouns)
        and not clause.markers
    ):
        return head.has("money", "relativized", "text", "thing") or (
            head.has("person") and not head.has("kin", "title")
        )
    is_habit = (
        verb.is_verb and clause.has_only_markers(Marker.CAN) and not verb.has("done", "cause")
    )
    if (
        head.has("relativized")
        and is_habit
        and following.is_question
        and (following.is_nominal or then.has("exists"))
    ):
        return True  # 강남에 가는 버스가 몇 번이에요?
    if head.has("resource") and not head.has("generic"):
        return (
            verb.is_verb and not clause.is_negated and (then.has("exists") or not then.is_predicate)
        )
    if head.has("light"):
        is_complete = verb.has("feeling") or (
            verb.has("cause") and clause.nouns and not head.has("generic")
        )
        return not (is_complete and then.is_predicate)
    is_someone = head.has("person") and not head.has("kin", "mate", "name")
    if is_someone and not then.is_predicate and not clause.has_word_with("person"):
        return True  # 안경을 쓴 남자가 누구예요?
    if verb.is_adjective:
        return clause.is_negated and not clause.nouns and not verb.has("feeling", "ambient")
    if clause.is_negated or not _fills_free_slot(clause, head):
        return False
    if not then.is_predicate:
        return True
    is_judged = then.is_adjective and not then.has("feeling")
    is_object = fits_frame(head, then, "을") and (len(following.nouns) == 1 or not clause.nouns)
    return (is_judged or is_object) and not clause.has_marker(Marker.UNABLE, Marker.CANNOT)


def _fills_free_slot(clause: Clause, noun: Word) -> bool:
    """Whether the noun would fill an empty place in the verb's frame."""
    verb = clause.predicate
    if noun.has("body", "time", "weather", "pastime"):
        return False
    if verb.has("stays", "works") and noun.has("place") and not clause.has_word_with("place"):
        return True
    has_object = any(fits_frame(n, verb, "을") and not n.has("pronoun") for n in clause.nouns)
    return fits_frame(noun, verb, "을") and not has_object


def _find_complement_link(clause: Clause, following: Clause) -> Link | None:
    """The link between two predicates with no noun between them."""
    verb, then = clause.predicate, following.predicate
    if then.has("quotes") and not following.is_directive:
        is_reported = (
            then.has("reports") and not verb.has("encounter") and not following.is_negative
        )
        return (
            Link.QUOTE
            if (verb.is_adjective and not following.is_negative)
            or then.has("thinks")
            or is_reported
            else None
        )
    if verb.is_adjective:
        return (
            Link.THING
            if then.has("knows")
            and not (following.is_directive or following.is_negated or verb.has("feeling"))
            else None
        )
    if clause.has_marker(Marker.DONE) and (following.is_directive or not then.has("knows")):
        return None
    if then.has("motion"):
        return _find_motion_link(clause, following)
    happened = verb.has("cause", "encounter") or clause.markers or clause.has_word_with("past")
    if (then.has("reacts") and happened) or (then.has("thanks", "apology") and then.is_adjective):
        return None
    if following.is_directive and not then.has("knows"):
        return None
    is_plain = clause.has_only_markers(Marker.TRY) or (
        clause.has_only_markers(Marker.NOT) and then.has("praises")
    )
    judges = (
        then.is_adjective
        and is_plain
        and not then.has("ambient")
        and not then.has("feeling")
        and not verb.has("cause")
    )
    otherwise = Link.THING if judges else None
    return next((link for trait, link in _TAKES_A_CLAUSE.items() if then.has(trait)), otherwise)


def _find_motion_link(clause: Clause, going: Clause) -> Link | None:
    """걸어서 가요 says how, 타고 가요 with what, and 먹으러 가요 why."""
    if clause.predicate_has("gait", "carefully"):
        return Link.SO
    comes_first = clause.predicate_has("carries", "motion", "posture", "done", "cause", "precedes")
    is_apart = (
        clause.markers
        or clause.has_word_with("duration")
        or any(not w.is_noun() and not w.has("together", "urging") for w in going.words)
    )
    if comes_first or is_apart or going.has_marker(Marker.FORBIDDEN):
        return None
    return (
        None
        if clause.predicate_has("leads") and not clause.has_word_with("person")
        else Link.IN_ORDER_TO
    )
