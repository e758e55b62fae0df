"""How the matcher behaves. The signs are the packs' own, so none of this is accuracy."""

from dataclasses import replace

import numpy as np
import pytest

from sonqol.domain.errors import SetupError
from sonqol.domain.signs import DOUBTFUL, GAP, Gloss, PartOfSpeech
from sonqol.packs.bundled import BUNDLED_PACKS, load_bundled
from sonqol.packs.example import Example, Origin
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.pack import Pack, PackEntry
from sonqol.recognition.matching.descriptor import VOTING_WINDOWS
from sonqol.recognition.matching.encoder import SHIPPED, LearnedEncoder
from sonqol.recognition.matching.gallery import Gallery
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings
from tests.support.tracks import (
    empty,
    framed,
    list_recorded_entries,
    lying,
    mirrored,
    move,
    poses,
    signed,
    track,
)

WORDS = ["어제", "여동생", "만나다"]


@pytest.fixture(scope="module")
def recognizer():
    return create_recognizer(Settings())


@pytest.fixture
def read(recognizer):
    def words(clip, pack="korean", **options):
        return [str(sign.gloss) for sign in recognizer.read([clip], pack, **options).signs]

    return words


def test_each_sign_has_times_a_confidence_and_four_alternatives(recognizer):
    signs = recognizer.read([signed(*WORDS)], "korean").signs
    assert [sign.words[0] for sign in signs] == WORDS
    times = [time for sign in signs for time in (sign.start, sign.end)]
    assert times == sorted(times)
    for sign in signs:
        shares = [sign.confidence, *(other.confidence for other in sign.alternatives)]
        assert len(shares) == 5
        assert shares == sorted(shares, reverse=True)
        assert sum(shares) <= 1.001


def test_a_mirrored_tilted_far_signer_is_read_the_same(read):
    assert read(framed(mirrored(signed(*WORDS)), 0.15, 0.3, (0.2, 0.7))) == WORDS


@pytest.mark.parametrize("speed", [0.5, 2])
@pytest.mark.parametrize("word", WORDS)
def test_a_slow_or_fast_sign_is_one_sign(read, word, speed):
    assert read(track(poses(word, speed=speed))) == [word]


@pytest.mark.parametrize("word", WORDS)
def test_a_repeated_sign_is_one_word_unless_the_hands_drop(read, word):
    sign = poses(word)
    assert read(track(sign, move(sign, sign), sign)) == [word]
    assert read(signed(word, word)) == [word, word]


def test_words_are_found_when_the_hands_never_drop(read):
    first, second, third = map(poses, WORDS)
    fluent = track(first, move(first, second), second, move(second, third), third, lying(8))
    assert read(fluent) == WORDS


def test_an_idle_hand_changes_nothing_in_the_query_or_in_the_example(recognizer, read):
    points = poses("어제")
    points[:, 33:54] = lying(len(points))[:, 33:54]
    assert read(track(points)) == ["어제"]

    points = poses("father", "indian")
    with_idle = points.copy()
    with_idle[:, 33:54] = lying(len(points))[:, 33:54]
    example = replace(Example.found_in(track(with_idle)), origin=Origin.PERSONAL)
    lesson = Gloss(("아빠",)), recognizer.describe(example)
    assert read(track(points), lessons=lambda _: [lesson]) == ["아빠"]


def test_most_signs_of_another_language_are_gaps(read):
    foreign = [entry.gloss.words[0] for entry in load_bundled("indian").entries[::2]]
    gaps = sum(set(read(signed(word, pack="indian"))) == {GAP} for word in foreign)
    assert gaps >= 0.6 * len(foreign)


def test_scratching_the_head_is_a_gap(read):
    scratch = poses("father", "indian")[[6] * 16]
    hand = scratch[:, 54:] - scratch[:, 54:].mean(axis=1, keepdims=True)
    hand[..., 1] += 0.04 * np.cos(np.arange(16) * np.pi)[:, None]
    scratch[:, 33:54], scratch[:, 54:] = np.nan, hand[..., [1, 0, 2]] * [-1, 1, 1] + [-0.3, -1.1, 0]
    assert read(track(poses("어제"), empty(6), scratch)) == ["어제", GAP]


def test_a_lesson_is_used_at_once_and_only_where_it_is_given(recognizer, read):
    clip = signed("cow", pack="indian")
    lesson = Gloss(("소", "황소")), recognizer.describe(Example.found_in(clip))
    assert read(clip, lessons=lambda _: [lesson]) == ["소/황소"]
    assert read(clip) != ["소/황소"]


@pytest.mark.parametrize("pack", ["korean", "russian", "american", "german", "indian", "turkish"])
def test_auto_picks_the_pack_and_says_how_sure_it_is(recognizer, pack):
    words = [entry.gloss.words[0] for entry in load_bundled(pack).entries[2:5]]
    reading = recognizer.read([signed(*words, pack=pack)], "auto")
    assert reading.pack == pack
    assert 0.9 < reading.pack_confidence <= 1


def test_auto_takes_the_word_list_of_the_wanted_language(recognizer):
    clip = signed("ана", "билет", pack="kazakh")
    assert recognizer.read([clip], "auto", language="kk").pack == "kazakh"


def test_a_pack_of_one_sign_can_still_say_unknown(recognizer, read):
    entry = load_bundled("korean").find("어제")
    recognizer.packs.add(Pack("one", Lexicon("ko")).with_entries([entry]))
    assert read(signed("어제", "만나다"), "one") == ["어제", GAP]
    recognizer.remove_pack("one")


@pytest.mark.parametrize("encoder", ["off", str(SHIPPED)])
def test_the_encoder_can_be_switched_off_or_replaced(encoder):
    recognizer, pack = create_recognizer(Settings(encoder=encoder)), load_bundled("korean")
    first_examples = (
        replace(one, examples=(min(one.examples, key=lambda e: e.origin is not Origin.RECORDED),))
        for one in list_recorded_entries()
    )
    recognizer.packs.add(replace(pack, name="mine").with_only(first_examples))
    signs = recognizer.read([signed(*WORDS)], "mine").signs
    assert [str(sign.gloss) for sign in signs] == WORDS


def test_a_missing_encoder_is_named():
    with pytest.raises(SetupError, match="SONQOL_ENCODER"):
        create_recognizer(Settings(encoder="nowhere.onnx")).gallery("korean")


def test_the_shipped_encoder_is_under_5_mb():
    assert SHIPPED.stat().st_size < 5_000_000


@pytest.fixture
def encoded(monkeypatch):
    """How many windows each call gave the encoder."""
    counts, run = [], LearnedEncoder._run
    monkeypatch.setattr(LearnedEncoder, "_run", lambda e, f: counts.append(len(f)) or run(e, f))
    return counts


def test_shipped_packs_need_no_encoding_and_teaching_encodes_only_the_new_example(encoded):
    """If this fails after the packs or the encoder changed, run `pack rebuild-shipped`."""
    recognizer, example = create_recognizer(Settings()), Example.found_in(signed("어제"))
    for entry in (entry for name in BUNDLED_PACKS for entry in load_bundled(name).entries):
        assert all(recognizer.descriptor_kind in example.descriptors for example in entry.examples)

    recognizer.packs.teach("turkish", Gloss(("dün",)), [example], "tr")
    recognizer.gallery("turkish")
    assert 0 < sum(encoded) <= 2 * len(VOTING_WINDOWS)
    encoded.clear()
    assert create_recognizer(Settings()).gallery("turkish").signs[-1][0].words == ("dün",)
    assert not encoded


def test_shipped_embeddings_are_what_the_encoder_gives(recognizer):
    example = load_bundled("korean").entries[0].examples[0]
    kept, fresh = recognizer.gallery("korean").signs[0][1][0], recognizer.describe(example)
    assert (kept.embeddings * fresh.embeddings).sum(axis=1).min() > 0.998
    assert np.allclose(kept.steps, fresh.steps, atol=1e-4)


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda content: content[:1000],
        lambda content: content[:500] + bytes(len(content) - 500),
    ],
    ids=["empty", "truncated", "overwritten"],
)
def test_a_damaged_index_is_made_again(home, damage):
    first = create_recognizer(Settings())
    pack = replace(load_bundled("korean"), name="mine")
    first.gallery(first.packs.add(pack.with_only(map(pack.find, WORDS))).name)
    index = home / "index" / "mine.npy"
    index.write_bytes(damage(index.read_bytes()))
    assert create_recognizer(Settings()).read([signed("어제")], "mine").signs[0].words == ("어제",)


def test_lessons_join_a_gallery_as_entries_join_a_pack(recognizer):
    pack = load_bundled("turkish")
    known = pack.entries[1].gloss.words[0]
    glosses = [Gloss(("new",)), Gloss((known.title(),), PartOfSpeech.NAME), Gloss(("NEW",))]
    glosses = pack.lexicon.resolve_all(glosses)
    examples = [entry.examples[0] for entry in load_bundled("indian").entries[:3]]
    lessons = list(zip(glosses, map(recognizer.describe, examples), strict=True))
    gallery = recognizer.gallery("turkish", lambda _: lessons)

    joined = pack.with_entries(PackEntry(g, (e,)) for g, e in zip(glosses, examples, strict=True))
    expected = [(entry.gloss, len(entry.examples)) for entry in joined.entries]
    assert [(gloss, len(own)) for gloss, own in gallery.signs] == expected
    for _, query in lessons:
        extended, whole = gallery.evidence(query), Gallery(gallery.signs).evidence(query)
        assert extended.signs.tolist() == whole.signs.tolist()
        assert np.allclose(extended.for_signs, whole.for_signs)
    assert len(recognizer.gallery("turkish").signs) == len(pack.entries)


def test_auto_reads_as_the_named_pack_does_and_encodes_nothing_twice(recognizer, encoded):
    clip = signed(*WORDS)
    named = recognizer.read([clip], "korean").signs
    once = sum(encoded)
    auto = recognizer.read([clip], "auto").signs
    assert [(s.start, s.end, s.words) for s in auto] == [(s.start, s.end, s.words) for s in named]
    assert sum(encoded) - once < 1.5 * once


def test_no_sign_is_surer_than_the_choice_of_its_pack(recognizer):
    """Two packs hold the very same sign, under words that mean different things."""
    twin = PackEntry(Gloss(("ship",)), load_bundled("korean").find("어제").examples)
    recognizer.packs.add(
        Pack("twin", Lexicon("en")).with_entries([twin, *load_bundled("indian").entries[:40]])
    )
    reading = recognizer.read([signed("어제")], "auto")
    recognizer.remove_pack("twin")
    assert reading.signs[0].confidence <= reading.pack_confidence < DOUBTFUL
