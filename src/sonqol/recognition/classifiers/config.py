"""What a trained pack says of its network, so that serving feeds it as training did."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import BaseModel, Field, PositiveInt

FRAMES = "frames"
FRAME_SIZE = 64


class Recipe(StrEnum):
    LSTM_AUGMENTED = "lstm-augmented"
    LSTM_1024 = "lstm-1024"
    BILSTM_FLOW = "bilstm-flow"
    CRNN = "crnn"


class ClassifierConfig(BaseModel, frozen=True):
    """A recipe, with those of its options that change the features."""

    recipe: Recipe
    flow: int = Field(default=10, ge=0, le=100)
    """`bilstm-flow`: each region's side, in percent of the picture's height. 0 is no flow."""
    subtract_background: bool = True
    """`crnn`."""

    @property
    def cue(self) -> str | int | None:
        """What it needs of a video beyond landmarks: `FRAMES`, or flow in regions of this size."""
        if self.recipe is Recipe.BILSTM_FLOW:
            return self.flow or None
        return FRAMES if self.recipe is Recipe.CRNN else None

    @property
    def window(self) -> tuple[int, int]:
        """The network's input: its steps, and the values in each."""
        return {
            Recipe.LSTM_AUGMENTED: (30, 257),
            Recipe.LSTM_1024: (60, 258),
            Recipe.BILSTM_FLOW: (30, 176 if self.flow else 92),
            Recipe.CRNN: (20, 134 + FRAME_SIZE**2),
        }[self.recipe]


class Training(BaseModel, frozen=True):
    design: ClassifierConfig
    examples: tuple[PositiveInt, ...] = Field(min_length=2)
    """The network has an output for each of the pack's first signs. This is how many examples
    each had then; any after those were taught later."""
    trust: float = Field(gt=0, lt=1)
    """How often the network was right on clips that it had not learned."""
    sign_seconds: float = Field(ge=0.1, le=10)
    """The length of a long sign among the examples."""


@dataclass(frozen=True, eq=False)
class Trained:
    training: Training
    onnx: bytes
