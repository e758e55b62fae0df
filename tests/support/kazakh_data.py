"""Scores the Kazakh rules against the UniMorph and UD tables, split in two by a seeded hash."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, replace

from sonqol.domain.sentence import Grammar, Mood, Tense
from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.generation.kazakh import write_kazakh
from sonqol.generation.kazakh.morphology.generator import get_lexeme, inflect
from sonqol.generation.signing.features import Case, Inflection, Person, VerbForm, Voice
from tests.support.kazakh import read_table

SEED = "sonqol-kazakh-1"

PARTS_OF_SPEECH = {
    "NOUN": PartOfSpeech.NOUN,
    "VERB": PartOfSpeech.VERB,
    "PRON": PartOfSpeech.PRONOUN,
}
UNIMORPH_OWNERS = {
    "PSS1S": Person.FIRST_SINGULAR,
    "PSS1P": Person.FIRST_PLURAL,
    "PSS2S;LSSPEC1": Person.SECOND_SINGULAR,
    "PSS2S;LSSPEC2": Person.POLITE_SINGULAR,
    "PSS3S": Person.THIRD,
}
VOICES = {"Pass": Voice.PASSIVE, "Rcp": Voice.RECIPROCAL, "Cau": Voice.CAUSATIVE}
# UD's VerbForm, Mood, Tense and Aspect, with "-" for each that is absent.
VERB_FORMS = {
    "Fin Ind Past -": VerbForm.PAST,
    "Fin Ind Pres Hab": VerbForm.AORIST,
    "Fin Ind Past Hab": VerbForm.HABITUAL,
    "Fin Ind Past Perf": VerbForm.PERFECT,
    "Fin Ind Fut -": VerbForm.PRESUMED,
    "Fin Imp - -": VerbForm.IMPERATIVE,
    "Fin Opt - -": VerbForm.IMPERATIVE,
    "Conv - - Perf": VerbForm.CONVERB,
    "Inf - - Perf": VerbForm.CONVERB,
    "Conv - - Imp": VerbForm.PRESENT_CONVERB,
    "Inf - - Imp": VerbForm.PRESENT_CONVERB,
    "Conv Cnd - -": VerbForm.CONDITIONAL,
    "Part - Past -": VerbForm.PERFECT,
    "Ger - Past -": VerbForm.PERFECT,
    "Part - - Imp": VerbForm.HABITUAL,
    "Ger - - Imp": VerbForm.HABITUAL,
    "Part - Fut -": VerbForm.PRESUMED,
    "Ger - Fut -": VerbForm.PRESUMED,
    "Ger - - -": VerbForm.INFINITIVE,
}


@dataclass(frozen=True)
class Result:
    right: int
    count: int
    held_out: bool
    note: str


@dataclass(frozen=True)
class Score:
    results: list[Result]
    supported: float = 1.0

    def share(self, held_out=False):
        results = [result for result in self.results if result.held_out or not held_out]
        return sum(result.right for result in results) / sum(result.count for result in results)


def is_held_out(key):
    return hashlib.sha256(f"{SEED} {key.lower()}".encode()).digest()[0] % 2 == 1


def compare(row, part_of_speech, inflection):
    made = inflect(get_lexeme(row["lemma"], part_of_speech), inflection)
    note = f"{row['lemma']} {row['features']}: {made}, not {row['form']}"
    return Result(made.lower() == row["form"].lower(), 1, is_held_out(row["lemma"]), note)


def score_nouns(directory):
    table = read_table(directory / "kazakh-nouns.tsv")
    return Score([compare(row, PartOfSpeech.NOUN, unimorph(row["features"])) for row in table])


def unimorph(features):
    tags = features.split(";")[1:]
    rest = ";".join(tag for tag in tags if tag not in ("SG", "PL"))
    if rest in UNIMORPH_OWNERS:
        return Inflection("PL" in tags, UNIMORPH_OWNERS[rest])
    return Inflection("PL" in tags, case=Case(rest[:3].lower()))


def score_forms(directory):
    table = read_table(directory / "kazakh-forms.tsv")
    results = [
        compare(row, PARTS_OF_SPEECH[row["pos"]], inflection)
        for row in table
        if (inflection := universal(row["pos"], row["features"]))
    ]
    return Score(results, len(results) / len(table))


def universal(pos, features):
    """Our features for UD's, or nothing where the generator has no such form."""
    tags = dict(tag.split("=") for tag in features.split("|") if "=" in tag)
    polite = "Polite" in tags
    inflection = Inflection(
        plural=tags.get("Number") == "Plur" and (pos == "NOUN" or "Person" not in tags),
        possessor=person(tags.get("Person[psor]"), tags.get("Number[psor]"), polite),
        case=Case(tags.get("Case", "Nom").lower()),
    )
    if pos != "VERB":
        return inflection
    key = " ".join(tags.get(name, "-") for name in ("VerbForm", "Mood", "Tense", "Aspect"))
    if key not in VERB_FORMS or tags.get("Voice", "Pass") not in VOICES:
        return None
    doer = person(tags.get("Person"), tags.get("Number"), polite)
    return replace(
        inflection,
        form=VerbForm.REPORTED if "Evident" in tags else VERB_FORMS[key],
        person=Person.THIRD if doer is None else doer,
        negated="Polarity" in tags,
        voice=VOICES.get(tags.get("Voice")),
    )


def person(rank, number, polite):
    if rank in (None, "3"):
        return rank and Person.THIRD
    first = (
        Person.FIRST_SINGULAR
        if rank == "1"
        else Person.POLITE_SINGULAR
        if polite
        else Person.SECOND_SINGULAR
    )
    return Person(first + (number == "Plur"))


def score_sentences(directory, bare=False):
    """The share of each real sentence's words that ours has, in any letter case."""
    results = []
    for row in read_table(directory / "kazakh-sentences.tsv"):
        grammar = Grammar(Mood(row["mood"]), Tense(row["tense"]))
        glosses = [Gloss.parse(word) for word in row["glosses"].split()]
        made = row["glosses"] if bare else write_kazakh(glosses, grammar).text
        wanted = words(row["sentence"])
        note = f"{row['glosses']}: {made} | {row['sentence']}"
        right = (wanted & words(made)).total()
        results.append(Result(right, wanted.total(), is_held_out(row["sentence"]), note))
    return Score(results)


def words(text):
    return Counter(re.findall(r"\w+(?:-\w+)*", text.lower()))
