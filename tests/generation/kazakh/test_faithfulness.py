"""Whatever is signed, the sentence keeps it and is well formed."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from sonqol.domain.sentence import Grammar, Mood, Possessor, Style, Tense
from sonqol.domain.signs import GAP, Gloss, PartOfSpeech
from sonqol.generation.kazakh import write_kazakh
from sonqol.generation.kazakh.morphology.analyzer import analyze
from sonqol.packs.bundled import load_bundled

PACK = [entry.gloss for entry in load_bundled("kazakh").entries]
EXTRAS = [Gloss.parse(word) for word in (GAP, "25", "Жансая", "мен", "сіз", "жоқ", "кім", "және")]
SIGNS = st.lists(st.sampled_from(PACK) | st.sampled_from(EXTRAS), min_size=1, max_size=8)
GRAMMARS = st.builds(
    Grammar,
    mood=st.none() | st.sampled_from(Mood),
    tense=st.none() | st.sampled_from(Tense),
    style=st.sampled_from(Style),
    possessor=st.none() | st.sampled_from(Possessor),
    negated=st.booleans(),
)


def words_of(sentence):
    return re.findall(r"\w+(?:-\w+)*", sentence.text.lower())


def test_the_lexicon_covers_the_pack():
    words = {re.sub(" (емес|жоқ)$", "", word.lower()) for gloss in PACK for word in gloss.words}
    assert [word for word in words if not (analyze(word) or all(map(analyze, word.split())))] == []


@settings(max_examples=400)
@given(SIGNS, GRAMMARS)
def test_gaps_numbers_and_names_survive(signs, grammar):
    sentence = write_kazakh(signs, grammar)
    for kept in (GAP, "25", "Жансая"):
        assert sentence.text.count(kept) == sum(sign.words == (kept,) for sign in signs)
    assert sentence.text[0] == sentence.text[0].upper()
    assert sentence.text[-1] in ".?!"
    assert [pitch.word for pitch in sentence.contour] == sentence.text.split()
    assert all(assumption.word in sentence.text for assumption in sentence.assumed)


@settings(max_examples=400)
@given(SIGNS, GRAMMARS)
def test_every_noun_survives(signs, grammar):
    text = write_kazakh(signs, grammar).text.lower()
    for sign in signs:
        if sign.part_of_speech is PartOfSpeech.NOUN:
            assert any(word[: max(len(word) - 3, 1)].lower() in text for word in sign.words)


@settings(max_examples=400)
@given(SIGNS)
def test_the_not_button_always_shows(signs):
    words = words_of(write_kazakh(signs, Grammar(negated=True)))
    phrases = [" ".join(words[start:][:size]) for start in range(len(words)) for size in (1, 2, 3)]
    readings = (reading for phrase in phrases for reading in analyze(phrase))
    says_not = any(word.startswith(("емес", "жоқ")) for word in words)
    assert says_not or any(reading.inflection.negated for reading in readings)


@given(st.lists(st.text(min_size=1, max_size=12), max_size=5), GRAMMARS)
def test_any_text_at_all_gives_a_sentence(texts, grammar):
    glosses = [Gloss((text,)) for text in [*texts, "нан"]]
    assert "нан" in write_kazakh(glosses, grammar).text.lower()
