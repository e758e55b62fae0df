"""Signers and their contacts, and the messages that pass between them."""
