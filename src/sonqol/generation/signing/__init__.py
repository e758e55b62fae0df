"""The analysis of signing order that Kazakh and Russian share, over language-neutral traits."""
