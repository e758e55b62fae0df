"""What holds for every page of the manual.

Each command block is either named by a test here with `@runs`, or listed with its reason in such a
test file's `EXEMPT = {(page, piece): reason}`.
"""

import functools
import importlib
import re
from pathlib import Path

import pytest
import typer

from sonqol.cli.main import app
from tests.support.docs import CHECKOUT, COMMAND_LANGUAGES, PAGES, block_with, blocks_of

pytestmark = pytest.mark.parametrize("page", PAGES)
_PROGRAM = r"(?:\.venv[\w-]*/bin/)?(sonqol |make |python -m )"


def test_links_lead_to_files_and_headings_that_exist(page):
    path = PAGES[page]
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", linked.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


@functools.cache
def blocks_accounted_for():
    """The page and piece of each block that a test runs or exempts."""
    named = []
    for path in Path(__file__).parent.glob("test_*.py"):
        module = importlib.import_module(f"tests.docs.{path.stem}")
        named += [name for name, reason in getattr(module, "EXEMPT", {}).items() if reason]
        tests = [test for name, test in vars(module).items() if name.startswith("test_")]
        for mark in [mark for test in tests for mark in getattr(test, "pytestmark", [])]:
            if mark.name == "parametrize" and mark.args[0] == "reader":
                ((page, pieces),) = mark.args[1]
                named += [(page, piece) for piece in pieces]
    return named


def test_each_command_block_is_run_or_exempt(page):
    covered = [block_with(*name) for name in blocks_accounted_for() if name[0] == page]
    for block in blocks_of(page):
        if block.language in COMMAND_LANGUAGES:
            assert block in covered, f"no test runs this block:\n{block.text}"
        else:
            assert not re.search(f"(?m)^{_PROGRAM}", block.text), f"mark it `sh`:\n{block.text}"


def test_the_commands_and_options_that_a_page_names_exist(page):
    text = PAGES[page].read_text("utf-8").replace("\\\n", " ")
    in_blocks = [block.text.replace("\\\n", " ") for block in blocks_of(page)]
    inline = re.findall(r"(?<!`)`([^`]+)`(?!`)", re.sub(r"(?s)```.*?```", "", text))
    code = "\n".join(in_blocks + [" ".join(span.split()) for span in inline])
    for program, rest in re.findall(rf"(?m)(?:^|[ (]){_PROGRAM}([^\n#|;)&]*)", code):
        words = rest.split()
        options = re.findall(r"(?<![\w-])--[a-z][\w-]*", rest)
        if words:
            CHECKS[program](words, options)


def check_sonqol(words, options):
    command = typer.main.get_command(app)
    for word in words:
        if not hasattr(command, "commands") or not re.fullmatch("[a-z][a-z-]*", word):
            break
        assert word in command.commands, f"sonqol {' '.join(words)}: there is no {word}"
        command = command.commands[word]
    known = {name for part in command.params for name in (*part.opts, *part.secondary_opts)}
    assert set(options) <= known | {"--help"}, f"sonqol {' '.join(words)}"


def check_make(words, _):
    assert re.search(f"(?m)^{words[0]}:", (CHECKOUT / "Makefile").read_text("utf-8")), words[0]


def check_module(words, options):
    """Reads a benchmark's source, since importing one takes seconds."""
    if words[0].startswith("benchmarks") and not words[0].endswith("NAME"):
        path = CHECKOUT / words[0].replace(".", "/")
        source = (path / "__main__.py" if path.is_dir() else path.with_suffix(".py")).read_text()
        assert [option for option in options if f'"{option}"' not in source] == []


CHECKS = {"sonqol ": check_sonqol, "make ": check_make, "python -m ": check_module}
