"""Builds the `korean` pack from the national dictionary, on the operator's machine."""
