"""The Telegram bot: commands, buttons and delivery on top of the service."""
