"""Groups the recordings of one sign by how it is made."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sonqol.packs.example import Example
from sonqol.recognition.matching.descriptor import describe_examples
from sonqol.recognition.matching.encoder import Encoder, unit


def number_variants(
    encoder: Encoder, added: Sequence[Example], known: Sequence[Example] = ()
) -> tuple[Example, ...]:
    """Each of `added` with the variant of its nearest earlier example, or a new one if far.

    Far means nearer to the similarity of different signs than to that of one sign.
    """
    if len(examples := [*known, *added]) < 2:
        return tuple(added)
    descriptors = describe_examples(encoder, examples)
    embeddings = unit(np.array([descriptor.embeddings.sum(axis=0) for descriptor in descriptors]))
    threshold = (encoder.calibration.typical_match + encoder.calibration.typical_mismatch) / 2
    variants = [example.variant for example in known]
    for index in range(len(known), len(examples)):
        similarities = embeddings[:index] @ embeddings[index]
        if similarities.max(initial=-1) >= threshold:
            variants.append(variants[similarities.argmax()])
        else:
            variants.append(max(variants, default=-1) + 1)
    return tuple(
        replace(example, variant=variant)
        for example, variant in zip(added, variants[len(known) :], strict=True)
    )
