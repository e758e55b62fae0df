"""Whom a draft can be sent to, and what each of them will read."""

from collections.abc import Sequence
from typing import Any

from aiogram.utils.formatting import BlockQuote, Bold

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.keyboards import Button, Rows, button
from sonqol.bot.localizer import Localizer
from sonqol.bot.rich import Line
from sonqol.service.drafts.builder import get_untranslated_words
from sonqol.service.drafts.draft import Draft
from sonqol.service.enums import Progress
from sonqol.service.jobs.job import Job
from sonqol.service.messaging.contacts import Contact


class RecipientsView:
    """A Send button sends only a text that `format_lines` or the draft shows above it."""

    def __init__(self, context: HandlerContext, job: Job, draft: Draft) -> None:
        service, user_id = context.service, context.user_id
        self._, self._job, self._draft = context._, job, draft
        self._has_llm = service.settings.llm_model is not None
        messages = service.messages.list_for_draft(user_id, job.id)
        self.sent = [message for message in messages if message.progress is not Progress.FAILED]
        can_address = "group" not in job.reply_to and not draft.is_mostly_unknown
        self._contacts = sorted(
            service.contacts.list_active(user_id) if can_address else (),
            key=lambda contact: contact.id != job.reply_to.get("contact"),
        )
        self.translations: dict[str | None, Draft] = {}
        """By language, those that need no LLM."""
        for language in dict.fromkeys(contact.language for contact in self._list_other_readers()):
            translated = service.drafts.translate_by_rule(user_id, draft, language or "")
            if translated and not (self._has_llm and get_untranslated_words(translated)):
                self.translations[language] = translated

    def format_lines(self) -> list[Line]:
        _, readers = self._, self._list_other_readers()
        lines: list[Line] = []
        for language, translated in self.translations.items():
            names = _join_names([contact for contact in readers if contact.language == language])
            lines += [
                _("🌐 {name} will read:", name=names),
                BlockQuote(Bold(translated.sentence.text)),
                format_untranslated_words(_, translated),
            ]
        others = [contact for contact in readers if contact.language not in self.translations]
        if others and not self._has_llm:
            names = _join_names(others)
            lines.append(_("🌐 Not translated for {name}, who uses another language.", name=names))
        return lines

    def build_rows(self, limit: int) -> Rows:
        _, job = self._, self._job
        if self._draft.is_mostly_unknown:
            return [[button(_("🎓 Teach a sign"), callbacks.Teach())]]
        if group := job.reply_to.get("group"):
            post = callbacks.PostInGroup(job_id=job.id, revision=job.revision)
            return [[button(_("📨 Post in {name}", name=group["title"]), post)]]
        if not self._contacts:
            return [[button(_("➕ Invite someone to send to"), callbacks.Invite())]]
        rows = [[send] for contact in self._contacts if (send := self._build_button(contact))]
        if len(rows) > limit:
            more = button(_("👥 Someone else…"), callbacks.ListRecipients(job_id=job.id))
            rows[limit - 1 :] = [[more]]
        return rows

    def _list_other_readers(self) -> list[Contact]:
        language = self._draft.sentence.language
        return [contact for contact in self._contacts if contact.language not in (None, language)]

    def _build_button(self, contact: Contact) -> Button | None:
        _, job, name = self._, self._job, contact.name
        translated = self.translations.get(contact.language)
        last = next((m for m in self.sent if m.contact and m.contact.id == contact.id), None)
        if last and translated and last.sentence.language == contact.language:
            if last.sentence.text == translated.sentence.text:
                return None
        elif last and (last.original or last.sentence.text) == self._draft.in_own_words.text:
            return None
        target: dict[str, Any] = {"job_id": job.id, "revision": job.revision}
        target["contact_id"] = contact.id
        if not translated and self._has_llm and contact in self._list_other_readers():
            return button(
                _("🌐 Translate for {name}", name=name), callbacks.TranslateDraft(**target)
            )
        label = _("📨 Send to {name}", name=name)
        if last or ("corrects" in job.reply_to and job.reply_to["contact"] == contact.id):
            label = _("📨 Send the correction to {name}", name=name)
        if translated:
            language = translated.sentence.language
            return button(label, callbacks.SendInLanguage(**target, language=language))
        return button(label, callbacks.SendDraft(**target))


def format_untranslated_words(_: Localizer, draft: Draft) -> Line:
    words = get_untranslated_words(draft)
    return words and _("⚠️ Left untranslated: {words}", words=words)


def _join_names(contacts: Sequence[Contact]) -> str:
    return ", ".join(contact.name for contact in contacts)
