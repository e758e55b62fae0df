"""The parameters in which one synthetic signer and camera differ from another."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from sonqol.packs.notation.hand_model import FINGER_ANGLES, JOINT_COUNT
from sonqol.packs.notation.syntax import Array


@dataclass(frozen=True, eq=False)
class SignerParameters:
    """The defaults perform a line as written. Lengths are in body units, angles in radians."""

    palm_length: float = 0.275
    amplitude_scale: float = 1.0
    duration_scale: float = 1.0
    wrist_relaxation: float = 0.2
    """The weight of the forearm's direction in the hand's, against 1 for the written one."""
    upward_tilt: float = 0.2
    """The weight of "up" in the hand's direction: a hand said to be level is rarely held so."""
    space_offset: Array = field(default_factory=lambda: np.zeros(3))
    """Added to locations in front of the body; a fraction of it to locations on the body."""
    direction_offset: Array = field(default_factory=lambda: np.zeros((2, 3)))
    """For the left hand, then the right."""
    roll_offset: Array = field(default_factory=lambda: np.zeros(2))
    joint_offset: Array = field(default_factory=lambda: np.zeros(JOINT_COUNT))
    camera_distance: float = 6.0
    camera_yaw: float = 0.0
    transition_fraction: float = 0.5
    """How much of the rise from rest and of the return to it the example includes."""

    @classmethod
    def sample(cls, generator: np.random.Generator) -> Self:
        joint_offset = generator.normal(0, 0.1, JOINT_COUNT)
        # Fingers flex together, and abduction varies less than flexion.
        angles = joint_offset[FINGER_ANGLES].reshape(4, 4)
        angles *= 0.4
        angles[:, 1:] += generator.normal(0.03, (0.15, 0.08, 0.05))
        return cls(
            palm_length=generator.uniform(0.25, 0.31),
            amplitude_scale=generator.uniform(0.7, 1.3),
            duration_scale=generator.uniform(0.8, 1.25),
            wrist_relaxation=generator.uniform(0.1, 0.7),
            upward_tilt=generator.uniform(0.1, 0.55),
            space_offset=generator.normal(0, (0.08, 0.16, 0.08)),
            direction_offset=generator.normal(0, 0.22, (2, 3)),
            roll_offset=generator.normal(0, 0.32, 2),
            joint_offset=joint_offset,
            camera_distance=generator.uniform(4, 8),
            camera_yaw=generator.normal(0, 0.1),
            transition_fraction=generator.uniform(0.2, 0.9),
        )
