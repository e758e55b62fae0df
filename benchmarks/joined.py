"""Signs with no pause between them, spliced from clips of single signs; and finger alphabets.

python -m benchmarks.joined ../shared/data

A splice has no true coarticulation, so it is likely easier than real fluent signing.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.recognition import Recordings, show
from sonqol.evaluation.sentences import word_error_rate
from sonqol.evaluation.trials import trial_of
from sonqol.evaluation.words import answers_to, word_rates
from sonqol.recognition.features.hands import Hands
from sonqol.recognition.track import POSE_POINTS
from tests.support.tracks import empty, move, track

DRAWS, MESSAGES = 10, 25
SAMPLED_FRAMES_PER_SECOND = 10


def spliced(cases, random):
    """Each sign loses its inner rise and fall, and is up to half as fast again."""
    signs = []
    for place, case in enumerate(cases):
        sign = case.sample.example.sign()
        first = random.uniform(0.1, 0.2) if place else 0
        last = random.uniform(0.8, 0.9) if place < len(cases) - 1 else 1
        seconds = np.ptp(sign.times) * (last - first) / random.uniform(1, 1.5)
        shares = np.linspace(first, last, max(3, round(seconds * SAMPLED_FRAMES_PER_SECOND) + 1))
        points = empty(len(shares))
        points[:, POSE_POINTS:] = Hands.of(sign).at(shares * (len(sign.times) - 1)).as_landmarks()
        signs += [move(signs[-1], points, random.integers(1, 3)), points] if signs else [points]
    return track(empty(3), *signs, empty(3))


def error_rate(encoder, cases, may_ask):
    """Messages of 2 to 5 signs. `may_ask` is given a clip, and its sign's one example."""
    random, rates = np.random.default_rng(0), []
    takes = defaultdict(list)
    for case in cases:
        takes[case.sign].append(case)
    for _ in range(DRAWS):
        examples = [random.choice(group) for group in takes.values()]
        asked = [[c for c in takes[e.sign] if c is not e and may_ask(c, e)] for e in examples]
        asked = [group for group in asked if group]
        messages = []
        for _ in range(MESSAGES):
            places = random.choice(len(asked), random.integers(2, 6), replace=False)
            message = [random.choice(asked[place]) for place in places]
            messages.append(([case.sign[1][0] for case in message], spliced(message, random)))
        rates.append(word_error_rate(encoder, trial_of(examples, []).gallery, messages))
    words = sum(rate.count for rate in rates)
    error = sum(rate.value * rate.count for rate in rates) / words
    return {"word error rate": f"{error:.3f} (n={words}, in {DRAWS} draws of examples)"}


def indian(recordings):
    cases = recordings.evaluation("landmarks/indian-words").cases
    tuned_on = sorted({case.sign for case in cases})[::3]
    for title, own in (("another recording", False), ("the same sitting", True)):

        def may_ask(case, example, own=own):
            return case.sign not in tuned_on and (case.signer == example.signer) == own

        show(
            f"indian-words, an example from {title}", error_rate(recordings.encoder, cases, may_ask)
        )


def alphabet(recordings):
    cases = recordings.evaluation("video/arabic-words").cases
    letters = [case for case in cases if not case.sign[1][0].isdigit()]
    takes = letters[::2], letters[1::2]
    trials = [trial_of(*takes), trial_of(*takes[::-1])]
    rates = word_rates(answers_to(recordings.encoder, trials))
    show(f"{len(takes[0])} Arabic letters one by one, with the signer's other take", rates)
    show("The same letters, spelled", error_rate(recordings.encoder, letters, lambda *_: True))


if __name__ == "__main__":
    loaded = Recordings(Path(sys.argv[1]))
    indian(loaded)
    alphabet(loaded)
