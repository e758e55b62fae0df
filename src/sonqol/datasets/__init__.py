"""Labelled recordings: manifests, folders, `.pose` files and landmark corpora."""
