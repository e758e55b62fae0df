"""Use cases on a draft: write one from typed words, fix it, translate it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from sqlmodel import col, select

from sonqol.domain.errors import NotFoundError
from sonqol.domain.signs import Gloss
from sonqol.generation import SentenceWriter, language_code
from sonqol.recognition.track import Track
from sonqol.service.accounts.accounts import Account
from sonqol.service.drafts.builder import DraftBuilder
from sonqol.service.drafts.draft import Draft
from sonqol.service.drafts.fixes import Fix, GrammarChoice
from sonqol.service.drafts.revising import apply_fix
from sonqol.service.enums import JobKind, Status
from sonqol.service.errors import ConflictError
from sonqol.service.jobs.job import (
    Job,
    TranslationRequest,
    compute_fingerprint,
    find_job_by_key,
    store_draft,
)
from sonqol.service.lessons.lessons import Lessons, parse_gloss
from sonqol.service.lessons.packs import Packs
from sonqol.service.limits import Limits
from sonqol.service.store.database import Database, get_account_row, get_owned_row
from sonqol.service.store.tables import ClipRow, JobRow
from sonqol.service.values import now

_WORDS_PER_EDIT = 25
_STALE_REVISION = "The draft has changed since you last saw it. Look at it again."


class Drafts:
    """These may call an LLM, so do not call them inside a transaction."""

    def __init__(
        self, db: Database, limits: Limits, writer: SentenceWriter, packs: Packs, lessons: Lessons
    ) -> None:
        self._db = db
        self._limits = limits
        self._writer = writer
        self._packs = packs
        self._lessons = lessons

    def create_builder(
        self, user_id: str, on_llm_call: Callable[[], None] = lambda: None
    ) -> DraftBuilder:
        """Its LLM requests count toward the user's cap."""

        def may_call_llm() -> bool:
            on_llm_call()
            return self._limits.may_call_llm(user_id)

        return DraftBuilder(self._writer, lambda: self._packs.repository, may_call_llm)

    def write(
        self,
        user_id: str,
        glosses: Sequence[str],
        language: str,
        choice: GrammarChoice = GrammarChoice(),  # noqa: B008 (it is frozen)
        *,
        key: str | None = None,
    ) -> Job:
        """A message from typed words, kept in the history like a signed one."""
        language = language_code(language)
        words = [parse_gloss(gloss) for gloss in glosses]
        fingerprint = compute_fingerprint(words, language, choice.model_dump(exclude_unset=True))
        with self._db.reading() as session:
            if earlier := find_job_by_key(session, user_id, key, fingerprint):
                return Job.of(earlier)
            account = Account.model_validate(get_account_row(session, user_id))
        grammar = choice.apply_to(account.grammar)
        self._consume_edits(user_id, len(words))
        draft = self.create_builder(user_id).write_glosses(words, grammar, language)
        order = TranslationRequest(pack=None, to=language, grammar=grammar).model_dump(mode="json")
        row = JobRow(user_id=user_id, kind=JobKind.TRANSLATE, order=order, key=key)
        row.status, row.finished_at, row.fingerprint = Status.DONE, now(), fingerprint
        store_draft(row, draft)
        with self._db.transaction() as session:
            get_account_row(session, user_id, lock=True)
            if earlier := find_job_by_key(session, user_id, key, fingerprint):
                return Job.of(earlier)
            session.add(row)
        return Job.of(row)

    def get(self, user_id: str, job_id: str) -> Draft:
        return self._load(user_id, job_id)[0]

    def fix(self, user_id: str, job_id: str, fix: Fix) -> Job:
        draft, revision = self._load(user_id, job_id)
        if fix.revision not in (None, revision):
            raise ConflictError(_STALE_REVISION)
        self._consume_edits(user_id, len(draft.words))
        parse_word = partial(self._parse_word, user_id, draft.pack)
        fixed = apply_fix(self.create_builder(user_id), draft, fix, parse_word)
        with self._db.transaction() as session:
            account = get_account_row(session, user_id, lock=True)
            if fixed.grammar.gender != draft.grammar.gender:
                account.gender = account.gender or fixed.grammar.gender
            row = get_owned_row(session, JobRow, user_id, job_id, lock=True)
            if row.revision != revision:
                raise ConflictError(_STALE_REVISION)
            store_draft(row, fixed)
            return Job.of(row)

    def translate(self, user_id: str, job_id: str, to: str) -> Draft:
        """The draft in the language `to`, or else in its own words. Nothing is stored."""
        draft = self.get(user_id, job_id)
        return self.create_builder(user_id).translate(draft, language_code(to), previous=draft)

    def translate_by_rule(self, user_id: str, draft: Draft, to: str) -> Draft | None:
        """As `translate`, but fast and repeatable, since it calls no LLM. None if it needs one."""
        builder = self.create_builder(user_id)
        if to == draft.in_own_words.language:
            return builder.translate(draft, None)
        return builder.translate_by_rule(draft, to)

    def track(self, user_id: str, job_id: str, clip: int = 0) -> Track:
        """A clip's landmarks, while they are still kept."""
        self._load(user_id, job_id)
        tracks = select(ClipRow.track).where(ClipRow.job_id == job_id)
        with self._db.reading() as session:
            stored = session.exec(
                tracks.order_by(col(ClipRow.position)).offset(clip).limit(1)
            ).first()
        if stored is None:
            raise NotFoundError(
                "There are no landmarks for that clip. They are kept for a day; after that,"
                " teach the sign with a new video."
            )
        return Track.from_bytes(stored)

    def _load(self, user_id: str, job_id: str) -> tuple[Draft, int]:
        with self._db.reading() as session:
            job = Job.of(get_owned_row(session, JobRow, user_id, job_id))
        if job.kind is not JobKind.TRANSLATE:
            raise NotFoundError("You have no message with that id.")
        if job.draft is None:
            raise ConflictError(f"This message has no sentence: it is {job.status}.")
        return job.draft, job.revision

    def _consume_edits(self, user_id: str, word_count: int) -> None:
        edits = self._limits.edits
        self._limits.consume(user_id, edits, min(1 + word_count // _WORDS_PER_EDIT, edits.count))

    def _parse_word(self, user_id: str, pack_name: str | None, text: str) -> Gloss:
        """The typed words exactly, with the part of speech that the pack has for them."""
        gloss = parse_gloss(text)
        try:
            pack = self._lessons.pack_of(user_id, pack_name) if pack_name else None
        except NotFoundError:
            pack = None
        return replace(gloss, part_of_speech=pack.resolve(gloss).part_of_speech) if pack else gloss
