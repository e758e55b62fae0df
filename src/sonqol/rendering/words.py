"""Videos of the drawn signer, which the real pipeline can read back."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from sonqol.directory_cache import DirectoryCache
from sonqol.packs.pack import Pack

DEMO_SENTENCES = {
    "korean": ("어제", "여동생", "만나다"),
    "kazakh": ("ана", "билет", "сатып алу"),
}
"""Words that make a sentence, by pack."""


def draw_words(pack: Pack, words: Sequence[str], out: Path) -> None:
    from sonqol.rendering import draw_video

    examples = [pack.find(word).get_first_example() for word in words]
    assumed = any(example.assumed_body for example in examples)
    draw_video([example.sign() for example in examples], out, assumed_body=assumed)


def draw_words_once(pack: Pack, words: Sequence[str], out: Path, drawn: DirectoryCache) -> None:
    """A sign that has since been taught anew is drawn anew."""
    digest = hashlib.sha256(out.suffix.encode())
    for example in (pack.find(word).get_first_example() for word in words):
        digest.update(f"{example.digest} {example.assumed_body}".encode())
    if video := drawn.get(digest.hexdigest()):
        out.write_bytes(video)
    else:
        draw_words(pack, words, out)
        drawn.put(digest.hexdigest(), out.read_bytes())
