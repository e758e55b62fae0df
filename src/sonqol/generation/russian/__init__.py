"""Russian by rule: inflection through pymorphy3, and realization of the shared analysis."""
