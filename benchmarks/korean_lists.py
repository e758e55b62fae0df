"""The share of gloss lists whose first sentence, or one of whose three sentences, is accepted.

    python -m benchmarks.korean_lists [FILE.tsv ...]

Accepted sentences are separated by ` | `, and braces hold variants: `{저는|나는} 가요.` Misses are
printed for development files only, so that a held-out or fresh file stays unseen.
"""

import csv
import re
import sys
from itertools import product
from pathlib import Path

from sonqol.generation import SentenceWriter
from sonqol.generation.typed import parse_line

DATA_DIRECTORY = Path(__file__).parent / "data"


def expand_variants(pattern: str) -> list[str]:
    parts = re.split(r"\{(.*?)\}", pattern)
    options = [part.split("|") if index % 2 else [part] for index, part in enumerate(parts)]
    return ["".join(choice) for choice in product(*options)]


def read_lists(path: Path) -> list[tuple[str, list[str]]]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [
        (row["glosses"], [t for p in row["accepted"].split(" | ") for t in expand_variants(p)])
        for row in rows
    ]


def main() -> None:
    writer = SentenceWriter()
    paths = [Path(name) for name in sys.argv[1:]] or sorted(DATA_DIRECTORY.glob("korean-*.tsv"))
    for path in paths:
        lists = read_lists(path)
        first_count = any_count = 0
        for glosses, accepted in lists:
            sentence = writer.write(parse_line(glosses), "ko")
            texts = [sentence.text, *(alternative.text for alternative in sentence.alternatives)]
            first_count += texts[0] in accepted
            any_count += not set(texts).isdisjoint(accepted)
            if texts[0] not in accepted and not re.search("held-out|fresh", path.name):
                print(f"  {glosses}: {' | '.join(texts)} (accepted: {accepted[0]})")
        print(
            f"{path.name}: {len(lists)}, first {first_count} ({first_count / len(lists):.1%}),"
            f" one of three {any_count} ({any_count / len(lists):.1%})"
        )


if __name__ == "__main__":
    main()
