"""`sonqol pack`: build, look at and move vocabularies."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sonqol.cli.console import open_recognizer, print_stderr
from sonqol.cli.import_kcisa import import_kcisa
from sonqol.cli.import_slovo import import_slovo
from sonqol.cli.notation import import_notation, preview_notation
from sonqol.cli.say import CONTEXT_SETTINGS
from sonqol.cli.sources import ASPECT, FPS, Aspect, Fps, embed_samples, load_samples
from sonqol.domain.errors import InvalidInputError

if TYPE_CHECKING:
    from sonqol.packs.pack import Pack

app = typer.Typer(help="Build, look at and move packs of signs.", no_args_is_help=True)

Replace = Annotated[bool, typer.Option("--replace", help="Replace a pack of this name.")]


@app.command()
def build(
    name: str,
    source: Annotated[
        Path,
        typer.Argument(help="A manifest, a .signs file, or a folder of word.mp4 or word/*.mp4."),
    ],
    words: Annotated[str, typer.Option(metavar="LANG", help="The words' language: ko, kk, ...")],
    sign_language: Annotated[str, typer.Option(help="Its name, for people to read.")] = "",
    credit: Annotated[str, typer.Option(help="Whose recordings these are.")] = "",
    terms: Annotated[str, typer.Option(help="How they may be used.")] = "",
    replacing: Replace = False,
    fps: Fps = FPS,
    aspect: Aspect = ASPECT,
) -> None:
    """Make a pack from labelled clips. One clip of a sign is enough."""
    from sonqol.generation import language_code
    from sonqol.packs.importers.notation import build_notation_entries
    from sonqol.packs.inventory import SignInventory
    from sonqol.packs.lexicon import Lexicon
    from sonqol.packs.notation.parser import SUFFIX as NOTATION_SUFFIX
    from sonqol.packs.notation.parser import read_notation
    from sonqol.packs.pack import Pack, PackEntry
    from sonqol.packs.repository import pack_name

    recognizer = open_recognizer()
    inventory = SignInventory(sign_language=sign_language, credit=credit, terms=terms)
    pack = Pack(pack_name(name), Lexicon(language_code(words)), inventory)
    if not replacing:
        recognizer.packs.check_free(name)
    if source.suffix.lower() == NOTATION_SUFFIX:
        entries = build_notation_entries(read_notation(source), pack.lexicon)
    else:
        samples = embed_samples(recognizer, load_samples(source, recognizer.track, fps, aspect))
        entries = [PackEntry(sample.clip.gloss, (sample.example,)) for sample in samples]
    pack = recognizer.packs.add(pack.with_entries(entries), replacing=replacing)
    recognizer.gallery(pack.name)
    print(f"Built {_summary(pack)}")


@app.command("list")
def list_packs() -> None:
    """List the packs."""
    packs = open_recognizer().packs
    for name in packs.names():
        try:
            print(_summary(packs.load(name)))
        except InvalidInputError as error:
            print_stderr(str(error))


@app.command(context_settings=CONTEXT_SETTINGS)
def show(
    name: str,
    words: Annotated[list[str] | None, typer.Argument(metavar="WORD")] = None,
    out: Annotated[
        Path | None, typer.Option("--out", help="An .mp4, .webm or .gif. By default, WORD.mp4.")
    ] = None,
    topic: Annotated[str, typer.Option(help="List only the signs of this topic.")] = "",
) -> None:
    """Describe a pack or, given words, save a video of the drawn signer making them."""
    recognizer = open_recognizer()
    pack = recognizer.packs.load(name)
    if words:
        from sonqol.directory_cache import DirectoryCache
        from sonqol.rendering.words import draw_words_once

        out = out or _free_name(words)
        draw_words_once(pack, words, out, DirectoryCache(recognizer.drawings_directory))
        print(out)
        return
    if topic and topic not in pack.topics:
        topics = ", ".join(pack.topics) or "none"
        raise InvalidInputError(f"The pack {name!r} has no topic {topic!r}. It has: {topics}.")
    print(_summary(pack))
    for label, text in (("Credit", pack.inventory.credit), ("Terms", pack.inventory.terms)):
        if text:
            print(f"{label}: {text}")
    for entry in pack.search(topic=topic):
        origin = "notation only" if entry.notation_only else "" if entry.examples else "no example"
        cells = entry.gloss, entry.gloss.part_of_speech or "", len(entry.examples)
        print(*cells, entry.traits.tier, entry.traits.topic, origin, sep="\t")


@app.command()
def export(
    name: str, out: Annotated[Path | None, typer.Argument(help="By default, NAME.sonqol.")] = None
) -> None:
    """Save a pack, with all that was taught to it, as one file."""
    from sonqol.packs.format import SUFFIX, write_pack

    pack = open_recognizer().packs.load(name)
    out = out or Path()
    if out.is_dir():
        out /= pack.name + SUFFIX
    if out.is_file() and out.suffix != SUFFIX:
        raise InvalidInputError(f"{out} exists, and is not named like a pack. Choose another name.")
    write_pack(pack, out)
    print(out)


@app.command("import")
def import_pack(
    file: Path,
    name: Annotated[str | None, typer.Option(help="By default, the pack's own.")] = None,
    replacing: Replace = False,
) -> None:
    """Add a pack that was exported."""
    from sonqol.packs.format import read_pack

    pack = read_pack(file)
    recognizer = open_recognizer()
    pack = recognizer.packs.add(replace(pack, name=name or pack.name), replacing=replacing)
    recognizer.gallery(pack.name)
    print(f"Imported {_summary(pack)}")


app.command()(import_kcisa)
app.command()(import_notation)
app.command("preview", context_settings=CONTEXT_SETTINGS)(preview_notation)
app.command()(import_slovo)


@app.command(context_settings=CONTEXT_SETTINGS)
def remove(
    name: str, word: Annotated[str | None, typer.Argument(help="Only this sign.")] = None
) -> None:
    """Delete a pack of yours, or what you taught to a shipped one."""
    recognizer = open_recognizer()
    if word is not None:
        print(f"Removed your examples of {recognizer.forget_sign(name, word)} from {name}.")
        return
    recognizer.remove_pack(name)
    still_there = name.lower() in recognizer.packs.names()
    print(f"Removed your own signs from {name}." if still_there else f"Removed {name}.")


@app.command(hidden=True)
def rebuild_shipped(
    recordings: Path, only: Annotated[list[str] | None, typer.Option(metavar="INVENTORY")] = None
) -> None:
    """Rewrite the shipped packs in the source tree, from the directory of their recordings."""
    from sonqol.packs.importers.bundled import (
        SOURCES,
        build_examples,
        list_unclassified_labels,
        write_inventory,
    )

    if unknown := set(only or ()) - SOURCES.keys():
        raise InvalidInputError(f"--only takes one of {', '.join(SOURCES)}, not {min(unknown)}.")
    recognizer = open_recognizer()
    recognizer.enable_embedding_cache()
    if reason := recognizer.video_models.unavailable_reason:
        print_stderr(f"{reason} The packs get no video embeddings.")
    for name in only or SOURCES:
        samples = []
        for corpus, filming in SOURCES[name].corpora.items():
            track = recognizer.remembered_track
            limit = SOURCES[name].clip_limits.get(corpus)
            samples += load_samples(recordings / corpus, track, filming.fps, filming.aspect, limit)
        samples = embed_samples(recognizer, samples, list_unclassified_labels(name))
        examples = build_examples(name, samples, recognizer.encoder)
        print(_summary(write_inventory(name, examples, recognizer.encoder)))


def _summary(pack: Pack) -> str:
    examples = sum(len(entry.examples) for entry in pack.entries)
    facts = [f"{len(pack.entries)} signs", f"{examples} examples", f"words in {pack.word_language}"]
    if pack.trained:
        facts.append(f"trained with {pack.trained.training.design.recipe}")
    line = f"{pack.name}: {', '.join(filter(None, [*facts, pack.inventory.sign_language]))}."
    return f"{line} {pack.lexicon.note}".strip()


def _free_name(words: list[str]) -> Path:
    """Never an existing file: `word.mp4` may well be the recording that taught the word."""
    stem = "".join(letter if letter.isalnum() else "-" for letter in "-".join(words))[:60].strip(
        "-"
    )
    path, copy = Path(f"{stem or 'sign'}.mp4"), 1
    while path.exists():
        copy += 1
        path = Path(f"{stem or 'sign'}-{copy}.mp4")
    return path
