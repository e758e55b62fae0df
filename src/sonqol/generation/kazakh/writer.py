"""Glosses in, a sentence out; and a sentence in, its roles and structure out."""

from collections.abc import Sequence
from dataclasses import dataclass

from sonqol.domain.sentence import Grammar, Sentence, Tense
from sonqol.domain.signs import Gloss
from sonqol.generation.kazakh.realization.clauses import needs_comma, write_clause
from sonqol.generation.kazakh.realization.intonation import compute_contour
from sonqol.generation.kazakh.syntax.disambiguation import choose_words
from sonqol.generation.kazakh.syntax.reading import read_glosses
from sonqol.generation.kazakh.syntax.structures import find_nearest_structure, group_members
from sonqol.generation.signing.tree import Role
from sonqol.generation.signing.writer import Realizer, write_clauses, write_sentence

_REALIZER = Realizer("kk", write_clause, needs_comma, compute_contour, embeds_first=True)


@dataclass(frozen=True)
class ParsedClause:
    """`exact` is false when none of the 20 structures fits and `structure` is the nearest."""

    words: tuple[tuple[str, Role], ...]
    structure: int
    exact: bool


def write_kazakh(glosses: Sequence[Gloss], grammar: Grammar) -> Sentence:
    tensed = grammar.tense in (Tense.PAST, Tense.FUTURE)
    words = choose_words(read_glosses(glosses), tensed=tensed)
    return write_sentence(glosses, words, grammar, _REALIZER)


def parse_kazakh(text: str) -> tuple[ParsedClause, ...]:
    """The roles and the structure of each clause of a written sentence, or of its root forms."""
    signs = read_glosses([Gloss((word,)) for word in text.split()], inflected=True)
    parsed = []
    for clause in write_clauses(choose_words(signs, tensed=False), Grammar(), _REALIZER):
        members = group_members(token.role for token in clause.tokens)
        structure = find_nearest_structure(members)
        words = tuple((token.text, token.role) for token in clause.tokens)
        parsed.append(ParsedClause(words, structure.number, structure.members == members))
    return tuple(parsed)
