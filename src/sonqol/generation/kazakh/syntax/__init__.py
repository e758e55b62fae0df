"""The syntactic analyzer: glosses to words, clauses, phrases, roles and structures."""
