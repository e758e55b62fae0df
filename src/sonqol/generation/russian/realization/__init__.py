"""Writes analyzed clauses in Russian: government, agreement, aspect and word order."""
