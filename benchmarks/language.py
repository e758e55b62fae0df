"""Which sign language a three-sign message is in, and whether that only reflects the camera."""

from itertools import combinations
from math import comb

import numpy as np

from sonqol.evaluation.rate import Rate
from sonqol.evaluation.trials import other_signer_trials
from sonqol.recognition.decoding import Decoder
from sonqol.recognition.matching.gallery import Gallery
from sonqol.recognition.pack_selection import compute_pack_probabilities

SOURCES = {
    "american": "video/american-words",
    "korean": "video/korean-words",
    "russian": "video/russian-words",
    "indian": "landmarks/indian-words",
    "german": "landmarks/german-words",
    "turkish": "video/turkish-words",
}
SEVERAL_EXAMPLES = {"american", "indian", "german"}
IN_BOTH = {
    "german": ("video/german-words", {"Essen", "Hallo", "Haus", "Heute", "Rennen"}),
    "korean": ("video/korean-sentences/words.tsv", {"너", "먹다", "물음표"}),
}
DRAWS, MESSAGES = 10, 10


def measure(recordings):
    right, _ = _outcomes(recordings, examples=1)
    yield "Language of three signs, one example each from another signer", _rates(right)
    right, unaided = _outcomes(recordings, examples=3)
    yield "With three examples where the shipped pack has several", _rates(right)
    yield "Control: those three signs taken out of their pack (chance is 0.17)", _rates(unaided)
    yield "Control: other sources' videos against the shipped packs", _across_sources(recordings)


def _outcomes(recordings, examples):
    random = np.random.default_rng(0)
    draws = {
        name: other_signer_trials(
            recordings.evaluation(source).cases,
            draws=DRAWS,
            examples=examples if name in SEVERAL_EXAMPLES else 1,
        )
        for name, source in SOURCES.items()
    }
    # The rest of the shipped pack, so that the 9 American signs stand in one of its real size.
    filmed = {sample.clip.gloss.words for sample in recordings.clips(SOURCES["american"])[0]}
    rest = [s for s in recordings.recognizer.gallery("american").signs if s[0].words not in filmed]

    right, unaided = ({name: [] for name in SOURCES} for _ in range(2))
    for _ in range(DRAWS):
        trials = {name: (next(drawn), next(drawn))[0] for name, drawn in draws.items()}
        galleries = {name: trial.gallery for name, trial in trials.items()}
        galleries["american"] = Gallery([*galleries["american"].signs, *rest])
        for name, trial in trials.items():
            for message in _messages(trial, random):
                signs = [case.description for case, _ in message]
                right[name].append(_chosen(recordings, galleries, signs) == name)
                out = {place for _, place in message}
                less = Gallery([s for at, s in enumerate(galleries[name].signs) if at not in out])
                unaided[name].append(_chosen(recordings, galleries | {name: less}, signs) == name)
    return right, unaided


def _messages(trial, random):
    by_sign = {}
    for query in trial.queries:
        by_sign.setdefault(query[1], []).append(query)
    for _ in range(min(MESSAGES, comb(len(by_sign), 3))):
        groups = [by_sign[sign] for sign in random.choice(list(by_sign), 3, replace=False)]
        yield [group[random.integers(len(group))] for group in groups]


def _across_sources(recordings):
    """Other people and cameras than the pack's, signing every three of the words in both."""
    galleries = {name: recordings.recognizer.gallery(name) for name in SOURCES}
    found = {}
    for name, (source, words) in IN_BOTH.items():
        cases = recordings.evaluation(source).cases
        shared = [case.description for case in cases if case.sign[1][0] in words]
        found[name] = [_chosen(recordings, galleries, s) == name for s in combinations(shared, 3)]
    return _rates(found)


def _chosen(recordings, galleries, signs):
    decoders = [Decoder(recordings.encoder, gallery) for gallery in galleries.values()]
    probabilities = compute_pack_probabilities(decoders, signs, [False] * len(decoders))
    return list(galleries)[probabilities.argmax()]


def _rates(outcomes):
    every = {name: seen for name, seen in outcomes.items() if seen}
    every["all"] = [outcome for seen in every.values() for outcome in seen]
    return {name: Rate.of(np.mean(seen), len(seen)) for name, seen in every.items()}
