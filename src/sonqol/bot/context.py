"""What a handler gets: the user, the service, and the means to reply."""

from sonqol.bot.connection import Connection
from sonqol.bot.localizer import Localizer, UserFacingError
from sonqol.bot.replier import Replier
from sonqol.bot.states import Dialogue
from sonqol.bot.transaction import UpdateTransaction
from sonqol.domain.errors import InvalidInputError
from sonqol.service.accounts.accounts import Account
from sonqol.service.service import Service


class NoPackError(UserFacingError):
    """Neither the user's settings nor their language selects one pack."""


class HandlerContext:
    def __init__(
        self,
        service: Service,
        connection: Connection,
        account: Account,
        transaction: UpdateTransaction | None = None,
    ) -> None:
        assert account.telegram_id is not None
        self.service, self.connection = service, connection
        self.user_id, self.chat_id = account.id, account.telegram_id
        self.transaction = transaction or UpdateTransaction()
        self.reply = Replier(service, self.transaction, self.user_id, self.chat_id)
        self.dialogue = Dialogue(service.dialogues, self.transaction, self.user_id)
        self.set_account(account)

    def set_account(self, account: Account) -> None:
        """Use the same user's updated settings, including their language."""
        self.account, self._ = account, Localizer(account.language)

    @property
    def may_sign(self) -> bool:
        return self.service.permissions.may_sign(self.chat_id)

    @property
    def is_contact_only(self) -> bool:
        return self.service.permissions.is_contact_only(self.account)

    @property
    def pack(self) -> str:
        """The name of the pack that the user browses and teaches."""
        try:
            return self.service.packs.choose_one(self.account.pack, self.account.language)
        except InvalidInputError:
            raise NoPackError(self._("First choose your sign language, then try again.")) from None
