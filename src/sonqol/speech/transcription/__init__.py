"""A voice note to text."""
