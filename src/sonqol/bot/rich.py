"""Formatted text. Styles travel beside it as entities, so no user's text is read as markup."""

from typing import Any, Self

from aiogram.types import MessageEntity
from aiogram.utils.formatting import Text, as_list, sizeof

from sonqol.service.values import Value

MESSAGE_LIMIT = 4096
CAPTION_LIMIT = 1024

Line = Text | str | None
"""An empty string is a blank line, and None is no line."""


class Rich(Value):
    text: str
    entities: list[MessageEntity] = []  # noqa: RUF012 (pydantic copies it)

    @classmethod
    def of(cls, *lines: Line) -> Self:
        text, entities = as_list(*(line for line in lines if line is not None)).render()
        return cls(text=text, entities=entities)

    def fits(self, limit: int) -> bool:
        return sizeof(self.text) <= limit

    def as_caption(self) -> dict[str, Any]:
        return {"caption": self.text, "caption_entities": self.entities}

    def split_to_fit(self, limit: int = MESSAGE_LIMIT) -> list[Rich]:
        """Pieces that fit, cut between words where there are any. Telegram counts UTF-16 units."""
        parts, rest, start = [], self.text, 0
        while rest:
            piece = rest[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")
            if len(piece) < len(rest):
                space = max(piece.rfind(" "), piece.rfind("\n"))
                piece = piece[: space + 1] if space > len(piece) // 2 else piece
            end = start + sizeof(piece)
            if piece.strip():
                parts.append(Rich(text=piece, entities=self._slice_entities(start, end)))
            rest, start = rest[len(piece) :], end
        return parts

    def _slice_entities(self, start: int, end: int) -> list[MessageEntity]:
        spans = ((e, max(e.offset, start), min(e.offset + e.length, end)) for e in self.entities)
        return [
            entity.model_copy(update={"offset": first - start, "length": last - first})
            for entity, first, last in spans
            if first < last
        ]
