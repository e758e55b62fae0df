"""Particles that follow the sounds of the word before them."""

from sonqol.generation.kazakh.morphology.phonology import Final, make_form
from sonqol.generation.signing.sentences import WrittenWord


def harmonize_particle(token: WrittenWord, pattern: str) -> str:
    return make_form(token.text).particle(pattern)


def assimilate_particle(token: WrittenWord, particle: str) -> str:
    """ғана and ғой keep their vowels, but begin with қ after a voiceless sound."""
    return f"қ{particle[1:]}" if make_form(token.text).final is Final.VOICELESS else particle
