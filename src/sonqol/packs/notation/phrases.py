"""Parses the comma-separated phrases of one keyframe."""

import difflib
import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from sonqol.domain.errors import InvalidInputError
from sonqol.packs.notation.arm_model import ARM_POINTS, LOCATIONS
from sonqol.packs.notation.hand_model import HAND_POINTS
from sonqol.packs.notation.syntax import (
    CENTIMETERS_PER_UNIT,
    DIRECTIONS,
    ZERO,
    Contact,
    Effect,
    EffectKind,
    FingerState,
    Handshape,
    Keyframe,
    Spacing,
    ThumbState,
    Vector,
)

MAX_CENTIMETERS = 60
REPEAT_COUNTS = {"twice": 2, "thrice": 3}
DURATION_SCALES = {"slowly": 1.6, "quickly": 0.7}

FINGERS = ("index", "middle", "ring", "little")
HANDSHAPES = {
    "fist": Handshape(),
    "flat": Handshape((FingerState.STRAIGHT,) * 4, ThumbState.BESIDE),
    "open": Handshape((FingerState.STRAIGHT,) * 4, ThumbState.EXTENDED, Spacing.SPREAD),
    "cupped": Handshape((FingerState.CURVED,) * 4, ThumbState.BESIDE),
    "claw": Handshape((FingerState.CURVED,) * 4, ThumbState.OPPOSED, Spacing.SPREAD),
    "grip": Handshape((FingerState.CURVED,) * 4, ThumbState.OPPOSED),
    "tube": Handshape((FingerState.ROUNDED,) * 4),
    "beak": Handshape((FingerState.PINCHED,) * 4),
}
_DEFAULT_AMPLITUDE_CENTIMETERS = 8
_AXIS_COUNTS = {EffectKind.ARC: 1, EffectKind.SHAKE: 1, EffectKind.TAP: 1, EffectKind.CIRCLE: 2}
_DIGITS = ("thumb", *FINGERS)
_FIRST_WORDS = (
    *HANDSHAPES,
    *_DIGITS,
    *EffectKind,
    *REPEAT_COUNTS,
    *DURATION_SCALES,
    *("fingers", "palm", "at", "move"),
)
_MAX_AXIS_COSINE = 0.9


def parse_keyframe(phrases: Sequence[list[str]], previous: Keyframe | None) -> Keyframe:
    """The handshape and the directions that `phrases` omit are those of `previous`."""
    handshape, contact, displacement, effects = None, None, ZERO, []
    directions: dict[str, Vector] = {}
    for words in phrases:
        match words:
            case ["at", *location]:
                contact = _parse_contact("hand", location)
            case [point, "at", *location]:
                contact = _parse_contact(point, location)
            case ["fingers" | "palm" as axis, direction]:
                directions[axis] = _parse_direction(direction)
            case ["move", *offsets] if offsets:
                displacement = _parse_offset(offsets)
            case [kind, *arguments] if kind in EffectKind:
                effects.append(_parse_effect(EffectKind(kind), arguments))
            case _:
                handshape = _parse_handshape(words, handshape)
    if previous:
        handshape = handshape or previous.handshape
        directions = {
            "fingers": previous.finger_direction,
            "palm": previous.palm_direction,
        } | directions
    if handshape is None or len(directions) < 2 or not (contact or previous):
        raise InvalidInputError(
            "A hand's first keyframe needs a handshape, 'fingers DIRECTION', 'palm DIRECTION' and"
            " 'at LOCATION', as in 'flat, fingers up, palm out, at side'."
        )
    fingers, palm = directions["fingers"], directions["palm"]
    if abs(np.dot(fingers, palm)) > _MAX_AXIS_COSINE:
        raise InvalidInputError("'fingers' and 'palm' are on one axis. Give both, at an angle.")
    return Keyframe(handshape, fingers, palm, contact, displacement, tuple(effects))


def check_word(word: str, expected: Collection[str], category: str) -> None:
    if word not in expected:
        similar = difflib.get_close_matches(word[:40], expected, n=1)
        hint = f"Did you mean '{similar[0]}'?" if similar else f"Use: {', '.join(expected)}."
        raise InvalidInputError(f"{word[:40]!r} is not a known {category}. {hint}")


def _parse_handshape(words: list[str], handshape: Handshape | None) -> Handshape:
    """Apply a named shape or a `+`-separated digit list to `handshape`, or to a fist."""
    names, modifiers = words[0].split("+"), words[1:]
    check_word(names[0], _FIRST_WORDS, "word")
    if words[0] in HANDSHAPES:
        handshape, names = HANDSHAPES[words[0]], list(FINGERS)
    elif names[0] not in _DIGITS:
        raise InvalidInputError(f"{' '.join(words)[:80]!r} has missing or extra words.")
    handshape = handshape or Handshape()
    if names == ["thumb"]:
        for modifier in modifiers:
            check_word(modifier, list(ThumbState), "thumb position")
        return replace(handshape, thumb=ThumbState(modifiers[-1] if modifiers else "extended"))
    for name in names:
        check_word(name, _DIGITS, "finger")
    state = None if words[0] in HANDSHAPES else FingerState.STRAIGHT
    for modifier in modifiers:
        check_word(modifier, [*FingerState, *Spacing], "finger position")
        if modifier in Spacing:
            handshape = replace(handshape, spacing=Spacing(modifier))
        else:
            state = FingerState(modifier)
    if "thumb" in names:
        thumb = ThumbState.EXTENDED if state is FingerState.STRAIGHT else ThumbState.OPPOSED
        handshape = replace(handshape, thumb=thumb)
    fingers = zip(FINGERS, handshape.fingers, strict=True)
    states = tuple(state if state and name in names else old for name, old in fingers)
    return replace(handshape, fingers=states)


def _parse_contact(point: str, words: list[str]) -> Contact:
    check_word(point, HAND_POINTS, "point of the hand")
    on_other_hand = words[:1] == ["other"]
    location, *offsets = words[on_other_hand:] or [""]
    check_word(location, [*HAND_POINTS, *ARM_POINTS] if on_other_hand else LOCATIONS, "location")
    return Contact(point, location, on_other_hand, _parse_offset(offsets))


def _parse_effect(kind: EffectKind, words: list[str]) -> Effect:
    axis_count = _AXIS_COUNTS.get(kind, 0)
    if not axis_count <= len(words) <= axis_count + bool(axis_count):
        usage = " ".join([kind, *["DIRECTION"] * axis_count, "[CENTIMETERS]" * bool(axis_count)])
        raise InvalidInputError(f"Write '{usage.strip()}', not {' '.join([kind, *words])[:80]!r}.")
    amplitude = words[-1] if len(words) > axis_count else str(_DEFAULT_AMPLITUDE_CENTIMETERS)
    return Effect(kind, tuple(_parse_offset([word, amplitude]) for word in words[:axis_count]))


def _parse_offset(words: list[str]) -> Vector:
    """The sum of `DIRECTION CENTIMETERS` pairs, in body units."""
    offset = np.zeros(3)
    for word, distance in zip(words[::2], [*words[1::2], ""], strict=False):
        direction = _parse_direction(word)
        if (
            not re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", distance)
            or float(distance) > MAX_CENTIMETERS
        ):
            raise InvalidInputError(
                f"'{word}' needs a distance from 0 to {MAX_CENTIMETERS} centimeters, not"
                f" {distance[:40]!r}."
            )
        offset += np.multiply(direction, float(distance) / CENTIMETERS_PER_UNIT)
    if np.linalg.norm(offset) * CENTIMETERS_PER_UNIT > 2 * MAX_CENTIMETERS:
        raise InvalidInputError(f"The offsets add up to over {2 * MAX_CENTIMETERS} centimeters.")
    return offset[0], offset[1], offset[2]


def _parse_direction(text: str) -> Vector:
    """A unit vector for one direction, or for the sum of several joined by `-`."""
    for word in (words := text.split("-")):
        check_word(word, DIRECTIONS, "direction")
    total = np.sum([DIRECTIONS[word] for word in words], axis=0)
    if not total.any():
        raise InvalidInputError(f"The directions in {text[:40]!r} cancel each other.")
    x, y, z = (total / np.linalg.norm(total)).tolist()
    return x, y, z
