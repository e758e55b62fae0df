"""Keeps how a user signed the words of a message, as their personal examples."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from sonqol.domain.errors import InvalidInputError, NotFoundError, SonqolError
from sonqol.domain.signs import DOUBTFUL, Gloss
from sonqol.packs.example import Example
from sonqol.recognition.track import Track
from sonqol.service.drafts.draft import Draft, DraftWord, WordState
from sonqol.service.drafts.drafts import Drafts
from sonqol.service.lessons.lessons import Lesson, Lessons
from sonqol.service.store.database import Database, get_account_row

_MAX_SIGNS_PER_MESSAGE = 30
"""Bounds the time that sending holds the account's lock. Corrected signs come first."""


class MessageExamples:
    def __init__(self, db: Database, drafts: Drafts, lessons: Lessons) -> None:
        self._db = db
        self._drafts = drafts
        self._lessons = lessons

    def remember(self, user_id: str, job_id: str, index: int) -> Lesson:
        """Keep the word at `index`, at the user's request."""
        draft = self._drafts.get(user_id, job_id)
        if not 0 <= index < len(draft.words):
            raise NotFoundError(f"The message has no word {index}.")
        load_track = partial(self._drafts.track, user_id, job_id)
        return self._add_lesson(user_id, job_id, draft, draft.words[index], load_track)

    def keep_confirmed(self, user_id: str, job_id: str) -> None:
        """With the user's consent, keep the signs of a message that they have just sent.

        They replace those of its earlier revision. A sign that cannot be kept is skipped.
        """
        with self._db.transaction() as session:
            if not get_account_row(session, user_id, lock=True).keep_examples:
                return
            draft = self._drafts.get(user_id, job_id)
            self._lessons.forget_automatic(user_id, _get_source_prefix(job_id))
            load_track = cache(partial(self._drafts.track, user_id, job_id))
            words = [word for word in draft.words if _is_confirmed(word, draft)]
            words.sort(key=lambda word: word.state is WordState.SIGNED)
            for word in words[:_MAX_SIGNS_PER_MESSAGE]:
                with suppress(SonqolError):
                    self._add_lesson(user_id, job_id, draft, word, load_track, automatic=True)

    def count(self, user_id: str, job_id: str) -> int:
        """How many examples `keep_confirmed` holds from this message."""
        return self._lessons.count_automatic(user_id, _get_source_prefix(job_id))

    def forget(self, user_id: str, job_id: str) -> None:
        """Undo `keep_confirmed`."""
        self._drafts.get(user_id, job_id)
        with self._db.transaction():
            self._lessons.forget_automatic(user_id, _get_source_prefix(job_id))
            self._db.after_commit(self._db.scrub)

    def _add_lesson(
        self,
        user_id: str,
        job_id: str,
        draft: Draft,
        word: DraftWord,
        load_track: Callable[[int], Track],
        *,
        automatic: bool = False,
    ) -> Lesson:
        if word.sign is None or word.clip is None or draft.pack is None:
            raise InvalidInputError("This word was not signed, so there is no sign to remember.")
        if word.dropped or word.state is WordState.UNKNOWN:
            raise InvalidInputError("Pick or type the sign's word first.")
        example = Example.cut_from(load_track(word.clip), word.sign.start, word.sign.end)
        source = f"{_get_source_prefix(job_id)}{word.clip}/{word.sign.start:.2f}"
        gloss = _get_sign_gloss(word)
        return self._lessons.add(user_id, draft.pack, gloss, example, source, automatic=automatic)


def _get_source_prefix(job_id: str) -> str:
    return f"{job_id}/"


def _get_sign_gloss(word: DraftWord) -> Gloss:
    """A typed word that is a synonym of a candidate names that candidate's sign."""
    if word.state is not WordState.TYPED:
        return word.gloss
    matches = (c.gloss for c in word.choices if set(word.gloss.words) <= set(c.words))
    return next(matches, word.gloss)


def _is_confirmed(word: DraftWord, draft: Draft) -> bool:
    """Whether sending `draft` says that this sign means this word."""
    if word.sign is None or word.dropped or word.state is WordState.UNKNOWN:
        return False
    if word.state is WordState.TYPED:
        # Another word typed over a sure sign is a change of mind, and not the sign's meaning.
        is_sure = word.sign.known and word.sign.confidence >= DOUBTFUL
        return not is_sure or _get_sign_gloss(word).sign_id is not None
    # A spelled word has no sign id. Under the signer's own wording, nobody checked the signs.
    is_checked = word.state is WordState.PICKED or draft.wording is None
    return is_checked and word.gloss.sign_id is not None
