"""The morphological corrector: adds the endings that a parsed clause calls for."""
