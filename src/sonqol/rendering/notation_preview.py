"""Draws notation lines as written, with no random variation."""

from collections.abc import Sequence
from pathlib import Path

from sonqol.packs.notation.signer import SignerParameters
from sonqol.packs.notation.syntax import NotationLine
from sonqol.packs.notation.synthesizer import synthesize_track
from sonqol.rendering import draw_video
from sonqol.rendering.contact_sheet import draw_contact_sheet

_PREVIEW_SIGNER = SignerParameters(transition_fraction=0)


def draw_preview(lines: Sequence[NotationLine], output_path: Path) -> None:
    """A contact sheet if `output_path` ends in `.png`, and otherwise a video."""
    signs = [
        (f"line {line.line_number}", synthesize_track(form, _PREVIEW_SIGNER))
        for line in lines
        for form in line.forms
    ]
    if output_path.suffix.lower() == ".png":
        draw_contact_sheet(signs, output_path)
    else:
        draw_video([track for _, track in signs], output_path)
