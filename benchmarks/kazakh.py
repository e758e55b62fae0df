"""Accuracy of the Kazakh rules on public data, and of Kazakh and Russian on gloss lists.

    python -m benchmarks.kazakh ../shared/data/text [--errors]

`--errors` lists misses in the development half only, so that the other half stays unseen.
"""

import argparse
from pathlib import Path

from tests.support.kazakh import read_table, write
from tests.support.kazakh_data import Score, score_forms, score_nouns, score_sentences
from tests.support.sign_order import score_lists

DATA_DIRECTORY = Path(__file__).with_name("data")


def report_score(name: str, score: Score, errors: bool) -> None:
    print(
        f"{name}: held out {score.share(held_out=True):.1%}, whole {score.share():.1%}"
        f" of {len(score.results)}"
    )
    if errors:
        for result in score.results:
            if result.right < result.count and not result.held_out:
                print(f"    {result.note}")


def report_everyday() -> None:
    rows = read_table(DATA_DIRECTORY / "kazakh-held-out.tsv")
    right = sum(
        write(row["glosses"], row["choices"]).text in row["sentence"].split(" | ") for row in rows
    )
    print(f"Everyday messages, all held out: {right} of {len(rows)} exactly right")


def report_development_lists(name: str, language: str) -> None:
    score = score_lists(DATA_DIRECTORY.glob(f"{name}-development-*.tsv"), language)
    print(
        f"{name.title()} development lists: first sentence {score.first_count},"
        f" any of three {score.offered_count}, of {score.row_count}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    directory, errors = arguments.directory, arguments.errors
    report_score("Noun forms", score_nouns(directory), errors)
    forms = score_forms(directory)
    report_score("Forms in running text", forms, errors)
    print(f"    features supported in {forms.supported:.1%} of the rows")
    report_score("Words of sentences", score_sentences(directory), errors)
    report_score("The same, bare glosses", score_sentences(directory, bare=True), errors=False)
    report_everyday()
    report_development_lists("kazakh", "kk")
    report_development_lists("russian", "ru")


if __name__ == "__main__":
    main()
