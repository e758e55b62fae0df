"""Korean words: the lexicon, lookup, numerals and conjugation."""
