import cmath

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sonqol.recognition.track import POSE_POINTS, SHOULDERS
from sonqol.recognition.tracking.crop import Crop, flat
from sonqol.recognition.tracking.detections import Body, Hand
from sonqol.recognition.tracking.flow import hand_change, hand_shift
from sonqol.recognition.tracking.sides import Candidate, assign_sides
from sonqol.recognition.tracking.track_builder import TrackBuilder
from sonqol.recognition.tracking.view import View
from sonqol.recognition.video import Picture

TEXTURE = cv2.resize(np.random.default_rng(0).integers(0, 256, (16, 16, 3), np.uint8), (400, 400))
VIEW = View(Picture(0, TEXTURE))
LEFT, RIGHT = 280 + 200j, 120 + 200j


def hand_at(place, rightness=0.5, score=0.99, size=80):
    spread = np.random.default_rng(1).uniform(-20, 20, (21, 3))
    points = np.float32(spread + np.array([place.real, place.imag, 0]))
    return Hand(VIEW, score, points, rightness, Crop(place, -1j * size))


def body_with_hands_at(left, right):
    points = np.zeros((POSE_POINTS, 3), np.float32)
    points[SHOULDERS, :2] = [[250, 150], [150, 150]]
    points[15:23, :2] = [[left.real, left.imag], [right.real, right.imag]] * 4
    return Body(VIEW, 1, points, np.ones(POSE_POINTS, np.float32), Crop(200 + 300j, -600j))


@settings(max_examples=20)
@given(st.floats(-cmath.pi, cmath.pi), st.floats(60, 400))
def test_a_point_in_a_cut_is_restored_to_its_place(turn, side):
    pixels = np.zeros((800, 800, 3), np.uint8)
    pixels[404:416, 384:396] = 255
    crop = Crop(400 + 400j, cmath.rect(side, turn))
    light = View(Picture(0, pixels)).cut(crop, 64)[..., 0].astype(float)
    rows, columns = np.indices(light.shape) + 0.5
    middle = np.float32([np.average(columns, weights=light), np.average(rows, weights=light)])
    assert abs(flat(crop.restore(middle, 64)) - (390 + 410j)) < side / 64


@given(st.integers(-10, 10), st.integers(-10, 10))
def test_flow_measures_a_shift(across, down):
    moved = View(Picture(0.1, np.roll(TEXTURE, (down, across), (0, 1))))
    shift, doubt = hand_shift(hand_at(200 + 200j), moved)
    assert abs(shift - complex(across, down)) < 1.5
    assert doubt < 0.03


@given(st.integers(-10, 10), st.integers(-10, 10))
def test_a_hand_that_only_moves_is_told_from_one_that_changes(across, down):
    hand, shift = hand_at(200 + 200j), complex(across, down)
    moved = np.roll(TEXTURE, (down, across), (0, 1))
    assert hand_change(hand, View(Picture(0.1, moved)), shift) < 0.05
    moved[: 200 + down] ^= 128
    assert hand_change(hand, View(Picture(0.1, moved)), shift) > 0.3


def test_movement_is_noticed_as_well_in_dim_light():
    def change(light):
        before, after = (
            View(Picture(0, (pixels * light).astype(np.uint8)))
            for pixels in (TEXTURE, np.roll(TEXTURE, 20, 0))
        )
        return after.change(before, after.whole)

    assert change(0.1) == pytest.approx(change(1), abs=0.2)


@pytest.mark.parametrize("arms", [(LEFT, RIGHT), (RIGHT, LEFT)], ids=["open", "crossed"])
@given(st.floats(0, 1), st.floats(0, 1), st.booleans())
def test_hands_go_to_the_arms_that_they_are_on(arms, one_shape, other_shape, was_swapped):
    hands = [hand_at(arms[0], one_shape), hand_at(arms[1], other_shape)]
    candidates = [Candidate(hand, side ^ was_swapped) for side, hand in enumerate(hands)]
    assert assign_sides(body_with_hands_at(*arms), candidates) == hands


def test_one_hand_seen_twice_goes_to_the_side_that_its_shape_says():
    twice = [Candidate(hand_at(LEFT + side, rightness=0.95), side) for side in (0, 1)]
    assert assign_sides(body_with_hands_at(LEFT, LEFT), twice) == [None, twice[1].hand]


@pytest.mark.parametrize(
    "stray",
    [
        pytest.param(hand_at(900 + 200j), id="a neighbour's hand"),
        pytest.param(hand_at(420 + 200j), id="a neighbour's hand within reach"),
        pytest.param(hand_at(200 + 60j, score=0.6), id="a face taken for a hand"),
        pytest.param(hand_at(200 + 120j, size=40), id="a neck taken for one with certainty"),
    ],
)
def test_what_is_not_the_signers_hand_is_left_out(stray):
    assert assign_sides(body_with_hands_at(LEFT, RIGHT), [Candidate(stray, 0)]) == [None, None]


@pytest.mark.parametrize("size", [30, 160], ids=["a wrist", "a forearm"])
def test_a_hand_of_a_hands_size_wins_its_arm_from_a_surer_reading_of_another_size(size):
    odd, usual = hand_at(LEFT, size=size), hand_at(LEFT + 5, score=0.7)
    candidates = [Candidate(odd, 0), Candidate(usual, 0)]
    assert assign_sides(body_with_hands_at(LEFT, 200 + 900j), candidates)[0] is usual


@pytest.mark.parametrize(("right_arm", "hands_kept"), [(RIGHT, 1), (LEFT - 10, 2)])
def test_two_readings_in_one_place_are_two_hands_only_if_both_arms_lead_there(
    right_arm, hands_kept
):
    candidates = [Candidate(hand_at(LEFT), 0), Candidate(hand_at(LEFT - 12), 1)]
    assert (
        sum(map(bool, assign_sides(body_with_hands_at(LEFT, right_arm), candidates))) == hands_kept
    )


def test_the_pose_is_interpolated_between_sampled_frames_but_not_across_an_absence():
    record = TrackBuilder([0.0])
    record.add(1, body_with_hands_at(100 + 0j, 0j), in_view=True)
    record.add(2, None, in_view=True)
    record.add(5, body_with_hands_at(500 + 0j, 0j), in_view=True)
    record.add(6, None, in_view=True)
    record.add(7, None, in_view=False)
    record.add(8, body_with_hands_at(900 + 0j, 0j), in_view=True)
    wrists = record.track(200, 100).points[:, 15, 0]
    assert wrists == pytest.approx([np.nan, 1, 2, 5, 5, np.nan, 9], nan_ok=True)
