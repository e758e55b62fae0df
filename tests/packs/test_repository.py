from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from sonqol.domain.errors import InvalidInputError, NotFoundError
from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.packs.bundled import load_bundled
from sonqol.packs.example import Example
from sonqol.packs.format import write_pack
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.pack import Pack, PackEntry
from sonqol.packs.repository import PackRepository
from tests.support.tracks import signed


@pytest.fixture
def packs(tmp_path):
    return PackRepository(tmp_path)


def teach(packs, pack, word):
    return packs.teach(pack, Gloss.taught(word), [Example.found_in(signed("어제"))], "ko")


def test_teaching_a_shipped_pack_adds_to_the_users_copy_until_removed(packs):
    bundled = load_bundled("korean")
    assert len(teach(packs, "korean", "어제").examples) == len(bundled.find("어제").examples) + 1
    teach(packs, "korean", "오로라/극광")
    assert len(packs.load("korean").entries) == len(bundled.entries) + 1

    packs.remove("korean")
    assert packs.load("korean") is bundled
    with pytest.raises(InvalidInputError, match="comes with Sonqol"):
        packs.remove("korean")


def test_a_synonym_in_any_case_teaches_the_sign_that_has_it(packs):
    teach(packs, "mine", "Haus/Gebäude")
    entry = teach(packs, "MINE", "GEBA\u0308UDE")
    assert (entry.gloss.words, len(entry.examples)) == (("Haus", "Gebäude"), 2)


def test_teachers_at_once_lose_nothing_and_are_seen_by_others(packs, tmp_path):
    teach(packs, "mine", "first")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: teach(PackRepository(tmp_path), "mine", f"word {n}"), range(8)))
    assert len(packs.load("mine").entries) == 9


def test_a_pack_is_replaced_only_when_asked(packs):
    teach(packs, "turkish", "dün")
    with pytest.raises(InvalidInputError, match="already"):
        packs.add(load_bundled("turkish"))


@pytest.mark.parametrize("name", ["../x", "a/b", "", ".hidden", "auto", "x" * 51])
def test_a_name_cannot_leave_the_directory(packs, name):
    with pytest.raises(InvalidInputError, match="cannot name a pack"):
        teach(packs, name, "word")


def test_a_missing_pack_or_word_is_named(packs):
    with pytest.raises(NotFoundError, match="There are: korean"):
        packs.load("koreen")
    with pytest.raises(NotFoundError, match="오로라"):
        packs.load("korean").find("오로라")


def create_pack(name, language, *glosses):
    examples = (Example.found_in(signed("어제")),)
    return Pack(name, Lexicon(language)).with_entries(
        PackEntry(gloss, examples) for gloss in glosses
    )


def test_a_sign_taught_in_one_lexicon_is_known_in_its_sibling(packs):
    example_count = len(packs.load("russian").find("билет").examples)
    teach(packs, "kazakh", "билет/жолқағаз")
    teach(packs, "kazakh", "киіз үй")
    russian = packs.load("russian")
    assert len(russian.find("билет").examples) == example_count + 1
    assert "жолқағаз" not in russian.find("билет").gloss.words
    assert russian.find("киіз үй").gloss == packs.load("kazakh").find("киіз үй").gloss

    packs.forget("russian", "билет")
    assert len(packs.load("kazakh").find("билет").examples) == example_count


def test_glosses_are_translated_by_sign(packs):
    glosses = [Gloss(("сатып алу",)), Gloss(("Жансая",)), Gloss(("әке",), known=False)]
    translated = packs.translate_glosses("kazakh", glosses, "ru")
    assert "купить" in translated[0].words
    assert translated[1:] == glosses[1:]
    assert packs.translate_glosses("kazakh", glosses, "ko") is None


@pytest.mark.parametrize("words", [("a", "a/b", "b"), ("a/b", "b", "a"), ("a", "b/a", "b")])
def test_a_synonym_makes_no_rival(packs, words):
    for word in words:
        teach(packs, "mine", word)
    (entry,) = packs.load("mine").entries
    assert (entry.gloss.words, len(entry.examples)) == (("a", "b"), 3)


def test_a_pronoun_does_not_join_the_sign_of_another_case(packs):
    packs.add(create_pack("mine", "kk", Gloss(("маған", "мен"), PartOfSpeech.PRONOUN)))
    assert teach(packs, "mine", "мен").gloss.words == ("мен",)
    assert len(packs.load("mine").find("маған").examples) == 1


def test_homonyms_stay_apart_and_each_can_be_named(packs):
    glosses = [Gloss(("ай",), sign_id="moon"), Gloss(("ай",), sign_id="month")]
    pack = packs.add(create_pack("mine", "kk", *glosses))
    assert [pack.lexicon.get_reference(gloss) for gloss in glosses] == ["ай", "id:month"]
    assert packs.forget("mine", "id:month") == glosses[1]
    assert [entry.gloss for entry in packs.load("mine").entries] == glosses[:1]

    teach(packs, "mine", "배/선박")
    assert teach(packs, "mine", "배/복부").gloss.words == ("배", "복부")


def test_teaching_leaves_the_base_file_and_other_signs_untouched(packs, tmp_path):
    packs.add(replace(load_bundled("turkish"), name="mine"))
    teach(packs, "mine", "first")
    before = {path: path.stat().st_ino for path in tmp_path.rglob("*.sonqol")}
    teach(packs, "mine", "second")
    assert {path: path.stat().st_ino for path in before} == before
    packs.remove("mine")
    assert not list(tmp_path.rglob("*.sonqol"))


def test_a_file_of_several_taught_signs_is_read_and_forgotten_by_sign(packs, tmp_path):
    taught = create_pack("korean", "ko", Gloss(("어제",)), Gloss(("오로라",)))
    write_pack(taught, tmp_path / "taught" / "korean.sonqol")
    example_count = len(load_bundled("korean").find("어제").examples)
    assert len(packs.load("korean").find("어제").examples) == example_count + 1
    packs.forget("korean", "어제")
    assert len(packs.load("korean").find("어제").examples) == example_count
    assert packs.load("korean").find("오로라")


def test_an_extension_adds_to_the_inventory_and_is_removed_before_lessons(packs):
    known = load_bundled("russian").find("купить")
    extension = create_pack("more", "ru", known.gloss, Gloss(("юрта",)))
    extension = replace(extension, inventory=replace(extension.inventory, credit="Our club"))
    teach(packs, "kazakh", "киіз үй")
    for _ in range(2):
        packs.extend("russian", "club", extension)
    kazakh = packs.load("kazakh")
    assert len(kazakh.find("сатып алу").examples) == len(known.examples) + 1
    assert kazakh.inventory.credit.endswith("; Our club")

    packs.remove("russian")
    assert len(packs.load("kazakh").entries) == len(load_bundled("kazakh").entries) + 1
