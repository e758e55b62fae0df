"""The ways in which a gloss may be written and still be the word that was signed."""

import re
from collections.abc import Iterator

from sonqol.domain.signs import Gloss
from sonqol.generation.korean.morphology.lexicon import load_lexicon
from sonqol.generation.korean.morphology.lookup import look_up_word, strip_note
from sonqol.generation.korean.morphology.numerals import get_prenominal_numeral
from sonqol.generation.korean.morphology.word import WordClass
from sonqol.generation.korean.realization.auxiliaries import NEGATIVE_OF
from sonqol.generation.korean.syntax.senses import WHICH_PLACE

_SAME_WORD = (
    ("나", "저"),
    ("너", "당신"),
    ("우리", "저희"),
    ("너희", "여러분"),
    ("무엇", "뭐", "무슨"),
    ("어디", "어느"),
    ("것", "거"),
    ("이것", "이거"),
    ("그것", "그거"),
    ("저것", "저거"),
    ("같다", "듯하다"),
    ("돕다", "도움"),
    ("빠르다", "빨리"),
    ("싫다", "싫어하다"),
    ("새", "새로"),
    ("걱정", "걱정되다"),
    ("긴장", "긴장되다"),
    ("잘", "잘하다"),
    ("많다", "많이"),
    ("끝", "끝나다", "끝내다"),
    ("위해", "위하여"),
    ("대해", "대하여"),
)


def list_spellings(gloss: Gloss, respelled: str | None) -> Iterator[tuple[str, bool]]:
    """Each spelling, and whether it is the dictionary form of a verb or an adjective."""
    texts, uninflected = set(), {"마다"}
    for written in gloss.words:
        word = look_up_word(written, gloss.part_of_speech)
        plain = re.sub(r"(?<=[가-힣\]])[?!.,;]+$", "", strip_note(written))
        texts |= {
            word.text,
            plain,
            plain.strip("-"),
            look_up_word(plain).text,
            get_prenominal_numeral(plain),
        }
        if word.is_noun() or (
            word.word_class is WordClass.PHRASE and word.text not in load_lexicon().phrases
        ):
            uninflected.add(word.text)
        texts |= {plain + "하다"} if word.has("act", "state") else {plain.removesuffix("하다")}
    # The rules' own word for the gloss: 고장 나다 for 고장, or a name for its letters.
    if respelled:
        texts |= {respelled, *(["어느"] if respelled == WHICH_PLACE.text else [])}
    for text in list(texts):
        texts.update(*(same for same in _SAME_WORD if text in same))
        forms = {form.rstrip(",") for form in load_lexicon().phrases.get(text, {}).values()}
        texts |= forms
        uninflected |= forms
        texts.add(NEGATIVE_OF.get(text, text))
    for text in sorted(filter(str.strip, texts)):
        yield text, len(text) > 1 and text.endswith("다") and text not in uninflected
