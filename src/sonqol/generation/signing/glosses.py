"""From glosses to the spellings that a lexicon is asked for: punctuation and compounds."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace

from sonqol.domain.signs import GAP, Gloss, PartOfSpeech
from sonqol.generation.signing.word import GAP_WORD, Source, Word, make_marker

_MARKS = {"?": "question", "!": "exclamation", ".": "stop", ",": "pause", ";": "stop"}
_TRAILING_MARKS = re.compile(r"(?<=[^\s.,;?!])\s*[.,;?!]+$|^[.,;?!]+$")
_MAX_COMPOUND_LENGTH = 3
_MAX_SYNONYMS = 6


@dataclass(frozen=True)
class SignText:
    """The synonyms of one sign or compound, each with the glosses that it came from."""

    synonyms: dict[str, tuple[Source, ...]]
    part_of_speech: PartOfSpeech | None = None
    is_from_pack: bool = False

    @property
    def headword(self) -> str:
        return next(iter(self.synonyms))

    def respell(self, text: str, part_of_speech: PartOfSpeech | None = None) -> SignText:
        return SignText({text: self.synonyms[self.headword]}, part_of_speech)

    def read_symbol(self) -> Word | None:
        """The word of a gap or a punctuation mark, which no lexicon has."""
        text = self.headword
        if text != GAP and text not in _MARKS:
            return None
        word = GAP_WORD if text == GAP else make_marker(text, "mark", _MARKS[text])
        return replace(word, sources=self.synonyms[text])


def split_punctuation(
    glosses: Sequence[Gloss], normalize: Callable[[str], str]
) -> Iterator[SignText]:
    """Yield each gloss, and after it any punctuation mark that it ended in."""
    for index, gloss in enumerate(glosses):
        synonyms: dict[str, tuple[Source, ...]] = {}
        for word in gloss.words[:_MAX_SYNONYMS]:
            if text := normalize(word):
                synonyms.setdefault(text, (Source(index, word),))
        first = (Source(index, gloss.words[0]),)
        if not gloss.known or not synonyms:
            yield SignText({GAP: first})
            continue
        marks = _TRAILING_MARKS.search(next(iter(synonyms)))
        bare = {
            text: synonyms[word] for word in synonyms if (text := _TRAILING_MARKS.sub("", word))
        }
        if bare and not (marks and marks.start() == 0):
            yield SignText(bare, gloss.part_of_speech, gloss.sign_id is not None)
        if marks:
            yield SignText({next(mark for mark in _MARKS if mark in marks[0]): first})


def join_compounds(
    signs: Sequence[SignText],
    normalize: Callable[[str], str],
    prefixes: Container[str],
    is_known: Callable[[str], object],
) -> Iterator[SignText]:
    """Join neighbors that spell one entry. `prefixes` holds the leading words of such entries."""
    index = 0
    while index < len(signs):
        length, joined = 1, signs[index]
        starts: dict[str, tuple[Source, ...]] = {"": ()}
        for count, sign in enumerate(signs[index : index + _MAX_COMPOUND_LENGTH], 1):
            if not starts or sign.part_of_speech is PartOfSpeech.NAME:
                break
            texts = {
                start + normalize(word): earlier + sources
                for start, earlier in starts.items()
                for word, sources in sign.synonyms.items()
            }
            if count > 1 and (found := next(filter(is_known, texts), None)):
                length, joined = count, SignText({found: texts[found]})
            starts = {f"{text} ": texts[text] for text in texts if text in prefixes}
        yield joined
        index += length
