"""The rules on real gloss lists and dictionary entries: chrF, and words added or dropped.

    python -m benchmarks.korean_corpus DIRECTORY

The directory holds korean-sentences.tsv (`glosses`, `mood`, `sentence`) and korean-synonyms.tsv
(`words`). Odd rows of the first, counted from 1, were looked at while the rules were written.
"""

import csv
import sys
from collections import Counter
from pathlib import Path

from sacrebleu import corpus_chrf

from sonqol.domain.sentence import Grammar, Mood
from sonqol.domain.signs import Gloss
from sonqol.generation.glosses import normalize_glosses
from sonqol.generation.korean.morphology import analyzer
from sonqol.generation.korean.validation.validator import KoreanValidator
from sonqol.generation.typed import parse_line

CONTENT_TAGS = ("NNG", "NNP", "NP", "NR", "VV", "VA", "MAG", "MM", "XR")


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def write_all(name: str, requests: list[tuple[list[Gloss], Grammar]]) -> list[str]:
    texts, faults, unsigned = [], 0, Counter[str]()
    for glosses, grammar in requests:
        checker = KoreanValidator(normalize_glosses(glosses), grammar).checkers[0]
        texts.append(text := checker.realization.text)
        for problem in checker.find_content_problems(text)[:1]:
            faults += 1
            print(f"  {' '.join(map(str, glosses))}: {text} {problem}")
        # A second opinion, which shares no list with the rules but splits some words wrongly.
        signed = "".join(map(str, glosses)).replace(" ", "")
        parts = analyzer.split_morphemes(text)
        unsigned.update(p.form for p in parts if p.tag in CONTENT_TAGS and p.form not in signed)
    print(f"{name}: {len(requests)} written, {faults} with a word added, dropped or ill formed")
    print("  Kiwi finds these unsigned:", *(f"{f} {n}," for f, n in unsigned.most_common(30)))
    return texts


def main() -> None:
    directory = Path(sys.argv[1])
    rows = read_rows(directory / "korean-sentences.tsv")
    requests = [(parse_line(row["glosses"]), Grammar(Mood(row["mood"]))) for row in rows]
    texts = write_all("korean-sentences.tsv", requests)
    for name, part in (("all rows", slice(None)), ("even rows", slice(1, None, 2))):
        references = [[row["sentence"] for row in rows[part]]]
        rules = corpus_chrf(texts[part], references).score
        bare = corpus_chrf([row["glosses"] for row in rows[part]], references).score
        print(f"  chrF on {name}: rules {rules:.1f}, bare glosses {bare:.1f}")
    groups = read_rows(directory / "korean-synonyms.tsv")
    write_all("korean-synonyms.tsv", [([Gloss.parse(row["words"])], Grammar()) for row in groups])


if __name__ == "__main__":
    main()
