"""Every accuracy figure of docs/recognition.md, and the cost of matching in packs of two sizes.

python -m benchmarks.recognition ../shared/data [PART...]
"""

import argparse
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks import language, robustness
from sonqol.cli.sources import load_clips
from sonqol.evaluation.runner import Evaluation
from sonqol.evaluation.trials import trial_of
from sonqol.evaluation.words import answers_to, word_rates
from sonqol.recognition.decoding import Decoder
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings

FILMING = {
    "landmarks/american-hands": (13, 1.55),
    "landmarks/indian-words": (25, 16 / 9),
    "landmarks/german-words": (25, 4 / 3),
    "landmarks/german-dictionary": (25, 4 / 3),
    "landmarks/korean-words": (12, 16 / 9),
    "landmarks/kazakh-questions": (30, 16 / 9),
}
STRANGERS = ("video/american-words", "video/korean-words", "video/german-words")


class Recordings:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.recognizer = create_recognizer(Settings())
        self.encoder = self.recognizer.encoder
        self.clips = cache(self._clips)

    def _clips(self, name):
        track = self.recognizer.remembered_track
        return load_clips(self.folder / name, track, *FILMING.get(name, ()))

    def evaluation(self, *names, without=()):
        evaluation = Evaluation(self.recognizer)
        for samples, unread in map(self.clips, names):
            evaluation.add([s for s in samples if str(s.clip.gloss) not in without], unread)
        return evaluation


def show(title, rates):
    print(
        f"\n{title}", *(f"  {name:<44}{rate}" for name, rate in rates.items()), sep="\n", flush=True
    )


def strangers(recordings):
    report = recordings.evaluation(*STRANGERS).with_other_signers(draws=30)
    show(f"One example by another signer, {report.signs} signs", report.rates)
    large = recordings.evaluation(*STRANGERS, "video/russian-words").with_other_signers(draws=30)
    show(f"The same with russian-words, {large.signs} signs", large.rates)
    small = recordings.evaluation(STRANGERS[0]).with_other_signers(draws=30)
    show(f"american-words alone, {small.signs} signs", small.rates)


def indian(recordings):
    evaluation = recordings.evaluation("landmarks/indian-words")
    report = evaluation.with_other_signers()
    show("indian-words, one example from another recording", report.rates)
    tuned_on = sorted({str(case.sample.clip.gloss) for case in evaluation.cases})[::3]
    others = [answer for answer in report.answers if str(answer.clip.gloss) not in tuned_on]
    show("Only the signs that no setting was chosen on", word_rates(others))
    for examples in (2, 4):
        report = evaluation.with_other_signers(examples, draws=5)
        show(f"{examples} examples", {"top-1": report.rates["top-1"]})

    # One take of the query's own recording session stands for a signer's own example.
    own = list({case.sign: case for case in evaluation.cases}.values())
    sessions = {case.signer for case in own}
    queries = [case for case in evaluation.cases if case.signer in sessions and case not in own]
    rates = word_rates(answers_to(recordings.encoder, [trial_of(own, queries)]))
    show("One example of one's own", {"top-1": rates["top-1"]})
    show("indian-words, official split", evaluation.on_official_split().rates)


def official(recordings):
    report = recordings.evaluation("landmarks/american-hands").on_official_split()
    show(f"american-hands, official split, {report.signs} signs", report.rates)


def sentences(recordings):
    words = ("video/korean-sentences/words.tsv", "video/korean-words")
    manifest = recordings.folder / "video/korean-sentences/clips.tsv"
    report = recordings.evaluation(*words, without={"당신"}).on_sentences(manifest)
    show("korean-sentences, takes 2-4", report.rates)


def speed(recordings):
    """The whole reading of a tracked sign, from its landmarks to its alternatives."""
    dictionary = recordings.evaluation("landmarks/german-dictionary").cases
    padded = dictionary + [replace(case, source="again") for case in dictionary[:1200]]
    tracks = [sample.example.track for sample in recordings.clips("video/korean-words")[0]]
    galleries = {size: trial_of(padded[:size], []).gallery for size in (40, 4000)}
    seconds = dict.fromkeys(galleries, 0.0)
    for track in tracks * 3:
        for size, gallery in galleries.items():
            began = time.process_time()
            Decoder(recordings.encoder, gallery).read_track(track)
            seconds[size] += time.process_time() - began
    small, large = np.array([*seconds.values()]) / len(tracks) / 3 * 1000
    print(
        f"\nCPU a sign: {small:.1f} ms in 40 signs, {large:.1f} ms in 4,000 ({large / small:.2f}x)"
    )


def which_language(recordings):
    for title, rates in language.measure(recordings):
        show(title, rates)


def changed_videos(recordings):
    for title, rates in robustness.measure(recordings, recordings.evaluation(*STRANGERS).cases):
        show(title, rates)


PARTS = {
    part.__name__: part
    for part in (strangers, indian, official, sentences, which_language, changed_videos, speed)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    arguments = parser.parse_args()
    loaded = Recordings(arguments.data)
    for name in arguments.parts or PARTS:
        PARTS[name](loaded)
