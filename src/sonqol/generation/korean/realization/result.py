"""A sentence by rule, with what the rules learned on the way."""

from dataclasses import dataclass, field

from sonqol.domain.sentence import Assumption, ClauseSpan, Grammar, Mood, Style, Tense, Token
from sonqol.generation.korean.syntax.clause import Clause


@dataclass
class Realization:
    """What an LLM's sentence is checked against. Glosses are named by their position."""

    tokens: list[Token] = field(default_factory=list)
    clauses: list[ClauseSpan] = field(default_factory=list)
    grammar: Grammar = field(default_factory=Grammar)
    analysis: list[Clause] = field(default_factory=list)
    chosen_words: tuple[str, ...] = ()
    mood: Mood = Mood.STATEMENT
    style: Style = Style.POLITE
    tense: Tense | None = None
    """Of the last predicate, if it has one."""
    is_directive: bool = False
    """The last sentence asks, tells or proposes."""
    assumed: list[Assumption] = field(default_factory=list)
    marker_sources: set[int] = field(default_factory=set)
    """Glosses that became an ending or a particle, such as 끝."""
    respelled: dict[int, str] = field(default_factory=dict)
    """The word that each gloss became."""
    joined_with: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """For a gloss that is only part of a word, all the glosses of that word."""
    owners: list[str] = field(default_factory=list)
    """The pronouns of the possessors that the signer chose."""
    particles: dict[int, set[str]] = field(default_factory=dict)
    """The particles that each noun may take."""
    cost: float = 0.0
    """How unusual the reading is."""

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)
