"""Routes each stored update to its handler, and replies even if the handler fails.

aiogram's dispatcher runs handlers on the event loop and treats a failed update as handled. Here a
handler's writes, its replies and the deletion of the update are one transaction.
"""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from aiogram.methods import AnswerCallbackQuery
from aiogram.types import CallbackQuery, Message, Update, User
from pydantic import ValidationError

from sonqol.bot.connection import Connection
from sonqol.bot.context import HandlerContext, NoPackError
from sonqol.bot.handlers import incoming, outcomes, settings, sharing, start
from sonqol.bot.localizer import Localizer, StaleButtonError, localize_error, truncate_text
from sonqol.bot.payloads import Note, enqueue_payload
from sonqol.bot.rich import Rich
from sonqol.bot.routes import dispatch_callback
from sonqol.bot.transaction import UpdateTransaction
from sonqol.domain.errors import SonqolError
from sonqol.service.accounts.accounts import Account
from sonqol.service.jobs.job import Job
from sonqol.service.messaging.queue import INFRASTRUCTURE_ERRORS, Mail
from sonqol.service.service import Service

log = logging.getLogger(__name__)

_MAX_ATTEMPTS = 3
_MAX_TOAST_LENGTH = 200


class Dispatcher:
    def __init__(self, service: Service, connection: Connection) -> None:
        self._service = service
        self._connection = connection

    def announce_job(self, job: Job) -> None:
        """Runs inside the transaction that marks `job` as announced."""
        context = HandlerContext(
            self._service, self._connection, self._service.accounts.get(job.user_id)
        )
        outcomes.report_job(context, job)
        context.transaction.flush()

    def handle(self, mail: Mail) -> None:
        try:
            update = Update.model_validate(mail.body)
        except ValidationError:
            log.warning("Mail %s is not an update that aiogram can read", mail.id)
            return self._discard_update(mail)
        if update.inline_query is not None:
            self._discard_update(mail)  # A late answer is of no use, so it is tried only once.
            return self._connection.hint(
                sharing.answer_inline_query(self._service, update.inline_query)
            )
        known = self._service.accounts.find_by_telegram_id(mail.chat)
        if (account := known or self._register_account(mail, update.message)) is None:
            return self._reject_update(mail, update)
        return self._dispatch_update(mail, update, account)

    def _dispatch_update(self, mail: Mail, update: Update, account: Account) -> None:
        run_handler = partial(self._run_handler, mail, account, update.callback_query)
        if mail.is_exhausted:
            return run_handler(_report_internal_error)
        try:
            run_handler(partial(_route_update, update=update))
        except SonqolError as error:
            run_handler(
                partial(_report_error, error=error, by_button=update.callback_query is not None)
            )
        except INFRASTRUCTURE_ERRORS:
            raise
        except Exception:
            log.exception("Mail %s could not be handled", mail.id)
            if mail.attempts < _MAX_ATTEMPTS:
                self._service.inbox.postpone(mail, mail.attempts)
            else:
                run_handler(_report_internal_error)
        return None

    def _run_handler(
        self,
        mail: Mail,
        account: Account,
        query: CallbackQuery | None,
        handler: Callable[[HandlerContext], None],
    ) -> None:
        with ExitStack() as transaction:
            begin = partial(transaction.enter_context, self._service.inbox.acknowledge(mail))
            context = HandlerContext(
                self._service, self._connection, account, UpdateTransaction(begin)
            )
            context.reply.message_id = _get_editable_message_id(query)
            handler(context)
            context.transaction.flush()
        if query is not None:
            toast = context.reply.toast and truncate_text(context.reply.toast, _MAX_TOAST_LENGTH)
            self._connection.hint(AnswerCallbackQuery(callback_query_id=query.id, text=toast))

    def _register_account(self, mail: Mail, message: Message | None) -> Account | None:
        """Create an account on a private message from an allowed or invited user."""
        service = self._service
        if message is None or (sender := message.from_user) is None:
            return None
        name, secret = incoming.parse_command(message, self._connection.username)
        invited = name == "start" and service.contacts.find_inviter(secret) is not None
        if message.chat.type != "private" or not (
            invited or service.permissions.may_sign(mail.chat)
        ):
            return None
        with service.transaction():
            account = service.accounts.get_or_create_by_telegram_id(
                sender.id, sender.full_name, sender.language_code
            )
            if name != "start":
                context = HandlerContext(service, self._connection, account)
                start.show_welcome(context)
                context.transaction.flush()
        return account

    def _reject_update(self, mail: Mail, update: Update) -> None:
        message, query, service = update.message, update.callback_query, self._service
        with service.inbox.acknowledge(mail):
            if message is not None and message.from_user is not None:
                name = incoming.parse_command(message, self._connection.username)[0]
                if message.chat.type == "private" or name == "translate":
                    enqueue_payload(
                        service.outbox,
                        message.chat.id,
                        None,
                        self._build_rejection(message.from_user),
                    )
        if query is not None:
            stale = localize_error(Localizer(query.from_user.language_code), StaleButtonError())
            self._connection.hint(AnswerCallbackQuery(callback_query_id=query.id, text=stale))

    def _build_rejection(self, sender: User) -> Note:
        _ = Localizer(sender.language_code)
        if self._service.permissions.may_sign(sender.id):
            text = _(
                "First open @{bot} and press Start. Then ask again.", bot=self._connection.username
            )
        else:
            text = _(
                "🔒 This bot is private. Ask for a new invitation, or give its operator your"
                " Telegram ID: {id}",
                id=sender.id,
            )
        return Note(text=Rich(text=text))

    def _discard_update(self, mail: Mail) -> None:
        with self._service.inbox.acknowledge(mail):
            pass


def _route_update(context: HandlerContext, update: Update) -> None:
    if update.message is not None:
        incoming.handle_message(context, update.message)
    elif update.edited_message is not None:
        incoming.handle_edit(context, update.edited_message)
    elif update.callback_query is not None:
        dispatch_callback(context, update.callback_query.data or "")


def _get_editable_message_id(query: CallbackQuery | None) -> int | None:
    if query is None or not isinstance(message := query.message, Message):
        return None
    editable = message.text is not None and message.chat.id == query.from_user.id
    return message.message_id if editable else None


def _report_error(context: HandlerContext, error: SonqolError, by_button: bool) -> None:
    # In the chat too: a toast is gone in seconds, and someone may think that Send has worked.
    context.reply.send(
        explanation := localize_error(context._, error), subject="refusal" if by_button else None
    )
    context.reply.toast = explanation
    if isinstance(error, NoPackError):
        context.reply.message_id = None
        settings.list_packs(context)


def _report_internal_error(context: HandlerContext) -> None:
    context.reply.send(
        context._("⚠️ Something went wrong here, and nothing was sent. Please try again.")
    )
