"""Browsing the signs that a user can use, and finding the ones that they lack."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.packs.pack import Pack, PackEntry
from sonqol.rendering.words import DEMO_SENTENCES
from sonqol.service.lessons.core_words import core_words
from sonqol.service.lessons.lessons import Lessons, with_words
from sonqol.service.lessons.packs import Packs
from sonqol.service.messaging.mentions import find_mentions
from sonqol.service.values import Value, to_single_line

SETUP_WORD_COUNT = 10


class PackInfo(Value):
    name: str
    word_language: str
    sign_language: str
    signs: int
    """Not counting personal and shared signs."""
    credit: str
    terms: str
    note: str
    """Show this wherever the pack is described."""
    example: tuple[str, ...]
    """The words of the pack's example video. Empty if it has none."""
    topics: tuple[str, ...]


class SignInfo(Value):
    word: str
    """`word/synonym`, as other requests take it. For a later homonym, `id:` and its sign id."""
    words: tuple[str, ...]
    part_of_speech: PartOfSpeech | None
    examples: int
    """With none, only the video model reads the sign, and it has no preview."""
    personal: int
    """How many of the examples the user taught."""
    shared: int
    """How many of the examples others shared."""
    tier: int
    """How often the sign is needed: 1 is core, 2 everyday and 3 rare."""
    topic: str
    notation_only: bool
    """Whether every example was synthesized from notation. Say so wherever the sign is shown."""


class CoreWord(Value):
    word: str
    part_of_speech: PartOfSpeech | None
    known: bool
    """Whether the user has a sign for it."""
    recorded: bool
    """Whether that sign has a real example, and not only notation or a video model's class."""


class Vocabulary:
    def __init__(self, packs: Packs, lessons: Lessons) -> None:
        self._packs = packs
        self._lessons = lessons

    def packs(self) -> list[PackInfo]:
        return [self.pack(name) for name in self._packs.names()]

    def pack(self, name: str) -> PackInfo:
        pack = self._packs.load(name)
        return PackInfo(
            name=pack.name,
            word_language=pack.word_language,
            sign_language=pack.inventory.sign_language,
            credit=pack.inventory.credit,
            terms=pack.inventory.terms,
            note=pack.lexicon.note,
            signs=len(pack.entries),
            example=tuple(DEMO_SENTENCES.get(pack.name, ())),
            topics=pack.topics,
        )

    def search(
        self, user_id: str, pack_name: str, text: str = "", topic: str = ""
    ) -> list[SignInfo]:
        """The signs of `topic` with a word that contains `text`, in the order of `Pack.search`.

        With no `text`, the signs that the user taught come first.
        """
        query = to_single_line(text)
        signs = self._describe_signs(user_id, pack_name, lambda pack: pack.search(query, topic))
        return signs if query else sorted(signs, key=lambda sign: not sign.personal)

    def find_sign(self, user_id: str, pack_name: str, word: str) -> SignInfo:
        return self._describe_signs(user_id, pack_name, lambda pack: [pack.find(word)])[0]

    def _describe_signs(
        self, user_id: str, pack_name: str, select: Callable[[Pack], list[PackEntry]]
    ) -> list[SignInfo]:
        pack = self._packs.load(pack_name)
        lessons = self._lessons.in_use(user_id, pack.name)
        pack = with_words(pack, lessons)
        personal = Counter(lesson.gloss.sign_id for lesson in lessons if lesson.own)
        shared = Counter(lesson.gloss.sign_id for lesson in lessons if not lesson.own)
        return [
            SignInfo(
                word=pack.lexicon.get_reference(entry.gloss),
                words=entry.gloss.words,
                part_of_speech=entry.gloss.part_of_speech,
                examples=len(entry.examples) + personal[sign] + shared[sign],
                personal=personal[sign],
                shared=shared[sign],
                tier=entry.traits.tier,
                topic=entry.traits.topic,
                notation_only=entry.notation_only and not personal[sign] + shared[sign],
            )
            for entry in select(pack)
            for sign in [entry.gloss.sign_id]
        ]

    def core_words(self, user_id: str, pack_name: str) -> list[CoreWord]:
        """Most needed first. Guided teaching asks for the unknown, then for the unrecorded."""
        pack = self._packs.load(pack_name)
        lessons = self._lessons.in_use(user_id, pack.name)
        pack, taught = with_words(pack, lessons), {lesson.gloss.sign_id for lesson in lessons}
        words = []
        for gloss in core_words(pack.word_language):
            signs = _find_signs(pack, gloss)
            recorded = any(
                sign.gloss.sign_id in taught or (sign.examples and not sign.notation_only)
                for sign in signs
            )
            words.append(
                CoreWord(
                    word=str(gloss),
                    part_of_speech=gloss.part_of_speech,
                    known=bool(signs),
                    recorded=recorded,
                )
            )
        return words

    def list_setup_words(self, user_id: str, pack_name: str) -> list[str]:
        """The next core words of which the user has no example, to teach from one video."""
        pack = self._packs.load(pack_name)
        lessons = self._lessons.in_use(user_id, pack.name)
        pack, own = with_words(pack, lessons), {one.gloss.sign_id for one in lessons if one.own}
        missing = (
            str(gloss)
            for gloss in core_words(pack.word_language)
            if own.isdisjoint(sign.gloss.sign_id for sign in _find_signs(pack, gloss))
        )
        return list(islice(missing, SETUP_WORD_COUNT))

    def find_mentions(self, user_id: str, pack_name: str, text: str) -> list[SignInfo]:
        """The signs that `text` names, in the words of the pack or else of a sibling pack."""

        def select(pack: Pack) -> list[PackEntry]:
            # Of homonyms, the first is chosen, so those that can be drawn come first.
            entries = sorted(pack.entries, key=lambda entry: not entry.examples)
            sign_ids = [entry.gloss.sign_id or "" for entry in entries]
            siblings = [name for name in self._packs.get_siblings(pack.name) if name != pack.name]
            mentions = []
            for lexicon in (pack.lexicon, *(self._packs.load(name).lexicon for name in siblings)):
                glosses = filter(None, map(lexicon.glosses.get, sign_ids))
                mentions.append(find_mentions(text, lexicon.language, glosses))
            found = max(mentions, key=len)
            signs = [pack.get_entry(gloss.sign_id or "") for gloss in found]
            if found is not mentions[0]:
                return signs
            return [replace(sign, gloss=gloss) for sign, gloss in zip(signs, found, strict=True)]

        return self._describe_signs(user_id, pack_name, select)


def _find_signs(pack: Pack, core_word: Gloss) -> list[PackEntry]:
    """The signs that teaching any one of the synonyms in `core_word` would extend."""
    synonyms = (Gloss((word,), core_word.part_of_speech) for word in core_word.words)
    sign_ids = (pack.resolve(synonym).sign_id or "" for synonym in synonyms)
    return [pack.get_entry(sign_id) for sign_id in sign_ids if sign_id in pack.inventory.signs]
