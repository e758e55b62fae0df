"""Korean as a `LanguageBackend`."""

from collections.abc import Sequence

from sonqol.domain.sentence import Grammar, Sentence, WordPitch
from sonqol.domain.signs import Gloss
from sonqol.generation.korean.morphology.analyzer import load_analyzer, split_morphemes
from sonqol.generation.korean.realization.contour import compute_contour
from sonqol.generation.korean.validation.validator import KoreanValidator
from sonqol.generation.korean.writer import write_korean

_PREDICATE_TAGS = ("VV", "VA")
_WORD_TAGS = ("NNG", "NNP", "NP", "NR", "MAG", "IC", "SN", "SL")


class KoreanBackend:
    def write(self, glosses: Sequence[Gloss], grammar: Grammar) -> Sentence:
        return write_korean(glosses, grammar)

    def create_validator(self, glosses: Sequence[Gloss], grammar: Grammar) -> KoreanValidator:
        return KoreanValidator(glosses, grammar)

    def compute_contour(self, text: str) -> tuple[WordPitch, ...]:
        return compute_contour(text)

    def lemmatize(self, words: Sequence[str]) -> list[list[str]]:
        text = " ".join(words)
        lemmas: list[list[str]] = [[] for _ in words]
        parts = split_morphemes(text) if text else ()
        for part, following in zip(parts, [*parts[1:], None], strict=False):
            word_lemmas = lemmas[text.count(" ", 0, part.start)]
            if following is not None and following.tag in ("XSV", "XSA"):
                word_lemmas.append(f"{part.form}{following.form}다")
            if part.tag in _PREDICATE_TAGS:
                word_lemmas.append(f"{part.form}다")
            elif part.tag in _WORD_TAGS:
                word_lemmas.append(part.form)
        return lemmas

    def warm_up(self) -> None:
        write_korean([Gloss(("1",))], Grammar())
        load_analyzer()


BACKEND = KoreanBackend()
