"""`pack.json`: everything in a pack file but its arrays and its network."""

from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    Field,
    FiniteFloat,
    NonNegativeInt,
    StringConstraints,
    model_validator,
)

from sonqol.domain.signs import MAX_SYNONYMS, MAX_WORD_LENGTH, Gloss, PartOfSpeech
from sonqol.packs.example import Origin
from sonqol.packs.inventory import DEFAULT_TRAITS, Line, SignTraits
from sonqol.packs.lexicon import Lexicon
from sonqol.recognition.classifiers.config import Training

VERSION = 2

_Word = Annotated[Line, StringConstraints(min_length=1, max_length=MAX_WORD_LENGTH)]
_Language = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}$")]


class StoredExample(BaseModel):
    """The `looks` rows of the landmark arrays that start at row `first`."""

    first: NonNegativeInt
    looks: int = Field(ge=2)
    start: FiniteFloat
    end: FiniteFloat
    aspect: FiniteFloat = 1.0
    assumed_body: bool = False
    origin: Origin = Origin.RECORDED
    variant: NonNegativeInt = 0
    descriptors: dict[Line, tuple[NonNegativeInt, tuple[NonNegativeInt, ...]]] = {}
    """By name, an offset into `descriptors.npy` and a shape."""
    digest: Line | None = None


class StoredSign(BaseModel):
    id: _Word
    traits: SignTraits = DEFAULT_TRAITS
    examples: list[StoredExample] = []


class StoredGloss(BaseModel):
    words: tuple[_Word, ...] = Field(min_length=1, max_length=MAX_SYNONYMS)
    part_of_speech: PartOfSpeech | None = None


class StoredLexicon(BaseModel):
    language: _Language
    note: Line = ""
    glosses: list[StoredGloss]
    """One for each sign, in the same order."""


class Header(BaseModel):
    format: Literal["sonqol-pack"]
    version: int


class _Description(Header):
    name: Line
    sign_language: Line = ""
    credit: Line = ""
    terms: Line = ""
    training: Training | None = None


class PackManifest(_Description):
    signs: list[StoredSign] = Field(min_length=1)
    lexicons: list[StoredLexicon] = Field(min_length=1)
    descriptor_size: NonNegativeInt = 0

    @model_validator(mode="after")
    def _check_ids(self) -> Self:
        sign_count = len({sign.id for sign in self.signs})
        if {len(self.signs), *(len(lexicon.glosses) for lexicon in self.lexicons)} != {sign_count}:
            raise ValueError("each sign needs its own id, and one gloss in each lexicon")
        return self


class _SignV1(StoredGloss):
    examples: list[StoredExample] = Field(min_length=1)


class ManifestV1(_Description):
    """Version 1 has one lexicon and no sign ids. Its arrays are those of version 2."""

    word_language: _Language
    note: Line = ""
    signs: list[_SignV1]

    def upgrade(self) -> PackManifest:
        lexicon = Lexicon(self.word_language)
        signs: dict[str, StoredSign] = {}
        glosses: dict[str, StoredGloss] = {}
        for sign in self.signs:
            sign_id = lexicon.derive_id(Gloss(sign.words))
            signs.setdefault(sign_id, StoredSign(id=sign_id)).examples.extend(sign.examples)
            glosses.setdefault(sign_id, StoredGloss.model_validate(dict(sign)))
        stored = StoredLexicon(
            language=lexicon.language, note=self.note, glosses=[*glosses.values()]
        )
        return PackManifest.model_validate(
            dict(self) | {"signs": [*signs.values()], "lexicons": [stored]}
        )
