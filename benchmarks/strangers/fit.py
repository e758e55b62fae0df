"""Fits what the decoder ships. Run `fusion` again after the encoder or a bundled pack changes.

python -m benchmarks.strangers.fit ../shared/data [STEP...]
"""

import argparse
import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.strangers.observations import collect_observations
from benchmarks.strangers.recordings import SLOVO, Datasets
from benchmarks.strangers.regression import fit_weights
from sonqol.cli.sources import embed_samples
from sonqol.datasets.table import read_table
from sonqol.domain.errors import NotFoundError
from sonqol.domain.signs import DOUBTFUL
from sonqol.inference.runtime import measure_activation_peaks
from sonqol.recognition.context import TRANSITIONS_PATH
from sonqol.recognition.matching import fusion
from sonqol.recognition.ranking import KNOWN
from sonqol.recognition.video_model.channel import VIDEO_EMBEDDING
from sonqol.recognition.video_model.clips import plan_clips, read_clips
from sonqol.recognition.video_model.model import ACTIVATION_RANGES_PATH
from sonqol.recognition.video_model.projection import MEAN_PATH, compress_embeddings

_DATA = Path(__file__).parents[1] / "data"
_GLOSS_LISTS = {
    "korean": _DATA / "korean-development.tsv",
    "russian": _DATA / "russian-word-order.tsv",
}
"""By pack, the project's own model-written lists, which give its sign language's word order."""
_TRANSITION_PSEUDO_COUNT = 10
_ACTIVATION_HEADROOM = 1.4
_INPUT_RANGE = 2.0
"""Twice the input's peak. Without VNNI, two products of full 8-bit values would saturate."""
_LANDMARK_PENALTY = 0.5
_VIDEO_PENALTY = 3.0
_MINIMA = {
    "landmarks_fair": 0.3,
    "landmarks_close": 0.3,
    "landmarks_identical": 1.0,
    "label_close": 0.1,
    "label_logit": 0,
}
"""A closer match must never lower a sign's odds. Strangers seldom give a near-identical
match, so its slope stays that of the encoder's own calibration."""
_VIDEO_PRIOR = {"video": 0.6, "has_video": -0.8, "label_far": 0.5, "has_label": -3.0}


def fit_activation_ranges(sets):
    samples = list({one.clip.signer: one for one in sets.clips(SLOVO[0])[0]}.values())[:6]
    clips = (
        clip.transpose(3, 0, 1, 2)[None] / 255
        for one in samples
        for _, clip in read_clips(
            one.clip.source, plan_clips(one.example.track, [(one.example.start, one.example.end)])
        )
    )
    peaks = measure_activation_peaks(sets.video_model.network_path, clips)
    ranges = {name: round(peak * _ACTIVATION_HEADROOM, 2) for name, peak in peaks.items()}
    _write_json(ACTIVATION_RANGES_PATH, ranges | {next(iter(ranges)): _INPUT_RANGE})


def fit_embedding_mean(sets):
    """Over two clips by each Slovo signer of the first set."""
    by_signer = defaultdict(list)
    for sample in sets.clips(SLOVO[0])[0]:
        by_signer[sample.clip.signer].append(sample)
    samples = embed_samples(sets.recognizer, [s for group in by_signer.values() for s in group[:2]])
    embeddings = np.array([sample.example.descriptors[VIDEO_EMBEDDING] for sample in samples])
    np.save(MEAN_PATH, compress_embeddings(embeddings).mean(axis=0))


def fit_transitions(sets):
    packs = {sets.recognizer.packs.load(name): path for name, path in _GLOSS_LISTS.items()}
    tables = {
        pack.inventory.sign_language: _count_transitions(pack, path) for pack, path in packs.items()
    }
    _write_json(TRANSITIONS_PATH, tables)


def _count_transitions(pack, path):
    pairs = Counter()

    def find_part_of_speech(word):
        with suppress(NotFoundError):
            return pack.find(word).gloss.part_of_speech

    for _, row in read_table(path, ["glosses"]):
        pairs.update(filter(all, pairwise(map(find_part_of_speech, row["glosses"].split()))))
    firsts, seconds = (Counter(pair[side] for pair in pairs.elements()) for side in (0, 1))

    def compute_ratio(first, second):
        expected = firsts[first] * seconds[second] / pairs.total()
        observed = pairs[first, second]
        return (observed + _TRANSITION_PSEUDO_COUNT) / (expected + _TRANSITION_PSEUDO_COUNT)

    return {a: {b: round(compute_ratio(a, b), 2) for b in sorted(seconds)} for a in sorted(firsts)}


def fit_fusion(sets):
    groups = list(collect_observations(sets))
    weights = fit_groups(groups)
    _write_json(fusion.WEIGHTS_PATH, weights.model_dump())
    print_groups(groups, weights)


def fit_groups(groups):
    """The fewer queries with video only adjust the weights that landmarks alone got."""
    alone, with_video = (
        [one for _, has_video, group in groups if has_video == mode for one in group]
        for mode in (False, True)
    )
    landmarks_only = fit_weights(
        alone, dict.fromkeys(alone[0].features, 0), _LANDMARK_PENALTY, _MINIMA
    )
    with_video = [_fix_unseen_signs(one, landmarks_only) for one in with_video]
    prior = dict.fromkeys(with_video[0].features, 0) | landmarks_only | _VIDEO_PRIOR
    return fusion.FusionWeights(
        landmarks_only=landmarks_only,
        with_video=fit_weights(with_video, prior, _VIDEO_PENALTY, _MINIMA),
    )


def _fix_unseen_signs(observation, landmarks_only):
    """Move into the offsets the log-odds of the signs that the video model knows nothing of."""
    features, is_seen = observation.features, fusion.is_known_to_video(observation.features)
    log_odds = sum(weight * features[name] for name, weight in landmarks_only.items())
    return replace(
        observation,
        features={name: values * is_seen for name, values in features.items()},
        log_priors=observation.log_priors + log_odds * ~is_seen,
    )


def print_groups(groups, weights):
    print("source, video: top-1; share written and sure; right of those written and sure")
    for source, has_video, group in groups:
        rows = []
        for one in group:
            log_odds = weights.compute_log_odds(one.features)
            probabilities = fusion.compute_probabilities(log_odds + one.log_priors)
            rows.append((one.weight, probabilities.max(), one.is_right[probabilities.argmax()]))
        if rows:
            weight, confidence, is_right = np.array(rows).T
            shown = [weight * (confidence >= threshold) for threshold in (KNOWN, DOUBTFUL)]
            shares = [weight @ is_right / weight.sum(), *(w.sum() / weight.sum() for w in shown)]
            shares += [w @ is_right / max(w.sum(), 1e-9) for w in shown]
            print(f"{source:<24}{has_video:<3}", *(f"{share:.2f}" for share in shares))


def _write_json(path, content):
    path.write_text(json.dumps(content, indent=2) + "\n")


STEPS = {
    "activations": fit_activation_ranges,
    "mean": fit_embedding_mean,
    "transitions": fit_transitions,
    "fusion": fit_fusion,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("steps", nargs="*", choices=STEPS, help="by default: fusion")
    arguments = parser.parse_args()
    test_sets = Datasets(arguments.data)
    for step in arguments.steps or ["fusion"]:
        STEPS[step](test_sets)
