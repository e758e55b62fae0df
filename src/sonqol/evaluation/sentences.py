"""Word error rate on clips of several signs."""

from collections.abc import Iterable, Sequence

from sonqol.domain.errors import VideoError
from sonqol.domain.signs import Sign
from sonqol.evaluation.rate import Rate
from sonqol.recognition.decoding import Decoder
from sonqol.recognition.matching.encoder import Encoder
from sonqol.recognition.matching.gallery import Gallery
from sonqol.recognition.track import Track


def word_error_rate(
    encoder: Encoder, gallery: Gallery, sentences: Iterable[tuple[Sequence[str], Track]]
) -> Rate | None:
    errors = words = 0
    for signed, track in sentences:
        try:
            signs = Decoder(encoder, gallery).read_track(track)
        except VideoError:
            signs = []
        errors += word_errors(signed, signs)
        words += len(signed)
    return Rate.of(errors / words, words) if words else None


def word_errors(signed: Sequence[str], signs: Sequence[Sign]) -> int:
    """The edit distance. An unknown sign matches no word, whatever its best guess."""
    row = list(range(len(signs) + 1))
    for word in signed:
        above, row = row, [row[0] + 1]
        for place, sign in enumerate(signs):
            wrong = not (sign.known and word in sign.words)
            row.append(min(above[place] + wrong, above[place + 1] + 1, row[-1] + 1))
    return row[-1]
