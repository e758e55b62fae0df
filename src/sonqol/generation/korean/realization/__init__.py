"""From clauses to written tokens: particles, auxiliaries and endings."""
