"""Hangul arithmetic: final consonants, the particles that depend on them, and spelling."""

import re
import unicodedata

_FIRST_SYLLABLE = 0xAC00
_INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
_VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
_FINALS = ("", *"ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ")
_SPELLED_SYLLABLE = re.compile(
    f"([{_INITIALS}])([{_VOWELS}])(?:([{''.join(_FINALS)}])(?![{_VOWELS}]))?"
)

# Keyed by the form that follows a consonant.
AFTER_VOWEL = {"은": "는", "이": "가", "을": "를", "과": "와", "으로": "로", "이랑": "랑"}
AFTER_CONSONANT = {after_vowel: form for form, after_vowel in AFTER_VOWEL.items()}
CONTRACTIONS = {
    ("나", "이"): "내가",
    ("저", "이"): "제가",
    ("너", "이"): "네가",
    ("누구", "이"): "누가",
    ("뭐", "을"): "뭘",
    ("나", "의"): "내",
    ("저", "의"): "제",
    ("너", "의"): "네",
}

# How the end of a word in digits or Latin letters sounds when a Korean reads it aloud.
_FOREIGN_FINALS = (
    (re.compile(r"([178LR]|le?)$"), "ㄹ"),
    (re.compile(r"(\d|\b)[kcm]?m$"), ""),
    (re.compile(r"([036MN]|[mn]e?|ng|\dk?g|[aeiouc][kpt])$"), "ㅇ"),
)


def is_letter(text: str) -> bool:
    return len(text) == 1 and text in _INITIALS + _VOWELS


def get_final_consonant(word: str) -> str:
    """The consonant that ends a word as it is spoken, or an empty string."""
    word = word.rstrip("\"')]}>.!?’”")
    if fraction := re.search(r"(?<![\d/])(\d)/[2-9]$", word):
        word = fraction[1]  # 1/2 is read with its numerator last.
    last = word[-1:]
    if "가" <= last <= "힣":
        return _FINALS[(ord(last) - _FIRST_SYLLABLE) % 28]
    if last and last in _INITIALS:
        return last
    return next((final for pattern, final in _FOREIGN_FINALS if pattern.search(word)), "")


def replace_final(word: str, final: str) -> str:
    """The word with its last syllable closed by this consonant, or open if it is empty."""
    last = ord(word[-1])
    return word[:-1] + chr(last - (last - _FIRST_SYLLABLE) % 28 + _FINALS.index(final))


def get_vowel(syllable: str) -> str:
    return _VOWELS[(ord(syllable) - _FIRST_SYLLABLE) // 28 % 21]


def replace_vowel(word: str, vowel: str) -> str:
    """The word with this vowel in its last syllable."""
    steps = _VOWELS.index(vowel) - _VOWELS.index(get_vowel(word[-1]))
    return word[:-1] + chr(ord(word[-1]) + 28 * steps)


def select_allomorph(word: str, particle: str) -> str:
    """The form of a particle, given in either form, that follows this word."""
    particle = AFTER_CONSONANT.get(particle, particle)
    final = get_final_consonant(word)
    if not final or (final == "ㄹ" and particle == "으로"):
        return AFTER_VOWEL.get(particle, particle)
    return particle


def attach_particle(words: str, particle: str) -> str:
    start, space, last = words.rpartition(" ")
    ended = CONTRACTIONS.get((last, particle)) or last + select_allomorph(last, particle)
    return start + space + ended


def compose_syllables(letters: str) -> str:
    """Fingerspelled letters as syllables: ㅁㅣㄴㅅㅜ is 민수."""

    def syllable(match: re.Match[str]) -> str:
        initial, vowel, final = match.groups("")
        return replace_final(unicodedata.normalize("NFKC", initial + vowel), final)

    return _SPELLED_SYLLABLE.sub(syllable, letters)
