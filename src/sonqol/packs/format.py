"""The pack file: a zip of a JSON manifest, plain arrays and, if trained, an ONNX network.

Loading runs no code, and opens no other file.
"""

import io
import math
import struct
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from sonqol.domain.errors import InvalidInputError, SetupError
from sonqol.domain.signs import Gloss
from sonqol.files import write_atomically
from sonqol.packs.example import Example
from sonqol.packs.inventory import SignEntry, SignInventory
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.manifest import (
    VERSION,
    Header,
    ManifestV1,
    PackManifest,
    StoredExample,
    StoredLexicon,
)
from sonqol.packs.pack import Pack
from sonqol.recognition.classifiers.config import Trained
from sonqol.recognition.features.body import shoulders_seen
from sonqol.recognition.track import POINTS, Floats, Track

SUFFIX = ".sonqol"
MAX_UNPACKED_BYTES = 1 << 30
_MAX_MANIFEST_BYTES = 32 << 20
_NETWORK = "network.onnx"
_MAX_NETWORK_BYTES = 256 << 20
_MIN_MAPPED_BYTES = 1 << 20
"""A mapping holds a file descriptor, and there is one small file for each taught sign."""
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)


@dataclass(frozen=True, eq=False)
class _MappedExample(Example):
    """Its landmarks stay on disk, so they are verified when they are first read."""

    stored: tuple[Track, str, str] | None = field(default=None, repr=False)
    """The track that was mapped, its digest, and the file's name."""

    @cached_property
    def digest(self) -> str:
        return self.stored[1] if self.stored and self.stored[0] is self.track else self._rehash()

    def sign(self) -> Track:
        if self.stored and self._rehash() != self.digest:
            raise SetupError(f"The pack file {self.stored[2]} is damaged. Import it again.")
        return super().sign()

    def _rehash(self) -> str:
        return Example(self.track, self.start, self.end).digest


def write_pack(
    pack: Pack, path: Path, *, siblings: Sequence[Lexicon] = (), compact: bool = False
) -> None:
    """`siblings` are further lexicons. `compact` suits prototypes: deflated 16-bit floats."""
    try:
        manifest, arrays = _serialize(pack, [pack.lexicon, *siblings])
    except ValidationError as error:
        raise InvalidInputError(f"The pack cannot be saved: {_describe_error(error)}.") from error
    if sum(array.nbytes for array in arrays.values()) > MAX_UNPACKED_BYTES - _MAX_MANIFEST_BYTES:
        raise InvalidInputError("The pack would hold over 1 GB of landmarks. Split it in two.")
    if compact:
        arrays["points"] = arrays["points"].astype(np.float16)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        text = manifest.model_dump_json(exclude_defaults=True)
        archive.writestr(zipfile.ZipInfo("pack.json"), text, zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            info = zipfile.ZipInfo(f"{name}.npy")
            info.compress_type = zipfile.ZIP_DEFLATED if compact else zipfile.ZIP_STORED
            with archive.open(info, "w") as member:
                np.save(member, array)
        if pack.trained:
            archive.writestr(zipfile.ZipInfo(_NETWORK), pack.trained.onnx)
    write_atomically(path, stream.getvalue())


def read_pack(path: Path, *, trusted: bool = False) -> Pack:
    """The pack of the file's first lexicon."""
    return read_packs(path, trusted=trusted)[0]


def read_packs(path: Path, *, trusted: bool = False) -> list[Pack]:
    """A pack for each lexicon. A `trusted` file was checked when it was stored: it is mapped."""
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                manifest = _read_manifest(archive, path.name)
                inventory = _read_inventory(archive, manifest, file if trusted else None)
            if not trusted:
                _check_inventory(inventory, manifest)
        except ValidationError as error:
            cause = _describe_error(error)
            raise InvalidInputError(f"{path.name} is a damaged pack: {cause}.") from error
        except _DAMAGE as error:
            raise InvalidInputError(f"{path.name} is damaged, or is no pack: {error}.") from error
    lexicons = (_read_lexicon(stored, list(inventory.signs)) for stored in manifest.lexicons)
    return [Pack(manifest.name, lexicon, inventory) for lexicon in lexicons]


def _serialize(
    pack: Pack, lexicons: Sequence[Lexicon]
) -> tuple[PackManifest, dict[str, NDArray[Any]]]:
    times, points = [np.empty(0, np.float32)], [np.empty((0, POINTS, 3), np.float32)]
    descriptors = [np.empty(0, np.float16)]
    row_count = descriptor_size = 0
    signs = []
    for sign_id, sign in pack.inventory.signs.items():
        examples = []
        for example in sign.examples:
            slices = {}
            for name, values in example.descriptors.items():
                slices[name] = descriptor_size, values.shape
                descriptors.append(values.astype(np.float16).ravel())
                descriptor_size += values.size
            track = example.track
            fields = ("start", "end", "assumed_body", "origin", "variant", "digest")
            examples.append(
                {name: getattr(example, name) for name in fields}
                | {
                    "first": row_count,
                    "looks": len(track.times),
                    "aspect": track.aspect,
                    "descriptors": slices,
                }
            )
            times.append(track.times)
            points.append(track.points)
            row_count += len(track.times)
        signs.append({"id": sign_id, "traits": sign.traits, "examples": examples})
    manifest = PackManifest.model_validate(
        {name: getattr(pack.inventory, name) for name in ("sign_language", "credit", "terms")}
        | {
            "format": "sonqol-pack",
            "version": VERSION,
            "name": pack.name,
            "training": pack.trained.training if pack.trained else None,
            "signs": signs,
            "lexicons": [
                vars(lexicon)
                | {"glosses": [vars(lexicon.glosses[key]) for key in pack.inventory.signs]}
                for lexicon in lexicons
            ],
            "descriptor_size": descriptor_size,
        }
    )
    return manifest, {
        "times": np.concatenate(times, dtype=np.float32),
        "points": np.concatenate(points, dtype=np.float32),
        "descriptors": np.concatenate(descriptors),
    }


def _read_manifest(archive: zipfile.ZipFile, file_name: str) -> PackManifest:
    text = _read_member(archive, "pack.json", _MAX_MANIFEST_BYTES)
    version = Header.model_validate_json(text).version
    if version == 1:
        return ManifestV1.model_validate_json(text).upgrade()
    if version != VERSION:
        raise InvalidInputError(
            f"{file_name} is a pack of format {version}, and this Sonqol reads formats up to"
            f" {VERSION}. Upgrade Sonqol."
        )
    return PackManifest.model_validate_json(text)


def _read_lexicon(stored: StoredLexicon, sign_ids: Sequence[str]) -> Lexicon:
    glosses = {
        sign_id: Gloss(gloss.words, gloss.part_of_speech, sign_id=sign_id)
        for sign_id, gloss in zip(sign_ids, stored.glosses, strict=True)
    }
    return Lexicon(stored.language, glosses, stored.note)


def _read_inventory(
    archive: zipfile.ZipFile, manifest: PackManifest, mappable: IO[bytes] | None
) -> SignInventory:
    row_count = sum(example.looks for sign in manifest.signs for example in sign.examples)
    times = _read_array(archive, "times.npy", (row_count,))
    # Version 1 stores no digests, so its landmarks could not be verified later.
    points = _read_array(
        archive, "points.npy", (row_count, POINTS, 3), mappable if manifest.version > 1 else None
    )
    descriptors = np.empty(0, np.float32)
    if manifest.descriptor_size:
        descriptors = _read_array(archive, "descriptors.npy", (manifest.descriptor_size,))

    def read_example(stored: StoredExample) -> Example:
        rows = slice(stored.first, stored.first + stored.looks)
        track = Track(times[rows], points[rows], stored.aspect)
        own = {
            name: descriptors[offset : offset + math.prod(shape)].reshape(shape)
            for name, (offset, shape) in stored.descriptors.items()
        }
        values = (
            track,
            stored.start,
            stored.end,
            stored.assumed_body,
            stored.origin,
            stored.variant,
            own,
        )
        if isinstance(points.base, np.memmap) and stored.digest:
            return _MappedExample(
                *values, (track, stored.digest, Path(archive.filename or "").name)
            )
        return Example(*values)

    signs = {
        sign.id: SignEntry(tuple(map(read_example, sign.examples)), sign.traits)
        for sign in manifest.signs
    }
    inventory = SignInventory(signs, manifest.sign_language, manifest.credit, manifest.terms)
    if manifest.training is None:
        return inventory
    network = _read_member(archive, _NETWORK, _MAX_NETWORK_BYTES)
    return replace(inventory, trained=Trained(manifest.training, network))


def _read_member(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    if archive.getinfo(name).file_size > limit:
        raise ValueError(f"{name} unpacks to more than it may")
    with archive.open(name) as member:
        return member.read(limit)


def _read_array(
    archive: zipfile.ZipFile, name: str, shape: tuple[int, ...], mappable: IO[bytes] | None = None
) -> Floats:
    """`shape` comes from the manifest, so an array's own header cannot claim any memory."""
    info = archive.getinfo(name)
    limit = min(4 * math.prod(shape) + 1024, MAX_UNPACKED_BYTES)
    if info.compress_type != zipfile.ZIP_STORED or info.file_size < _MIN_MAPPED_BYTES:
        mappable = None
    with (
        archive.open(name) if mappable else io.BytesIO(_read_member(archive, name, limit)) as member
    ):
        np.lib.format.read_magic(member)
        stored_shape, is_fortran, dtype = np.lib.format.read_array_header_1_0(member)
        if (stored_shape, is_fortran) != (shape, False) or dtype not in ("<f4", "<f2"):
            raise ValueError(f"{name} does not fit the manifest")
        if mappable is None:
            return np.frombuffer(member.read(), dtype).reshape(shape).astype(np.float32, copy=False)
        header_size = member.tell()
    # A member's data follows its local header: 30 bytes that end with two lengths.
    mappable.seek(info.header_offset + 26)
    offset = info.header_offset + 30 + sum(struct.unpack("<HH", mappable.read(4))) + header_size
    return np.asarray(np.memmap(mappable, dtype, "r", offset, shape), np.float32)


def _check_inventory(inventory: SignInventory, manifest: PackManifest) -> None:
    for sign, gloss in zip(inventory.signs.values(), manifest.lexicons[0].glosses, strict=True):
        if not all(map(_shows_sign, sign.examples)):
            raise ValueError(f"an example of {'/'.join(gloss.words)!r} shows no sign")
    if inventory.trained is None:
        return
    from sonqol.recognition.classifiers.network import check_network

    learned = inventory.trained.training.examples
    held = [len(sign.examples) for sign in inventory.signs.values()]
    if len(learned) > len(held) or any(a > b for a, b in zip(learned, held, strict=False)):
        raise ValueError("its network was trained on other signs")
    check_network(inventory.trained)


def _shows_sign(example: Example) -> bool:
    track = example.track
    if not all(
        np.isfinite(values).all() for values in (track.times, *example.descriptors.values())
    ):
        return False
    hand_seen = track.between(example.start, example.end).hand_seen
    is_ordered = (track.times[1:] > track.times[:-1]).all()
    return bool(
        is_ordered and len(hand_seen) > 1 and hand_seen.any() and shoulders_seen(track).any()
    )


def _describe_error(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc'])) or 'its manifest'}: {first['msg']}"
