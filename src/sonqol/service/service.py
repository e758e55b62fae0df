"""Every use case, behind one object that each front end is given."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from sonqol.service.accounts.accounts import Accounts
from sonqol.service.accounts.credentials import Credentials
from sonqol.service.accounts.export import Exporter
from sonqol.service.accounts.permissions import Permissions
from sonqol.service.drafts.drafts import Drafts
from sonqol.service.drafts.examples import MessageExamples
from sonqol.service.engines import create_sentence_writer
from sonqol.service.events import EventBus
from sonqol.service.jobs.fetching import Fetcher
from sonqol.service.jobs.history import History
from sonqol.service.jobs.queue import Queue
from sonqol.service.jobs.submitter import JobSubmitter
from sonqol.service.lessons.lessons import Lessons
from sonqol.service.lessons.packs import Packs
from sonqol.service.lessons.sharing import SharedSigns
from sonqol.service.lessons.vocabulary import Vocabulary
from sonqol.service.limits import Limits
from sonqol.service.live.captions import Captions
from sonqol.service.media import Media
from sonqol.service.messaging.contacts import Contacts
from sonqol.service.messaging.dialogues import Dialogues
from sonqol.service.messaging.messages import Messages
from sonqol.service.messaging.posts import Posts
from sonqol.service.messaging.queue import MessageQueue
from sonqol.service.messaging.sending import Sending
from sonqol.service.messaging.sent_signs import SentSigns
from sonqol.service.messaging.tables import Box
from sonqol.service.operations.cleanup import Cleanup
from sonqol.service.operations.status import Monitor
from sonqol.service.store.database import Database
from sonqol.service.store.videos import create_video_store
from sonqol.settings import Settings

if TYPE_CHECKING:
    from sonqol.recognition.recognizer import Recognizer
    from sonqol.service.lessons.descriptors import LessonDescriptors


class Service:
    """Methods block, and are safe on any thread: from async code, use `asyncio.to_thread`.

    A use case takes the id of the user who asks, and reaches only what is theirs.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._db = db = Database(settings)
        self.videos = create_video_store(settings)
        self.events = events = EventBus()
        self.limits = limits = Limits(db, settings)
        self.writer = create_sentence_writer(settings)

        self.packs = packs = Packs(settings)
        self.lessons = lessons = Lessons(db, packs, settings.lessons_per_user)
        self.sharing = SharedSigns(db)
        self.vocabulary = Vocabulary(packs, lessons)
        self.media = Media(settings, db, limits, packs, lessons)

        self.accounts = Accounts(db, self.videos, packs)
        self.credentials = Credentials(db)
        self.exporter = Exporter(db, limits, self.accounts, self.credentials, lessons)

        self.submitter = JobSubmitter(settings, db, self.videos, events, limits, packs, lessons)
        self.queue = Queue(db, self.videos, events, settings.lease_seconds)
        self.fetcher = Fetcher(self.queue, self.videos, events)
        self.history = History(db, self.videos, events)
        self.drafts = Drafts(db, limits, self.writer, packs, lessons)
        self.examples = MessageExamples(db, self.drafts, lessons)
        self.captions = Captions(db, events, self.history, settings)

        self.inbox = MessageQueue(Box.IN, db, events, settings.lease_seconds)
        self.outbox = MessageQueue(Box.OUT, db, events, settings.lease_seconds)
        self.posts = Posts(db)
        self.dialogues = Dialogues(db)
        self.contacts = Contacts(db, limits, self.outbox)
        self.messages = Messages(db)
        self.sent_signs = SentSigns(db, packs)
        self.permissions = Permissions(settings, self.contacts)
        self.sending = Sending(
            db, limits, self.outbox, self.drafts, self.examples, self.contacts, self.permissions
        )

        self.cleanup = Cleanup(db, self.queue, self.videos)
        self.monitor = Monitor(settings, db, self.videos)

    def transaction(self) -> AbstractContextManager[object]:
        """Commits the use cases that this thread calls inside it together, or none of them."""
        return self._db.transaction()

    def create_lesson_descriptors(self, recognizer: Recognizer) -> LessonDescriptors:
        # Imported here, so that only a process that recognizes signs loads the matcher.
        from sonqol.service.lessons.descriptors import LessonDescriptors

        return LessonDescriptors(self._db, self.lessons, recognizer)

    def close(self) -> None:
        self._db.close()
