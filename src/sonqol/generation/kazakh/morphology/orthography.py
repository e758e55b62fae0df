"""Kazakh as people type it: in any case, and with Latin letters that look Cyrillic."""

import re
import unicodedata
from collections.abc import Iterator

# Capitals count too, as the text is lowered first: B, H, M and T look like В, Н, М and Т.
_LATIN, _CYRILLIC = "abcehikmoptxyəǝɵθëïı", "авсенікмортхуәәөөёіі"
_LOOK_ALIKES = str.maketrans(_LATIN, _CYRILLIC)
_HAS_CYRILLIC = re.compile("[\u0400-\u04ff]")
_HAS_LATIN = re.compile("[a-z]")


def normalize_spacing(text: str) -> str:
    """Composed letters and single spaces, without the invisible marks that pasting brings."""
    visible = (
        " " if letter.isspace() else letter
        for letter in unicodedata.normalize("NFC", text)
        if letter.isspace() or unicodedata.category(letter) not in ("Cf", "Cc", "Cs")
    )
    return " ".join("".join(visible).replace("\u0301", "").split())


def list_spellings(word: str) -> Iterator[str]:
    """The lower-case Cyrillic words that this one may be, the likeliest first."""
    lower = word.lower().replace("i\u0307", "i")
    cyrillic = lower.translate(_LOOK_ALIKES)
    if _HAS_LATIN.search(cyrillic):
        return
    yield cyrillic
    # Latin Y stands for Ү as well as У, and h for һ as well as Н.
    for latin, letter in (("y", "ү"), ("h", "һ")):
        if latin in lower:
            yield lower.replace(latin, letter).translate(_LOOK_ALIKES)
            yield lower.replace(latin, letter, 1).translate(_LOOK_ALIKES)


def normalize_homoglyphs(text: str) -> str:
    """Keep letter case, and put right the look-alikes of each word that is partly Cyrillic."""

    def mend(match: re.Match[str]) -> str:
        word = match[0]
        cyrillic = next(list_spellings(word), None)
        if not _HAS_CYRILLIC.search(word) or cyrillic is None or len(cyrillic) != len(word):
            return word
        pairs = zip(word, cyrillic, strict=True)
        return "".join(new.upper() if old.isupper() else new for old, new in pairs)

    return re.sub(r"\w+", mend, text)


def is_foreign(word: str) -> bool:
    return not _HAS_CYRILLIC.search(word)
