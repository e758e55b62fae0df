"""`sonqol pack preview` and `sonqol pack import-notation`."""

from pathlib import Path
from typing import Annotated

import typer

from sonqol.cli.console import open_recognizer
from sonqol.domain.errors import NotFoundError


def preview_notation(
    source: Annotated[str, typer.Argument(help="A .signs file, or one line: 'word = ...'.")],
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORD", help="By default, every sign.")
    ] = None,
    output_path: Annotated[
        Path, typer.Option("--out", help="A .png contact sheet, or an .mp4, .webm or .gif.")
    ] = Path("preview.png"),
) -> None:
    """Draw signs that are written in notation."""
    from sonqol.packs.lexicon import fold_word, fold_words
    from sonqol.packs.notation.parser import (
        SUFFIX,
        parse_notation,
        parse_sign_gloss,
        read_notation,
    )
    from sonqol.rendering.notation_preview import draw_preview

    is_line = "=" in source and not source.lower().endswith(SUFFIX)
    lines = parse_notation(source) if is_line else read_notation(Path(source))
    selected = []
    for word in words or ():
        matches = [
            line
            for line in lines
            if fold_word(word)
            in {fold_word(line.sign_id), *fold_words(parse_sign_gloss(line.sign_id))}
        ]
        if not matches:
            raise NotFoundError(f"The notation has no line for {word!r}.")
        selected += matches
    draw_preview(selected or lines, output_path)
    print(output_path)


def import_notation(
    name: Annotated[str, typer.Argument(help="The pack to add the signs to.")],
    file: Annotated[Path, typer.Argument(help="A .signs file.")],
) -> None:
    """Add a notation file's signs to a pack, in place of the file that was imported before."""
    from sonqol.packs.importers.notation import build_notation_entries
    from sonqol.packs.lexicon import Lexicon
    from sonqol.packs.notation.parser import read_notation
    from sonqol.packs.pack import Pack

    recognizer = open_recognizer()
    pack = recognizer.packs.load(name)
    entries = build_notation_entries(read_notation(file), pack.lexicon)
    extension = Pack(pack.name, Lexicon(pack.word_language)).with_entries(entries)
    pack = recognizer.packs.extend(pack.name, "notation", extension)
    recognizer.gallery(pack.name)
    print(f"Imported {len(extension.entries)} signs. {pack.name} has {len(pack.entries)}.")
