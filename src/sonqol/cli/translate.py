"""`sonqol translate`: videos to sentences."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sonqol.cli.console import SignerGender, TrackerName, open_recognizer, print_stderr, save_voice
from sonqol.domain.errors import InvalidInputError
from sonqol.domain.sentence import Grammar, Writer
from sonqol.domain.signs import DOUBTFUL, Sign

if TYPE_CHECKING:
    from sonqol.recognition.recognizer import Reading
    from sonqol.service.drafts.draft import Draft


def translate(
    videos: Annotated[list[str], typer.Argument(metavar="VIDEO")],
    pack: Annotated[
        str | None,
        typer.Option(metavar="NAME|auto", help="By default, the one with words in --to, or auto."),
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="LANG", help="By default, the pack's language.")
    ] = None,
    gender: SignerGender = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line a video.")] = False,
    voice: Annotated[Path | None, typer.Option(metavar="OUT.ogg", help="Speak it.")] = None,
    tracker: TrackerName = None,
) -> None:
    """Read the signs in each video and write its sentence."""
    from sonqol.service.drafts.result import DraftResult
    from sonqol.service.translator import Translator

    if voice is not None and len(videos) > 1:
        raise InvalidInputError("--voice saves one sentence: give one video.")
    recognizer = open_recognizer(tracker)
    translator = Translator(pack, to, grammar=Grammar(gender=gender), recognizer=recognizer)

    failed = False
    for video, result in zip(videos, translator.translate_all(videos), strict=True):
        if isinstance(result, InvalidInputError):
            failed = True
            print_stderr(f"{video}: {result}")
            if as_json:
                _print_json({"video": video, "error": str(result)})
            continue
        reading, sentence = result.reading, result.sentence
        if translator.to not in (None, sentence.language):
            print_stderr(
                f"The pack {reading.pack} has words in {reading.language}, and putting them into"
                f" {translator.to} needs a working LLM (SONQOL_LLM_MODEL). This is the original."
            )
        if result.draft.back_translation is not None:
            print_stderr(f"Translated back: {result.draft.back_translation}")
        if as_json:
            _print_json({"video": video} | DraftResult.from_draft(result.draft).model_dump())
        else:
            _print_details(reading, result.draft)
            print(sentence.text if len(videos) == 1 else f"{video}: {sentence.text}", flush=True)
        if voice is not None:
            save_voice(sentence, recognizer.settings, voice)
    if failed:
        raise typer.Exit(1)


def sign_line(sign: Sign) -> str:
    words = "/".join(sign.words)
    if not sign.known:
        words = f"unknown, nearest to {words}"
    elif sign.confidence < DOUBTFUL:
        words += f" (doubtful; or {', '.join(other.words[0] for other in sign.alternatives)})"
    if sign.known and sign.notation_only:
        words += " (known only from notation)"
    return f"  {sign.start:5.1f}-{sign.end:.1f} s  {sign.confidence:4.0%}  {words}"


def _print_details(reading: Reading, draft: Draft) -> None:
    sentence = draft.sentence
    if reading.pack_confidence is not None:
        print_stderr(f"Pack: {reading.pack} ({reading.pack_confidence:.0%} sure)")
    for sign in reading.signs:
        print_stderr(sign_line(sign))
    for assumed in sentence.assumed:
        print_stderr(f"  Assumed, not signed: {assumed.feature} {assumed.value} in {assumed.word}")
    for _, alternative in draft.alternatives:
        print_stderr(f"  Or: {alternative.text}")
    for notice in draft.notices:
        print_stderr(f"  Notice ({notice.kind}): {notice.detail}")
    if sentence.writer is Writer.WORDS:
        print_stderr("  These are the bare words in order, with no grammar.")


def _print_json(fields: dict[str, object]) -> None:
    print(json.dumps(fields, ensure_ascii=False), flush=True)
