"""Delivers outbox payloads to Telegram."""
