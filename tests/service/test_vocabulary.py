from dataclasses import replace

import pytest

from sonqol.domain.signs import Gloss
from sonqol.packs.bundled import load_bundled
from sonqol.packs.example import Origin
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.pack import Pack, PackEntry
from sonqol.packs.repository import PackRepository


def search_headwords(service, user, pack, text="", topic=""):
    return [sign.words[0] for sign in service.vocabulary.search(user.id, pack, text, topic)]


def test_browsing_lists_core_signs_first_and_those_without_a_preview_last(service, alice):
    signs = service.vocabulary.search(alice.id, "russian")
    order = [(sign.tier, not sign.examples) for sign in signs]
    assert order == sorted(order)
    assert len(set(order)) == 6


def test_a_topic_filters_the_signs(service, alice):
    assert "health" in service.vocabulary.pack("russian").topics
    headwords = search_headwords(service, alice, "russian", topic="health")
    assert "врач" in headwords
    assert "билет" not in headwords


@pytest.mark.parametrize(
    ("pack", "text", "expected"),
    [
        ("russian", "черный", ["чёрный"]),
        ("russian", "ЧЁРНЫЙ", ["чёрный"]),
        ("russian", "дом", ["дом", "домой"]),
        ("kazakh", "сен/сіз", ["сен", "сіз"]),
    ],
)
def test_search_ranks_whole_words_first(service, alice, pack, text, expected):
    assert sorted(search_headwords(service, alice, pack, text)[: len(expected)]) == expected


def test_a_word_typed_without_yo_is_the_same_sign_unless_both_spellings_exist():
    pack = load_bundled("russian")
    assert (
        pack.resolve(Gloss(("черный",))) == pack.find("черный").gloss == pack.find("чёрный").gloss
    )
    assert pack.find("все").gloss != pack.find("всё").gloss


@pytest.mark.parametrize("pack", ["russian", "kazakh", "korean"])
def test_the_pack_has_nine_tenths_of_its_core_words(service, alice, pack):
    words = service.vocabulary.core_words(alice.id, pack)
    assert sum(word.known for word in words) >= 0.9 * len(words)


@pytest.mark.one_machine
def test_a_notation_only_sign_is_marked_and_not_recorded(service, alice, home):
    recorded = load_bundled("turkish").entries[0].examples[0]
    synthesized = replace(recorded, origin=Origin.NOTATION)
    entries = [
        PackEntry(Gloss(("вода",)), (synthesized,)),
        PackEntry(Gloss(("дом",)), (synthesized, recorded)),
    ]
    PackRepository(home / "packs").add(Pack("mine", Lexicon("ru")).with_entries(entries))
    signs = service.vocabulary.search(alice.id, "mine")
    assert {sign.word: sign.notation_only for sign in signs} == {"вода": True, "дом": False}
    words = service.vocabulary.core_words(alice.id, "mine")
    assert {word.word: word.recorded for word in words if word.known} == {
        "вода": False,
        "дом": True,
    }
