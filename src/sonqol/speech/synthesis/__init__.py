"""A sentence with intonation to a voice note."""
