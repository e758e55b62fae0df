"""Dialogue states: the input that the bot expects next. They are stored, so survive a restart."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from sonqol.bot.media import Clip
from sonqol.bot.transaction import UpdateTransaction
from sonqol.domain.signs import PartOfSpeech
from sonqol.service.messaging.dialogues import Dialogues
from sonqol.service.values import Value

_DIALOGUE_NAME = "bot"


class WordToTeach(Value):
    kind: Literal["word_to_teach"] = "word_to_teach"


class VideoToTeach(Value):
    kind: Literal["video_to_teach"] = "video_to_teach"
    word: str
    pack: str
    part_of_speech: PartOfSpeech | None = None
    next_words: tuple[str, ...] = ()
    """The further words of a set-up, which the same video shows."""
    core_word: int | None = None
    """Its index in the list of core words, if it was suggested from there."""
    album: str | None = None
    """Once the first clip is in, only the rest of its album is still expected."""


class WordToType(Value):
    kind: Literal["word_to_type"] = "word_to_type"
    job_id: str
    revision: int
    index: int
    inserted: bool


class WordingToType(Value):
    kind: Literal["wording_to_type"] = "wording_to_type"
    job_id: str
    revision: int


class NameForContact(Value):
    kind: Literal["name_for_contact"] = "name_for_contact"
    contact_id: str


class Retake(Value):
    kind: Literal["retake"] = "retake"
    message_id: str
    contact_id: str


class HeldVideo(Value):
    """Sent by a contact-only user. It is submitted if they confirm that it shows signing."""

    kind: Literal["held_video"] = "held_video"
    clips: list[Clip]
    context: dict[str, str]


class AccountToMerge(Value):
    kind: Literal["account_to_merge"] = "account_to_merge"
    account_id: str


DialogueState = (
    WordToTeach
    | VideoToTeach
    | WordToType
    | WordingToType
    | NameForContact
    | Retake
    | HeldVideo
    | AccountToMerge
)
STATE_ADAPTER: TypeAdapter[DialogueState] = TypeAdapter(
    Annotated[DialogueState, Field(discriminator="kind")]
)


@dataclass(frozen=True)
class Dialogue:
    """One user's state. `set_state` takes effect when `transaction` is flushed."""

    store: Dialogues
    transaction: UpdateTransaction
    user_id: str

    def get_state(self) -> DialogueState | None:
        with suppress(ValidationError):
            return STATE_ADAPTER.validate_python(self.store.get(self.user_id, _DIALOGUE_NAME))
        return None

    def set_state(self, state: DialogueState | None) -> None:
        stored = state.model_dump(mode="json") if state else None
        self.transaction.defer(partial(self.store.set, self.user_id, _DIALOGUE_NAME, stored))
