"""A vocabulary: one sign inventory with one lexicon."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter
from typing import Self

from sonqol.domain.errors import NotFoundError
from sonqol.domain.signs import SYNONYM_SEPARATOR, Gloss
from sonqol.packs.example import Example, Origin
from sonqol.packs.inventory import DEFAULT_TRAITS, SignEntry, SignInventory, SignTraits
from sonqol.packs.lexicon import Lexicon, fold_spelling, merge_glosses
from sonqol.recognition.classifiers.config import Trained


@dataclass(frozen=True, eq=False)
class PackEntry:
    """One sign with its words."""

    gloss: Gloss
    examples: tuple[Example, ...] = ()
    traits: SignTraits = DEFAULT_TRAITS

    @property
    def notation_only(self) -> bool:
        return {example.origin for example in self.examples} == {Origin.NOTATION}

    def get_first_example(self) -> Example:
        if not self.examples:
            raise NotFoundError(f"There is no example of {str(self.gloss)!r} to draw.")
        return self.examples[0]


@dataclass(frozen=True, eq=False)
class Pack:
    """`lexicon` has a gloss for each sign of `inventory`."""

    name: str
    lexicon: Lexicon
    inventory: SignInventory = SignInventory()  # noqa: RUF009 (it is frozen)

    @property
    def word_language(self) -> str:
        return self.lexicon.language

    @property
    def trained(self) -> Trained | None:
        return self.inventory.trained

    @cached_property
    def entries(self) -> tuple[PackEntry, ...]:
        return tuple(map(self.get_entry, self.inventory.signs))

    @cached_property
    def topics(self) -> tuple[str, ...]:
        return tuple(sorted({entry.traits.topic for entry in self.entries} - {""}))

    def get_entry(self, sign_id: str) -> PackEntry:
        sign = self.inventory.signs[sign_id]
        return PackEntry(self.lexicon.glosses[sign_id], sign.examples, sign.traits)

    def find(self, word: str) -> PackEntry:
        """The sign for a word, for `word/synonym`, or for `id:` and a sign id."""
        gloss = self.lexicon.find(word)
        if gloss is None or gloss.sign_id is None:
            raise NotFoundError(f"The pack {self.name!r} has no sign for {word!r}.")
        return self.get_entry(gloss.sign_id)

    def search(self, text: str = "", topic: str = "") -> list[PackEntry]:
        """The signs of `topic` with a word that contains `text`, or a part of `word/synonym`.

        Whole words come first, then prefixes. Within those, everyday signs that can be drawn do.
        """
        parts = (fold_spelling(part.strip()) for part in SYNONYM_SEPARATOR.split(text))
        queries = [*filter(None, parts)] or [""]
        ranked = []
        for entry in self.entries:
            words = [fold_spelling(word) for word in entry.gloss.words]
            ranks = [
                (word != query, not word.startswith(query))
                for word in words
                for query in queries
                if query in word
            ]
            if ranks and topic in ("", entry.traits.topic):
                ranked.append(((min(ranks), entry.traits.tier, not entry.examples, words), entry))
        return [entry for _, entry in sorted(ranked, key=itemgetter(0))]

    def resolve(self, typed: Gloss) -> Gloss:
        """The sign that teaching `typed` would extend or create."""
        return self.lexicon.resolve_all([typed])[0]

    def resolve_lessons(self, lessons: Sequence[tuple[Lexicon, Gloss]]) -> list[Gloss]:
        """The sign of each gloss, which was taught with that lexicon of this pack's inventory.

        A sign that has words only in another language keeps those words.
        """
        by_lexicon = defaultdict(list)
        for lexicon, gloss in lessons:
            by_lexicon[lexicon].append(gloss)
        resolved = {lexicon: lexicon.resolve_all(group) for lexicon, group in by_lexicon.items()}
        own = dict(self.lexicon.glosses)
        for lexicon, group in resolved.items():
            if lexicon.language == self.word_language:
                own.update((gloss.sign_id or "", gloss) for gloss in group)
        remaining = {lexicon: iter(group) for lexicon, group in resolved.items()}
        in_order = (next(remaining[lexicon]) for lexicon, _ in lessons)
        return [own.get(gloss.sign_id or "", gloss) for gloss in in_order]

    def with_entries(self, added: Iterable[PackEntry]) -> Self:
        """Merge by sign id, or by equal words where a gloss has no id. New signs go last."""
        signs, glosses = dict(self.inventory.signs), dict(self.lexicon.glosses)
        for entry in added:
            sign_id = entry.gloss.sign_id or self.lexicon.derive_id(entry.gloss)
            known = signs.get(sign_id, SignEntry())
            traits = known.traits if entry.traits == DEFAULT_TRAITS else entry.traits
            signs[sign_id] = SignEntry(known.examples + entry.examples, traits)
            glosses[sign_id] = merge_glosses(
                glosses.get(sign_id), replace(entry.gloss, sign_id=sign_id)
            )
        lexicon = replace(self.lexicon, glosses=glosses)
        return replace(self, lexicon=lexicon, inventory=replace(self.inventory, signs=signs))

    def with_only(self, entries: Iterable[PackEntry]) -> Self:
        """The same name, credit and language, with `entries` as its signs."""
        lexicon, inventory = replace(self.lexicon, glosses={}), replace(self.inventory, signs={})
        return replace(self, lexicon=lexicon, inventory=inventory).with_entries(entries)
