"""Describes each example of a pack once, and keeps the descriptors in memory-mapped files."""

import io
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from sonqol.files import write_atomically
from sonqol.packs.bundled import BUNDLED_PACKS, load_bundled
from sonqol.packs.example import Example, Origin
from sonqol.packs.pack import Pack
from sonqol.recognition.matching.descriptor import (
    ENCODED_FIELDS,
    SignDescriptor,
    describe_examples,
    descriptor_kind,
    example_steps,
)
from sonqol.recognition.matching.encoder import Encoder, unit
from sonqol.recognition.matching.gallery import Gallery

_QUANTIZATION_STEPS = 127
"""Either side of zero, which deflates to a byte and moves a similarity by under a thousandth."""
_NOTATION_STEPS = 15
"""Synthesized examples are many and approximate. This moves a similarity by about 0.002."""
_MAX_UNSAVED_SHARE = 0.02
"""Fewer new examples than this are described on each load, and the file is not rewritten."""
_CHECKSUM_BYTES = 4


class DescriptorCache:
    def __init__(self, encoder: Encoder, private_directory: Path, cache_directory: Path) -> None:
        """What derives from an operator's signs goes in `private_directory`, and nowhere else."""
        self._encoder = encoder
        self._kind = descriptor_kind(encoder)
        self._private_directory = private_directory
        self._bundled_directory = cache_directory / "index" / self._kind
        self._galleries: WeakKeyDictionary[Pack, Gallery] = WeakKeyDictionary()

    def get_gallery(self, pack: Pack) -> Gallery:
        if pack not in self._galleries:
            descriptors = self._load_descriptors(pack)
            signs = [
                (
                    entry.gloss,
                    [descriptors[e.digest].with_example_fields(e) for e in entry.examples],
                )
                for entry in pack.entries
            ]
            self._galleries[pack] = Gallery(signs, [entry.traits for entry in pack.entries])
        return self._galleries[pack]

    def _load_descriptors(self, pack: Pack) -> dict[str, SignDescriptor]:
        examples, descriptors = _index_examples(pack), {}
        if pack.name in BUNDLED_PACKS:
            bundled = _index_examples(load_bundled(pack.name))
            if not examples.keys().isdisjoint(bundled):
                path = self._bundled_directory / f"{BUNDLED_PACKS[pack.name][0]}.npy"
                descriptors = self._update_file(path, bundled, self._describe_bundled)
        own = {digest: one for digest, one in examples.items() if digest not in descriptors}
        path = self._private_directory / f"{pack.name}.npy"
        return descriptors | self._update_file(path, own, self._describe)

    def _update_file(
        self,
        path: Path,
        examples: Mapping[str, Example],
        describe: Callable[[Sequence[Example]], Iterable[SignDescriptor]],
    ) -> dict[str, SignDescriptor]:
        stored = _read_file(path, self._kind)
        missing = [example for digest, example in examples.items() if digest not in stored]
        known = stored | dict(zip((one.digest for one in missing), describe(missing), strict=True))
        needed = {digest: known[digest] for digest in examples}
        if not needed:
            path.unlink(missing_ok=True)
        elif stored.keys() - needed.keys() or len(missing) > _MAX_UNSAVED_SHARE * len(stored):
            _write_file(path, self._kind, needed)
            return needed | _read_file(path, self._kind)
        return needed

    def _describe(self, examples: Sequence[Example]) -> Iterator[SignDescriptor]:
        return describe_examples(self._encoder, examples)

    def _describe_bundled(self, examples: Sequence[Example]) -> Iterable[SignDescriptor]:
        if not all(self._kind in example.descriptors for example in examples):
            return self._describe(examples)
        attached = (example.descriptors[self._kind] for example in examples)
        return (
            SignDescriptor(unit(values[:, :-1]), steps, values[0, -1])
            for values, steps in zip(attached, example_steps(examples), strict=True)
        )


def attach_embeddings(encoder: Encoder, examples: Sequence[Example]) -> tuple[Example, ...]:
    """Store the encoder's output with each bundled example, so that no first use waits for it."""
    attached = []
    for example, descriptor in zip(examples, describe_examples(encoder, examples), strict=True):
        steps = _NOTATION_STEPS if example.origin is Origin.NOTATION else _QUANTIZATION_STEPS
        scale = steps / np.abs(descriptor.embeddings).max(axis=-1, keepdims=True)
        crowding = np.full_like(scale, descriptor.crowding)
        quantized = np.rint(descriptor.embeddings * scale).astype(np.int8)
        values = {descriptor_kind(encoder): np.hstack([quantized, crowding])}
        attached.append(replace(example, descriptors={**example.descriptors, **values}))
    return tuple(attached)


def _index_examples(pack: Pack) -> dict[str, Example]:
    return {one.digest: one for sign in pack.inventory.signs.values() for one in sign.examples}


def _read_file(path: Path, kind: str) -> dict[str, SignDescriptor]:
    """Nothing if it is missing, damaged or of another `kind`, since it can be computed again."""
    try:
        content = np.memmap(path, np.uint8, "r")
        if _compute_checksum(content[:-_CHECKSUM_BYTES].data, kind) != bytes(
            content[-_CHECKSUM_BYTES:]
        ):
            return {}
        rows = np.asarray(np.load(path, "r"))
    except FileNotFoundError, ValueError:
        return {}
    descriptors = map(SignDescriptor, *(rows[name] for name in ENCODED_FIELDS), strict=True)
    return dict(zip(rows["digest"].tolist(), descriptors, strict=True))


def _write_file(path: Path, kind: str, descriptors: Mapping[str, SignDescriptor]) -> None:
    first = next(iter(descriptors.values()))
    fields = [
        ("digest", "U32", ()),
        *((name, "<f4", np.shape(getattr(first, name))) for name in ENCODED_FIELDS),
    ]
    stream = io.BytesIO()
    rows = [(digest, *values[: len(ENCODED_FIELDS)]) for digest, values in descriptors.items()]
    np.save(stream, np.array(rows, fields))
    stream.write(_compute_checksum(stream.getbuffer(), kind))
    write_atomically(path, stream.getvalue())


def _compute_checksum(content: memoryview, kind: str) -> bytes:
    return zlib.crc32(content, zlib.crc32(kind.encode())).to_bytes(_CHECKSUM_BYTES)
