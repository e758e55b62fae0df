"""How well notation alone reads real signers, among all the Korean signs.

python -m benchmarks.notation ../shared/data
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.recognition import Recordings, show
from benchmarks.strangers.recordings import KOREAN, filter_examples, is_held_out
from sonqol.evaluation.rate import Rate
from sonqol.packs.example import Origin
from sonqol.packs.importers.bundled import read_sign_table, split_cell
from sonqol.recognition.decoding import Decoder
from sonqol.recognition.matching.gallery import Gallery


def create_notation_decoder(recordings):
    """With no recorded example, and no `parts` for a sign that has no notation."""
    gallery = recordings.recognizer.gallery("korean")
    gallery = filter_examples(gallery, lambda example: example.origin is Origin.NOTATION)
    traits = [
        traits if examples else traits.model_copy(update={"parts": ()})
        for (_, examples), traits in zip(gallery.signs, gallery.traits, strict=True)
    ]
    return Decoder(recordings.encoder, Gallery(gallery.signs, traits))


def find_rank(sign_id, signs):
    """Of `sign_id` among the candidates of the longest of `signs`, from 1."""
    longest = max(signs, key=lambda sign: sign.end - sign.start, default=None)
    sign_ids = [candidate.sign_id for candidate in longest.candidates] if longest else []
    return sign_ids.index(sign_id) + 1 if sign_id in sign_ids else np.inf


def compute_rates(results):
    """`results` holds a clip, its expected sign id and the signs that were read in it."""
    ranks = [(clip, find_rank(sign_id, signs), signs) for clip, sign_id, signs in results]
    outcomes = {
        "top-1": [(clip, rank == 1) for clip, rank, _ in ranks],
        "top-5": [(clip, rank <= 5) for clip, rank, _ in ranks],
        "top-1, and read as exactly one sign": [
            (clip, rank == 1 and len(signs) == 1) for clip, rank, signs in ranks
        ],
        "the expected word is written": [
            (clip, any(sign.known and sign.sign_id == sign_id for sign in signs))
            for clip, sign_id, signs in results
        ],
        "another word is written": [
            (clip, any(sign.known and sign.sign_id != sign_id for sign in signs))
            for clip, sign_id, signs in results
        ],
    }
    return {name: Rate.per_clip(values) for name, values in outcomes.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    recordings = Recordings(parser.parse_args().data)
    decoder = create_notation_decoder(recordings)
    rows = read_sign_table("korean")
    sign_ids = {label: row["id"] for row in rows for label in split_cell(row, "labels")}
    results = []
    for samples, unread in map(recordings.clips, KOREAN):
        readings = [(one.clip, decoder.read_track(one.example.track)) for one in samples]
        readings += [(clip, []) for clip in unread]
        results += [(clip, sign_ids[str(clip.gloss)], signs) for clip, signs in readings]
    show(f"Among {len(rows)} signs (targets: top-1 0.45, top-5 0.78)", compute_rates(results))
    for title, held_out in (("Development words", False), ("Held-out words", True)):
        show(
            title, compute_rates([one for one in results if is_held_out(one[0].gloss) == held_out])
        )


if __name__ == "__main__":
    main()
