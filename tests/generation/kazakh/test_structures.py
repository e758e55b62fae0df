from pathlib import Path

import pytest

from sonqol.generation.kazakh import parse_kazakh
from sonqol.generation.kazakh.morphology.orthography import normalize_homoglyphs
from sonqol.generation.kazakh.syntax.structures import load_structures
from sonqol.generation.signing.tree import Role
from tests.support.kazakh import read_table, write

TABLE_6 = read_table(Path(__file__).with_name("table-6.tsv"))


def test_there_are_twenty_distinct_structures():
    assert [structure.number for structure in load_structures()] == list(range(1, 21))
    assert len({structure.members for structure in load_structures()}) == 20


def test_the_papers_examples_get_their_structure():
    def is_right(row):
        (clause,) = parse_kazakh(row["sentence"])
        return clause.exact and clause.structure == int(row["structure"])

    # The paper calls the bread of this one its subject.
    misses = [row["sentence"] for row in TABLE_6 if not is_right(row)]
    assert misses == ["Бүгін дүкеннен тәтті нан алдым"]


def test_the_papers_worked_example():
    (clause,) = parse_kazakh("БАЛАЛАР ЖАРЫҚ БӨЛМЕ ОТЫРУ")
    roles = [role for _, role in clause.words]
    assert roles == [Role.SUBJECT, Role.ATTRIBUTE, Role.OBJECT, Role.PREDICATE]
    assert (clause.structure, clause.exact) == (7, True)


def test_an_order_that_the_paper_lacks_gets_the_nearest_structure():
    (clause,) = parse_kazakh("Нанды жедім")
    assert (clause.structure, clause.exact) == (3, False)


@pytest.mark.parametrize("sentence", [row["sentence"] for row in TABLE_6])
def test_a_finished_sentence_is_left_as_it_is(sentence):
    assert write(sentence).text == f"{normalize_homoglyphs(sentence)}."
