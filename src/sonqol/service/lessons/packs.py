"""The installation's packs, and which of them a request means."""

from sonqol.domain.errors import InvalidInputError
from sonqol.packs.pack import Pack
from sonqol.packs.repository import AUTO
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings


class Packs:
    """Browsing loads no network, so this is safe to use outside the workers."""

    def __init__(self, settings: Settings) -> None:
        self._recognizer = create_recognizer(settings)
        self.repository = self._recognizer.packs

    def names(self) -> list[str]:
        return self._recognizer.packs.names()

    def get_siblings(self, name: str) -> list[str]:
        return self._recognizer.packs.get_siblings(name)

    def load(self, name: str) -> Pack:
        return self._recognizer.packs.load(name)

    def choose(self, name: str | None, language: str | None = None) -> str:
        """The named pack, or else the one for the language. The answer may be `auto`."""
        if not name:
            return self._recognizer.default_pack(language) if language else AUTO
        return AUTO if name.lower() == AUTO else self.load(name).name

    def choose_one(self, name: str | None, language: str | None) -> str:
        """As `choose`, where the signs cannot decide: for teaching and browsing."""
        chosen = self.choose(name, language)
        if chosen == AUTO:
            chosen = self.choose(None, language)
        if chosen == AUTO:
            raise InvalidInputError(f"Choose a pack: {', '.join(self.names())}.")
        return chosen
