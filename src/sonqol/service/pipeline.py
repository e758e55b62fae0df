"""From tracks to a draft or a lesson. The library, the commands, jobs and live mode all call it."""

from collections.abc import Sequence

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.domain.sentence import Grammar
from sonqol.domain.signs import Candidate, Gloss
from sonqol.packs.example import LONGEST_EXAMPLE, Example
from sonqol.packs.pack import Pack
from sonqol.recognition.features.body import in_body_units
from sonqol.recognition.features.hands import Hands
from sonqol.recognition.features.rest import join_takes, signing_spans
from sonqol.recognition.recognizer import Lessons, Reading, Recognizer
from sonqol.recognition.track import Track
from sonqol.recognition.video_model.channel import get_span_descriptors
from sonqol.service.drafts.boundaries import split_sentences
from sonqol.service.drafts.builder import DraftBuilder, SentenceInput
from sonqol.service.drafts.draft import Draft

_EDGE_SECONDS = 0.3


def write_draft(
    builder: DraftBuilder,
    reading: Reading,
    tracks: Sequence[Track],
    grammar: Grammar,
    to: str | None = None,
) -> Draft:
    """Divide `reading` into sentences, write each, and translate them into `to`."""
    if not reading.signs:
        raise VideoError(VideoProblem.NO_SIGNS, "No sign was found. Sign with raised hands.")
    base = Draft(
        sentences=(),
        to=to,
        pack=reading.pack,
        pack_confidence=reading.pack_confidence,
        clip_seconds=tuple(float(track.times[-1]) for track in tracks),
        marks=reading.marks,
        notices=reading.notices,
    )
    inputs = [SentenceInput(tuple(words), grammar) for words in split_sentences(reading.clips)]
    return builder.write(inputs, reading.language, base)


def extract_examples(track: Track, sign_count: int = 1) -> list[Example]:
    """The examples in a clip that shows `sign_count` signs, with a rest between them."""
    if sign_count == 1:
        return [Example.found_in(track)]
    placed = in_body_units(track)
    spans = join_takes(signing_spans(placed.times, Hands.of(placed)))
    # A reach for the camera runs into the end or the start of the recording.
    if len(spans) > sign_count and spans[-1][1] > track.times[-1] - _EDGE_SECONDS:
        del spans[-1]
    if len(spans) > sign_count and spans[0][0] < track.times[0] + _EDGE_SECONDS:
        del spans[0]
    if len(spans) != sign_count or any(end - start > LONGEST_EXAMPLE for start, end in spans):
        raise VideoError(
            VideoProblem.WRONG_SIGNS,
            f"The video shows {len(spans)} signs between rests, and {sign_count} were expected,"
            f" each of at most {LONGEST_EXAMPLE:.0f} seconds. Lower your hands after each sign.",
        )
    return [Example(track, *span, descriptors=get_span_descriptors(track, span)) for span in spans]


def check_sign_order(resolved: Sequence[tuple[Gloss, Candidate | None]]) -> None:
    """Refuse a list whose examples look like its other words: the signer skipped or swapped some.

    One such example may be a pair of similar signs, so it takes two.
    """
    sign_ids = {gloss.sign_id for gloss, _ in resolved}
    misplaced = [(gloss, other) for gloss, other in resolved if other and other.sign_id in sign_ids]
    if len(misplaced) > 1:
        pairs = ", ".join(f"{gloss} looks like {other.gloss}" for gloss, other in misplaced)
        raise VideoError(VideoProblem.WRONG_SIGNS, f"The signs are out of order: {pairs}.")


def resolve_teaching(
    recognizer: Recognizer,
    examples: Sequence[Example],
    typed: Gloss,
    pack: Pack,
    lessons: Lessons = lambda _: (),
) -> tuple[Gloss, Candidate | None]:
    """The sign of `pack` that `examples` teach, and another sign that any of them resembles."""
    resolved = [recognizer.resolve_lesson(example, typed, pack, lessons) for example in examples]
    return resolved[0][0], next((lookalike for _, lookalike in resolved if lookalike), None)
