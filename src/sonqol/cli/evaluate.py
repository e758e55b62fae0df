"""`sonqol evaluate`: how well labelled recordings are read."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from sonqol.cli.console import open_recognizer
from sonqol.cli.sources import ASPECT, FPS, Aspect, Fps, embed_samples, load_clips


def evaluate(
    sources: Annotated[
        list[Path], typer.Argument(help="Manifests, folders or landmark corpora of single signs.")
    ],
    examples: Annotated[int, typer.Option(min=1, help="Examples for each sign.")] = 1,
    draws: Annotated[int, typer.Option(min=1, help="Random choices of examples.")] = 10,
    official: Annotated[
        bool, typer.Option("--official", help="Read the `test` split, with the rest as examples.")
    ] = False,
    pack: Annotated[str | None, typer.Option(help="Read every clip with this pack.")] = None,
    sentences: Annotated[
        Path | None, typer.Option(help="A manifest of sentences to read with the sources' signs.")
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="Leave this sign out.")
    ] = None,
    picture: Annotated[
        Path | None, typer.Option(metavar="OUT.svg", help="Draw the confusions.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    fps: Fps = FPS,
    aspect: Aspect = ASPECT,
) -> None:
    """Measure accuracy, by default with one example a sign from another signer."""
    from sonqol.evaluation.runner import Evaluation

    if picture is not None and picture.suffix.lower() != ".svg":
        raise typer.BadParameter("The picture is SVG: end its name in .svg.")
    if (pack is not None) + official + (sentences is not None) > 1:
        raise typer.BadParameter("Give only one of --pack, --official and --sentences.")
    if picture is not None and sentences is not None:
        raise typer.BadParameter(
            "The picture is of single signs, so it cannot go with --sentences."
        )
    recognizer = open_recognizer()
    if pack is not None:
        recognizer.packs.load(pack)
    recognizer.enable_embedding_cache()
    evaluation = Evaluation(recognizer)
    for source in sources:
        samples, unread = load_clips(source, recognizer.remembered_track, fps, aspect)
        kept = set(without or ()).isdisjoint
        samples = [sample for sample in samples if kept(sample.clip.gloss.words)]
        evaluation.add(embed_samples(recognizer, samples), unread)

    if pack is not None:
        report = evaluation.with_pack(pack)
    elif official:
        report = evaluation.on_official_split()
    elif sentences is not None:
        report = evaluation.on_sentences(sentences)
    else:
        report = evaluation.with_other_signers(examples, draws)

    if picture is not None:
        picture.write_text(report.picture(), encoding="utf-8")
    if as_json:
        rates = {name: asdict(rate) for name, rate in report.rates.items()}
        print(json.dumps({"signs": report.signs, "rates": rates}))
        return
    print(f"Among {report.signs} signs, with 95% intervals:")
    for name, rate in report.rates.items():
        print(f"  {name:<42}{rate}")
