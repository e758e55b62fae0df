import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.domain.errors import InvalidInputError, SetupError
from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.packs.bundled import load_bundled
from sonqol.packs.example import Example, Origin
from sonqol.packs.format import read_pack, write_pack
from sonqol.packs.inventory import SignInventory, SignTraits
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.pack import Pack, PackEntry
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings
from tests.support.tracks import framed, signed

STORED = Path(__file__).with_name("version-1.sonqol")


def altered(folder, **members):
    """The stored pack with some members replaced, or removed where the new content is None."""
    with zipfile.ZipFile(STORED) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()} | members
    with zipfile.ZipFile(folder / "odd.sonqol", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            if content is not None:
                archive.writestr(name, content)
    return folder / "odd.sonqol"


def index_with(**fields):
    with zipfile.ZipFile(STORED) as archive:
        return json.dumps(json.loads(archive.read("pack.json")) | fields)


def saved(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def test_a_pack_keeps_its_landmarks_words_and_credit(tmp_path):
    descriptors = {"video": np.arange(6, dtype=np.float32).reshape(2, 3)}
    example = replace(
        Example.found_in(framed(signed("어제"))),
        origin=Origin.NOTATION,
        variant=2,
        descriptors=descriptors,
    )
    gloss = Gloss(("أمس", "χθες", '<b>"=1+1'), PartOfSpeech.ADVERB, sign_id="yesterday")
    traits = SignTraits(tier=1, topic="time", parts=("a", "b"), model_labels=("вчера",))
    entries = [PackEntry(gloss, (example,), traits), PackEntry(Gloss(("غدا",)))]
    empty = Pack("mine", Lexicon("ar"), SignInventory(credit="Us", terms="CC0"))
    write_pack(empty.with_entries(entries), tmp_path / "p")

    pack = read_pack(tmp_path / "p")
    assert (pack.name, pack.word_language, pack.inventory.credit, pack.inventory.terms) == (
        "mine",
        "ar",
        "Us",
        "CC0",
    )
    first, second = pack.entries
    assert (first.gloss, first.traits, first.notation_only, second.examples) == (
        gloss,
        traits,
        True,
        (),
    )
    (stored,) = first.examples
    assert (stored.start, stored.end, stored.variant, stored.digest) == (
        example.start,
        example.end,
        2,
        example.digest,
    )
    np.testing.assert_array_equal(stored.track.points, example.track.points)
    np.testing.assert_array_equal(stored.descriptors["video"], descriptors["video"])


def test_a_large_pack_is_mapped_and_a_damaged_example_is_detected_on_use(tmp_path):
    original = load_bundled("indian")
    write_pack(original, path := tmp_path / "large.sonqol")
    example = read_pack(path, trusted=True).entries[-1].examples[-1]
    assert not example.track.points.flags.writeable
    expected = original.entries[-1].examples[-1]
    np.testing.assert_array_equal(example.sign().points, expected.sign().points)

    content = bytearray(path.read_bytes())
    content[content.rindex(expected.track.points.tobytes()) + 1] ^= 1
    (damaged := tmp_path / "damaged.sonqol").write_bytes(content)
    pack = read_pack(damaged, trusted=True)
    assert pack.entries[0].examples[0].sign()
    with pytest.raises(SetupError, match=r"damaged\.sonqol is damaged"):
        pack.entries[-1].examples[-1].sign()
    with pytest.raises(InvalidInputError, match="damaged"):
        read_pack(damaged)


def test_a_pack_stored_in_version_1_opens_whole_and_reads():
    pack = read_pack(STORED)
    assert [str(entry.gloss) for entry in pack.entries] == ["cow/ox", "hello"]
    assert pack.entries[0].gloss.part_of_speech is PartOfSpeech.NOUN
    assert (pack.word_language, pack.inventory.sign_language) == ("en", "Indian Sign Language")
    recognizer = create_recognizer(Settings())
    recognizer.packs.add(pack)
    assert recognizer.read([signed("cow", pack="indian")], pack.name).signs[0].words[0] == "cow"


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"pack.json": None}, "no pack"),
        ({"pack.json": index_with(version=3)}, "format 3.*Upgrade"),
        ({"pack.json": index_with(word_language="../x")}, "word_language"),
        ({"pack.json": index_with(credit="\x1b[2J")}, "credit"),
        ({"points.npy": saved(np.array([print], object))}, "does not fit"),
        ({"points.npy": bytes(20_000_000)}, "unpacks to more"),
    ],
    ids=["no index", "newer", "language", "escape codes", "pickle", "expands hugely"],
)
def test_a_bad_pack_is_refused_with_its_cause(tmp_path, members, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read_pack(altered(tmp_path, **members))


def test_members_are_never_unpacked_to_disk(tmp_path):
    (tmp_path / "inner").mkdir()
    assert read_pack(altered(tmp_path / "inner", **{"../escaped": b"x"})).entries
    assert [path.name for path in tmp_path.iterdir()] == ["inner"]


@given(st.data())
def test_a_damaged_pack_opens_whole_or_is_refused(tmp_path_factory, data):
    content = bytearray(STORED.read_bytes())
    near_the_end = st.integers(len(content) - 250, len(content) - 1)
    content[data.draw(near_the_end | st.integers(0, len(content) - 1))] ^= data.draw(
        st.integers(1, 255)
    )
    path = tmp_path_factory.getbasetemp() / "damaged.sonqol"
    path.write_bytes(content)
    try:
        signs = len(read_pack(path).entries)
    except InvalidInputError:
        return
    assert signs == 2


@pytest.mark.parametrize(
    ("name", "signs"),
    [
        ("korean", 500),
        ("russian", 1500),
        ("kazakh", 1500),
        ("indian", 50),
        ("german", 30),
        ("turkish", 9),
        ("american", 313),
    ],
)
def test_a_shipped_pack_is_whole_credited_and_holds_only_prototypes(name, signs):
    pack = load_bundled(name)
    assert len(pack.entries) >= signs
    assert all([pack.inventory.credit, pack.inventory.terms, pack.inventory.sign_language])
    for entry in pack.entries:
        assert entry.gloss.part_of_speech
        for example in entry.examples:
            assert (example.track.points[:, 11:13, :2] == [[0.5, 0], [-0.5, 0]]).all()
            assert np.isnan(example.track.points[:, 1:11]).all()


def test_the_kazakh_pack_says_what_it_is():
    assert "Russian Sign Language" in load_bundled("kazakh").lexicon.note
    assert "model-labelled" in load_bundled("kazakh").lexicon.note
