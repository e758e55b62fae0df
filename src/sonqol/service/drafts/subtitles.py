"""A draft as subtitles for its video. Several clips count as played one after another."""

import html
from typing import Literal

from sonqol.domain.errors import InvalidInputError
from sonqol.service.drafts.draft import Draft
from sonqol.service.drafts.result import list_sentences

SubtitleFormat = Literal["vtt", "srt"]

_MIN_CUE_SECONDS = 0.1
_TYPED_CUE_SECONDS = 2.0
# SubRip has no escapes, and players read these characters as markup.
_SRT_LOOKALIKES = str.maketrans("<>{}\\", "＜＞｛｝＼")


def format_subtitles(draft: Draft, kind: SubtitleFormat = "vtt", *, per_sign: bool = False) -> str:
    """WebVTT or SubRip, with a cue for each sentence, or for each word."""
    if draft.get_time_span(draft.words) is None:
        raise InvalidInputError("This message was typed, so it has no video to subtitle.")
    if per_sign:
        spans = ((draft.get_time_span([word]), word) for word in draft.words if not word.dropped)
        cues = [(*span, str(word.gloss)) for span, word in spans if span]
    else:
        cues = []
        for item in list_sentences(draft):
            if item.start is not None and item.end is not None:
                cues.append((item.start, item.end, item.text))
            else:  # A sentence of typed words alone is shown after the one before it.
                start = cues[-1][1] if cues else 0
                cues.append((start, start + _TYPED_CUE_SECONDS, item.text))
    blocks = ["WEBVTT\n"] if kind == "vtt" else []
    for number, (start, end, text) in enumerate(sorted(cues), 1):
        times = f"{_format_time(start)} --> {_format_time(max(end, start + _MIN_CUE_SECONDS))}"
        line = " ".join(text.split())
        if kind == "vtt":
            blocks.append(f"{times}\n{html.escape(line, quote=False)}\n")
        else:
            line = line.translate(_SRT_LOOKALIKES)
            blocks.append(f"{number}\n{times.replace('.', ',')}\n{line}\n")
    return "\n".join(blocks)


def _format_time(seconds: float) -> str:
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}.{milliseconds:03}"
