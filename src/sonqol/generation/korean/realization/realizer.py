"""Writes clauses out as sentences."""

from dataclasses import replace

from sonqol.domain.sentence import Assumption, ClauseSpan, Feature, Mood, Style, Token
from sonqol.generation.korean.morphology.conjugation import Stem
from sonqol.generation.korean.morphology.lexicon import load_lexicon
from sonqol.generation.korean.morphology.word import Marker, Word, has_digits, split_tokens
from sonqol.generation.korean.realization.auxiliaries import add_auxiliaries
from sonqol.generation.korean.realization.endings import (
    build_connective_form,
    build_final_form,
    build_fragment,
)
from sonqol.generation.korean.realization.fluency import rank_by_fluency
from sonqol.generation.korean.realization.noun_phrases import (
    Constituent,
    apply_style,
    list_equivalent_particles,
    write_constituents,
    write_noun_phrase,
)
from sonqol.generation.korean.realization.result import Realization
from sonqol.generation.korean.realization.tokens import tokenize_constituent, tokenize_predicate
from sonqol.generation.korean.syntax.clause import COORDINATING_LINKS, Clause, Link
from sonqol.generation.korean.syntax.frames import SUBJECT, ClauseContext
from sonqol.generation.korean.syntax.roles import (
    COMPLEMENT,
    RoleAssignment,
    assign_roles,
    list_plausible_roles,
)

MARKS = {Mood.STATEMENT: ".", Mood.QUESTION: "?", Mood.EXCLAMATION: "!", Mood.REQUEST: "."}

# What makes one choice of synonyms worse than another, on the scale of frames.py.
_COST_OF_CLAUSE = 1.0
_COST_OF_NO_PREDICATE = 1.5
_GAIN_OF_MARKER = 1.5

_NO_CLAUSE = Clause([])


def realize_clauses(clauses: list[Clause], style: Style, *, is_trial: bool) -> Realization:
    """Write linked clauses. A clause whose `link` is None ends a sentence."""
    realizer = _Realizer(Realization(style=style), is_trial)
    tokens, sentence = realizer.realization.tokens, []
    realizer.realization.analysis = clauses
    for clause in clauses:
        sentence.append(clause)
        if clause.link is not None:
            continue
        mood = clause.mood or _infer_mood(sentence)
        *start, last = realizer.write_sentence(sentence, mood) or [Token("", clause.sources)]
        if not (last.text.endswith(",") and clause is not clauses[-1] and mood is Mood.STATEMENT):
            last = replace(last, text=last.text.rstrip(",") + MARKS[mood])
        tokens += [*start, last]
        sentence = []
    return realizer.realization


def _infer_mood(clauses: list[Clause]) -> Mood:
    last = clauses[-1]
    if last.has_marker(Marker.QUESTION):
        return Mood.QUESTION
    if last.has_marker(Marker.EXCLAIM):
        return Mood.EXCLAMATION
    asks = any(clause.has_question_word and clause.link is not Link.WHETHER for clause in clauses)
    if asks and not last.has_marker(Marker.COMMAND, Marker.DONT):
        return Mood.QUESTION
    return Mood.REQUEST if last.is_directive else Mood.STATEMENT


class _Realizer:
    def __init__(self, realization: Realization, is_trial: bool) -> None:
        self.realization = realization
        self._is_trial = is_trial
        """Synonyms are tried many times over, so a trial takes the frames' best reading."""

    def write_sentence(self, clauses: list[Clause], mood: Mood) -> list[Token]:
        realization = self.realization
        realization.mood, realization.tense, realization.is_directive = (
            mood,
            None,
            clauses[-1].is_directive,
        )
        for reason in [clause for clause in clauses if clause.link is Link.REASON][-1:]:
            reason.grounds_request = clauses[-1].is_directive
        tokens: list[Token] = []
        for clause, following in zip(clauses, [*clauses[1:], _NO_CLAUSE], strict=True):
            clause.words = [apply_style(word, realization.style) for word in clause.words]
            realization.marker_sources.update(clause.marker_sources)
            realization.owners += clause.owners
            realization.cost += _COST_OF_CLAUSE - _GAIN_OF_MARKER * bool(clause.marker_sources)
            if clause.sources:
                span = ClauseSpan(clause.sources, clause.predicate_source, clause.is_negative)
                realization.clauses.append(span)
            tokens += (
                split_tokens(clause.conjunction.text, clause.conjunction.sources)
                if clause.conjunction
                else ()
            )
            tokens += (
                self._write_phrase(clause)
                if clause.is_phrase
                else self._write_clause(clause, following)
            )
            for gap in clause.trailing_gaps:
                tokens += tokenize_constituent(gap, write_noun_phrase(gap, ""))
        return _front_subject(tokens, clauses)

    def _write_phrase(self, clause: Clause) -> list[Token]:
        forms = load_lexicon().phrases.get(clause.predicate.text)
        addressed = [
            Constituent(
                word,
                write_noun_phrase(word, "")
                + "," * (word.has("person", "name") and not word.particle),
            )
            for word in clause.words
        ]
        text = forms[self.realization.style] if forms else clause.predicate.text
        sources = (*clause.predicate.sources, *clause.marker_sources)
        return [*_tokenize(addressed), *split_tokens(text, sources)]

    def _write_clause(self, clause: Clause, following: Clause) -> list[Token]:
        context = _build_context(clause, following, self.realization.mood)
        assignments = assign_roles(clause.nouns, context)
        assignments = (
            assignments[:1] if self._is_trial else rank_by_fluency(assignments, clause, following)
        )
        self._record_roles(clause, assignments, context)
        roles = clause.roles = assignments[0].roles
        if self.realization.mood is not Mood.QUESTION and clause.link not in (
            Link.RELATIVE,
            Link.QUOTE,
        ):
            wish = _select_wish_marker(clause, roles)
            clause.markers = [wish if m is Marker.WISH else m for m in clause.markers]
            if clause.subject.is_animate and not clause.subject.is_interlocutor:
                clause.markers = [
                    Marker.DISLIKE_OF_ANOTHER if m is Marker.DISLIKE else m for m in clause.markers
                ]
        parts = write_constituents(clause, roles, following)
        if clause.predicate.is_predicate:
            text = self._write_ending(Stem.of(clause.predicate), clause, following)
            return [*_tokenize(parts), *tokenize_predicate(clause, text)]
        if clause.nouns:
            complement, markers = clause.nouns[-1], tuple(clause.marker_sources)
            text = self._write_copula(complement, clause, following)
            return [*_tokenize(parts[:-1]), *tokenize_constituent(complement, text, markers)]
        return self._write_adverbs(parts, clause)

    def _record_roles(
        self, clause: Clause, assignments: list[RoleAssignment], context: ClauseContext
    ) -> None:
        self.realization.cost += assignments[0].cost
        self.realization.cost += _COST_OF_NO_PREDICATE * (not clause.predicate.is_predicate)
        for index, noun in enumerate(clause.nouns):
            roles = {assignment.roles[index] for assignment in assignments}
            # A person's role says who does what, so only an offered reading may change it.
            if not (self._is_trial or noun.is_animate):
                roles |= list_plausible_roles(clause.nouns, index, context)
            if not (noun.has("gap") or noun.particle or COMPLEMENT in roles):
                possible = set().union(
                    *(list_equivalent_particles(noun, role, clause) for role in roles)
                )
                self.realization.particles.update(dict.fromkeys(noun.sources, possible))

    def _write_ending(self, stem: Stem, clause: Clause, following: Clause = _NO_CLAUSE) -> str:
        realization, stem = self.realization, add_auxiliaries(stem, clause)
        if clause.link:
            return build_connective_form(stem, clause, following, realization.style)
        text = build_final_form(stem, clause, realization.mood, realization.style)
        realization.tense = None if clause.is_directive else clause.tense
        word, source = text.split()[-1], clause.predicate_source
        if clause.assumed_mood:
            realization.assumed.append(
                Assumption(Feature.MOOD, clause.assumed_mood.value, word, source)
            )
        if realization.tense and clause.tense_assumed:
            realization.assumed.append(Assumption(Feature.TENSE, clause.tense.value, word, source))
        return text

    def _write_copula(self, noun: Word, clause: Clause, following: Clause) -> str:
        style, has_subject = self.realization.style, SUBJECT in clause.roles
        if noun.has("gap") and not clause.is_negated:
            return write_noun_phrase(noun, "")
        if clause.has_only_markers() and clause.link is None:
            asked_for = noun.has("attribute", "listener") and not (
                has_subject or clause.has_question_word
            )
            if noun.particle not in ("", "부터", "까지"):
                return build_fragment(write_noun_phrase(noun, ""), style)  # 저도요.
            if self.realization.mood is Mood.QUESTION and asked_for:
                return write_noun_phrase(noun, "은") + ("" if style is Style.PLAIN else "요")
        if style is Style.POLITE and (colloquial := noun.get_value("colloquial")):
            noun = replace(noun, text=colloquial)
        return self._write_ending(
            Stem(write_noun_phrase(noun, ""), is_adjective=True, is_copula=True), clause, following
        )

    def _write_adverbs(self, parts: list[Constituent], clause: Clause) -> list[Token]:
        markers = tuple(clause.marker_sources)
        if clause.has_only_markers():
            tokens = _tokenize(parts)
            return tokens[:-1] + [
                Token(build_fragment(last.text, self.realization.style), last.sources + markers)
                for last in tokens[-1:]
            ]
        stem = Stem("아니", is_adjective=True) if clause.has_marker(Marker.NOT) else Stem("하")
        clause.markers = [marker for marker in clause.markers if marker is not Marker.NOT]
        return [*_tokenize(parts), *split_tokens(self._write_ending(stem, clause), markers)]


def _front_subject(tokens: list[Token], clauses: list[Clause]) -> list[Token]:
    """A subject that was signed last opens its sentence, unless an earlier clause has its own."""
    *earlier, main = clauses
    subject = main.subject
    is_taken = any(
        c.conjunction
        or c.has_word_with("addressed")
        or (c.subject.is_animate and c.link in COORDINATING_LINKS)
        for c in earlier
    )
    if not earlier or not subject.has("postposed") or is_taken or has_digits(subject):
        return tokens
    return sorted(tokens, key=lambda token: not set(token.sources) & set(subject.sources))


def _tokenize(parts: list[Constituent]) -> list[Token]:
    return [token for part in parts for token in tokenize_constituent(*part)]


def _build_context(clause: Clause, following: Clause, mood: Mood) -> ClauseContext:
    on_the_way = clause.link is Link.IN_ORDER_TO or clause.predicate_has("carries", "gait")
    return ClauseContext(
        clause.predicate,
        has_implied_subject=clause.has_marker(
            Marker.WISH, Marker.MAY, Marker.CAN, Marker.MUST, Marker.UNABLE
        ),
        together=clause.has_word_with("together"),
        directive=clause.has_marker(Marker.REQUEST, Marker.COMMAND, Marker.DONT),
        precedes_motion=on_the_way and following.predicate_has("motion") and not following.nouns,
        is_assertion=mood is not Mood.QUESTION and not following.predicate_has("thanks"),
    )


def _select_wish_marker(clause: Clause, roles: tuple[str, ...]) -> Marker:
    """-고 싶다 is only for what the speaker wants to do."""
    by_role = dict(zip(roles, clause.nouns, strict=True))
    subject = by_role.get(SUBJECT) or (
        None if clause.predicate_has("becomes") else by_role.get("이")
    )
    if subject is None or subject.has("speaker", "listener"):
        return Marker.WISH
    if subject.has("person", "animal", "name"):
        return Marker.WISH_OF_ANOTHER
    return Marker.HOPE if clause.wish_verb else Marker.WISH
