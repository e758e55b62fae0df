"""Writes a clause's nouns, each with the particle of its role, and its adverbs among them."""

from dataclasses import replace
from typing import NamedTuple

from sonqol.domain.sentence import Style, Tense
from sonqol.generation.korean.morphology.hangul import attach_particle
from sonqol.generation.korean.morphology.word import Marker, Word, WordClass, get_word, has_digits
from sonqol.generation.korean.syntax.clause import Clause, Link
from sonqol.generation.korean.syntax.frames import ADDRESSED, SUBJECT
from sonqol.generation.korean.syntax.noun_relations import AND, COMPOUND, NOUN_RELATIONS, OF
from sonqol.generation.korean.syntax.roles import AMONG, BARE, COMPLEMENT, TIME
from sonqol.generation.korean.syntax.tenses import is_volunteered

_OWN_WITHOUT_PARTICLE = ("우리", "저희", "너희", "누구", "자기")
_PARTICLES = {
    SUBJECT: "이",
    OF: "의",
    AND: "과",
    "와": "과",
    "로": "으로",
    TIME: "에",
    ADDRESSED: ",",
    AMONG: " 중에서",
    **dict.fromkeys((BARE, COMPOUND, COMPLEMENT), ""),
}
_SAME_ROLE = {
    SUBJECT: ("은",),
    "이": ("은",),
    "에게": ("에게",),
    COMPOUND: ("의",),
    TIME: ("은",),
    BARE: ("은", "을", "에"),
}
_ANY_CASE = {"은", "이", "을", "의", "과", "에", "에서", "으로"}
_REPLACED_BY_FOCUS_PARTICLE = ("은", "이", "을")


class Constituent(NamedTuple):
    """A noun phrase or an adverb, and its written form."""

    word: Word
    text: str


def apply_style(noun: Word, style: Style) -> Word:
    """A pronoun agrees with the speech style, as the verb ending does."""
    form = noun.get_value("plain" if style is Style.PLAIN else "polite")
    return replace(noun, text=form) if form and noun.has("pronoun") else noun


def write_noun_phrase(noun: Word, particle: str) -> str:
    """The noun and its modifiers, with this particle unless another was signed."""
    signed = noun.particle
    if signed in ("도", "만") and particle not in _REPLACED_BY_FOCUS_PARTICLE:
        particle += signed
    elif signed or noun.has("gap"):
        particle = signed
    text = noun.phrase
    if particle == "의" and text in _OWN_WITHOUT_PARTICLE:
        return text
    first, space, rest = particle.partition(" ")
    return attach_particle(text, first) + space + rest


def write_constituents(
    clause: Clause, roles: tuple[str, ...], following: Clause
) -> list[Constituent]:
    """In the signed order, but the subject precedes the object, and adverbs part no noun phrase."""
    phrases: list[list[Constituent]] = []
    adverbs: list[Constituent] = []
    head_roles: list[str] = []
    close = [Constituent(w, w.text) for w in clause.words if not w.is_noun() and w.has("close")]
    noun_roles, is_open = iter(roles), False
    for word in clause.words:
        if not word.is_noun():
            adverbs += [] if word.has("close") else [Constituent(word, word.text)]
            continue
        role = next(noun_roles)
        is_topic = _is_topic(word, role, roles, clause, following)
        text = write_noun_phrase(word, "은" if is_topic else _get_role_particle(word, role, clause))
        if not is_open:
            phrases += [adverbs, []]
            head_roles += [BARE, role]
            adverbs = []
        phrases[-1].append(Constituent(word, text))
        head_roles[-1], is_open = role, role in NOUN_RELATIONS
    if not is_volunteered(clause):
        _front_subject_phrase(phrases, head_roles)
    if clause.has_marker(Marker.INCOMPLETE) and not clause.has_word_with("yet"):
        not_yet = Word("아직", WordClass.ADVERB, sources=tuple(clause.marker_sources))
        index = head_roles.index(SUBJECT) + 1 if SUBJECT in head_roles else 0
        phrases.insert(
            index + (ADDRESSED in head_roles[index:]) * 2, [Constituent(not_yet, not_yet.text)]
        )
    # A copula's complement must come last.
    end = len(phrases) - (clause.is_nominal and bool(phrases))
    phrases.insert(end, adverbs + close)
    return [constituent for phrase in phrases for constituent in phrase]


def _front_subject_phrase(phrases: list[list[Constituent]], roles: list[str]) -> None:
    """내 지갑 남자 훔치다 has its topic first, and Korean its subject."""
    if (
        SUBJECT in roles
        and "을" in roles[: (source := roles.index(SUBJECT))]
        and not has_digits(*(part.word for part in phrases[source]))
    ):
        target = roles.index("을")
        phrases.insert(target, phrases.pop(source))
        roles.insert(target, roles.pop(source))


def _get_role_particle(noun: Word, role: str, clause: Clause) -> str:
    """In the form that follows a consonant."""
    if role == TIME and noun.has("bare"):
        return ""
    if role == "에게" and noun.has("elder"):
        return "께"
    if role == "에" and noun.has("direction") and clause.predicate_has("motion"):
        return "으로"
    return _PARTICLES.get(role, role)


def _is_topic(
    noun: Word, role: str, roles: tuple[str, ...], clause: Clause, following: Clause
) -> bool:
    """은 for what the sentence is about; 이 for news, and inside a dependent clause."""
    if noun.has("question") or clause.link in (Link.IF, Link.PURPOSE):
        return False
    if noun.has("contrasted") and role in (SUBJECT, "이", "을"):
        return True
    if is_volunteered(clause):
        return role == "을" and SUBJECT in roles[roles.index(role) :]
    asks_detail = any(
        word.has("question") and word.has("time", "duration", "where", "how", "amount")
        for word in clause.words
    )
    if role == "을":
        is_first = set(roles[: roles.index(role)]) <= {*NOUN_RELATIONS, ADDRESSED}
        return (
            asks_detail
            and is_first
            and SUBJECT not in roles
            and noun.is_thing
            and clause.link is None
            and not noun.has("restricted")
        )
    if role != SUBJECT:
        return False
    if clause.link in (Link.THING, Link.WHETHER) and not noun.has("speaker"):
        return False
    if noun.has("listener") and (
        following.predicate_has("reacts", "quotes") or clause.link is Link.REASON
    ):
        return False
    if clause.link is Link.RELATIVE:
        head = get_word(following.words, 0)
        return (
            noun.is_interlocutor
            and head.has("after", "resource", "plan")
            and not head.has("generic", "money")
        )
    is_news = clause.has_word_with("symptom", "illness") and not noun.has("pronoun")
    if ("이" in roles and not is_news) or noun.has_all("person", "pronoun"):
        return not (clause.tense is Tense.FUTURE and clause.predicate_has("promises"))
    is_contrasted = clause.link in (Link.BUT, Link.AND) and following.has_word_with(
        "speaker", "listener"
    )
    if is_contrasted and noun.is_animate:
        return True
    if clause.has_question_word:
        is_location = clause.is_nominal and clause.has_word_with("where")
        return (
            asks_detail
            and not is_location
            and not noun.has("attribute", "clock")
            and not noun.is_animate
        ) or (noun.has("demonstrative", "deictic") and clause.is_nominal)
    is_scheduled = clause.predicate_has("begins", "opens") and clause.has_word_with("time")
    return (
        noun.has("demonstrative")
        or clause.is_nominal
        or is_scheduled
        or (noun.has("deictic") and clause.is_question)
    )


def list_equivalent_particles(noun: Word, role: str, clause: Clause) -> set[str]:
    """Every particle that says the same as the one that the rules write."""
    possible = {_get_role_particle(noun, role, clause), *_SAME_ROLE.get(role, ())}
    if clause.predicate_has("guessed") or clause.has_word_with("gap") or noun.has("unknown"):
        animate = noun.has("person", "animal") or (noun.has("unknown") and role != "을")
        return possible | _ANY_CASE | ({"에게", "에게서"} if animate else set())
    is_place, then = noun.has("place"), get_word(clause.nouns, 1)
    for particles, applies in (
        ({"은"}, role == "을" and not noun.has("person", "animal")),
        (
            {"이"},
            role == "을" and clause.has_marker(Marker.WISH) and clause.predicate_has("craved"),
        ),
        ({"에", "에서", "으로"}, role == "을" and is_place and clause.predicate_has("visits")),
        ({"으로", "을"}, role == "에" and is_place and clause.predicate_has("motion", "visits")),
        ({"과"}, role == "을" and clause.predicate_has("encounter")),
        ({"에서"}, role == "에" and clause.predicate_has("dwells")),
        ({"에게서"}, role == "에게" and clause.predicate_has("receives")),
        ({"의"}, role == SUBJECT and then.has("body", "attribute")),
        ({"은"}, role == OF and then.has("body", "attribute")),
    ):
        possible |= particles if applies else set()
    return possible
