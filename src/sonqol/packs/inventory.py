"""The signs of one sign language, whatever their words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from sonqol.packs.example import Example
from sonqol.recognition.classifiers.config import Trained

Line = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f-\x9f]*$", max_length=2000)]


class SignTraits(BaseModel, frozen=True):
    tier: int = Field(default=2, ge=1, le=3)
    """How often the sign is needed: 1 is core, 2 everyday and 3 rare."""
    topic: Line = ""
    person: int | None = Field(default=None, ge=1, le=3)
    number: Literal["singular", "plural"] | None = None
    parts: tuple[Line, ...] = ()
    """The ids of a compound's signs, in order."""
    model_labels: tuple[Line, ...] = ()
    """The video model's classes for this sign."""


DEFAULT_TRAITS = SignTraits()


@dataclass(frozen=True, eq=False)
class SignEntry:
    """A sign that only the video model reads has no example."""

    examples: tuple[Example, ...] = ()
    traits: SignTraits = DEFAULT_TRAITS


@dataclass(frozen=True, eq=False)
class SignInventory:
    signs: Mapping[str, SignEntry] = field(default_factory=dict)
    """By sign id. The order is that of a trained network's outputs."""
    sign_language: str = ""
    credit: str = ""
    terms: str = ""
    trained: Trained | None = None
