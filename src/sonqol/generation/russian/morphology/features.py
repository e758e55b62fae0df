"""What Russian endings express. The values are OpenCorpora's grammemes."""

from dataclasses import dataclass
from enum import StrEnum


class SurfaceCase(StrEnum):
    NOMINATIVE = "nomn"
    GENITIVE = "gent"
    DATIVE = "datv"
    ACCUSATIVE = "accs"
    INSTRUMENTAL = "ablt"
    PREPOSITIONAL = "loct"
    LOCATIVE = "loc2"


@dataclass(frozen=True)
class Agreement:
    """What a verb or adjective copies from its noun."""

    gender: str = "masc"
    plural: bool = False
    person: int = 3
    animate: bool = False

    @property
    def grammemes(self) -> tuple[str, ...]:
        return ("plur",) if self.plural else ("sing", self.gender)


IMPERSONAL = Agreement("neut")
