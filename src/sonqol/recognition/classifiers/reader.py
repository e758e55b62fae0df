"""Reads signs with a trained pack: its network names them, and its examples say how surely.

A softmax always names one of its signs, whatever it is shown. So the examples decide whether a
sign is in the pack at all, and they speak for the signs that were taught after training.
"""

from collections.abc import Iterator, Sequence
from itertools import batched

import numpy as np

from sonqol.domain.signs import Candidate, Sign
from sonqol.recognition.classifiers.config import Recipe, Trained
from sonqol.recognition.classifiers.cues import cue_of
from sonqol.recognition.classifiers.features import sequence, windows
from sonqol.recognition.classifiers.moments import Signing
from sonqol.recognition.classifiers.network import SignNetwork
from sonqol.recognition.classifiers.sliding import cut_at_changes, sliding_windows
from sonqol.recognition.decoding import merge_repetitions
from sonqol.recognition.features.rest import no_signs_error, signing_spans
from sonqol.recognition.matching.descriptor import VOTING_WINDOWS, SignDescriptor, describe_spans
from sonqol.recognition.matching.encoder import Encoder
from sonqol.recognition.matching.gallery import Gallery
from sonqol.recognition.ranking import CANDIDATE_COUNT, create_sign
from sonqol.recognition.segmentation.segmenter import Segment, SignSegmenter
from sonqol.recognition.segmentation.tiling import Span
from sonqol.recognition.track import Floats, Track

_WINDOWS_AT_ONCE = 16


def vote(network: SignNetwork, frames: Floats) -> Floats:
    """Each sign's probability, summed over a sign's overlapping windows and scaled back to one."""
    return np.asarray(network(windows(frames, VOTING_WINDOWS)).mean(axis=0))


class TrainedReader:
    def __init__(self, encoder: Encoder, trained: Trained) -> None:
        self._encoder = encoder
        self._training = trained.training
        self._network = SignNetwork(trained.onnx)

    def can_read(self, track: Track) -> bool:
        """Not if the network needs pictures, and only landmarks are at hand."""
        cue = self._training.design.cue
        return cue is None or cue_of(track, cue) is not None

    def read(self, gallery: Gallery, track: Track) -> list[Sign]:
        signing, apart = Signing(track, self._training.design), self._lessons_apart(gallery)
        if self._training.design.recipe is Recipe.LSTM_1024:
            words = self._slid_words(signing)
        else:
            words = SignSegmenter(self._encoder, track).words([gallery])

        def ranked(word: Segment) -> list[Candidate]:
            votes = vote(self._network, sequence(signing, word.span))
            return self._candidates(gallery, *apart, word.description, votes)

        return merge_repetitions((create_sign(w.span, ranked(w)), w.follows_on) for w in words)

    def _lessons_apart(self, gallery: Gallery) -> tuple[Gallery, list[int]]:
        """First the signs as trained, then all later examples; and each one's place in the pack."""
        counts = self._training.examples
        learned = [(g, own[:n]) for (g, own), n in zip(gallery.signs, counts, strict=False)]
        later = {}
        for place, (gloss, examples) in enumerate(gallery.signs):
            if new := examples[counts[place] if place < len(counts) else 0 :]:
                later[place] = gloss, new
        apart = Gallery([*learned, *later.values()]) if later else gallery
        return apart, [*range(len(learned)), *later]

    def _candidates(
        self,
        gallery: Gallery,
        apart: Gallery,
        places: Sequence[int],
        query: SignDescriptor,
        votes: Floats,
    ) -> list[Candidate]:
        evidence = apart.evidence(query)
        matches = np.zeros(len(apart.signs))
        matches[evidence.signs] = self._encoder.calibration.vote(evidence)
        learned, later = np.split(matches, [len(votes)])

        # The network counts for as much as it was right on held-out clips.
        together = learned * (
            self._training.trust * votes + (1 - self._training.trust) / len(votes)
        )
        together *= learned.sum() / (together.sum() + 1e-30)
        confidence = np.bincount(places, np.concatenate([together, later]))
        best = int(votes.argmax())
        if later.max(initial=0) > learned.sum():
            best = places[len(votes) + int(later.argmax())]

        others = [place for place in np.argsort(-confidence).tolist() if place != best][
            : CANDIDATE_COUNT - 1
        ]
        glosses = [(gallery.signs[place][0], confidence[place]) for place in (best, *others)]
        return [
            Candidate.from_gloss(gloss, float(min(share, confidence[best])))
            for gloss, share in glosses
        ]

    def _slid_words(self, signing: Signing) -> Iterator[Segment]:
        stretches = signing_spans(signing.times, signing.hands)
        if not stretches:
            raise no_signs_error()
        for stretch in stretches:
            spans = self._slid_spans(signing, stretch)
            described = describe_spans(self._encoder, signing.times, signing.hands, spans)
            for place, (span, (description, _)) in enumerate(zip(spans, described, strict=True)):
                yield Segment(span, description, follows_on=place > 0)

    def _slid_spans(self, signing: Signing, stretch: Span) -> list[Span]:
        spans = sliding_windows(stretch, self._training.sign_seconds)
        if not spans:
            return [stretch]
        read = [
            self._network(np.stack([sequence(signing, span)[::2] for span in some]))
            for some in batched(spans, _WINDOWS_AT_ONCE, strict=False)
        ]
        return cut_at_changes(stretch, spans, np.concatenate(read))
