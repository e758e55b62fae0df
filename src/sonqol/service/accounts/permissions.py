"""Who may use this server as a signer, and who only as a signer's contact."""

from sonqol.service.accounts.accounts import Account
from sonqol.service.messaging.contacts import Contacts
from sonqol.settings import Settings


class Permissions:
    def __init__(self, settings: Settings, contacts: Contacts) -> None:
        self._settings = settings
        self._contacts = contacts

    def may_sign(self, telegram_id: int | None) -> bool:
        """An empty `telegram_allowed_users` allows everyone, and it limits only Telegram users."""
        allowed = self._settings.telegram_allowed_users
        return not allowed or telegram_id is None or telegram_id in allowed

    def is_contact_only(self, account: Account) -> bool:
        return not self.may_sign(account.telegram_id) or self._contacts.is_contact_only(account.id)
