"""Pack entries from notation lines."""

from collections.abc import Sequence
from dataclasses import replace

from sonqol.packs.lexicon import Lexicon
from sonqol.packs.notation.parser import HOMONYM_NUMBER, parse_sign_gloss
from sonqol.packs.notation.syntax import NotationLine
from sonqol.packs.notation.synthesizer import synthesize_signs
from sonqol.packs.pack import PackEntry


def build_notation_entries(lines: Sequence[NotationLine], lexicon: Lexicon) -> list[PackEntry]:
    """A line joins the sign of `lexicon` that has its id or its words, or else creates a sign."""
    entries = []
    for sign_id, examples in synthesize_signs(lines).items():
        gloss = parse_sign_gloss(sign_id)
        if sign_id in lexicon.glosses:
            gloss = lexicon.glosses[sign_id]
        elif HOMONYM_NUMBER.search(sign_id):
            gloss = replace(gloss, sign_id=sign_id)
        else:
            (gloss,) = lexicon.resolve_all([gloss])
        entries.append(PackEntry(gloss, tuple(examples)))
    return entries
