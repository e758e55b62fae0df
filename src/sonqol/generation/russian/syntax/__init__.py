"""From Russian glosses to the words of the shared analysis."""
