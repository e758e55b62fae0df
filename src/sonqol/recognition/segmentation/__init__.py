"""Finds where each sign of a clip starts and ends."""
