"""The `sonqol` command: its subcommands, and how their errors reach the user."""

import io
import os
import sys

import typer

from sonqol.cli import key, pack, say, shared, train
from sonqol.cli.backup import backup, restore
from sonqol.cli.console import print_stderr
from sonqol.cli.demo import demo
from sonqol.cli.doctor import doctor
from sonqol.cli.evaluate import evaluate
from sonqol.cli.serve import serve
from sonqol.cli.teach import teach
from sonqol.cli.translate import translate
from sonqol.cli.worker import worker
from sonqol.domain.errors import SonqolError

app = typer.Typer(
    help="Sign videos to sentences and voice.",
    no_args_is_help=True,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    # Rich's tracebacks print local variables, which may hold secrets and sentences.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(translate)
app.command(context_settings=say.CONTEXT_SETTINGS)(say.say)
app.command(context_settings=say.CONTEXT_SETTINGS)(teach)
app.add_typer(pack.app, name="pack")
app.command()(demo)
app.command()(serve)
app.command()(worker)
app.command()(doctor)
app.command()(backup)
app.command()(restore)
app.add_typer(key.app, name="key")
app.add_typer(shared.app, name="shared")
app.command()(evaluate)
app.add_typer(train.app, name="train")


def main() -> None:
    # Our matrices are small: more threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app()
    except SonqolError as error:
        print_stderr(str(error))
        sys.exit(1)
    except OSError as error:
        print_stderr(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        sys.exit(1)
