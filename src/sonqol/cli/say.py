"""`sonqol say`: typed glosses to a sentence, with no video."""

import io
import json
import re
import sys
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sonqol.cli.console import SignerGender, print_stderr, save_voice
from sonqol.domain.errors import InvalidInputError, SetupError, SonqolError
from sonqol.domain.sentence import Grammar, Mood, Possessor, Sentence, Style, Tense, Writer
from sonqol.domain.signs import Gloss

if TYPE_CHECKING:
    from sonqol.service.drafts.builder import DraftBuilder

CONTEXT_SETTINGS = {"ignore_unknown_options": True}
"""Register `say` with these, so that a sign such as `-ㅂ니까` is not taken for an option."""
_VIDEO_FIELDS = {"signs", "marks", "clip_seconds"}


def say(
    to: Annotated[str, typer.Option(metavar="LANG", help="The language: ko, kk, ru, en, ...")],
    glosses: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="GLOSS",
            help="A word for each sign, or word/synonym. With none, a list is read from each"
            " line of standard input.",
        ),
    ] = None,
    mood: Annotated[Mood | None, typer.Option(help="By default, as signed.")] = None,
    tense: Annotated[Tense | None, typer.Option(help="By default, as signed.")] = None,
    style: Annotated[Style, typer.Option(help="How politely to speak.")] = Style.POLITE,
    possessor: Annotated[Possessor | None, typer.Option(help="Whose relative it is.")] = None,
    negated: Annotated[bool, typer.Option("--not", help="Negate the sentence.")] = False,
    gender: SignerGender = None,
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="LANG", help="Write in this language, then translate."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    voice: Annotated[Path | None, typer.Option(metavar="OUT.ogg", help="Speak it.")] = None,
    contour: Annotated[Path | None, typer.Option(metavar="OUT.png", help="Draw its pitch.")] = None,
) -> None:
    """Make a sentence from typed glosses."""
    from sonqol.generation import language_code
    from sonqol.generation.typed import parse_arguments
    from sonqol.service.drafts.builder import DraftBuilder
    from sonqol.service.engines import create_pack_repository, create_sentence_writer
    from sonqol.settings import Settings

    for argument in glosses or ():
        if re.match("--|-[A-Za-z]$", argument):
            raise typer.BadParameter(f"No such option: {argument}")
    if not glosses and (voice or contour):
        raise InvalidInputError("--voice and --contour save one sentence: give its glosses.")
    settings = Settings()
    to, source = language_code(to), language_code(source or to)
    if source != to and {source, to} != {"kk", "ru"} and settings.llm_model is None:
        raise SetupError(f"Translating from {source} to {to} needs an LLM: set SONQOL_LLM_MODEL.")
    grammar = Grammar(mood, tense, style, possessor, negated, gender)
    get_packs = cache(partial(create_pack_repository, settings))
    request = _Request(
        DraftBuilder(create_sentence_writer(settings), get_packs), source, to, grammar, as_json
    )
    if glosses:
        sentence = request.print_sentence(parse_arguments(glosses))
        if contour:
            from sonqol.speech import draw_contour

            draw_contour(sentence, contour)
        if voice:
            save_voice(sentence, settings, voice)
    elif not _process_lines(request):
        raise typer.Exit(1)


@dataclass
class _Request:
    builder: DraftBuilder
    source: str
    to: str
    grammar: Grammar
    as_json: bool
    has_warned: bool = False

    def print_sentence(self, glosses: list[Gloss]) -> Sentence:
        from sonqol.service.drafts.result import DraftResult

        language = self.source if glosses else self.to
        draft = self.builder.write_glosses(glosses, self.grammar, language, self.to)
        sentence = draft.sentence
        if sentence.language != self.to:
            raise SetupError(f"The LLM gave no usable translation of: {sentence.text}")
        if self.as_json:
            from sonqol.speech.synthesis.script import get_spoken_text

            fields = DraftResult.from_draft(draft).model_dump(exclude=_VIDEO_FIELDS)
            fields["spoken"] = get_spoken_text(sentence)
            print(json.dumps(fields, ensure_ascii=False), flush=True)
            return sentence
        print(sentence.text, flush=True)
        for notice in draft.notices:
            print_stderr(f"Notice ({notice.kind}): {notice.detail}")
        if draft.back_translation:
            print_stderr(f"Translated back: {draft.back_translation}")
        if sentence.writer is Writer.WORDS and sentence.text and not self.has_warned:
            self.has_warned = True
            print_stderr(
                f"These are the bare words, in order: grammar in {self.to!r} needs a working LLM."
            )
        return sentence


def _process_lines(request: _Request) -> bool:
    """Print exactly one line for each line read, and tell whether all of them were good."""
    from sonqol.generation.typed import parse_line

    all_good = True
    if sys.stdin.isatty():
        print_stderr("Type a list of glosses on each line. Ctrl-D ends.")
    lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    for number, line in enumerate(lines, 1):
        try:
            request.print_sentence(parse_line(line))
        except SonqolError as error:
            all_good = False
            report = json.dumps({"error": str(error)}, ensure_ascii=False)
            print(report if request.as_json else "", flush=True)
            print_stderr(f"Line {number}: {error}")
    return all_good
