"""Measures recognition on labelled recordings."""
