"""Checks an LLM's Korean against the glosses."""
