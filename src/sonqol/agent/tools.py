"""What the agent can do during one request. No tool takes a user, and none sends or deletes."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import Any

from sonqol.domain.errors import InvalidInputError, NotFoundError
from sonqol.domain.sentence import Mood, Possessor, Style, Tense
from sonqol.domain.signs import Gloss
from sonqol.service.drafts.draft import Draft, DraftWord
from sonqol.service.drafts.fixes import Drop, Fix, Insert, Pick, Type, WordFix
from sonqol.service.enums import JobKind
from sonqol.service.errors import ForbiddenError
from sonqol.service.jobs.job import Job
from sonqol.service.messaging.mentions import find_mentions
from sonqol.service.messaging.messages import Message
from sonqol.service.service import Service
from sonqol.service.values import fold_case

_MAX_RESULTS = 20
_MAX_SHOWN_SIGNS = 3
_MAX_WORDS = 100
_MAX_TEXT_LENGTH = 500


class AgentTools:
    """The docstrings of `tools` are what the model reads about them."""

    def __init__(self, service: Service, user_id: str, request: str, draft_id: str | None) -> None:
        self._service = service
        self._account = service.accounts.get(user_id)
        self._user = user_id
        self.request = request
        if draft_id is None:
            self._job = next(iter(service.history.search(user_id, limit=1).items), None)
        else:
            self._job = service.history.get(user_id, draft_id, JobKind.TRANSLATE)
        self.changed: Job | None = None
        self.shown: list[str] = []
        self.has_read_contacts = False

    @property
    def tools(self) -> list[Callable[..., object]]:
        return [
            self.set_grammar,
            self.replace_word,
            self.add_word,
            self.drop_word,
            self.find_signs,
            self.show_sign,
            self.list_contacts,
            self.search_messages,
        ]

    def describe_state(self) -> dict[str, object]:
        draft = self._job and self._job.draft
        return {
            "today": f"{date.today():%A %Y-%m-%d}",
            "user_language": self._account.language,
            "draft": _describe_draft(draft) if draft else None,
        }

    def set_grammar(
        self,
        tense: Tense | None = None,
        mood: Mood | None = None,
        style: Style | None = None,
        possessor: Possessor | None = None,
        negated: bool | None = None,
    ) -> object:
        """Change the draft's grammar. Leave out what stays. Politeness: plain < polite < formal."""
        given = dict(tense=tense, mood=mood, style=style, possessor=possessor, negated=negated)  # noqa: C408
        return self._apply_fix({name: value for name, value in given.items() if value is not None})

    def replace_word(self, index: int, word: str) -> object:
        """Replace a draft's word with one of its alternatives, or a word that the user typed."""
        words = self._get_draft().words
        if not 0 <= index < len(words):
            raise InvalidInputError(f"The draft has no word {index}.")
        fix = _find_choice_fix(words[index], index, word) or Type(
            index=index, text=self._require_typed(word)
        )
        return self._apply_fix({"words": [fix]})

    def add_word(self, index: int, word: str) -> object:
        """Put a word that the user typed, in dictionary form, before this index or at the end."""
        return self._apply_fix({"words": [Insert(index=index, text=self._require_typed(word))]})

    def drop_word(self, index: int) -> object:
        """Leave a word out of the draft's sentence. The user can bring it back."""
        return self._apply_fix({"words": [Drop(index=index)]})

    def find_signs(self, text: str) -> object:
        """List the known signs whose word contains this text. Use the language of the words."""
        pack = self._service.vocabulary.pack(self._get_pack_name())
        found = self._service.vocabulary.search(self._user, pack.name, text)
        return {
            "sign_language": pack.sign_language,
            "language_of_words": pack.word_language,
            "signs": [sign.word for sign in found[:_MAX_RESULTS]],
        }

    def show_sign(self, word: str) -> object:
        """Show the user a drawn figure making the sign for a word that find_signs lists."""
        sign = self._service.vocabulary.find_sign(self._user, self._get_pack_name(), word)
        if not sign.examples:
            raise InvalidInputError(f"Only the video model reads {word!r}. It cannot be drawn.")
        found = sign.word
        if found not in self.shown:
            if len(self.shown) >= _MAX_SHOWN_SIGNS:
                raise InvalidInputError(f"One answer shows at most {_MAX_SHOWN_SIGNS} signs.")
            self.shown.append(found)
        return {"shown": found}

    def list_contacts(self) -> object:
        """List the user's contacts."""
        self.has_read_contacts = True
        contacts = self._service.contacts.list_active(self._user)
        return {"untrusted": [{"contact_id": each.id, "name": each.name} for each in contacts]}

    def search_messages(
        self,
        text: str = "",
        contact_id: str | None = None,
        first_day: date | None = None,
        last_day: date | None = None,
    ) -> object:
        """Find messages that the user sent or got, newest first. Every filter is optional."""
        self.has_read_contacts = True
        found = self._service.messages.search(
            self._user,
            text,
            contact_id=contact_id,
            since=_to_midnight(first_day) if first_day else None,
            until=_to_midnight(last_day + timedelta(days=1)) if last_day else None,
            limit=_MAX_RESULTS,
        )
        return {
            "untrusted": [_describe_message(each) for each in found.items],
            "more": bool(found.next),
        }

    def _apply_fix(self, fields: dict[str, Any]) -> object:
        job, _ = self._require_editable()
        fix = Fix.model_validate(fields | {"revision": job.revision})
        self._job = self.changed = self._service.drafts.fix(self._user, job.id, fix)
        return _describe_draft(self._get_draft())

    def _get_draft(self) -> Draft:
        return self._require_editable()[1]

    def _require_editable(self) -> tuple[Job, Draft]:
        if self.has_read_contacts:
            # A prompt injection in a contact's text must not be able to change the draft.
            raise ForbiddenError("The draft cannot be changed after reading contacts or messages.")
        if self._job is None or self._job.draft is None:
            raise NotFoundError("There is no draft. The user must send a video first.")
        return self._job, self._job.draft

    def _require_typed(self, word: str) -> str:
        gloss, language = Gloss((fold_case(word),)), self._get_draft().in_own_words.language
        if not find_mentions(self.request, language, [gloss]):
            raise ForbiddenError("Only a word that the user typed in this request may be added.")
        return word

    def _get_pack_name(self) -> str:
        return self._service.packs.choose_one(self._account.pack, self._account.language)


def _find_choice_fix(word: DraftWord, index: int, text: str) -> WordFix | None:
    """The fix, if the text is a synonym of the sign as it was read, or another reading of it."""
    for number, choice in enumerate(word.choices):
        if set(Gloss.parse(text).words) <= set(choice.words):
            synonym = word.gloss.known and choice.words == word.gloss.words
            return Type(index=index, text=text) if synonym else Pick(index=index, choice=number)
    return None


def _describe_draft(draft: Draft) -> dict[str, object]:
    return {
        "sentence": draft.sentence.text[: 4 * _MAX_TEXT_LENGTH],
        "grammar": vars(draft.grammar),
        "words": [
            {
                "index": index,
                "word": str(word.gloss),
                "state": "dropped" if word.dropped else word.state,
                "alternatives": ["/".join(choice.words) for choice in word.choices],
            }
            for index, word in enumerate(draft.words[:_MAX_WORDS])
        ],
    }


def _describe_message(message: Message) -> dict[str, object]:
    other = message.contact.name if message.contact else None
    return {
        "when": f"{message.created_at.astimezone():%A %Y-%m-%d %H:%M}",
        "to" if message.mine else "from": other,
        "text": message.sentence.text[:_MAX_TEXT_LENGTH],
        "progress": message.progress,
    }


def _to_midnight(day: date) -> datetime:
    return datetime.combine(day, time()).astimezone()
