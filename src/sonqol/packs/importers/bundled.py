"""Builds the bundled inventories from their sign tables and recordings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sonqol.datasets.clip import Sample
from sonqol.datasets.landmarks import Filming
from sonqol.datasets.table import read_table
from sonqol.domain.errors import InvalidInputError
from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.packs.bundled import DATA_DIRECTORY, get_inventory_path
from sonqol.packs.example import Example, Origin
from sonqol.packs.format import write_pack
from sonqol.packs.importers.averaging import averaged_variants
from sonqol.packs.importers.variants import number_variants
from sonqol.packs.inventory import SignInventory, SignTraits
from sonqol.packs.lexicon import Lexicon, fold_word
from sonqol.packs.notation.parser import SUFFIX as NOTATION_SUFFIX
from sonqol.packs.notation.parser import read_notation
from sonqol.packs.notation.syntax import NotationLine
from sonqol.packs.notation.synthesizer import synthesize_signs
from sonqol.packs.pack import Pack, PackEntry
from sonqol.recognition.matching.descriptor_cache import attach_embeddings
from sonqol.recognition.matching.encoder import Encoder

TABLE_DIRECTORY = DATA_DIRECTORY.with_name("sources")

_UNCHECKED = "No fluent signer has checked the labels."
_VIDEO = Filming(fps=30, aspect=1)
_MAX_AVERAGED_VARIANTS = 4


@dataclass(frozen=True)
class InventorySource:
    inventory: SignInventory
    """Its credit and terms, with no signs."""
    notes: Mapping[str, str]
    """By language, the note of each lexicon."""
    corpora: Mapping[str, Filming]
    """By path under the data directory, how each corpus was filmed."""
    clip_limits: Mapping[str, int] = field(default_factory=dict)
    """For a corpus whose licence covers only its leading clips, how many those are."""


SOURCES = {
    "korean": InventorySource(
        SignInventory(
            sign_language="Korean Sign Language",
            credit="KSL-77 (Yang, Jung, Kang, Kim 2020), through JonathanReyess/koala; eight"
            " signs of the Korea Copyright Commission (공유마당); notation written from the"
            " National Institute of Korean Language's descriptions of signs",
            terms="KSL-77: CC BY-NC 4.0, non-commercial; 공유마당: CC BY, as reported",
        ),
        {
            "ko": "Most signs are synthesized from notation, with no recording. The notation and"
            f" the words are model-labelled. {_UNCHECKED}"
        },
        {
            "video/korean-words": _VIDEO,
            "video/korean-words-2": _VIDEO,
            "video/korean-open": _VIDEO,
            "landmarks/korean-words": Filming(12, 16 / 9),
        },
        {"video/korean-open": 8},
    ),
    "russian": InventorySource(
        SignInventory(
            sign_language="Russian Sign Language",
            credit="Slovo, by SberDevices (Kapitanov, Kvanchiani, Nagaev, Petrova 2023;"
            " hukenovs/slovo), reduced to normalised trajectories; class names of"
            " ai-forever/easy_sign",
            terms="Slovo's public licence: attribution and share-alike; easy_sign: CC BY-SA 4.0",
        ),
        {
            "ru": f"The synonyms are model-labelled. {_UNCHECKED}",
            "kk": "The signs are Russian Sign Language, whose word signs Kazakh-Russian Sign"
            f" Language is reported to largely share. The words are model-labelled. {_UNCHECKED}",
        },
        {"video/russian-words": _VIDEO, "video/russian-words-2": _VIDEO},
    ),
    "american": InventorySource(
        SignInventory(
            sign_language="American Sign Language",
            credit="WLASL (Li, Rodriguez, Yu, Li 2020); landmarks by ethanfarah/live-fingering",
            terms="C-UDA 1.0, and its authors allow no commercial use: non-commercial",
        ),
        {"en": f"Most signs are averages of hands alone, on an assumed body. {_UNCHECKED}"},
        {"landmarks/american-hands": Filming(13, 1.55), "video/american-words": _VIDEO},
    ),
    "german": InventorySource(
        SignInventory(
            sign_language="German Sign Language",
            credit="Gebärdenfutter, in Tachionstrahl/SignLanguageRecognition",
            terms="Apache-2.0",
        ),
        {"de": f"The signs are averages of hands alone, on an assumed body. {_UNCHECKED}"},
        {"landmarks/german-words": Filming(25, 4 / 3)},
    ),
    "indian": InventorySource(
        SignInventory(
            sign_language="Indian Sign Language",
            credit="INCLUDE-50 (Sridhar, Ganesan, Kumar, Khapra 2020); landmarks by"
            " rth1-618/islr-include",
            terms="CC BY 4.0, as cited by others",
        ),
        {"en": f"The signs are averages of several recordings. {_UNCHECKED}"},
        {"landmarks/indian-words": Filming(25, 16 / 9)},
    ),
    "turkish": InventorySource(
        SignInventory(
            sign_language="Turkish Sign Language",
            credit="numankaf/turkish-sign-language-educative-platform",
            terms="Apache-2.0",
        ),
        {"tr": f"The Turkish spellings are model-labelled. {_UNCHECKED}"},
        {"video/turkish-words": _VIDEO},
    ),
}


def read_sign_table(name: str) -> list[dict[str, str]]:
    """A row for each sign of the bundled inventory `name`."""
    path = TABLE_DIRECTORY / f"{name}.tsv"
    rows = [row for _, row in read_table(path, ["id", *SOURCES[name].notes])]
    if len({row["id"] for row in rows}) < len(rows):
        raise InvalidInputError(f"Two rows of {path.name} have the same id.")
    return rows


def read_bundled_notation(name: str) -> list[NotationLine]:
    """The lines of the bundled inventory `name`, which may have no notation file."""
    path = TABLE_DIRECTORY / f"{name}{NOTATION_SUFFIX}"
    lines = read_notation(path) if path.exists() else []
    sign_ids = {row["id"] for row in read_sign_table(name)}
    if unknown := next((line for line in lines if line.sign_id not in sign_ids), None):
        raise InvalidInputError(
            f"{path.name}, line {unknown.line_number}: {unknown.sign_id!r} is not an id in"
            f" {name}.tsv."
        )
    return lines


def split_cell(row: Mapping[str, str], column: str, separator: str = "|") -> tuple[str, ...]:
    return tuple(filter(None, row.get(column, "").split(separator)))


def build_examples(
    name: str, samples: Sequence[Sample], encoder: Encoder
) -> dict[str, list[Example]]:
    """By sign id, the prototypes that may ship, then the examples of its notation lines."""
    by_label = defaultdict(list)
    for sample in samples:
        by_label[fold_word(str(sample.clip.gloss))].append(sample)
    examples, synthesized = {}, synthesize_signs(read_bundled_notation(name))
    for row in read_sign_table(name):
        labels = dict.fromkeys(map(fold_word, split_cell(row, "labels")))
        own = [one for label in labels for one in _build_prototypes(by_label[label], encoder)]
        recorded = list(number_variants(encoder, own))
        if preview_index := row.get("preview_example"):
            recorded.insert(0, recorded.pop(int(preview_index)))
        first_variant = max((example.variant + 1 for example in recorded), default=0)
        examples[row["id"]] = [
            *recorded,
            *(
                replace(example, variant=first_variant + example.variant)
                for example in synthesized.get(row["id"], ())
            ),
        ]
    return examples


def list_unclassified_labels(name: str) -> set[str]:
    """The folded corpus labels of the signs that the video model's classifier does not know.

    Only their clips need embeddings. The classifier learned the others from many more signers.
    """
    rows = (row for row in read_sign_table(name) if not split_cell(row, "model_labels"))
    return {fold_word(label) for row in rows for label in split_cell(row, "labels")}


def write_inventory(name: str, examples: Mapping[str, Sequence[Example]], encoder: Encoder) -> Pack:
    """Rewrite the bundled file. A sign that neither model could read is left out."""
    source, signs = SOURCES[name], []
    for row in read_sign_table(name):
        own, traits = attach_embeddings(encoder, examples.get(row["id"], ())), _read_traits(row)
        if own or traits.model_labels:
            signs.append((row, own, traits))
    first, *others = (
        Pack(name, Lexicon(language, note=note), source.inventory).with_entries(
            PackEntry(_read_gloss(row, language), own, traits) for row, own, traits in signs
        )
        for language, note in source.notes.items()
    )
    siblings = [pack.lexicon for pack in others]
    write_pack(first, get_inventory_path(name), siblings=siblings, compact=True)
    return first


def _build_prototypes(samples: Sequence[Sample], encoder: Encoder) -> Iterator[Example]:
    """Each clip that our tracker read, then averages of a landmark corpus's clips."""
    yield from (s.example.as_prototype() for s in samples if isinstance(s.clip.source, Path))
    if landmarks := [s.example for s in samples if not isinstance(s.clip.source, Path)]:
        for average in averaged_variants(encoder, landmarks, _MAX_AVERAGED_VARIANTS):
            yield replace(average, origin=Origin.AVERAGED)


def _read_gloss(row: Mapping[str, str], language: str) -> Gloss:
    """A cell in the column `part_of_speech_LANG` overrides `part_of_speech` for that language."""
    part_of_speech = row.get(f"part_of_speech_{language}") or row["part_of_speech"]
    gloss = Gloss.taught(row[language], PartOfSpeech(part_of_speech))
    return replace(gloss, sign_id=row["id"])


def _read_traits(row: Mapping[str, str]) -> SignTraits:
    cells = {
        column: row[column] for column in ("tier", "topic", "person", "number") if row.get(column)
    }
    lists = {
        "parts": split_cell(row, "parts", "+"),
        "model_labels": split_cell(row, "model_labels"),
    }
    return SignTraits.model_validate(cells | lists)
