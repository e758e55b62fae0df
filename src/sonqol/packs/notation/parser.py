"""Parses notation files: `SIGN = MOVEMENT then MOVEMENT`, one variant of one sign on each line."""

import codecs
import io
import re
import unicodedata
from collections import ChainMap
from collections.abc import Mapping
from pathlib import Path

from sonqol.domain.errors import InvalidInputError
from sonqol.domain.signs import Gloss
from sonqol.packs.notation.phrases import DURATION_SCALES, REPEAT_COUNTS, parse_keyframe
from sonqol.packs.notation.syntax import (
    Form,
    HandClause,
    Keyframe,
    Movement,
    NotationLine,
    Symmetry,
)

SUFFIX = ".signs"
MAX_FILE_BYTES = 2 << 20
MAX_LINE_LENGTH = 2000
MAX_STROKES = 16
"""Keyframes of one sign, counting repetitions."""
MAX_ALTERNATIVES = 3
MAX_REPORTED_ERRORS = 20
HOMONYM_NUMBER = re.compile(r"#\d+$")

_REMARK = re.compile(r"(?:^|\s)#")
_REFERENCE = re.compile(r"\[([^\[\]]+)\]")
_MOVEMENT_SEPARATOR = re.compile(r"\bthen\b(?![^\[]*\])", re.IGNORECASE)
_ALTERNATIVES = re.compile(r"[^\s,;>]*/[^\s,;>]*")
# Word processors replace a hyphen with a dash.
_DASHES = str.maketrans("‐‑–—−", "-----")


def read_notation(path: Path) -> list[NotationLine]:
    """Accepts UTF-8, and UTF-16 with a byte order mark."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidInputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > MAX_FILE_BYTES:
        raise InvalidInputError(f"{path.name} is over the limit of {MAX_FILE_BYTES >> 20} MB.")
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return parse_notation(content.decode("utf-16" if is_utf16 else "utf-8-sig"), path.name)
    except UnicodeDecodeError as error:
        line_number = content.count(b"\n", 0, error.start) + 1
        raise InvalidInputError(
            f"{path.name}, line {line_number}: the text is not UTF-8. Save the file as UTF-8."
        ) from error


def parse_notation(text: str, source_name: str = "notation") -> list[NotationLine]:
    """Raises one `InvalidInputError` that lists the invalid lines, with their numbers."""
    lines, errors = [], []
    forms_by_id: dict[str, tuple[Form, ...]] = {}
    forms_by_word: dict[str, tuple[Form, ...]] = {}
    for line_number, raw_line in enumerate(io.StringIO(text, newline=None), 1):
        definition, *remark = _REMARK.split(unicodedata.normalize("NFC", raw_line), maxsplit=1)
        if not definition.strip():
            continue
        try:
            sign_id, forms = _parse_definition(definition, ChainMap(forms_by_id, forms_by_word))
        except InvalidInputError as error:
            errors.append(f"{source_name}, line {line_number}: {error}")
            if len(errors) == MAX_REPORTED_ERRORS:
                break
        else:
            forms_by_id.setdefault(sign_id, forms)
            for word in parse_sign_gloss(sign_id).words:
                forms_by_word.setdefault(word, forms)
            lines.append(NotationLine(sign_id, forms, line_number, "".join(remark).strip()))
    if errors or not lines:
        raise InvalidInputError("\n".join(errors) or f"{source_name} defines no sign.")
    return lines


def parse_sign_gloss(sign_id: str) -> Gloss:
    """The words of `word/synonym`, or of a homonym's id such as `word#2`."""
    return Gloss.taught(HOMONYM_NUMBER.sub("", sign_id))


def _parse_definition(
    definition: str, known_forms: Mapping[str, tuple[Form, ...]]
) -> tuple[str, tuple[Form, ...]]:
    if len(definition) > MAX_LINE_LENGTH:
        raise InvalidInputError(f"The line is over the limit of {MAX_LINE_LENGTH} characters.")
    name, separator, body = definition.replace("＝", "=").partition("=")
    if not (separator and name.strip() and body.strip()):
        raise InvalidInputError("Write a sign's word, then '=', then how the sign is made.")
    sign_id = " ".join(name.split())
    parse_sign_gloss(sign_id)
    parts = [_parse_part(part.strip(), known_forms) for part in _MOVEMENT_SEPARATOR.split(body)]
    forms = tuple(
        tuple(movement for part in parts for movement in part[index % len(part)])
        for index in range(max(map(len, parts)))
    )
    if max(sum(map(_count_strokes, form)) for form in forms) > MAX_STROKES:
        raise InvalidInputError(f"A sign may have {MAX_STROKES} keyframes, counting repetitions.")
    return sign_id, forms


def _parse_part(text: str, known_forms: Mapping[str, tuple[Form, ...]]) -> tuple[Form, ...]:
    """The alternatives of one movement, or of the sign that `[word]` refers to."""
    if reference := _REFERENCE.fullmatch(text):
        sign_id = " ".join(reference[1].split())
        if sign_id not in known_forms:
            raise InvalidInputError(f"[{sign_id}] is not defined by a valid line above this one.")
        return known_forms[sign_id]
    text = unicodedata.normalize("NFKC", text).casefold().translate(_DASHES)
    text = re.sub(r"\s*([+/])\s*", r"\1", text)
    count = 1 + max((word.count("/") for word in _ALTERNATIVES.findall(text)), default=0)
    if count > MAX_ALTERNATIVES:
        raise InvalidInputError(f"A word may have {MAX_ALTERNATIVES} alternatives, not {count}.")
    return tuple((_parse_movement(_select_alternative(text, index)),) for index in range(count))


def _select_alternative(text: str, index: int) -> str:
    return _ALTERNATIVES.sub(
        lambda match: match[0].split("/")[index % (match[0].count("/") + 1)], text
    )


def _parse_movement(text: str) -> Movement:
    clauses: dict[str, HandClause] = {}
    for clause_text in text.split(";"):
        first_word, _, remainder = " ".join(clause_text.split()).partition(" ")
        has_prefix = first_word in ("right", "left") or first_word in Symmetry
        hand = first_word if has_prefix else "right"
        if hand in clauses:
            raise InvalidInputError(f"The {hand} hand has two clauses. Start one with 'left'.")
        clauses[hand] = _parse_clause(remainder if has_prefix else clause_text)
    match sorted(clauses):
        case ["right"]:
            movement = Movement(clauses["right"])
        case ["left", "right"]:
            movement = Movement(clauses["right"], clauses["left"])
        case [symmetry] if symmetry in Symmetry:
            movement = Movement(clauses[symmetry], Symmetry(symmetry))
        case _:
            raise InvalidInputError(
                "A movement is the right hand, the right hand and '; left ...', or one clause"
                f" that starts with: {', '.join(Symmetry)}."
            )
    for hand, clause in clauses.items():
        contacts = (keyframe.contact for keyframe in clause.keyframes if keyframe.contact)
        if any(c.on_other_hand for c in contacts) and (hand == "left" or "left" not in clauses):
            raise InvalidInputError("Only the right hand of a line with '; left ...' has 'other'.")
    return movement


def _parse_clause(text: str) -> HandClause:
    keyframes: list[Keyframe] = []
    repeat_count, duration_scale = 1, 1.0
    for keyframe_text in text.split(">"):
        phrases = []
        for words in filter(None, map(str.split, keyframe_text.split(","))):
            match words:
                case [word] if word in REPEAT_COUNTS:
                    repeat_count = REPEAT_COUNTS[word]
                case [word] if word in DURATION_SCALES:
                    duration_scale = DURATION_SCALES[word]
                case _:
                    phrases.append(words)
        if not phrases:
            raise InvalidInputError("A keyframe is empty. Check each '>', ';' and 'then'.")
        keyframes.append(parse_keyframe(phrases, keyframes[-1] if keyframes else None))
    return HandClause(tuple(keyframes), repeat_count, duration_scale)


def _count_strokes(movement: Movement) -> int:
    clauses = (hand for hand in (movement.right, movement.left) if isinstance(hand, HandClause))
    return max(len(clause.keyframes) * clause.repeat_count for clause in clauses)
