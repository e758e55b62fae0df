"""`sonqol shared`: the operator decides on the signs that users offer to everyone."""

from pathlib import Path
from typing import Annotated

import typer

from sonqol.cli.key import open_service

app = typer.Typer(help="Review the signs that users offer to everyone.", no_args_is_help=True)

Ids = Annotated[list[str], typer.Argument(metavar="ID", help="From `shared list`.")]


@app.command(name="list")
def list_offers() -> None:
    """Print each offer's id, state, pack, word and signer."""
    for lesson, signer in open_service().sharing.offers():
        print(lesson.id, lesson.sharing, lesson.pack, lesson.word, signer.name, sep="\t")


@app.command()
def show(
    lesson_id: Annotated[str, typer.Argument(metavar="ID")],
    out: Annotated[Path | None, typer.Option(help="An .mp4, .webm or .gif file.")] = None,
) -> None:
    """Save the drawn signer showing an offered sign, and print the file's name."""
    from sonqol.rendering import draw_video

    service = open_service()
    lesson = service.sharing.offered(lesson_id)
    out = out or Path(f"{lesson.id}.mp4")
    draw_video([service.lessons.example(lesson.id).sign()], out)
    print(out)


@app.command()
def approve(ids: Ids) -> None:
    """Add offered signs to everyone's pack, from the next video on."""
    _decide(ids, approve=True)


@app.command()
def decline(ids: Ids) -> None:
    """Turn offers down, or take approved signs out. Each stays its signer's personal sign."""
    _decide(ids, approve=False)


def _decide(ids: list[str], *, approve: bool) -> None:
    service = open_service()
    with service.transaction():
        decided = [service.sharing.decide(lesson_id, approve=approve) for lesson_id in ids]
    for lesson in decided:
        print(lesson.id, lesson.sharing, lesson.pack, lesson.word, sep="\t")
