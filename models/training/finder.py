"""The finder: for every cell of a picture, the card that shows there and any corner index."""

from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.art.face import tinted
from datasets.scenes.generate import Scene
from datasets.scenes.store import SceneStore
from deckseer.recognizer.geometry import Array, axes
from deckseer.recognizer.reading.crops import INDEX_UNIT, KINDS, LENGTH_UNIT, OFFSET_UNIT
from models.training.layers import Residual, conv, planes
from models.training.lesson import Lesson

SIDE = 256


class Finder(nn.Module):
    """Gives `cards` at stride 8 and `indices` at stride 4, laid out as the model card says."""

    def __init__(self) -> None:
        super().__init__()
        self.to4 = nn.Sequential(conv(3, 16, 2), conv(16, 24, 2), Residual(24))
        self.to8 = nn.Sequential(conv(24, 48, 2), Residual(48))
        self.to16 = nn.Sequential(conv(48, 80, 2), Residual(80), Residual(80))
        self.to32 = nn.Sequential(conv(80, 112, 2), Residual(112), Residual(112, 2), Residual(112))
        self.from32, self.up16 = conv(112, 80, size=1), nn.Sequential(Residual(80), Residual(80))
        self.from16, self.side8 = conv(80, 56, size=1), conv(48, 56, size=1)
        self.up8 = Residual(56)
        self.cards = nn.Sequential(conv(56, 96, size=1), nn.Conv2d(96, 16, 1))
        self.from8 = conv(56, 24, size=1)
        self.indices = nn.Sequential(conv(24, 16), nn.Conv2d(16, 7, 1))
        self.indices[1].bias.data[0] = -4

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        def doubled(x: Tensor) -> Tensor:
            return functional.interpolate(x, scale_factor=2)

        x = planes(pictures)
        brightest = functional.avg_pool2d(x, 8).amax((1, 2, 3), keepdim=True)
        at4 = self.to4(x * (4 / (brightest + 20)) - 2)
        at8 = self.to8(at4)
        at16 = self.to16(at8)
        at16 = self.up16(at16 + doubled(self.from32(self.to32(at16))))
        at8 = self.up8(self.side8(at8) + doubled(self.from16(at16)))
        return self.cards(at8), self.indices(at4 + doubled(self.from8(at8)))


def _shape(corners: Array) -> list[float]:
    """An outline as numbers that are the same from either end of the card, so that none jumps as it turns."""
    right, up = axes(corners)
    long, turn = float(np.hypot(*up)), np.arctan2(up[1], up[0])
    across = abs(up[0] * right[1] - up[1] * right[0]) / long
    taper = (corners[0] + corners[2] - corners[1] - corners[3]) / 4
    return [
        *corners.mean(0),
        np.log(long / LENGTH_UNIT),
        np.log(across / LENGTH_UNIT / 0.65),
        *(f(times * turn) for times in (2, 4) for f in (np.cos, np.sin)),
        float(right @ up) / long / across,
        *(taper / long * 10),
    ]


def _sample(scene: Scene, chance: Random) -> tuple[Array, ...]:
    """A random window of a scene, turned at random, with its targets."""
    picture = scene.picture()
    left, top = (4 * chance.randint(0, (len(picture) - SIDE) // 4) for _ in range(2))
    picture = picture[top : top + SIDE, left : left + SIDE]
    owners = scene.owners[top // 4 : (top + SIDE) // 4, left // 4 : (left + SIDE) // 4]
    turn = np.eye(2)
    for _ in range(chance.randrange(4)):
        picture, owners, turn = np.rot90(picture), np.rot90(owners), turn @ [[0, -1], [1, 0]]

    def moved(points: Array) -> Array:
        return np.asarray((points - (left, top) - SIDE / 2) @ turn + SIDE / 2)

    shapes = np.zeros((len(scene.cards) + 1, 13), np.float32)
    heat, marks = np.zeros((2, 64, 64), np.float32), np.zeros((7, 64, 64), np.float32)
    shown = np.bincount(owners.ravel(), minlength=len(shapes))
    for owner, card in enumerate(scene.cards, 1):
        if shown[owner]:
            # A sliver counts for less than a whole card, and a large card for little more than a small one.
            weight = (200 / (shown[owner] + 60)) ** 0.6 * min(1, 0.25 + 2 * card.visible)
            shapes[owner] = [*_shape(moved(card.corners)), KINDS.index(card.kind), weight]
        for index in card.indices:
            inward = (card.corners.mean(0) - index.centre) @ turn
            _mark(
                heat,
                marks,
                moved(index.centre),
                index.up @ turn,
                inward,
                min(index.rank_shown, index.suit_shown),
            )
    picture = cv2.convertScaleAbs(
        tinted(np.ascontiguousarray(picture), chance, 0.08), alpha=chance.uniform(0.8, 1.15)
    )
    cells = shapes[owners[chance.randrange(2) :: 2, chance.randrange(2) :: 2]].transpose(2, 0, 1)
    return picture, cv2.resize((owners > 0).astype(np.float32), (32, 32)), cells, heat, marks


def _mark(heat: Array, marks: Array, centre: Array, up: Array, inward: Array, shown: float) -> None:
    """Adds one index to the heat map (or to its mask of cells not judged) and to the maps of its pose."""
    column, row = (centre // 4).astype(int)
    if shown < 0.35 or not (0 <= column < 64 and 0 <= row < 64):
        return
    size = float(np.hypot(*up))
    rows, columns = slice(max(0, row - 5), min(64, row + 6)), slice(max(0, column - 5), min(64, column + 6))
    y, x = np.mgrid[rows, columns]
    dx, dy = centre[0] / 4 - x - 0.5, centre[1] / 4 - y - 0.5
    bump = np.exp(-(dx**2 + dy**2) / (2 * max(0.7, size / 14) ** 2))
    if shown < 0.75 or size < 4 or min(*centre, *(SIDE - centre)) < size * 0.4:
        heat[1, rows, columns] = np.maximum(heat[1, rows, columns], bump > 0.05)
        return
    heat[0, rows, columns] = np.maximum(heat[0, rows, columns], bump)
    heat[0, row, column] = 1
    side = np.sign(up[0] * inward[1] - up[1] * inward[0])
    values = np.broadcast_arrays(bump / bump.sum(), dx, dy, *(up / size), np.log(size / INDEX_UNIT), side)
    nearer = (bump > 0.2) & (values[0] > marks[0, rows, columns])
    marks[:, rows, columns] = np.where(nearer, values, marks[:, rows, columns])


class FinderLesson(Lesson):
    name, outputs, example = "finder", ("cards", "indices"), (1, SIDE, SIDE, 3)
    free_axes = (1, 2)
    rate = 3e-3

    def __init__(self, chance: Random) -> None:
        self.network, self.chance, self.store = Finder(), chance, SceneStore()
        self.centres = (torch.stack(torch.meshgrid(*[torch.arange(32.0)] * 2, indexing="xy")) + 0.5) * 8

    def refresh(self) -> None:
        self.store.refresh()

    def losses(self) -> dict[str, Tensor]:
        samples = [_sample(scene, self.chance) for scene in self.chance.choices(self.store.scenes, k=8)]
        pictures, cover, cells, heat, marks = (
            torch.from_numpy(np.stack(x)) for x in zip(*samples, strict=True)
        )
        cards, indices = self.predict(pictures)
        weight = cells[:, 12]

        def mean(error: Tensor) -> Tensor:
            return (error * weight).sum() / (weight.sum() + 20)

        length = LENGTH_UNIT * cells[:, 2].exp()
        centre = (self.centres + cards[:, 4:6] * OFFSET_UNIT - cells[:, :2]).abs().sum(1) / length
        error = (cards[:, 6:15] - cells[:, 2:11]).abs()
        size, angle = error[:, :2].sum(1), error[:, 2:6].sum(1)
        # The network also says how far off it expects to be, which weighs each cell's vote.
        miss = (centre + size / 2 + angle / 8).detach()
        chance, peak = indices[:, 0].sigmoid().clamp(1e-4, 1 - 1e-4), (heat[:, 0] == 1).float()
        focal = peak * (1 - chance) ** 2 * chance.log()
        focal = focal + (1 - heat[:, 1]) * (1 - heat[:, 0]) ** 4 * chance**2 * (1 - chance).log()
        pose = (indices[:, 1:] - marks[:, 1:]).abs() * torch.tensor([0.4, 0.4, 1, 1, 1.5, 0.2])[:, None, None]
        return {
            "card": 2 * functional.binary_cross_entropy_with_logits(cards[:, 0], cover),
            "kind": 0.5
            * mean(functional.cross_entropy(cards[:, 1:4], cells[:, 11].long(), reduction="none")),
            "centre": 4 * mean(centre),
            "size": 2 * mean(size),
            "angle": 0.5 * mean(angle),
            "skew": mean(1.5 * error[:, 6] + 0.3 * error[:, 7:].sum(1)),
            "doubt": 0.15 * mean((cards[:, 15] - (miss + 0.02).log() - 1.5).abs()),
            "heat": -0.7 * focal.sum() / (peak.sum() + 8),
            "pose": 0.8 * (pose.sum(1) * marks[:, 0]).sum() / (marks[:, 0].sum() + 4),
        }
