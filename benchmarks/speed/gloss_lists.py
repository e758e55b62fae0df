"""Everyday gloss lists that the rules were not written from."""

from itertools import chain, islice
from pathlib import Path

from sonqol.datasets.table import read_table
from sonqol.generation.typed import parse_line

LANGUAGES = {"ko": "Korean", "kk": "Kazakh"}


def gloss_lists(language: str) -> list[str]:
    table = Path(__file__).parents[1] / "data" / f"{LANGUAGES[language].lower()}-held-out.tsv"
    return [row["glosses"] for _, row in read_table(table, ["glosses"])]


def glosses(language: str, count: int, first_list: int = 0) -> list[str]:
    """From one list after another, as in a long video."""
    lists = map(parse_line, gloss_lists(language)[first_list:])
    return [str(gloss) for gloss in islice(chain.from_iterable(lists), count)]
