"""Builds packs from outside corpora and dictionaries."""
