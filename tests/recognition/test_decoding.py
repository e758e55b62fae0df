"""What context, compounds and notation may do to a reading, and what they may not."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.domain.signs import DOUBTFUL, Gloss, PartOfSpeech
from sonqol.packs.bundled import load_bundled
from sonqol.packs.example import Example, Origin
from sonqol.packs.inventory import SignTraits
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.pack import Pack, PackEntry
from sonqol.recognition.matching.fusion import SignScores
from sonqol.recognition.matching.gallery import Gallery
from sonqol.recognition.ranking import Ranking
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings
from tests.support.tracks import move, poses, signed, track


@pytest.fixture
def recognizer():
    return create_recognizer(Settings())


def create_entry(word, like, traits=SignTraits(), part_of_speech=None):  # noqa: B008 (it is frozen)
    """A sign with the first example of the Indian sign `like`."""
    examples = load_bundled("indian").find(like).examples[:1]
    return PackEntry(Gloss((word,), part_of_speech, sign_id=word), examples, traits)


def add_pack(recognizer, *entries, language="en"):
    recognizer.packs.add(Pack("mine", Lexicon(language)).with_entries(entries))


@given(st.lists(st.tuples(st.floats(-9, 9), st.integers(1, 3), st.integers(0, 500)), min_size=1))
def test_tier_and_history_never_make_a_sign_sure(rows):
    log_odds, tiers, counts = zip(*rows, strict=True)
    signs = [(Gloss((str(index),), sign_id=str(index)), ()) for index in range(len(rows))]
    gallery = Gallery(signs, [SignTraits(tier=tier) for tier in tiers])
    scores = SignScores(np.arange(len(rows)), np.float32(log_odds))
    history = {str(index): count for index, count in enumerate(counts)}

    (best,) = Ranking.from_scores(gallery, scores, history).list_candidates(1)
    visual = np.exp(log_odds[int(best.sign_id)]) / (1 + np.exp(log_odds).sum())
    assert best.confidence < DOUBTFUL or visual >= DOUBTFUL - 1e-4


def test_tier_and_history_order_twins_and_neither_is_sure(recognizer):
    rare, core = (create_entry(w, "cow", SignTraits(tier=t)) for w, t in (("rare", 3), ("core", 1)))
    add_pack(recognizer, rare, core)
    clip = signed("cow", pack="indian")
    for history, expected in (({}, "core"), ({"rare": 9}, "rare")):
        (sign,) = recognizer.read([clip], "mine", history=lambda _, counts=history: counts).signs
        assert sign.words == (expected,)
        assert sign.confidence < DOUBTFUL


@pytest.mark.parametrize("expected", [PartOfSpeech.NOUN, PartOfSpeech.VERB])
def test_word_order_decides_between_twins_and_makes_neither_sure(recognizer, monkeypatch, expected):
    monkeypatch.setattr(
        "sonqol.recognition.recognizer.load_transitions",
        lambda _: {PartOfSpeech.NUMBER: {expected: 50}},
    )
    twins = (
        create_entry(part, "cow", part_of_speech=PartOfSpeech(part)) for part in ("noun", "verb")
    )
    add_pack(recognizer, create_entry("two", "father", part_of_speech=PartOfSpeech.NUMBER), *twins)
    first, second = recognizer.read([signed("father", "cow", pack="indian")], "mine").signs
    assert (first.words, second.words) == (("two",), (expected,))
    assert second.confidence < DOUBTFUL <= first.confidence


def test_a_compound_wins_over_its_parts_unless_the_hands_drop_between_them(recognizer):
    compound = create_entry("bull", "house", SignTraits(parts=("father", "cow")))
    add_pack(recognizer, create_entry("father", "father"), create_entry("cow", "cow"), compound)
    father, cow = poses("father", "indian"), poses("cow", "indian")
    for clip, expected in [
        (track(father, move(father, cow), cow), ["bull"]),
        (track(cow, move(cow, father), father), ["cow", "father"]),
        (signed("father", "cow", pack="indian"), ["father", "cow"]),
    ]:
        assert [str(sign.gloss) for sign in recognizer.read([clip], "mine").signs] == expected


def test_a_notation_only_sign_is_never_sure_until_a_real_example_supports_it(recognizer):
    entry, clip = create_entry("cow", "cow"), signed("cow", pack="indian")
    add_pack(
        recognizer,
        replace(entry, examples=(replace(entry.examples[0], origin=Origin.NOTATION),) * 6),
    )
    (sign,) = recognizer.read([clip], "mine").signs
    assert (sign.known, sign.notation_only, sign.confidence < DOUBTFUL) == (True, True, True)

    lesson = entry.gloss, recognizer.describe(entry.examples[0])
    assert recognizer.gallery("mine").evidence(lesson[1]).for_signs[0, 0, 1] == np.log(1)
    (sign,) = recognizer.read([clip], "mine", lessons=lambda _: [lesson]).signs
    assert (sign.notation_only, sign.confidence >= DOUBTFUL) == (False, True)


def test_auto_prefers_a_new_pack_of_a_few_signs_only_for_its_own_signs(recognizer):
    words = [entry.gloss.words[0] for entry in load_bundled("turkish").entries[:3]]
    new_signs = [track(poses(word, "turkish")[::-1]) for word in words]
    own = [PackEntry(Gloss((f"새{i}",)), (Example.found_in(x),)) for i, x in enumerate(new_signs)]
    add_pack(recognizer, *own, language="ko")
    noise = np.random.default_rng(0)
    for word in ("어제", "만나다", "여동생"):
        clip = signed(word)
        blurred = replace(
            clip, points=clip.points + noise.normal(0, 0.04, clip.points.shape).astype(np.float32)
        )
        assert recognizer.read([blurred], "auto", language="ko").pack != "mine"
    assert recognizer.read(new_signs[:2], "auto", language="ko").pack == "mine"
