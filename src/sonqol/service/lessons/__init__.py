"""Vocabulary as one user has it: the packs, their own lessons, and what others have shared."""
