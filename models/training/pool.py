"""Shuffles the crops of many scenes together, so that a batch is not all of one table."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor

from deckseer.recognizer.geometry import Array

_SIZE = 24_000
_USES = 3  # Cutting a crop costs more than learning from it.


class Pool:
    def __init__(self, more: Callable[[], Sequence[tuple[Array, ...]]], chance: Random) -> None:
        self._more, self._chance = more, chance
        self._samples: list[tuple[Array, ...]] = []

    def batch(self, size: int) -> list[Tensor]:
        while len(self._samples) < _SIZE:
            self._samples += [*self._more()] * _USES
        taken = [self._samples.pop(self._chance.randrange(len(self._samples))) for _ in range(size)]
        return [torch.from_numpy(np.stack(part)) for part in zip(*taken, strict=True)]
