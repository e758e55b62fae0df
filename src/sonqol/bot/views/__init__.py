"""Formats drafts and messages for a chat."""
