"""Development queries, put to galleries of several sizes, with and without their sign."""

from dataclasses import replace
from itertools import batched

import numpy as np

from benchmarks.strangers.recordings import (
    EVERYDAY,
    KOREAN,
    create_lesson,
    exclude_recordings,
    filter_examples,
    find_signs,
    is_held_out,
)
from benchmarks.strangers.regression import Observation
from sonqol.cli.sources import embed_samples
from sonqol.evaluation.trials import cases_of, other_signer_trials
from sonqol.packs.example import Origin
from sonqol.recognition.context import compute_log_priors
from sonqol.recognition.matching.fusion import compute_features
from sonqol.recognition.matching.gallery import Gallery

OUTSIDE_SHARE = 0.25
"""How many of the signs in real messages are taken to be outside the pack."""
_GALLERY_SIZES = (8, 50, 300)
_MAX_QUERIES_PER_DRAW = 60
_SOURCE_WEIGHTS = {"slovo": 0.25, "korean landmarks": 0.4, "the same, small packs": 0.5}
"""These repeat other queries, or were filmed like their galleries and so are easier."""


def collect_observations(sets):
    """Yield `(source, with_video, observations)`. A clip counts once in all."""
    for source, trials in _list_trials(sets):
        queries = [(g, case, signs) for g, cases in trials for case, signs in cases]
        weight = len({id(case) for _, case, _ in queries}) / max(len(queries), 1)
        weight *= _SOURCE_WEIGHTS.get(source, 1)
        for with_video in (False, True):
            observations = [
                observation
                for query in queries
                for observation in _observe(sets, *query, weight, with_video)
            ]
            yield source, with_video, observations


def _list_trials(sets):
    """Yield each source's name and its `[(gallery, [(case, right signs)])]`."""
    russian, korean = map(sets.recognizer.gallery, ("russian", "korean"))
    everyday = _select_development(sets.load_cases(EVERYDAY))
    unseen = [case for case in everyday if not sets.has_leaked_notation(case.sample.clip.gloss)]
    queries = [(case, find_signs(russian, case.sample.clip.gloss)) for case in unseen]
    yield "russian strangers", [(russian, queries)]
    yield "the same, small packs", _resize_trial(russian, _label_cases(russian, unseen))[1:]

    # Slovo's words are equally frequent in its clips, so these galleries have no tiers.
    yield (
        "slovo",
        [
            (
                Gallery(gallery.signs),
                [q for q in queries if not is_held_out(q[0].sample.clip.gloss)],
            )
            for gallery, queries in sets.list_slovo_trials()
        ],
    )
    filmed = sets.load_cases(*KOREAN) + sets.load_cases("video/american-words", video=False)
    yield "other signers", _draw_other_signers(filmed, draws=2)
    landmarks = sets.load_cases("landmarks/korean-words", video=False)
    yield "korean landmarks", _draw_other_signers(landmarks, draws=1)

    ksl = _select_development(sets.load_cases(*KOREAN))
    notation = filter_examples(korean, lambda example: example.origin is Origin.NOTATION)
    if notation.examples:
        yield "notation", _resize_trial(notation, _label_cases(notation, ksl))
    studio = _select_development(sets.load_cases("video/korean-open"))
    gallery = exclude_recordings(korean, studio)
    yield "korean strangers", _resize_trial(gallery, _label_cases(gallery, studio))

    foreign = [(russian, ksl + studio), (korean, everyday)]
    yield "foreign", [(gallery, [(case, []) for case in cases]) for gallery, cases in foreign]
    yield "second use", list(_list_second_uses(sets, russian, sets.list_other_takes(everyday)))
    pairs = [pair for pair in sets.list_same_sitting_takes() if _select_development(pair[:1])]
    yield "same sitting", list(_list_second_uses(sets, russian, pairs))


def _select_development(cases):
    return [case for case in cases if not is_held_out(case.sample.clip.gloss)]


def _label_cases(gallery, cases):
    labelled = [(case, find_signs(gallery, case.sample.clip.gloss)) for case in cases]
    return [(case, signs) for case, signs in labelled if signs]


def _resize_trial(gallery, queries):
    """The whole gallery, and random parts of it that hold their queries' signs."""
    random = np.random.default_rng(0)
    trials = [(gallery, queries)]
    for size in (size for size in _GALLERY_SIZES if 2 * size < len(gallery.signs)):
        for batch in batched(queries, size // 2, strict=False):
            needed = [sign for _, signs in batch for sign in signs]
            others = random.permutation(len(gallery.signs)).tolist()
            kept = list(dict.fromkeys(needed + others))[: max(size, len(set(needed)))]
            part = Gallery([gallery.signs[i] for i in kept], [gallery.traits[i] for i in kept])
            trials.append((part, [(case, list(map(kept.index, signs))) for case, signs in batch]))
    return trials


def _draw_other_signers(cases, draws):
    random, trials = np.random.default_rng(0), []
    for example_count in (1, 3):
        for trial in other_signer_trials(cases, draws=draws, examples=example_count):
            queries = [
                (case, [sign])
                for case, sign in trial.queries
                if sign is not None and not is_held_out(case.sample.clip.gloss)
            ]
            chosen = random.permutation(len(queries))[:_MAX_QUERIES_PER_DRAW]
            trials += _resize_trial(trial.gallery, [queries[index] for index in chosen])
    return trials


def _list_second_uses(sets, pack, pairs):
    """One take is a personal example beside ten or so others, and the next take is the query."""
    takes = cases_of(sets.encoder, embed_samples(sets.recognizer, [take for _, take in pairs]))
    for batch in batched(zip((case for case, _ in pairs), takes, strict=True), 12, strict=False):
        gallery = pack.with_lessons([create_lesson(pack, case) for case, _ in batch])
        yield from _resize_trial(gallery, _label_cases(gallery, [take for _, take in batch]))


def _observe(sets, gallery, case, right_signs, weight, with_video):
    """The query as it is and, if its sign is in `gallery`, as if the sign were not."""
    query, label_scores = case.description, None
    if not with_video:
        query = query._replace(video_embedding=None)
    elif query.video_embedding is not None:
        label_scores = sets.video_model.classify_embedding(query.video_embedding)
    signs, features = compute_features(sets.encoder.calibration, gallery, query, label_scores)
    if with_video != ("video" in features):
        return
    log_priors, is_right = compute_log_priors(gallery, signs, {}), np.isin(signs, right_signs)
    observation = Observation(features, log_priors, is_right, weight * OUTSIDE_SHARE)
    if right_signs:
        yield replace(observation, weight=weight * (1 - OUTSIDE_SHARE))
    without_sign = np.where(is_right, -np.inf, log_priors)
    yield replace(observation, log_priors=without_sign, is_right=np.zeros_like(is_right))
