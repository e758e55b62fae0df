"""The words that a pack needs most, in the order in which to teach them. Model-written."""

import csv
from functools import cache
from pathlib import Path

from sonqol.domain.signs import Gloss, PartOfSpeech


@cache
def core_words(language: str) -> tuple[Gloss, ...]:
    """Empty for a language that has no list."""
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return tuple(
        Gloss.parse(row[language], PartOfSpeech(row["part_of_speech"]))
        for row in rows
        if row.get(language)
    )
