"""Scores a language's rules on tables of gloss lists with their accepted sentences."""

import re
from typing import NamedTuple

from sonqol.domain.sentence import Grammar
from sonqol.generation.backend import load_backend
from sonqol.generation.typed import parse_line
from tests.support.kazakh import read_table


class ListScore(NamedTuple):
    row_count: int
    first_count: int
    offered_count: int


def split_words(text):
    """Commas, full stops, dashes and letter case do not count. A question mark does."""
    return re.sub("[,.!:—]", "", text).lower().replace("ё", "е").split()


def score_lists(paths, language):
    rows = [row for path in paths for row in read_table(path)]
    first_count = offered_count = 0
    for row in rows:
        sentence = load_backend(language).write(parse_line(row["glosses"]), Grammar())
        accepted = [split_words(text) for text in row["accepted"].split(" | ")]
        matches = [split_words(s.text) in accepted for s in (sentence, *sentence.alternatives)]
        first_count += matches[0]
        offered_count += any(matches)
    return ListScore(len(rows), first_count, offered_count)
