"""Groups a clause's words into phrases. A modifier or adposition may be on either side."""

from dataclasses import replace
from math import inf

from sonqol.generation.signing.features import Case
from sonqol.generation.signing.numbers import continues_number, get_integer
from sonqol.generation.signing.phrase_order import normalize_order
from sonqol.generation.signing.time_expressions import mark_time_expressions
from sonqol.generation.signing.tree import Clause, Phrase
from sonqol.generation.signing.word import BOUNDARY, LOCATIONS, Word

_MAX_BARE_COUNT = 99


def find_phrases(clause: Clause) -> list[Phrase]:
    builder = _PhraseBuilder(clause)
    for index, word in enumerate(clause.words):
        builder.add_word(word, clause.words[index + 1 :])
    builder.flush_modifiers(final=True)
    phrases = builder.phrases
    if builder.preposition:
        phrases.append(Phrase(builder.preposition, nominal=False))
    mark_time_expressions(phrases, clause)
    normalize_order(phrases, clause)
    return phrases


class _PhraseBuilder:
    def __init__(self, clause: Clause) -> None:
        self.clause = clause
        self.verb = clause.governor or BOUNDARY
        self.phrases: list[Phrase] = []
        self.pending: list[Word] = []
        self.preposition: Word | None = None

    @property
    def last(self) -> Phrase | None:
        return self.phrases[-1] if self.phrases else None

    @property
    def host(self) -> Phrase | None:
        """The phrase that a modifier after it belongs to. In STREET ABAY 25 that is the street."""
        is_street = len(self.phrases) > 1 and self.phrases[-2].has("street")
        return self.phrases[-2] if is_street and self.phrases[-1].has("name") else self.last

    def add_word(self, word: Word, rest: list[Word]) -> None:
        following = rest[0] if rest else BOUNDARY
        if word.has("postposition"):
            self._add_adposition(word, rest)
        elif word.has("clitic", "joins", "pause"):
            self._add_particle(word, following)
        elif word.has("degree", "focus") or self._is_attribute(word, following):
            if word.has("determiner") and not word.has("amount") and not self._is_graded():
                self.flush_modifiers()
            self.pending.append(word)
        elif word.is_noun or word.signed.case is not Case.NOMINATIVE:
            self._add_noun(word)
        else:
            if not self._is_graded() or word.has("when", "wh"):
                is_final = not any(other.is_noun or other.is_modifier for other in rest)
                self.flush_modifiers(final=is_final and not word.has("where") and not word.is_noun)
            self._open_phrase(word, nominal=False)

    def flush_modifiers(self, *, final: bool = False) -> None:
        """Attach the modifiers that no noun followed to the noun before, or open their phrases."""
        if len(self.pending) > 1 and self.pending[-1].has("degree"):
            self.pending.insert(-1, self.pending.pop())
        while self.pending:
            group = self._get_first_group()
            rest = self.pending[len(group) :]
            is_predicate = final and not self.clause.chain and not rest
            if not self._attach_to_previous(group, is_predicate=is_predicate):
                self.pending = group[:-1]
                self._open_modifier_phrase(group[-1])
            self.pending = rest

    def _get_first_group(self) -> list[Word]:
        """The leading modifiers that act as one: a number, or an adjective with its degree."""
        group = self.pending[:1]
        for word in self.pending[1:]:
            last = group[-1]
            one_number = last.is_number and word.is_number and continues_number(last, word)
            one_number |= last.is_number and word.has("ordinal")
            if not (one_number or last.has("degree", "focus", "joins") or word.has("joins")):
                break
            group.append(word)
        return group

    def _open_modifier_phrase(self, head: Word) -> None:
        """With no noun, an adjective may stand for one: "a deaf person", "a cheaper one"."""
        if head.has("human") and not self.phrases and self.verb.is_verb:
            head = head.with_traits("person", "animate", "elliptic")
        elif (
            self.verb.has("existential", "need")
            and head.has("comparable", "colour", "other")
            and not head.has("amount")
        ):
            has_noun = any(word.is_noun and not word.has("personal") for word in self.clause.words)
            head = head if has_noun else head.with_traits("elliptic")
        self._open_phrase(head, nominal=head.is_number or head.has("demonstrative", "elliptic"))

    def _attach_to_previous(self, group: list[Word], *, is_predicate: bool) -> bool:
        last, head = self.host, group[-1]
        if not last or not last.is_bare_noun or last.has("personal", "wh", "gap", "demonstrative"):
            return False
        is_called = head.has("emergency") and self.verb.has("summons", "planned")
        if is_called or (head.has("clock", "calendar") and not last.has("clock")):
            return False
        is_value = is_predicate and last.has("attribute_of")
        if head.is_number and not last.label and not is_value and _takes_label(last, head):
            last.label = group
            return True
        if head.is_quantity:
            attaches = self._is_counted_by(last, group, is_predicate=is_predicate)
        else:
            attaches = not last.has("name") and self._is_described_by(last, head, is_predicate)
        if attaches:
            last.modifiers = (
                [*group, *last.modifiers] if head.is_quantity else last.modifiers + group
            )
        return attaches

    def _is_counted_by(self, phrase: Phrase, group: list[Word], *, is_predicate: bool) -> bool:
        number = group[-1]
        if (
            phrase.counted
            or phrase.has("name", "any")
            or phrase.head.signed.case is not Case.NOMINATIVE
        ):
            return False
        is_price = self.verb.has("costs", "pays") or is_predicate
        if phrase.has("unit"):
            bearer = self.phrases[-2] if len(self.phrases) > 1 else None
            is_age = bool(bearer and bearer.head.is_root and number.is_number)
            is_named = (phrase.has("label") and not is_age) or (phrase.has("clock") and not bearer)
            # In FLAT MONTH HOW-MUCH the month is the period of a price.
            has_goods = self.verb.has("pays") or self.phrases[0].has("place", "money", "device")
            is_rate = number.has("wh") and phrase.has("time") and is_price and has_goods
            is_rate |= (
                number.has("wh")
                and is_price
                and bool(bearer and bearer.has("food", "drink"))
                and not phrase.has("time", "times")
            )
            return not (is_rate or (is_named and is_predicate))
        if phrase.has("label", "time", "measure", "attribute_of", "event"):
            return False
        if number.has("wh"):
            return (
                not is_price or phrase.has("person") or (phrase.has("money") and not is_predicate)
            )
        is_large = len(group) > 2 or (get_integer(number) or inf) > _MAX_BARE_COUNT
        return not (is_large and (is_price or self.verb.has("gives")))

    def _is_described_by(self, phrase: Phrase, word: Word, is_predicate: bool) -> bool:
        if self.clause.is_written_order or word.has("attribute_only"):
            return not self.clause.is_written_order
        if word.has("human") and not word.has("comparable") and not phrase.has("animate"):
            return word.has("state_adjective") and not is_predicate and self.verb.has("existential")
        if is_predicate and word.has("wh"):
            return (
                len(self.phrases) > 1
                and phrase.has("ranked", "numbered", "stop", "unit")
                and not self.phrases[-2].has("personal")
            )
        if is_predicate:
            has_holder = self.phrases[0].has("person") and phrase.has("ailment")
            return word.has("ordinal") or (has_holder and not phrase.has("measure"))
        if word.has("determiner", "colour", "ordinal"):
            return not word.has("amount") or not phrase.has("person")
        if not word.is_adjective or (
            word.has("adverb_form", "intensity") and self.verb.has("state")
        ):
            return False
        is_impersonal = word.has("adverb_form") and word.has("felt")
        is_complement = self.verb.has("copula") and word is next(
            w for w in reversed(self.clause.words) if w.is_adjective
        )
        if self.verb.has("hurts") or is_complement or phrase.is_time or is_impersonal:
            return False
        if not self.verb.is_verb or self.verb.has("modal", "acquires", "copula", "costs"):
            return not word.has("speed") and not (phrase.has("person") and word.has("manner"))
        return not word.has("manner", "felt") or (word.has("felt") and phrase.has("drink", "food"))

    def _is_attribute(self, word: Word, following: Word) -> bool:
        if word.has("demonstrative") and not word.has("attribute_only"):
            describable = following.is_modifier or following.is_noun
            describable &= not following.has("personal", "wh", "cost")
            owns = following.has("spatial") and not following.has("body", "animal", "time")
            if not describable and self._ends_noun_phrase():
                return word.is_modifier
            return word.is_modifier and describable and not owns and not self._is_subject(word)
        return word.is_modifier

    def _ends_noun_phrase(self) -> bool:
        """MEDICINE THIS is "this medicine"."""
        last = self.last
        is_thing = last is not None and last.is_bare_noun and not last.has("animate", "wh", "time")
        return (
            is_thing
            and not self.pending
            and self.clause.words[-1].is_adjective
            | bool(self.clause.chain or self.clause.mentions("price"))
        )

    def _is_subject(self, demonstrative: Word) -> bool:
        """THIS GOOD BOOK is "this is a good book"; THIS BOOK GOOD is "this book is good"."""
        words = self.clause.words
        nouns = [word for word in words[1:-1] if word.is_noun and not word.has("determiner")]
        return not self.clause.chain and words[0] is demonstrative and not nouns

    def _is_graded(self) -> bool:
        return all(word.has("focus", "degree") for word in self.pending)

    def _add_noun(self, word: Word) -> None:
        if self.pending and self._prefers_previous(group := self._get_first_group(), word):
            rest, self.pending = self.pending[len(group) :], group
            self.flush_modifiers()
            self.pending = rest
        takes_none = word.has("personal", "wh", "negative", "name", "gap")
        if takes_none and not all(other.has("focus") for other in self.pending):
            self.flush_modifiers()
        last, hurts = self.last, self.verb.has("hurts")
        if last and word.has("spatial") and not (self.pending or hurts) and _is_ground(last, word):
            traits = frozenset({"place", "inside", "spatial"})
            word = replace(word, lexeme=replace(word.lexeme, traits=traits))
        if hurts and word.has("spot"):
            word = replace(word, lexeme=replace(word.lexeme, traits=frozenset({"body"})))
        manner = []
        if hurts and self.pending and self.pending[-1].has("manner"):
            manner, self.pending = self.pending, []
        self._open_phrase(word, nominal=not word.has("when") or not word.is_root)
        self.pending = manner

    def _prefers_previous(self, group: list[Word], noun: Word) -> bool:
        """Whether modifiers between two nouns do not belong to the second."""
        last, head = self.host, group[-1]
        if head.has("clock", "calendar", "adverb_form", "degree") or (
            head.has("speed") and not noun.has("animate", "vehicle")
        ):
            return not (head.has("clock") and noun.has("clock")) and not head.has("degree")
        if (
            len(group) < len(self.pending)
            and self.pending[-1].is_number
            and (
                head.is_number
                or head.has("human")
                or (noun.has("unit") and not head.has("attribute_only"))
            )
        ):
            return True
        if (
            not last
            or not last.is_bare_noun
            or last.has("personal", "name")
            or self.preposition
            or not last.head.is_root
        ):
            return False
        if self.clause.is_written_order:
            return False
        if head.is_number:
            return self._numbers_previous(last, head, noun)
        if (last.modifiers and not last.counted) or last.has("animate") or head.has("determiner"):
            return head.has("every") and last.has("time") and not noun.has("time")
        if head.has("relative"):
            return last.has("unit", "day") and not noun.has("time")
        return not last.has("place", "time") and noun.has(
            "animate", "place", "time", "unit", "cost"
        )

    def _numbers_previous(self, last: Phrase, number: Word, noun: Word) -> bool:
        if last.counted or last.label or (noun.has("month") and not last.has("clock")):
            return False
        if noun.has("unit") and not (noun.has("time") and last.has("month")):
            return False
        if last.has("clock", "measure", "month", "times") or _takes_label(last, number):
            return not (noun.has("ranked") and not last.has("ranked", "street"))
        if last.has("time") or (last.has("place") and not noun.has("place")):
            return False
        # In SON TWO DAUGHTER ONE the last number shows that each follows its noun.
        return self.clause.words[-1].is_number or noun.has("time", "name", "cost", "destination")

    def _open_phrase(self, head: Word, *, nominal: bool) -> None:
        phrase = Phrase(head, self.pending, nominal)
        if self.preposition and (nominal or head.has("when")):
            phrase.adposition, self.preposition = self.preposition, None
        self.phrases.append(phrase)
        self.pending = []

    def _add_particle(self, word: Word, following: Word) -> None:
        if word.has("joins") and self.pending and following.is_modifier:
            self.pending.append(word)
            return
        self.flush_modifiers()
        last = self.last
        if last and word.has("clitic") and not last.clitic:
            last.clitic = word
        elif last and not word.has("clitic") and not last.conjunction:
            last.conjunction = word
        elif not word.has("pause"):
            self._open_phrase(word, nominal=False)

    def _add_adposition(self, word: Word, rest: list[Word]) -> None:
        self.flush_modifiers()
        last = self.last
        noun = next((other for other in rest if not other.is_modifier), None)
        if rest and rest[0].is_number and not (noun and noun.has("unit", "month")):
            noun = rest[0]
        before = 0.0
        crosses_verb = last and self.clause.follows_verb(word) > self.clause.follows_verb(last.head)
        if (
            last
            and not last.adposition
            and (last.nominal or last.has("when"))
            and not (crosses_verb and word.has("later"))
        ):
            is_subject = last is self.phrases[0] and last.has("animate") and not last.has("gap")
            is_subject |= self.verb.has("existential") and len(self.phrases) == 1 and not rest
            before = _score_ground(word, last.head, is_subject=is_subject)
            before += 2 * (last.head.signed.case is not Case.NOMINATIVE)
        after = 0.0
        if noun and not self.preposition and (noun.is_noun or noun.is_number or noun.has("when")):
            after = _score_ground(word, noun, is_subject=noun.is_subject_pronoun)
            after += 2 * word.has("proclitic") + 0.2 * (
                word.has("leading") and last is not None and last.has("personal")
            )
            is_adverb = word.has("later", "earlier") and noun.has("place") and not noun.has("event")
            after *= not (
                self.clause.is_written_order or (is_adverb and not self.clause.follows_verb(noun))
            )
        if last and before >= max(after, 1):
            last.adposition = word
        elif after >= 1 and (after > 1 or not word.has("later", "earlier", "company")):
            self.preposition = word
        else:
            text = word.get_value("alone") or word.text
            self._open_phrase(replace(word, text=text), nominal=False)


def _score_ground(adposition: Word, word: Word, *, is_subject: bool) -> float:
    """How well `word` suits `adposition`: 2 is typical, 1 is possible and less is not."""
    if adposition.has("later", "earlier", "limit"):
        if (
            word.has("time", "event")
            or word.is_number
            or (word.has("food") and word.has("category"))
        ):
            return 2.5 if word.has("unit") or word.is_number else 2
        if word.has("when"):
            return 1.5 * adposition.has("limit")
        return 0 if is_subject or word.has("animate") else 1.2 if word.has("place") else 1
    if word.has("when"):
        return 0
    if adposition.has("company"):
        return 0 if not word.has("animate") or (is_subject and word.has("personal")) else 2
    if adposition.has("predicable") and is_subject:
        return 0
    if adposition.has("spatial"):
        return 2 if word.has(*LOCATIONS, "time") else 1
    if adposition.has("privative"):
        return 1 if word.has("animate", "drink", "food") and not word.has("additive") else 2
    return 1.5


def _takes_label(phrase: Phrase, number: Word) -> bool:
    if phrase.counted or number.has("clock"):
        return False
    return phrase.has("ranked", "street", "month") or (
        phrase.has("numbered") and (number.has("figure") or phrase.has("vehicle"))
    )


def _is_ground(phrase: Phrase, word: Word) -> bool:
    """After a person, a word for both "inside" and "belly" is the part of the body."""
    is_thing = phrase.has(*LOCATIONS, "vehicle", "time")
    return phrase.is_bare_noun and (is_thing or not word.has("body") or word.has("beside"))
