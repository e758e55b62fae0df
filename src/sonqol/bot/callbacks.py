"""The data of each button. It holds only ids, whose owner each use case checks.

Buttons stay in users' chats, so a prefix and the order of its fields never change meaning. Data
that no longer matches its class is answered as a stale button.
"""

from typing import Literal

from aiogram.filters.callback_data import CallbackData
from pydantic import NonNegativeInt

from sonqol.domain.sentence import Feature, Gender, Participant, Style
from sonqol.service.enums import Form

GrammarField = Literal["mood", "tense", "possessor", "gender", "negated"]


class _Job(CallbackData, prefix=""):
    job_id: str


class _Revision(_Job, prefix=""):
    revision: int


class _Word(_Revision, prefix=""):
    index: NonNegativeInt


class _Choice(_Word, prefix=""):
    number: NonNegativeInt


class _Recipient(_Revision, prefix=""):
    contact_id: str


class _Message(CallbackData, prefix=""):
    message_id: str


class _Contact(CallbackData, prefix=""):
    contact_id: str


class _Lessons(CallbackData, prefix=""):
    source_id: str
    """The id of a lesson, or of the job that created lessons."""


class Cancel(CallbackData, prefix="cancel"): ...


class ShowDraft(_Job, prefix="draft"): ...


class OpenDraft(_Job, prefix="open"): ...


class ListWords(_Job, prefix="words"):
    page: NonNegativeInt


class OpenWord(_Word, prefix="word"): ...


class PickChoice(_Choice, prefix="pick"): ...


class PickSynonym(_Choice, prefix="synonym"): ...


class ShowChoice(_Choice, prefix="choice"): ...


class TypeWord(_Word, prefix="type"): ...


class InsertWord(_Word, prefix="insert"): ...


class DropWord(_Word, prefix="drop"): ...


class RestoreWord(_Word, prefix="restore"): ...


class MoveWord(_Word, prefix="move"):
    to: NonNegativeInt


class SetWordRole(_Word, prefix="role"):
    role: Participant | None


class SplitSentence(_Word, prefix="split"): ...


class JoinSentence(_Word, prefix="join"): ...


class SelectAlternative(_Revision, prefix="alt"):
    number: NonNegativeInt


class TypeWording(_Revision, prefix="wording"): ...


class DiscardWording(_Revision, prefix="signed"): ...


class AnswerKeepExamples(_Revision, prefix="consent"):
    enabled: bool


class ForgetExamples(_Job, prefix="unlearn"): ...


class RememberSign(_Word, prefix="remember"): ...


class ListOptions(_Job, prefix="options"):
    feature: Feature


class SetGrammar(_Revision, prefix="grammar"):
    name: GrammarField
    value: str


class SetClauseGrammar(SetGrammar, prefix="cg"):
    clause: NonNegativeInt | None
    """None for every clause."""


class SpeakDraft(_Revision, prefix="voice"): ...


class ReadHeldVideo(CallbackData, prefix="read"):
    number: int


class ListRecipients(_Job, prefix="to"): ...


class SendDraft(_Recipient, prefix="send"): ...


class SendInLanguage(_Recipient, prefix="si"):
    language: str


class TranslateDraft(_Recipient, prefix="tr"): ...


class ConfirmMessage(_Message, prefix="ok"):
    contact_id: str


class DiscardMessage(_Message, prefix="discard"): ...


class ReviewMessage(_Message, prefix="review"): ...


class CorrectMessage(_Message, prefix="correct"): ...


class RetakeVideo(_Message, prefix="retake"): ...


class ShowMessageSigns(_Message, prefix="signs_of"): ...


class ShareDraft(_Revision, prefix="share"): ...


class PostInGroup(_Revision, prefix="post"): ...


class ListContacts(CallbackData, prefix="contacts"): ...


class OpenContact(_Contact, prefix="contact"): ...


class Invite(CallbackData, prefix="invite"): ...


class CancelInvitations(CallbackData, prefix="uninvite"): ...


class RenameContact(_Contact, prefix="rename"): ...


class SetForm(_Contact, prefix="form"):
    form: Form


class SetContactLanguage(_Contact, prefix="joined"):
    language: str


class AskEndContact(_Contact, prefix="ask_end"): ...


class EndContact(_Contact, prefix="end"): ...


class ListSigns(CallbackData, prefix="signs"):
    page: NonNegativeInt = 0


class ListTopics(CallbackData, prefix="topics"): ...


class ListTopicSigns(CallbackData, prefix="topic"):
    topic_tag: str
    page: NonNegativeInt = 0


class ShowSign(CallbackData, prefix="sign"):
    word_tag: str


class Teach(CallbackData, prefix="teach"): ...


class StartSetup(CallbackData, prefix="setup"): ...


class SuggestWord(CallbackData, prefix="guide"):
    start: NonNegativeInt


class ListLessons(CallbackData, prefix="lessons"):
    page: NonNegativeInt = 0


class ShowLesson(CallbackData, prefix="lesson"):
    lesson_id: str


class TeachAgain(_Lessons, prefix="again"): ...


class AskOffer(_Lessons, prefix="ask_offer"): ...


class OfferLesson(_Lessons, prefix="offer"): ...


class WithdrawLesson(_Lessons, prefix="withdraw"): ...


class ForgetLesson(_Lessons, prefix="forget"): ...


class ListHistory(CallbackData, prefix="history"):
    cursor: str


class AskDeleteDraft(_Job, prefix="ask_delete"): ...


class DeleteDraft(_Job, prefix="delete"): ...


class ShowSettings(CallbackData, prefix="settings"): ...


class SetLanguage(CallbackData, prefix="language"):
    language: str


class ListPacks(CallbackData, prefix="packs"): ...


class SetPack(CallbackData, prefix="pack"):
    pack_tag: str


class SetStyle(CallbackData, prefix="style"):
    style: Style


class SetGender(CallbackData, prefix="gender"):
    gender: Gender


class SetKeepExamples(CallbackData, prefix="keep"):
    enabled: bool


class CreateKey(CallbackData, prefix="key"): ...


class RevokeKey(CallbackData, prefix="revoke"):
    key_id: str


class CreatePageLink(CallbackData, prefix="link"): ...


class MergeAccounts(CallbackData, prefix="merge"):
    account_id: str


class DeleteAccount(CallbackData, prefix="delete_me"):
    user_id: str
