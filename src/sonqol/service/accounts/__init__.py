"""Accounts: settings, credentials, permissions, export and deletion."""
