"""Adds an operator's copy of the Slovo corpus to the Russian sign inventory."""
