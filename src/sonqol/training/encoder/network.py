"""The network: a shared reader for each hand, temporal blocks, and attention pooling."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from sonqol.recognition.features.hands import STEPS
from sonqol.recognition.features.vectors import FEATURES

WIDTH = 192
EMBEDDING = 256
_BLOCKS = 4
_POOLS = 2
_CROWD = 1000
_CROWD_FOCUS = 12.0


class Block(nn.Module):
    """Mixes each channel over neighbouring steps, then the channels at each step."""

    def __init__(self, skip_rate: float) -> None:
        super().__init__()
        self.skip_rate = skip_rate
        self.over_time = nn.Conv2d(WIDTH, WIDTH, (1, 5), padding=(0, 2), groups=WIDTH)
        self.over_channels = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.GELU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, steps: Tensor) -> Tensor:
        # As a channels-last picture one step high, which is the CPU's fast path.
        nearby = self.over_time(steps[:, None].permute(0, 3, 1, 2)).permute(0, 2, 3, 1)[:, 0]
        change: Tensor = self.over_channels(steps + nearby)
        if self.training:
            change = change * functional.dropout(torch.ones_like(change[:, :1, :1]), self.skip_rate)
        return steps + change


class SignEncoder(nn.Module):
    """Shaped features, leading hand first -> an embedding and the log-odds of one whole sign."""

    def __init__(self) -> None:
        super().__init__()
        self.hand = nn.Sequential(
            nn.Linear(FEATURES, 256), nn.GELU(), nn.Linear(256, 128), nn.GELU()
        )
        self.hands = nn.Linear(2 * 128, WIDTH)
        self.order = nn.Parameter(torch.zeros(STEPS, WIDTH))
        self.blocks = nn.Sequential(*(Block(skip_rate=0.1) for _ in range(_BLOCKS)))
        self.norm = nn.LayerNorm(WIDTH)
        self.attention = nn.Linear(WIDTH, _POOLS)
        self.dropout = nn.Dropout(0.2)
        self.embedding = nn.Sequential(
            nn.Linear(_POOLS * WIDTH, EMBEDDING), nn.BatchNorm1d(EMBEDDING, affine=False)
        )
        self.wholeness = nn.Sequential(nn.Linear(_POOLS * WIDTH, 64), nn.GELU(), nn.Linear(64, 1))

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        steps = self.hands(self.hand(features).flatten(2))
        steps = self.norm(self.blocks(steps + self.order.to(steps.dtype)))
        weights = self.attention(steps).softmax(dim=1).transpose(1, 2)
        pooled = self.dropout((weights @ steps).flatten(1))
        embedding = functional.normalize(self.embedding(pooled).float())
        return embedding, self.wholeness(pooled)[:, 0].float()


class SignClassifier(nn.Module):
    """The encoder, with a centre for each sign that it is trained on."""

    def __init__(self, signs: int) -> None:
        super().__init__()
        self.encoder = SignEncoder()
        self.centres = nn.Parameter(torch.randn(signs, EMBEDDING) * 0.02)

    def keep_only_crowd(self) -> None:
        """Serving needs only a sample of the centres, to stand for signs at large."""
        sample = self.centres.detach()[:: len(self.centres) // _CROWD + 1]
        self.centres = nn.Parameter(functional.normalize(sample))

    def forward(self, features: Tensor) -> Tensor:
        """What is served: for each window, its embedding, wholeness and crowding in one row."""
        embedding, wholeness = self.encoder(features)
        crowding = (embedding @ self.centres.T * _CROWD_FOCUS).logsumexp(dim=1) / _CROWD_FOCUS
        return torch.cat([embedding, wholeness[:, None], crowding[:, None]], dim=1)
