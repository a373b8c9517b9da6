"""Turns the finder's maps of one picture, at one scale, into outlines of cards and marks of indices."""

from dataclasses import dataclass

import cv2
import numpy as np

from deckseer.recognizer.geometry import Array, Pyramid, area, is_sound, length
from deckseer.recognizer.reading.crops import (
    CARD_STRIDE,
    INDEX_STRIDE,
    INDEX_UNIT,
    KINDS,
    LENGTH_UNIT,
    OFFSET_UNIT,
)
from deckseer.recognizer.reading.networks import network, sigmoid, softmax
from deckseer.recognizer.sighting import Box

_MOST_OUTLINES, _MOST_MARKS = 400, 300
_LEAST_HEAT = 0.1
_LEAST_LOGIT = -0.6  # Below even odds: the later stages can reject a false outline, but not find a lost one.
_LEAST_BACK_LOGIT = -1.7  # A back's pattern could as well be a cloth's, and only its outline tells.


@dataclass(frozen=True, eq=False)
class Outline:
    """A card that some cells agree on. Which end is its top is not known.

    `cells` are the centres of those cells, each `step` pixels wide. `kinds` has the chance of each of
    `KINDS`, `doubt` is the expected error of the corners over the card's length (0.15 is good), and
    `presence` is the cells' mean chance of showing any card.
    """

    corners: Array
    cells: Array
    step: float
    kinds: Array
    doubt: float
    presence: float = 1.0

    @property
    def visible(self) -> float:
        return min(1.0, len(self.cells) * self.step**2 / area(self.corners))

    @property
    def merit(self) -> float:
        """Greater for a better outline, whichever scale it was found at."""
        return float(self.visible**0.5 / (self.doubt + 0.03))

    def chance(self, kind: str) -> float:
        return float(self.kinds[KINDS.index(kind)])


@dataclass(frozen=True)
class Mark:
    """Where a corner index may be. `side` is near 1 at a card's top left, and near -1 at its top right."""

    centre: Array
    up: Array
    side: float
    heat: float


@dataclass(frozen=True)
class Look:
    scale: float
    outlines: list[Outline]
    marks: list[Mark]

    def card_length(self) -> float | None:
        """The length of a typical card in the picture's own pixels, going by the clearest outlines."""
        outlines = sorted(self.outlines, key=lambda each: length(each.corners))
        votes = np.cumsum([len(each.cells) ** 0.5 * each.visible * each.presence**4 for each in outlines])
        if not outlines or votes[-1] < 0.6:
            return None
        return length(outlines[int(np.searchsorted(votes, votes[-1] * 0.4))].corners)


class Finder:
    def __init__(self, threads: int | None) -> None:
        self.network = network("finder", threads, (1, 384, 640, 3))

    def look(self, picture: Pyramid, box: Box, scale: float) -> Look:
        view = picture.scaled(box, scale)
        height, width = view.shape[:2]
        # The network needs multiples of 32, and a card that fills the picture needs some room round it.
        spare_x, spare_y = (-(side + 16) % 32 + 16 for side in (width, height))
        left, top = spare_x // 2, spare_y // 2
        view = cv2.copyMakeBorder(
            view, top, spare_y - top, left, spare_x - left, cv2.BORDER_CONSTANT, value=(114,) * 3
        )
        cards, indices = (maps[0] for maps in self.network([view]))
        origin = np.array(box[:2]) - np.array([left, top]) / scale
        return Look(scale, _outlines(cards, origin, scale), _marks(indices, origin, scale))


def _corners(centre: Array, shape: Array) -> Array:
    long, wide = LENGTH_UNIT * np.exp(shape[0]), 0.65 * LENGTH_UNIT * np.exp(shape[1])
    # Twice the angle says which way the card is long; four times says more exactly how its edges run.
    rough, fine = np.arctan2(shape[3], shape[2]) / 2, np.arctan2(shape[5], shape[4]) / 4
    trust = np.hypot(shape[4], shape[5]) / (
        np.hypot(shape[4], shape[5]) + 0.5 * np.hypot(shape[2], shape[3]) + 1e-6
    )
    turn = rough + trust * ((fine - rough + np.pi / 4) % (np.pi / 2) - np.pi / 4)
    up = np.array([np.cos(turn), np.sin(turn)])
    right = (np.array([-up[1], up[0]]) + shape[6] * up) * wide
    signs = np.array([[-1, 1, 1], [1, 1, -1], [1, -1, 1], [-1, -1, -1]])
    return np.asarray(centre + signs @ np.array([right / 2, up * long / 2, shape[7:9] * long / 10]))


def _outlines(maps: Array, origin: Array, scale: float) -> list[Outline]:
    """Clusters the cells' votes, starting each cluster from the surest cell that is left."""
    like_a_back = maps[3] > np.maximum(maps[1], maps[2]) + 1
    rows, columns = np.nonzero(maps[0] > np.where(like_a_back, _LEAST_BACK_LOGIT, _LEAST_LOGIT))
    order = np.argsort(maps[15, rows, columns])
    votes = maps[:, rows[order], columns[order]].T
    cells = (np.stack([columns[order], rows[order]], 1) + 0.5) * CARD_STRIDE
    doubts = np.maximum(np.exp(votes[:, 15] - 1.5) - 0.02, 0.01)
    centres = cells + votes[:, 4:6] * OFFSET_UNIT
    weights = sigmoid(votes[:, 0]) / doubts**2
    free, outlines = np.arange(len(votes)), []
    for _ in range(_MOST_OUTLINES):
        if len(free) < 3:
            break
        centre, shape = centres[free[0]], votes[free[0], 6:15]
        reach = LENGTH_UNIT * np.exp(shape[0]) * np.minimum(0.06 + 0.9 * doubts[free], 0.24)
        for _ in range(2):
            near = (np.hypot(*(centres[free] - centre).T) < reach) & (votes[free, 8:10] @ shape[2:4] > 0)
            near[0] = True
            share = weights[free[near]] / weights[free[near]].sum()
            centre, shape = share @ centres[free[near]], share @ votes[free[near], 6:15]
        members, free = free[near], free[~near]
        corners = (_corners(centre, shape) / scale + origin).astype(np.float32)
        if len(members) >= 3 and is_sound(corners):
            kinds = softmax(votes[members, 1:4]).mean(0)
            step, doubt = CARD_STRIDE / scale, float(share @ doubts[members])
            presence = float(sigmoid(votes[members, 0]).mean())
            outlines.append(Outline(corners, cells[members] / scale + origin, step, kinds, doubt, presence))
    return [each for each in outlines if each.visible > 0.04]


def _marks(maps: Array, origin: Array, scale: float) -> list[Mark]:
    heat = sigmoid(maps[0])
    rows, columns = np.nonzero((heat > _LEAST_HEAT) & (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    marks = []
    for peak in np.argsort(-heat[rows, columns])[:_MOST_MARKS]:
        _, dx, dy, up_x, up_y, size, side = maps[:, rows[peak], columns[peak]].tolist()
        centre = (np.array([columns[peak] + dx, rows[peak] + dy]) + 0.5) * INDEX_STRIDE / scale + origin
        up = np.array([up_x, up_y + 1e-6]) / np.hypot(up_x, up_y + 1e-6) * INDEX_UNIT * np.exp(size) / scale
        marks.append(Mark(centre, up, side, float(heat[rows[peak], columns[peak]])))
    return marks
