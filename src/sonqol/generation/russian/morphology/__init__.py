"""Russian word forms and the lexicon."""
