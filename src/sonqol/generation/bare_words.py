"""The fallback for a language with no rules: the glosses in order, with no grammar."""

from collections.abc import Sequence

from sonqol.domain.sentence import ClauseSpan, Grammar, Mood, Sentence, Token, Writer
from sonqol.domain.signs import Gloss

_NEGATION_AND_REQUEST_WORDS = {
    "en": ("not", "please"),
    "de": ("nicht", "bitte"),
    "tr": ("değil", "lütfen"),
    "hi": ("नहीं", "कृपया"),
    "ar": ("لا", "رجاءً"),
    "el": ("δεν", "παρακαλώ"),
    "ru": ("не", "пожалуйста"),
}
_FINAL_MARKS = {Mood.QUESTION: "?", Mood.EXCLAMATION: "!"}


def merge_choices(grammar: Grammar) -> Grammar:
    """`grammar` for a text of one clause, which each of `grammar.choices` overrides."""
    mood, tense, negated = grammar.mood, grammar.tense, grammar.negated
    for choice in grammar.choices:
        mood, tense = choice.mood or mood, choice.tense or tense
        negated = negated if choice.negated is None else choice.negated
    possessors = (choice.possessor for choice in grammar.choices if choice.possessor)
    possessor = next(possessors, grammar.possessor)
    return Grammar(mood, tense, grammar.style, possessor, negated, grammar.gender)


def write_bare_words(glosses: Sequence[Gloss], language: str, grammar: Grammar) -> Sentence:
    """A chosen negation or request is written as a word in brackets."""
    grammar = merge_choices(grammar)
    mood = grammar.mood or Mood.STATEMENT
    words = tuple(gloss.words[0] for gloss in glosses)
    tokens = [Token(part, (index,)) for index, word in enumerate(words) for part in word.split()]
    negation, request = _NEGATION_AND_REQUEST_WORDS.get(language, _NEGATION_AND_REQUEST_WORDS["en"])
    if grammar.negated:
        tokens.append(Token(f"({negation})"))
    if mood is Mood.REQUEST:
        tokens.append(Token(f"({request})"))
    tokens[-1] = Token(tokens[-1].text + _FINAL_MARKS.get(mood, ""), tokens[-1].sources)
    return Sentence(
        " ".join(token.text for token in tokens),
        language,
        mood,
        Writer.WORDS,
        tokens=tuple(tokens),
        chosen_words=words,
        clauses=(ClauseSpan(tuple(range(len(words))), negated=grammar.negated),),
    )
