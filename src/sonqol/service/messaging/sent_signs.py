"""Which signs a user has sent lately. The decoder prefers them among close candidates."""

from collections import Counter

from sqlmodel import col, select

from sonqol.service.drafts.draft import Draft
from sonqol.service.enums import Progress
from sonqol.service.lessons.packs import Packs
from sonqol.service.messaging.tables import MessageRow
from sonqol.service.store.database import Database
from sonqol.service.store.tables import JobRow

_MESSAGE_COUNT = 50


class SentSigns:
    def __init__(self, db: Database, packs: Packs) -> None:
        self._db = db
        self._packs = packs

    def count_uses(self, user_id: str, pack: str) -> Counter[str]:
        """By sign id, the uses in the last `_MESSAGE_COUNT` messages, in the signs of `pack`."""
        sent_jobs = (
            select(MessageRow.job_id)
            .where(MessageRow.user_id == user_id, MessageRow.progress != Progress.PROPOSED)
            .order_by(col(MessageRow.id).desc())
            .limit(_MESSAGE_COUNT)
        )
        with self._db.reading() as session:
            results = session.exec(select(JobRow.result).where(col(JobRow.id).in_(sent_jobs))).all()
        siblings = self._packs.get_siblings(pack)
        drafts = (Draft.model_validate(result["draft"]) for result in results if "draft" in result)
        return Counter(
            word.gloss.sign_id
            for draft in drafts
            if draft.pack in siblings
            for word in draft.words
            if word.gloss.known and word.gloss.sign_id and not word.dropped
        )
