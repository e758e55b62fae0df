"""Sentence accuracy and vocabulary coverage on lists written without sight of the rules or packs.

    python -m benchmarks.fresh_lists

It prints no misses, so that the lists stay unseen.
"""

from pathlib import Path

from sonqol.packs.bundled import load_bundled
from tests.support.kazakh import read_table
from tests.support.sign_order import score_lists

DATA_DIRECTORY = Path(__file__).with_name("data")
LANGUAGES = {"korean": "ko", "kazakh": "kk", "russian": "ru"}


def normalize_word(word: str) -> str:
    return word.replace("_", " ").casefold().replace("ё", "е")


def report_sentences(name: str, language: str) -> None:
    score = score_lists([DATA_DIRECTORY / f"{name}-fresh.tsv"], language)
    print(
        f"{name}, {score.row_count} lists: first {score.first_count / score.row_count:.0%},"
        f" one of three {score.offered_count / score.row_count:.0%}"
    )


def report_coverage(name: str, language: str) -> None:
    rows = read_table(DATA_DIRECTORY / f"errands-{language}.tsv")
    groups = {group for row in rows for group in row["words"].split()}
    entries = load_bundled(name).entries
    for label, signs in (
        ("all signs", entries),
        ("signs with examples", [e for e in entries if e.examples]),
    ):
        words = {normalize_word(word) for sign in signs for word in sign.gloss.words}
        count = sum(not words.isdisjoint(normalize_word(group).split("/")) for group in groups)
        print(f"{name}, {len(groups)} errand words: {count / len(groups):.0%} among {label}")


if __name__ == "__main__":
    for name, language in LANGUAGES.items():
        report_sentences(name, language)
        report_coverage(name, language)
