import pytest

from sonqol.domain.signs import Gloss
from sonqol.packs.importers.kcisa.linking import link_glosses
from sonqol.packs.lexicon import Lexicon

LEXICON = Lexicon(
    "ko",
    {
        "감사": Gloss(("감사", "고맙다"), sign_id="감사"),
        "말": Gloss(("말",), sign_id="말"),
    },
)


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        (["고맙다/감사합니다/감사", "점검/감사"], ["감사", None]),
        (["말/언어", "언어/말"], ["말", "말"]),
        (["말/언어", "말/망아지"], [None, None]),
        (["말", "말/망아지"], ["말", None]),
    ],
)
def test_a_title_is_linked_only_where_no_homonym_competes(titles, expected):
    linked = link_glosses(LEXICON, [Gloss.parse(title) for title in titles])
    assert [gloss.sign_id for gloss in linked] == expected
