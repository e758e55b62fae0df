"""Decides which dictionary entries are signs that the inventory has already."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sonqol.domain.signs import Gloss
from sonqol.packs.lexicon import Lexicon, fold_word, fold_words


def link_glosses(lexicon: Lexicon, titles: Sequence[Gloss]) -> list[Gloss]:
    """Each of `titles`, with the id of its sign in `lexicon` where there is no doubt.

    That takes equal words, two shared words, or a headword that no other title begins with.
    One shared synonym is not enough: 점검/감사 is not the sign 감사/고맙다.
    """
    distinct = {fold_words(title): title for title in reversed(titles)}
    headword_counts = Counter(fold_word(title.words[0]) for title in distinct.values())

    def is_same_sign(title: Gloss, known: Gloss) -> bool:
        words, known_words = fold_words(title), fold_words(known)
        headword = fold_word(title.words[0])
        return (
            words == known_words
            or len(words & known_words) > 1
            or (headword == fold_word(known.words[0]) and headword_counts[headword] == 1)
        )

    sign_ids = {
        words: next(
            (g.sign_id for g in lexicon.find_related(title) if is_same_sign(title, g)), None
        )
        for words, title in distinct.items()
    }
    return [replace(title, sign_id=sign_ids[fold_words(title)]) for title in titles]
