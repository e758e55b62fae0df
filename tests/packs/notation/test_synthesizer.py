import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.packs.example import Origin
from sonqol.packs.notation.arm_model import LOCATIONS, compute_hand
from sonqol.packs.notation.hand_model import compute_joints, compute_landmarks
from sonqol.packs.notation.parser import parse_notation
from sonqol.packs.notation.phrases import HANDSHAPES
from sonqol.packs.notation.signer import SignerParameters
from sonqol.packs.notation.syntax import DIRECTIONS
from sonqol.packs.notation.synthesizer import EXAMPLES_PER_LINE, synthesize_signs, synthesize_track
from sonqol.packs.notation.trajectory import compute_trajectory

LEFT, RIGHT = 0, 1
THUMB_TIP, INDEX_KNUCKLE, INDEX_TIP, LITTLE_KNUCKLE = 4, 5, 8, 17
ORTHOGRAPHIC = SignerParameters(transition_fraction=0, camera_distance=1e6)


def parse_form(text):
    return parse_notation(f"word = {text}")[0].forms[0]


def synthesize_hands(text):
    return synthesize_track(parse_form(text), ORTHOGRAPHIC).hands


def test_the_named_point_is_at_the_named_location():
    hands = synthesize_hands("index, fingers up, palm in, tip at nose")
    assert hands[0, RIGHT, INDEX_TIP, :2] == pytest.approx(LOCATIONS["nose"][:2], abs=0.01)
    assert np.isnan(hands[:, LEFT]).all()


def test_a_contact_with_the_other_hand_follows_that_hand():
    hands = synthesize_hands(
        "index, fingers left, palm in, tip at other thumb > tip at other thumb;"
        " left thumb, fingers out, palm right, at front > move up 14"
    )
    assert hands[:, RIGHT, INDEX_TIP, :2] == pytest.approx(hands[:, LEFT, THUMB_TIP, :2], abs=0.05)
    assert hands[0, LEFT, 0, 1] - hands[-1, LEFT, 0, 1] == pytest.approx(14 / 35, abs=0.01)


def test_a_right_palm_that_faces_the_camera_has_its_thumb_toward_the_midline():
    hand = synthesize_hands("fist, fingers up, palm out, at side")[0, RIGHT]
    assert 0 > hand[INDEX_KNUCKLE, 0] > hand[LITTLE_KNUCKLE, 0]
    assert hand[INDEX_TIP, 2] < hand[INDEX_KNUCKLE, 2]


def test_both_is_the_mirror_image_and_equals_an_explicit_left_clause():
    right = "index, fingers up-left, palm in, at cheek right 5 > move right 9"
    hands = synthesize_hands(f"both {right}")
    assert hands[:, LEFT] * (-1, 1, 1) == pytest.approx(hands[:, RIGHT], abs=1e-5)
    left = "left index, fingers up-right, palm in, at cheek left 5 > move left 9"
    assert synthesize_hands(f"{right}; {left}") == pytest.approx(hands, abs=1e-5)


@pytest.mark.parametrize(
    ("symmetry", "direction", "expected"),
    [("both", "left", -1), ("parallel", "left", 1), ("both", "up", 1), ("alternating", "up", -1)],
)
def test_the_symmetry_sets_the_phase_between_the_hands(symmetry, direction, expected):
    hands = synthesize_hands(f"{symmetry} fist, fingers up, palm out, at side, shake {direction}")
    wrists = hands[:, :, 0, int(direction == "up")]
    assert np.corrcoef(wrists.T)[0, 1] == pytest.approx(expected, abs=0.01)


def test_a_palm_turns_from_up_to_down_with_the_thumb_on_top():
    hands = synthesize_hands("open, fingers out, palm up, at side > palm down")[:, RIGHT]
    middle = hands[np.abs(hands[:, INDEX_KNUCKLE, 0] - hands[:, LITTLE_KNUCKLE, 0]).argmin()]
    assert middle[THUMB_TIP, 1] < middle[LITTLE_KNUCKLE, 1] - 0.15


@pytest.mark.parametrize("state", ["rounded", "pinched"])
@pytest.mark.parametrize(("finger", "tip"), [("index", 8), ("middle", 12), ("ring", 16)])
def test_the_thumb_touches_a_rounded_or_pinched_finger(finger, tip, state):
    (movement,) = parse_form(f"{finger} {state}, fingers up, palm out, at side")
    landmarks = compute_landmarks(compute_joints(movement.right.keyframes[0].handshape))
    assert np.linalg.norm(landmarks[THUMB_TIP] - landmarks[tip]) < 0.2


def test_examples_are_seeded_by_their_own_line_and_differ_from_each_other():
    line = "a = flat, fingers up, palm out, at side, wave"
    alone = synthesize_signs(parse_notation(line))["a"]
    text = f"b = fist, fingers up, palm in, at chin\n{line}\na = [b]"
    among_others = synthesize_signs(parse_notation(text))["a"]
    digests = [example.digest for example in among_others]
    assert digests[:EXAMPLES_PER_LINE] == [example.digest for example in alone]
    assert len(set(digests)) == 2 * EXAMPLES_PER_LINE
    assert [example.variant for example in among_others[::EXAMPLES_PER_LINE]] == [0, 1]
    assert {example.origin for example in among_others} == {Origin.NOTATION}


def test_a_sign_below_the_visible_area_still_has_a_hand():
    lines = parse_notation("a = fist, fingers down, palm in, at waist down 40")
    for example in synthesize_signs(lines)["a"]:
        assert example.sign().hand_seen[:, RIGHT].sum() > 1


@given(
    st.sampled_from(list(HANDSHAPES)),
    st.permutations(list(DIRECTIONS)),
    st.sampled_from(list(LOCATIONS)),
    st.integers(0, 1000),
)
def test_bone_lengths_are_constant_in_any_movement(handshape, directions, location, seed):
    fingers, palm = (
        directions[0],
        next(
            name for name in directions if not np.dot(DIRECTIONS[name], DIRECTIONS[directions[0]])
        ),
    )
    form = parse_form(
        f"{handshape}, fingers {fingers}, palm {palm}, tip at {location}"
        " > open, fingers up, palm out, at side, nod"
    )
    signer = SignerParameters.sample(np.random.default_rng(seed))
    poses = compute_trajectory(form, signer)
    hands = compute_hand(poses[:, RIGHT], signer.palm_length)
    lengths = np.linalg.norm(np.diff(hands[:, 1:].reshape(-1, 5, 4, 3), axis=2), axis=-1)
    assert np.ptp(lengths, axis=0).max() < 1e-4
