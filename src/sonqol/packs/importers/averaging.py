"""Prototypes that are averages of several clips, for sets whose own landmarks may not ship."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sonqol.packs.example import Example
from sonqol.recognition.features.hands import STEPS, Hands
from sonqol.recognition.features.rest import HANGING_HEIGHT, without_idle_hand
from sonqol.recognition.features.vectors import shaped_features
from sonqol.recognition.matching.descriptor import describe_examples
from sonqol.recognition.matching.encoder import Encoder, unit
from sonqol.recognition.matching.warping import warping_path, weighted
from sonqol.recognition.track import ELBOWS, POSE_POINTS, Floats, Track

FEWEST_CLIPS = 3
_MOST_CLIPS = 5


def averaged_variants(encoder: Encoder, examples: Sequence[Example], most: int) -> list[Example]:
    """Up to `most` prototypes, each the mean of a tight group of clips that no other uses."""
    examples = _well_tracked(examples)
    embeddings = unit(np.array([d.embeddings.sum(0) for d in describe_examples(encoder, examples)]))
    alike = embeddings @ embeddings.T
    bar = encoder.calibration.typical_match
    left = np.arange(len(examples))
    variants: list[Example] = []
    while len(variants) < most and len(left) >= FEWEST_CLIPS:
        among = alike[np.ix_(left, left)]
        centre = np.sort(among)[:, -FEWEST_CLIPS:].sum(axis=1).argmax()
        nearest = np.argsort(-among[centre])[:_MOST_CLIPS]
        close = (among[centre, nearest] > bar).sum()
        if variants and close < FEWEST_CLIPS:
            break
        group = left[nearest[: max(close, FEWEST_CLIPS)]]
        variants.append(_average([examples[place].as_prototype() for place in group]))
        left = np.setdiff1d(left, group)
    return variants


def _well_tracked(examples: Sequence[Example]) -> list[Example]:
    """Clips that lost their hands resemble each other, and would make a variant of their own."""
    shares = np.array([_tracked_share(example) for example in examples])
    return [examples[at] for at in np.argsort(-shares)[: max((shares > 0.6).sum(), FEWEST_CLIPS)]]


def _tracked_share(example: Example) -> float:
    sign = example.sign()
    raised = sign.hand_seen & (Hands.of(sign).palms[..., 1] < HANGING_HEIGHT)
    return float(raised.any(axis=1).mean() * min((example.end - example.start) / 0.5, 1))


def _average(group: Sequence[Example]) -> Example:
    """Warped onto the first one's timing."""
    first = group[0]
    aligned = [_aligned(example, first) for example in group]
    present = np.array([hands.present for hands in aligned])
    weights = present[..., None, None] / present.sum(axis=0).clip(1)[..., None, None]
    points = (np.array([hands.points for hands in aligned]) * weights).sum(axis=0)
    mean = Hands(points.astype(np.float32), present.mean(axis=0) > 0.5)

    poses = [example.track.points[:, :POSE_POINTS].mean(axis=0) for example in group]
    pose = np.broadcast_to(np.mean(poses, axis=0), (len(points), POSE_POINTS, 3)).copy()
    # Elbows averaged over time would not follow the hands.
    pose[:, ELBOWS] = np.nan
    track = Track(first.track.times, np.concatenate([pose, mean.as_landmarks()], axis=1))
    return replace(first, track=track).as_prototype()


def _aligned(example: Example, onto: Example) -> Hands:
    hands = Hands.of(example.track)
    mirrored = Hands(
        hands.points[:, ::-1] * np.array([-1, 1, 1], np.float32), hands.present[:, ::-1]
    )
    target = _steps(onto, Hands.of(onto.track))
    paths = [(warping_path(target, _steps(example, way)), way) for way in (hands, mirrored)]
    (_, path), way = min(paths, key=lambda option: option[0][0])
    smooth = np.convolve(np.pad(path, 1, "edge"), [0.25, 0.5, 0.25], "valid") / (STEPS - 1)
    shares = np.interp(np.linspace(0, 1, len(onto.track.times)), np.linspace(0, 1, STEPS), smooth)
    return without_idle_hand(way.at(shares * (len(example.track.times) - 1)))


def _steps(example: Example, hands: Hands) -> Floats:
    windows = hands.windows(example.track.times, [(example.start, example.end)])
    return weighted(shaped_features(windows)[0])
