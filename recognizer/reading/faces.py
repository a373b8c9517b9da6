"""Judges whole outlines: face, back or no card, and what a playing card's pips or figure say."""

from dataclasses import dataclass

import numpy as np

from deckseer.recognizer.geometry import (
    Array,
    Pyramid,
    homography_between,
    is_sound,
    overlap,
    project,
    rectangle,
)
from deckseer.recognizer.reading.crops import FACE_KINDS, FACE_SIZE, face_crop
from deckseer.recognizer.reading.finder import Outline
from deckseer.recognizer.reading.networks import network, softmax

_UNIT = rectangle(1, 1)


@dataclass(frozen=True, eq=False)
class Face:
    """An outline after a closer look, which also corrected its `corners`."""

    outline: Outline
    corners: Array
    kinds: Array
    ranks: Array
    suits: Array

    @property
    def merit(self) -> float:
        """Greater for a better outline, by the finder's word and the face reader's."""
        return self.outline.merit * self.outline.presence * (1 - self.chance("nothing")) ** 3

    def chance(self, kind: str) -> float:
        return float(self.kinds[FACE_KINDS.index(kind)])


def best_outlines(outlines: list[Outline]) -> list[Outline]:
    """One outline for each card that shows a fair part of itself, from looks at any scales."""
    kept: list[Outline] = []
    for outline in sorted(outlines, key=lambda each: -each.merit):
        if outline.visible > 0.3 and all(overlap(outline.corners, each.corners) < 0.62 for each in kept):
            kept.append(outline)
    return kept


class FaceReader:
    def __init__(self, threads: int | None) -> None:
        self.network = network("face", threads, (8, *FACE_SIZE[::-1], 3))

    def read(self, picture: Pyramid, outlines: list[Outline]) -> list[Face]:
        """Corrects each outline, and then judges the corrected crop from both ends."""
        if not outlines:
            return []
        nudges = self.network([face_crop(picture, each.corners) for each in outlines])[3]
        quads = [_nudged(each.corners, nudge) for each, nudge in zip(outlines, nudges, strict=True)]
        crops = [face_crop(picture, quad) for quad in quads]
        *logits, nudges = self.network(crops + [crop[::-1, ::-1] for crop in crops])
        kinds, ranks, suits = (np.mean(np.split(softmax(each), 2), 0) for each in logits)
        upright, turned = np.split(nudges.reshape(-1, 4, 2), 2)
        nudges = (upright - np.roll(turned, 2, 1)) / 2
        return [
            Face(outline, _nudged(quads[n], nudges[n]), kinds[n], ranks[n], suits[n])
            for n, outline in enumerate(outlines)
        ]


def _nudged(corners: Array, nudge: Array) -> Array:
    moved = project(_UNIT + nudge.reshape(4, 2) / 10, homography_between(_UNIT, corners))
    return moved if is_sound(moved) else corners
