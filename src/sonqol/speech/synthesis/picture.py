"""A sentence's intonation as a picture."""

import unicodedata
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from sonqol.domain.errors import InvalidInputError
from sonqol.domain.sentence import Sentence

MAX_WORDS = 200

_INK, _FAINT, _GRID, _ACCENT = (48, 40, 36), (128, 120, 116), (232, 228, 226), (150, 100, 20)
_MARGIN, _TITLE, _ROW, _PLOT, _WIDEST_ROW = 64, 56, 300, 220, 1400
_WORD_SIZE, _LONGEST_LABEL = 22, 40
# OpenCV's built-in font has Latin, Cyrillic and Kazakh letters, but no Hangul.
_HANGUL_FONTS = {
    "/usr/share/fonts": ("**/NotoSansCJK*Regular*", "**/NotoSansKR*", "**/NanumGothic.ttf"),
    "/System/Library/Fonts": ("**/AppleGothic.ttf",),
    "C:/Windows/Fonts": ("malgun.ttf",),
}

Picture = NDArray[np.uint8]
Colour = tuple[int, int, int]


def draw_contour(sentence: Sentence, out: Path) -> None:
    """Save a PNG of each word's pitch, in semitones from the voice's level."""
    if not sentence.contour:
        raise InvalidInputError("This sentence has no intonation to draw.")
    if len(sentence.contour) > MAX_WORDS:
        raise InvalidInputError(f"A contour picture holds at most {MAX_WORDS} words.")
    rows: list[list[tuple[str, float, int]]] = [[]]
    for pitch in sentence.contour:
        label = _legible(pitch.word)
        width = max(_width(label, _WORD_SIZE) + 36, 110)
        if sum(cell[2] for cell in rows[-1]) + width > _WIDEST_ROW:
            rows.append([])
        rows[-1].append((label, pitch.semitones, width))
    width = max(420, *(sum(cell[2] for cell in row) for row in rows)) + _MARGIN + 24
    picture = np.full((_TITLE + _ROW * len(rows), width, 3), 255, np.uint8)
    _write(picture, f"Pitch in semitones: {sentence.mood}", (_MARGIN, 34), 18, _FAINT)
    reach = 2 * int(max(4, *(abs(pitch.semitones) for pitch in sentence.contour)) / 2 + 1.4)
    for index, row in enumerate(rows):
        _plot(picture[_TITLE + _ROW * index :], row, reach)
    out.write_bytes(cv2.imencode(".png", picture)[1].tobytes())


def _plot(picture: Picture, row: list[tuple[str, float, int]], reach: int) -> None:
    def height(semitones: float) -> int:
        return 10 + round(_PLOT * (reach - semitones) / (2 * reach))

    for line in range(-reach, reach + 1, 2):
        ends = (_MARGIN, height(line)), (picture.shape[1] - 24, height(line))
        cv2.line(picture, *ends, _GRID if line else _FAINT)
        _write(picture, f"{line:+}" if line else "0", (24, height(line) + 5), 14, _FAINT)
    left, corners = _MARGIN, []
    for label, semitones, width in row:
        centre, level, value = left + width // 2, height(semitones), f"{semitones:+.1f}"
        corners += [(left + 22, level), (left + width - 22, level)]
        cv2.line(picture, corners[-2], corners[-1], _ACCENT, 6, cv2.LINE_AA)
        _write(picture, value, (centre - _width(value, 15) // 2, level - 11), 15, _ACCENT)
        start = centre - _width(label, _WORD_SIZE) // 2
        _write(picture, label, (start, _PLOT + 48), _WORD_SIZE, _INK)
        left += width
    cv2.polylines(picture, [np.array(corners, np.int32)], False, _ACCENT, 2, cv2.LINE_AA)


def _write(picture: Picture, text: str, at: tuple[int, int], size: int, colour: Colour) -> None:
    cv2.putText(picture, text, at, colour, _font(text), size)


def _width(text: str, size: int) -> int:
    return int(cv2.getTextSize((0, 0), text, (0, 0), _font(text), size)[2])


def _font(text: str) -> cv2.FontFace:
    return (any(map(_is_hangul, text)) and _hangul_font()) or cv2.FontFace("sans")


def _is_hangul(character: str) -> bool:
    return "가" <= character <= "힣"


@cache
def _hangul_font() -> cv2.FontFace | None:
    for directory, patterns in _HANGUL_FONTS.items():
        for path in (
            path for pattern in patterns for path in sorted(Path(directory).glob(pattern))
        ):
            font = cv2.FontFace()
            if font.set(str(path)):
                return font
    return None


def _legible(word: str) -> str:
    """With no font for Hangul, its syllables are written by their Unicode names: u-ri-neun."""
    label = "".join(filter(str.isprintable, unicodedata.normalize("NFC", word)))
    if any(map(_is_hangul, label)) and not _hangul_font():
        label = "".join(
            ("-" if index and _is_hangul(label[index - 1]) else "")
            + unicodedata.name(letter).split()[-1].lower()
            if _is_hangul(letter)
            else letter
            for index, letter in enumerate(label)
        )
    return label if len(label) <= _LONGEST_LABEL else f"{label[:_LONGEST_LABEL]}…"
