"""What a signer can change in a draft. A fix touches only what it names."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from sonqol.domain.sentence import Gender, Grammar, Mood, Participant, Possessor, Style, Tense
from sonqol.generation import MAX_GLOSSES
from sonqol.service.values import Change

MAX_WORDING_LENGTH = 4000

Index = Annotated[int, Field(ge=0, le=MAX_GLOSSES)]
TypedGloss = Annotated[str, StringConstraints(min_length=1, max_length=1000)]


class _AtWord(Change):
    index: Index
    """In `words`, from 0. Dropped words keep their indexes."""


class Pick(_AtWord):
    """Take one of the word's `choices`."""

    action: Literal["pick"] = "pick"
    choice: int = Field(ge=0, le=100)


class Type(_AtWord):
    """Put a typed word, or one of the sign's synonyms, in place of this word."""

    action: Literal["type"] = "type"
    text: TypedGloss


class Insert(_AtWord):
    """Add a typed word before this word, or at the end."""

    action: Literal["insert"] = "insert"
    text: TypedGloss


class Drop(_AtWord):
    action: Literal["drop"] = "drop"


class Restore(_AtWord):
    """Go back to what was read, or bring back a typed word that was dropped."""

    action: Literal["restore"] = "restore"


class Move(_AtWord):
    """Move the word, so that its index becomes `to`."""

    action: Literal["move"] = "move"
    to: Index


class SetRole(_AtWord):
    """Say what the word is to its clause. Null leaves that to the signs."""

    action: Literal["role"] = "role"
    role: Participant | None


class Split(_AtWord):
    """Start a new sentence at this word."""

    action: Literal["split"] = "split"


class Join(_AtWord):
    """Append this word's sentence to the one before it."""

    action: Literal["join"] = "join"


WordFix = Annotated[
    Pick | Type | Insert | Drop | Restore | Move | SetRole | Split | Join,
    Field(discriminator="action"),
]


class GrammarChoice(Change):
    """A field that is left out stays as it is. Null leaves the choice to the signs."""

    mood: Mood | None = None
    tense: Tense | None = None
    style: Style = Style.POLITE
    possessor: Possessor | None = None
    negated: bool = False
    gender: Gender | None = None
    """The signer's own. The first choice also becomes the account's setting."""

    def get_changes(self) -> dict[str, Any]:
        """The fields of `Grammar` that the request names."""
        names = self.model_fields_set & {field.name for field in fields(Grammar)}
        return {name: getattr(self, name) for name in sorted(names)}

    def apply_to(self, grammar: Grammar) -> Grammar:
        return replace(grammar, **self.get_changes())


class Fix(GrammarChoice):
    clause: Index | None = None
    """An index into `clauses`: the only one that `mood`, `tense`, `possessor` and `negated` reach.

    Without it, `mood` and `negated` reach the last sentence, and the others every sentence.
    """
    confirm: Sequence[Index] = Field(default=(), max_length=MAX_GLOSSES)
    """Indexes into `assumed`. Accepts those guesses, and changes no word."""
    alternative: Index | None = None
    """An index into `alternatives`. That reading replaces its sentence. Send it alone."""
    sentence: Annotated[str, StringConstraints(max_length=MAX_WORDING_LENGTH)] | None = None
    """The signer's own wording of the whole text. Null, or a later fix, goes back to the signs."""
    to: Annotated[str, StringConstraints(max_length=20)] | None = None
    """The language to show and send the text in. Null is that of the words."""
    words: Sequence[WordFix] = Field(default=(), max_length=100)
    """Applied in order, after the other fields."""
    revision: int | None = None
    """The revision that the signer was looking at. If the draft has moved on, nothing changes."""
