"""Combines what landmarks and the video model say about one span into calibrated log-odds.

The model is one softmax over the shortlisted signs and "none of these", linear in the features
below. A model that knows nothing of a sign contributes zeros, so signs that only one model can
read compete with the others.
"""

from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np
from pydantic import BaseModel

from sonqol.packs.example import Origin
from sonqol.recognition.features import vectors
from sonqol.recognition.matching.calibration import Calibration
from sonqol.recognition.matching.descriptor import SignDescriptor
from sonqol.recognition.matching.encoder import FOLDER
from sonqol.recognition.matching.gallery import Gallery, Indexes
from sonqol.recognition.matching.warping import select_columns, warped_distances
from sonqol.recognition.track import Floats, Mask
from sonqol.recognition.video_model.model import LabelScores

WEIGHTS_PATH = FOLDER / "fusion.json"

_LANDMARK_SHORTLIST = 24
_VIDEO_SHORTLIST = 6
_LABEL_SHORTLIST = 16
_REFERENCE_SIZE = 100
"""Landmark log-odds are restated for a gallery of this many signs."""

type Features = dict[str, Floats]


class FusionWeights(BaseModel, frozen=True):
    """By feature name. `python -m benchmarks.strangers.fit` writes them."""

    landmarks_only: dict[str, float]
    with_video: dict[str, float]

    def compute_log_odds(self, features: Features) -> Floats:
        """A sign that the video model knows nothing of is scored as if the model had not run."""
        log_odds = np.where(
            features["has_example"], _sum_features(features, self.landmarks_only), -np.inf
        )
        if "video" in features:
            with_video = _sum_features(features, self.with_video)
            log_odds = np.where(is_known_to_video(features), with_video, log_odds)
        return log_odds.astype(np.float32)


@dataclass(frozen=True, eq=False)
class SignScores:
    signs: Indexes
    log_odds: Floats
    """Of each sign against none of them, if every sign of the gallery were equally frequent."""


@cache
def load_fusion_weights() -> FusionWeights:
    return FusionWeights.model_validate_json(WEIGHTS_PATH.read_bytes())


def score_signs(
    calibration: Calibration,
    gallery: Gallery,
    query: SignDescriptor,
    label_scores: LabelScores | None = None,
) -> SignScores:
    signs, features = compute_features(calibration, gallery, query, label_scores)
    return SignScores(signs, load_fusion_weights().compute_log_odds(features))


def is_known_to_video(features: Features) -> Mask:
    return np.asarray(features["has_label"] + features["has_video"] > 0)


def compute_probabilities(log_odds: Floats) -> Floats:
    """What the result lacks of 1 is the probability of none of the signs."""
    return np.asarray(np.exp(log_odds - np.logaddexp.reduce(log_odds, initial=0)), np.float32)


def compute_features(
    calibration: Calibration,
    gallery: Gallery,
    query: SignDescriptor,
    label_scores: LabelScores | None = None,
) -> tuple[Indexes, Features]:
    """The shortlisted signs, and each feature's value for each of them."""
    example_similarities = None
    proposed: list[int] = []
    if query.video_embedding is not None:
        example_similarities = gallery.compare_video(query.video_embedding)
        proposed = _propose_signs(gallery, example_similarities, label_scores)
    signs, features = _compute_landmark_features(calibration, gallery, query, proposed)
    features["bias"] = np.ones(len(signs), np.float32)
    features["log_size"] = features["bias"] * np.log(len(gallery.signs) / _REFERENCE_SIZE)
    if example_similarities is not None and proposed:
        features |= _compute_label_features(gallery, signs, label_scores)
        features |= _compute_video_features(gallery, signs, example_similarities)
    return signs, features


def _sum_features(features: Features, weights: dict[str, float]) -> Floats:
    return np.asarray(sum(weight * features[name] for name, weight in weights.items()))


def _propose_signs(
    gallery: Gallery, example_similarities: Floats, label_scores: LabelScores | None
) -> list[int]:
    """The video model's shortlist. It is empty if the model knows no sign of `gallery`."""
    similarities = gallery.find_maxima(example_similarities)
    nearest = np.argsort(-similarities)[:_VIDEO_SHORTLIST]
    proposed: list[int] = nearest[np.isfinite(similarities[nearest])].tolist()
    if label_scores is not None and gallery.signs_by_label:
        labels = (label_scores.labels[index] for index in np.argsort(-label_scores.logits))
        labelled = (sign for label in labels for sign in gallery.signs_by_label.get(label, ()))
        proposed += islice(labelled, _LABEL_SHORTLIST)
    return proposed


def _compute_landmark_features(
    calibration: Calibration, gallery: Gallery, query: SignDescriptor, proposed: list[int]
) -> tuple[Indexes, Features]:
    evidence = gallery.evidence(query, _LANDMARK_SHORTLIST, proposed)
    size_penalty = calibration.for_none[1] * (evidence.for_none[1] - np.log(_REFERENCE_SIZE))
    log_odds = calibration.log_odds(evidence).mean(axis=0) + size_penalty
    examples = [gallery.examples[index] for index in evidence.nearest_examples]
    origins = np.array([example.origin for example in examples])
    has_example = np.ones(len(evidence.signs))
    columns = {
        "has_example": has_example,
        # Piecewise linear with a floor: the signer may use a variant that no example shows.
        "landmarks_far": (log_odds + 8).clip(0, 6),
        "landmarks_fair": (log_odds + 2).clip(0, 4),
        "landmarks_close": (log_odds - 2).clip(0, 5),
        "landmarks_identical": (log_odds - 7).clip(0),
        "log_example_count": evidence.for_signs[0, :, 1],
        "crowding": has_example * query.crowding,
        # The encoder was trained on hands alone, and underrates where and how they move.
        "location_distance": _measure_distances(query, examples, vectors.PLACE),
        "movement_distance": _measure_distances(query, examples, vectors.MOVEMENT),
        "notation": origins == Origin.NOTATION,
        "personal": origins == Origin.PERSONAL,
    }
    # A gap still needs a best guess, even if no model can read any sign of the gallery.
    signs = np.array([*dict.fromkeys([*evidence.signs.tolist(), *proposed])] or [0], np.intp)
    values = np.zeros((len(columns), len(signs)), np.float32)
    values[:, : len(evidence.signs)] = list(columns.values())
    return signs, dict(zip(columns, values, strict=True))


def _measure_distances(
    query: SignDescriptor, examples: list[SignDescriptor], columns: slice
) -> Floats:
    """The centred log of the warped distance to each of `examples`, in `columns` alone."""
    if not examples:
        return np.empty(0, np.float32)
    steps = select_columns(np.array([query.steps, *(one.steps for one in examples)]), columns)
    distances = np.log(warped_distances(steps[0], steps[1:]) + np.float32(0.1))
    return np.asarray(distances - distances.mean())


def _compute_label_features(
    gallery: Gallery, signs: Indexes, label_scores: LabelScores | None
) -> Features:
    logits = np.full(len(signs), -np.inf, np.float32)
    log_probabilities = logits
    if label_scores is not None:
        for position, sign in enumerate(signs):
            logits[position] = label_scores.sum_logits(gallery.traits[sign].model_labels)
        log_probabilities = logits - np.logaddexp.reduce(label_scores.logits)
    return {
        "has_label": np.isfinite(logits).astype(np.float32),
        "label_far": (log_probabilities + 10).clip(0, 7),
        "label_close": (log_probabilities + 3).clip(0),
        "label_logit": (logits - 4).clip(0),
    }


def _compute_video_features(
    gallery: Gallery, signs: Indexes, example_similarities: Floats
) -> Features:
    similarities = gallery.find_maxima(example_similarities)[signs]
    has_video = np.isfinite(similarities).astype(np.float32)
    return {
        "has_video": has_video,
        "video": (similarities * 10 - 2).clip(0),
    }
