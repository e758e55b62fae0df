"""Pitch measured from the Opus notes against the markup.

    python -m benchmarks.speech ../shared/data/text [--english]

Words are found by Praat's forced aligner and pitch by YIN, neither of which the speaker uses.
`--english` adds Piper's English voice, with its own word times and with them found by alignment.
"""

import argparse
import csv
import os
import tempfile
from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from unittest.mock import patch

import numpy as np

from sonqol.domain.sentence import Grammar, Mood
from sonqol.generation import SentenceWriter
from sonqol.generation.typed import parse_line
from sonqol.settings import Settings
from sonqol.speech import Speaker
from sonqol.speech.hub import fetch
from sonqol.speech.synthesis.voices.catalogue import hub_model
from sonqol.speech.synthesis.voices.piper import Piper
from tests.support.speech import sentence, word_pitches

SENTENCES = 30
ENGLISH = """The doctor will visit grandmother tomorrow evening.
My daughter lost her yellow umbrella yesterday.
Please leave the parcel behind the garden door.
Our train arrives before midnight.
Nobody remembered buying vegetables.
Can your brother drive me home?
We really enjoyed dinner together.
The pharmacy closes early on Sunday.
Many children learn signing quickly.
Someone knocked loudly during the night."""


def written(table, language):
    """The table's first gloss lists, each in all three moods."""
    writer = SentenceWriter(None)
    with table.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))[:SENTENCES]
    return [
        writer.write(parse_line(row["glosses"]), language, Grammar(mood=mood))
        for row in rows
        for mood in Mood
    ]


def report_pitch(name, speaker, sentences):
    measured = [word_pitches(speaker.speak(spoken), spoken) for spoken in sentences]
    marked = [pitch.semitones for spoken in sentences for pitch in spoken.contour]
    offsets = np.concatenate(measured) - marked
    # One level for the whole run, so that a sentence cannot drift unseen.
    errors = abs(offsets - np.nanmedian(offsets))
    found = errors[~np.isnan(errors)]
    print(
        f"{name}: {np.sum(found < 1)} of {len(found)} words within 1 semitone"
        f" ({np.mean(found < 1):.1%}), median {np.median(found):.2f}, worst {found.max():.1f};"
        f" {len(errors) - len(found)} more not measurable"
    )
    return measured


def report_moods(measured):
    """The largest gap between two moods' pitch at the first, middle and last word."""
    gaps = defaultdict(list)
    for start in range(0, len(measured), len(Mood)):
        outlines = [words[[0, len(words) // 2, -1]] for words in measured[start:][: len(Mood)]]
        for (a, first), (b, second) in combinations(zip(Mood, outlines, strict=True), 2):
            gaps[f"{a} and {b}"].append(abs(first - second).max())
    for pair, values in gaps.items():
        print(f"    {pair}: median {np.nanmedian(values):.1f}, least {np.nanmin(values):.1f} apart")


def report_english(cache):
    speaker = Speaker(cache, fetch(hub_model("en"), Settings().cache, wait_s=300))
    random = np.random.default_rng(0)
    sentences = [
        sentence(line, "en", random.uniform(-4, 4, 9)) for line in ENGLISH.splitlines() * 2
    ]
    report_pitch("English, Piper", speaker, sentences)
    say = Piper.say
    with patch.object(Piper, "say", lambda *a: [replace(s, starts=None) for s in say(*a)]):
        report_pitch("English, Piper, words found by alignment", speaker, sentences)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--english", action="store_true")
    arguments = parser.parse_args()
    tables = {
        "kk": arguments.folder / "kazakh-sentences.tsv",
        "ko": Path(__file__).with_name("data") / "korean-held-out.tsv",
    }
    with tempfile.TemporaryDirectory() as empty:
        if arguments.english:
            report_english(Path(empty))
        os.environ["HF_HUB_OFFLINE"] = "1"
        speaker = Speaker(Path(empty))
        for language, table in tables.items():
            sentences = written(table, language)
            report_moods(report_pitch(f"{language}, espeak-ng", speaker, sentences))


if __name__ == "__main__":
    main()
