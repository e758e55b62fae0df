"""What the commands that import a corpus or a dictionary share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from sonqol.cli.console import print_stderr

if TYPE_CHECKING:
    from sonqol.packs.importers.journal import ImportResult, Journal
    from sonqol.recognition.recognizer import Recognizer

_VIDEOS_PER_LOG_LINE = 50


@contextmanager
def show_progress() -> Iterator[Callable[[int, int], None]]:
    """A bar in a terminal, and periodic lines in a log. Ctrl-C exits with status 130."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)

    def update_progress(done_count: int, total: int) -> None:
        if is_first := not bar.tasks:
            bar.add_task("Reading videos", total=total, completed=done_count)
        bar.update(bar.task_ids[0], completed=done_count)
        if not console.is_terminal and (is_first or done_count % _VIDEOS_PER_LOG_LINE == 0):
            print_stderr(f"{done_count} of {total} videos are read.")

    try:
        with bar:
            yield update_progress
    except KeyboardInterrupt:
        print_stderr("Stopped. Run the command again to go on from here.")
        raise typer.Exit(130) from None


def finish_import(recognizer: Recognizer, result: ImportResult, journal: Journal) -> None:
    """Report what was skipped, index the pack, and print the summary."""
    from sonqol.packs.importers.journal import format_skipped

    for skipped in result.skipped:
        print_stderr(format_skipped(skipped))
    if result.skipped:
        print_stderr(f"That list is also in {journal.skipped_file}")
    if result.retry_count:
        print_stderr(f"Run the command again to retry the {result.retry_count} failed video(s).")
    print_stderr("Indexing the signs.")
    pack = result.extension
    recognizer.gallery(pack.name)
    example_count = sum(len(entry.examples) for entry in pack.entries)
    print(
        f"Imported {pack.name}: {len(pack.entries)} signs, {example_count} examples,"
        f" {len(result.skipped)} skipped."
    )
