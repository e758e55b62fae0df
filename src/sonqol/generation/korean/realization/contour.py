"""A modest pitch contour, enough for a listener to tell the three moods apart."""

from sonqol.domain.sentence import WordPitch

_FALL = 2.0
_START = {".": 1.0, "?": 1.0, "!": 3.0}
_LAST_WORD = {".": -2.0, "?": 4.0, "!": 1.5}


def compute_contour(text: str) -> tuple[WordPitch, ...]:
    """Pitch drifts down through a sentence, then falls, rises or stays high on its last word."""
    pitches: list[WordPitch] = []
    sentence: list[str] = []
    words = text.split()
    for count, word in enumerate(words, 1):
        sentence.append(word)
        if word[-1] in _LAST_WORD or count == len(words):
            mark = word[-1] if word[-1] in _LAST_WORD else "."
            pitches += [
                WordPitch(earlier, round(_START[mark] - _FALL * index / len(sentence), 1))
                for index, earlier in enumerate(sentence[:-1])
            ]
            pitches.append(WordPitch(word, _LAST_WORD[mark]))
            sentence = []
    return tuple(pitches)
