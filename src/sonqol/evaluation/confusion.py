"""A confusion matrix as SVG, which shows words of any script without fonts of our own."""

from collections import Counter
from collections.abc import Iterable
from xml.sax.saxutils import escape

_MOST_SIGNS = 60
_CELL = 16
_MARGIN = 150


def confusion_picture(signed_and_read: Iterable[tuple[str, str]]) -> str:
    """A row for each sign made and a column for each sign read; the most confused, if many."""
    pairs = Counter(signed_and_read)
    totals, mistakes = Counter[str](), Counter[str]()
    for (signed, read), count in pairs.items():
        totals[signed] += count
        mistakes.update(dict.fromkeys((signed, read), count * (signed != read)))
    signs = sorted(sign for sign, _ in mistakes.most_common(_MOST_SIGNS))
    place = {sign: _MARGIN + index * _CELL for index, sign in enumerate(signs)}
    side = _MARGIN + (len(signs) + 1) * _CELL

    shapes = [
        f'<rect width="{side}" height="{side}" fill="white"/>',
        '<text x="8" y="20">Rows: signed</text><text x="8" y="36">Columns: read</text>',
    ]
    for sign, at in place.items():
        label = escape(sign[:20])
        shapes.append(f'<text x="{_MARGIN - 4}" y="{at + 12}" text-anchor="end">{label}</text>')
        shapes.append(
            f'<text transform="translate({at + 12} {_MARGIN - 4})rotate(-90)">{label}</text>'
        )
    for (signed, read), count in pairs.items():
        if signed in place and read in place:
            share = count / totals[signed]
            shapes.append(
                f'<rect x="{place[read]}" y="{place[signed]}" width="{_CELL - 1}"'
                f' height="{_CELL - 1}" fill="{"#1565c0" if signed == read else "#d84315"}"'
                f' fill-opacity="{share**0.5:.2f}">'
                f"<title>{escape(signed)} read as {escape(read)}: {share:.0%}</title></rect>"
            )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}"'
        f' font-family="sans-serif" font-size="11">{"".join(shapes)}</svg>'
    )
