import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.domain.errors import InvalidInputError
from sonqol.packs.notation.parser import MAX_FILE_BYTES, parse_notation, read_notation
from sonqol.packs.notation.syntax import DIRECTIONS, FingerState, Symmetry, ThumbState

POSE = "flat, fingers up, palm out, at side"
TEXT = f"# A comment\n\n집 = both {POSE} > move down 7 # a remark\n눈#2 = [집] then {POSE}\n"


def parse_movement(text):
    return parse_notation(f"word = {text}")[0].forms[0][0]


def test_parses_ids_references_remarks_and_line_numbers():
    house, snow = parse_notation(TEXT)
    assert (house.sign_id, house.line_number, house.remark) == ("집", 3, "a remark")
    assert house.forms[0][0].left is Symmetry.MIRRORED
    assert snow.sign_id == "눈#2"
    assert snow.forms == ((house.forms[0][0], parse_movement(POSE)),)


def test_a_reference_may_name_any_synonym():
    greeting, reference = parse_notation(f"hello/hi = {POSE}\nwelcome = [hi]")
    assert reference.forms == greeting.forms


def test_a_keyframe_inherits_the_handshape_and_directions_that_it_omits():
    first, second = parse_movement(f"{POSE} > palm in, move down 7, twice").right.keyframes
    assert (second.handshape, second.finger_direction) == (first.handshape, DIRECTIONS["up"])
    assert (second.palm_direction, second.displacement) == (DIRECTIONS["in"], (0, 0.2, 0))


def test_a_later_handshape_phrase_changes_only_the_fingers_that_it_names():
    movement = parse_movement("open, index hooked, thumb across, fingers up, palm out, at side")
    handshape = movement.right.keyframes[0].handshape
    assert handshape.fingers == (FingerState.HOOKED, *[FingerState.STRAIGHT] * 3)
    assert handshape.thumb is ThumbState.ACROSS


def test_alternatives_give_one_form_each():
    (line,) = parse_notation("word = flat, fingers up/left, palm out/in, at side")
    keyframes = [form[0].right.keyframes[0] for form in line.forms]
    assert [(one.finger_direction, one.palm_direction) for one in keyframes] == [
        (DIRECTIONS["up"], DIRECTIONS["out"]),
        (DIRECTIONS["left"], DIRECTIONS["in"]),
    ]


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", TEXT).rstrip().encode(),
        TEXT.replace(" =", "\t＝").replace(", ", "，\u00a0").replace("flat", "Flat").encode(),
    ],
    ids=["BOM", "UTF-16 and CRLF", "CR", "NFD", "full-width punctuation"],
)
def test_reads_files_as_editors_save_them(tmp_path, content):
    (path := tmp_path / "words.signs").write_bytes(content)
    assert read_notation(path) == parse_notation(TEXT)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (POSE, "then '='"),
        ("a = flta, fingers up, palm out, at side", "Did you mean 'flat'?"),
        ("a = flat, fingers up, palm out, at forhead", "Did you mean 'forehead'?"),
        ("a = flat, fingers up, at side", "first keyframe needs"),
        ("a = flat, fingers up, palm down, at side", "on one axis"),
        ("a = flat, fingers up-down, palm out, at side", "cancel each other"),
        (f"a = {POSE} > move down", "needs a distance"),
        (f"a = {POSE} > move down 61", "0 to 60 centimeters"),
        (f"a = {POSE} >", "keyframe is empty"),
        (f"a = {POSE}, circle up", "circle DIRECTION DIRECTION"),
        (f"a = {POSE}; {POSE}", "two clauses"),
        (f"a = left {POSE}", "A movement is the right hand"),
        ("a = flat, fingers up, palm out, at other palm", "'; left ...'"),
        ("a = [a]", "not defined"),
        (f"a = {POSE}{' > fist' * 8}, twice", "16 keyframes"),
        (f"[?] = {POSE}", "cannot be a sign's word"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(line, expected):
    with pytest.raises(InvalidInputError, match=r"^words\.signs, line 2: ") as raised:
        parse_notation(f"valid = {POSE}\n{line}", "words.signs")
    assert expected in str(raised.value)


def test_reports_every_invalid_line():
    with pytest.raises(InvalidInputError, match=r"line 1: .*\n.*line 3: "):
        parse_notation(f"a\nb = {POSE}\nc")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (TEXT.encode("cp949"), "line 3: the text is not UTF-8"),
        (b"#" * (MAX_FILE_BYTES + 1), "over the limit"),
        (b"# only a comment", "defines no sign"),
    ],
    ids=["CP949", "too large", "empty"],
)
def test_rejects_an_unusable_file(tmp_path, content, expected):
    (path := tmp_path / "words.signs").write_bytes(content)
    with pytest.raises(InvalidInputError, match=expected):
        read_notation(path)


@given(st.integers(0, len(TEXT)), st.integers(0, 9), st.text(" ,;>/+-=#[]\n7a", max_size=3))
def test_an_edited_file_parses_or_raises_invalid_input_error(index, deleted_count, inserted):
    text = TEXT[:index] + inserted + TEXT[index + deleted_count :]
    with suppress(InvalidInputError):
        assert all(line.sign_id and line.forms for line in parse_notation(text))
