"""Makes the bot's read-only startup calls, through the bot's own client."""

import asyncio

from sonqol.doctor.result import CheckResult, Health
from sonqol.settings import Settings


def check_telegram(settings: Settings) -> CheckResult:
    if settings.telegram_token is None:
        return CheckResult(Health.OFF, "There is no Telegram bot.")
    if settings.telegram_webhook_secret and not settings.public_url:
        remedy = "Set SONQOL_PUBLIC_URL, or unset SONQOL_TELEGRAM_WEBHOOK_SECRET to poll."
        return CheckResult(Health.FAIL, "The webhook has no address.", remedy)
    return asyncio.run(_check_connection(settings))


async def _check_connection(settings: Settings) -> CheckResult:
    from sonqol.bot.connection import Connection
    from sonqol.bot.webhook import GetWebhookStatus, get_polling_conflict

    connection = Connection(settings)
    async with connection.bot.session:
        await connection.open()
        webhook = await connection.bot(GetWebhookStatus())
    message = f"The bot is @{connection.username}."
    if settings.telegram_webhook_secret is None:
        if conflict := get_polling_conflict(settings, webhook):
            return CheckResult(Health.FAIL, conflict)
    elif webhook.pending_update_count and webhook.last_error_message:
        message += f" Telegram cannot deliver to its webhook: {webhook.last_error_message}"
        return CheckResult(Health.WARN, message, "Check SONQOL_PUBLIC_URL and the HTTPS proxy.")
    return CheckResult(Health.OK, message)
