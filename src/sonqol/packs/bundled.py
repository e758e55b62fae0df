"""The packs that come with Sonqol."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from sonqol.packs.format import SUFFIX, read_packs
from sonqol.packs.pack import Pack

DATA_DIRECTORY = Path(__file__).with_name("data")

BUNDLED_PACKS = {
    "korean": ("korean", "ko"),
    "russian": ("russian", "ru"),
    "kazakh": ("russian", "kk"),
    "american": ("american", "en"),
    "german": ("german", "de"),
    "indian": ("indian", "en"),
    "turkish": ("turkish", "tr"),
}
"""By pack name, its inventory and its lexicon's language."""


@cache
def load_bundled(name: str) -> Pack:
    inventory_name, language = BUNDLED_PACKS[name]
    packs = _load_inventory(inventory_name)
    return next(replace(pack, name=name) for pack in packs if pack.word_language == language)


def get_inventory_path(inventory_name: str) -> Path:
    return DATA_DIRECTORY / f"{inventory_name}{SUFFIX}"


@cache
def _load_inventory(inventory_name: str) -> list[Pack]:
    return read_packs(get_inventory_path(inventory_name), trusted=True)
