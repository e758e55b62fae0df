"""Each recipe's network: `[batch, steps, values]` to a logit for each sign."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from sonqol.recognition.classifiers.config import FRAME_SIZE

_FILTERS = (1, 32, 64, 128, 256, 512)
_PICTURE_WEIGHT = 0.1


class Centred(nn.Module):
    """Takes away each value's mean over the training clips."""

    mean: Tensor

    def __init__(self, mean: Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", mean)

    def forward(self, windows: Tensor) -> Tensor:
        return windows - self.mean


class Recurrent(nn.Module):
    """An LSTM that returns its output at every step."""

    def __init__(self, values: int, units: int, *, both_ways: bool = False) -> None:
        super().__init__()
        self.lstm = nn.LSTM(values, units, batch_first=True, bidirectional=both_ways)

    def forward(self, steps: Tensor) -> Tensor:
        outputs: Tensor = self.lstm(steps)[0]
        return outputs


class OverTime(nn.Module):
    def forward(self, steps: Tensor) -> Tensor:
        return steps.mean(dim=1)


class SeenFrames(nn.Module):
    """Replaces the grey frame at the end of each step by what five convolutions make of it."""

    def __init__(self, values: int) -> None:
        super().__init__()
        self.landmarks = values - FRAME_SIZE**2
        self.layers = nn.Sequential()
        side = FRAME_SIZE
        for before, after in pairwise(_FILTERS):
            # Over a single pixel, all but the middle of a 3 × 3 kernel would see only padding.
            reach = int(side > 1)
            self.layers.append(nn.Conv2d(before, after, 1 + 2 * reach, 2, reach, bias=False))
            if side > 2:
                self.layers.append(nn.MaxPool2d(2))
            self.layers.extend([nn.BatchNorm2d(after), nn.ReLU()])
            side = max(side // 4, 1)
        self.layers.to(memory_format=torch.channels_last)

    def forward(self, steps: Tensor) -> Tensor:
        frames = steps[..., self.landmarks :].reshape(-1, 1, FRAME_SIZE, FRAME_SIZE)
        seen = self.layers(frames).reshape(-1, steps.shape[1], _FILTERS[-1])
        return torch.cat([steps[..., : self.landmarks], seen * _PICTURE_WEIGHT], dim=-1)


def lstm_augmented(values: int, signs: int) -> nn.Module:
    return nn.Sequential(
        *(Recurrent(values, 256), nn.Dropout(0.2), Recurrent(256, 256), OverTime()),
        *(nn.Dropout(0.2), nn.Linear(256, 128), nn.ReLU(), nn.Linear(128, signs)),
    )


def lstm_1024(values: int, signs: int) -> nn.Module:
    return nn.Sequential(
        Recurrent(values, 1024), OverTime(), nn.Dropout(0.5), nn.Linear(1024, signs)
    )


def bilstm_flow(values: int, signs: int) -> nn.Module:
    return nn.Sequential(Recurrent(values, 128, both_ways=True), OverTime(), nn.Linear(256, signs))


def crnn(values: int, signs: int) -> nn.Module:
    seen = SeenFrames(values)
    return nn.Sequential(
        *(seen, Recurrent(seen.landmarks + _FILTERS[-1], 64), Recurrent(64, 128)),
        *(Recurrent(128, 64), OverTime()),
        *(nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, signs)),
    )
