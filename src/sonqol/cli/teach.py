"""`sonqol teach`: add a sign to a pack."""

import re
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from sonqol.cli.console import open_recognizer, print_stderr
from sonqol.domain.errors import InvalidInputError
from sonqol.domain.sentence import UNDETERMINED
from sonqol.domain.signs import Gloss, PartOfSpeech

_SCRIPTS = {"ko": "[가-힣]", "kk": "[әғқңөұүһі]"}


def teach(
    pack: str,
    word: Annotated[str, typer.Argument(metavar="WORD[/SYNONYM...]")],
    videos: Annotated[list[Path], typer.Argument(help="Each shows the sign once.")],
    part_of_speech: Annotated[PartOfSpeech | None, typer.Option(help="Helps the grammar.")] = None,
    words: Annotated[
        str | None, typer.Option(metavar="LANG", help="The words' language, for a new pack.")
    ] = None,
) -> None:
    """Teach a sign from one video or more. A pack that does not exist is made."""
    from sonqol.datasets.directory import CLIP_SUFFIXES
    from sonqol.generation import language_code
    from sonqol.inference.parallel import map_in_parallel
    from sonqol.packs.example import Example, Origin
    from sonqol.packs.repository import pack_name
    from sonqol.service.pipeline import resolve_teaching

    if Path(word).suffix.lower() in CLIP_SUFFIXES:
        raise InvalidInputError(f"{word} is a video's name. Give the pack, the word, then videos.")
    gloss = Gloss.taught(word, part_of_speech)
    language = language_code(words) if words else _language_of(gloss)
    recognizer = open_recognizer()
    is_new = pack_name(pack) not in recognizer.packs.names()
    stated = UNDETERMINED if is_new else recognizer.packs.load(pack).word_language
    if words and stated not in (language, UNDETERMINED):
        raise InvalidInputError(f"The pack {pack} has words in {stated}, not in {language}.")
    examples = []

    def read_example(video: Path) -> Example:
        example = recognizer.embed_example(video, Example.found_in(recognizer.track(video)))
        return replace(example, origin=Origin.PERSONAL)

    found = map_in_parallel(read_example, videos)
    with closing(found):
        for video, example in zip(videos, found, strict=True):
            if isinstance(example, InvalidInputError):
                print_stderr(f"Skipped {video}: {example}")
            else:
                examples.append(example)
    if examples:
        alike = None
        if not is_new:
            gloss, alike = resolve_teaching(
                recognizer, examples, gloss, recognizer.packs.load(pack)
            )
        entry = recognizer.packs.teach(pack, gloss, examples, language)
        if is_new:
            print_stderr(f"Made a new pack, {pack_name(pack)}.")
        if alike is not None:
            print_stderr(
                f"This looks like the sign for {'/'.join(alike.words)}, so the two may be mixed up."
            )
        print(f"{entry.gloss} has {len(entry.examples)} example(s) in {pack_name(pack)}.")
    if len(examples) < len(videos):
        raise typer.Exit(1)


def _language_of(gloss: Gloss) -> str:
    """Only where the letters leave no doubt."""
    found = (code for code, letters in _SCRIPTS.items() if re.search(letters, str(gloss).lower()))
    return next(found, UNDETERMINED)
