"""Kazakh by rule: morphology, syntax, and realization."""

from sonqol.generation.kazakh.writer import ParsedClause, parse_kazakh, write_kazakh

__all__ = ["ParsedClause", "parse_kazakh", "write_kazakh"]
