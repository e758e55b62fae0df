"""Packs: vocabularies as data, usable at once."""
