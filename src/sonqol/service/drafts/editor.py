"""Edits the words, the sentence boundaries and the grammar that a draft is written from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from sonqol.domain.errors import InvalidInputError
from sonqol.domain.sentence import (
    Participant,
)
from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.service.drafts.builder import SentenceInput, get_kept_indexes
from sonqol.service.drafts.draft import (
    Draft,
    DraftWord,
    WordState,
    join_sentences,
)
from sonqol.service.drafts.fixes import (
    Drop,
    Insert,
    Join,
    Move,
    Pick,
    Restore,
    SetRole,
    Split,
    Type,
    WordFix,
)

MESSAGE_FIELDS = ("style", "gender")
_LAST_CLAUSE_FIELDS = ("mood", "negated")


class DraftEditor:
    """A draft as one list of words. `_sentence_ids` has each word's index into `_grammars`."""

    def __init__(self, draft: Draft) -> None:
        self._shown = draft.sentence if draft.sentence.clauses else join_sentences(draft.sentences)
        self._words = list(draft.words)
        self._grammars = [sentence.grammar for sentence in draft.sentences]
        self._sentence_ids = [n for n, item in enumerate(draft.sentences) for _ in item.words]

    def get_inputs(self) -> list[SentenceInput]:
        pairs = zip(self._sentence_ids, self._words, strict=True)
        return [
            SentenceInput(tuple(word for _, word in group), self._grammars[sentence_id])
            for sentence_id, group in groupby(pairs, key=lambda pair: pair[0])
        ]

    def set_message_grammar(self, name: str, value: Any) -> None:
        """It replaces earlier choices of that field on the clauses that it reaches."""
        indexes: Sequence[int] = range(len(self._words))
        if value and name in _LAST_CLAUSE_FIELDS:
            indexes = self._shown.clauses[-1].sources
        for sentence_id in {self._sentence_ids[index] for index in indexes}:
            self._grammars[sentence_id] = replace(self._grammars[sentence_id], **{name: value})
        if name not in MESSAGE_FIELDS:
            self.set_word_grammar(indexes, name, None)

    def set_clause_grammar(self, clause_index: int, name: str, value: Any) -> None:
        clause = get_item(self._shown.clauses, clause_index, "clause")
        # A possessor belongs to a noun, so the word that carries it now comes before the predicate.
        candidates = [
            *(i for i in clause.sources if getattr(self._words[i].grammar, name) is not None),
            *(a.source for a in self._shown.assumed if a.feature == name),
            clause.predicate,
            *clause.sources[-1:],
        ]
        anchors = [index for index in candidates if index is not None and index in clause.sources]
        self.set_word_grammar(clause.sources, name, None)
        self.set_word_grammar(anchors[:1], name, value)

    def set_word_grammar(self, indexes: Iterable[int], name: str, value: Any) -> None:
        for index in indexes:
            word = self._words[index]
            grammar = replace(word.grammar, **{name: value})
            self._words[index] = word.model_copy(update={"grammar": grammar})

    def apply_word_fix(self, fix: WordFix, parse_word: Callable[[str], Gloss]) -> None:
        words, sentence_ids = self._words, self._sentence_ids
        if not isinstance(fix, Insert) or fix.index != len(words):
            word = get_item(words, fix.index, "word")
        match fix:
            case Insert():
                sentence_ids.insert(fix.index, sentence_ids[min(fix.index, len(words) - 1)])
                words.insert(fix.index, DraftWord.from_typed(parse_word(fix.text)))
            case Move():
                get_item(words, fix.to, "word")
                sentence_id = sentence_ids[fix.to]
                del sentence_ids[fix.index]
                sentence_ids.insert(fix.to, sentence_id)
                words.insert(fix.to, words.pop(fix.index))
            case SetRole():
                self._set_role(fix.index, fix.role)
            case Split():
                self._split_sentence(fix.index)
            case Join():
                self._join_sentence(fix.index)
            case _:
                words[fix.index] = _replace_word(word, fix, parse_word)

    def _set_role(self, index: int, role: Participant | None) -> None:
        """A clause has one word in each role. A synonym may be a case form, so it is released."""
        clauses = (clause.sources for clause in self._shown.clauses if index in clause.sources)
        for other in next(clauses, (index,)):
            if role and self._words[other].grammar.participant is role:
                self.set_word_grammar([other], "participant", None)
            if self._words[other].gloss.part_of_speech is PartOfSpeech.PRONOUN:
                self._words[other] = self._words[other].model_copy(update={"written": None})
        self.set_word_grammar([index], "participant", role)

    def _split_sentence(self, index: int) -> None:
        """The mood and the negation were the last clause's, so they stay with the second part."""
        sentence_id = self._sentence_ids[index]
        first, grammar = self._sentence_ids.index(sentence_id), self._grammars[sentence_id]
        self._sentence_ids[first:index] = [len(self._grammars)] * (index - first)
        self._grammars.append(replace(grammar, mood=None, negated=False))

    def _join_sentence(self, index: int) -> None:
        """The earlier sentence's own choices move to its last word, so that none is lost."""
        sentence_id = self._sentence_ids[index]
        if (first := self._sentence_ids.index(sentence_id)) == 0:
            raise InvalidInputError(f"Word {index} is in the first sentence, which follows none.")
        earlier_id = self._sentence_ids[first - 1]
        kept = [i for i in get_kept_indexes(self._words) if self._sentence_ids[i] == earlier_id]
        for name in _LAST_CLAUSE_FIELDS:
            is_set = any(getattr(self._words[i].grammar, name) is not None for i in kept[-1:])
            if (value := getattr(self._grammars[earlier_id], name)) and not is_set:
                self.set_word_grammar(kept[-1:], name, value)
        self._sentence_ids[:] = [sentence_id if n == earlier_id else n for n in self._sentence_ids]


def _replace_word(word: DraftWord, fix: WordFix, parse_word: Callable[[str], Gloss]) -> DraftWord:
    match fix:
        case Pick():
            gloss = get_item(word.choices, fix.choice, f"word {fix.index}'s choice").gloss
            new = DraftWord(gloss=gloss, state=WordState.PICKED)
        case Type():
            new = DraftWord.from_typed(parse_word(fix.text))
        case Restore() if word.sign is not None:
            new = DraftWord.from_sign(word.sign, word.clip)
        case _:
            return word.model_copy(update={"dropped": isinstance(fix, Drop)})
    return new.model_copy(update={"sign": word.sign, "clip": word.clip, "grammar": word.grammar})


def get_item[Item](items: Sequence[Item], index: int, name: str) -> Item:
    if index >= len(items):
        raise InvalidInputError(f"There is no {name} {index}; there are {len(items)}, from 0.")
    return items[index]
