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
from deckseer.recognizer.reading.crops import FACE_KINDS, FACE_SIZE, balanced, face_crop
from deckseer.recognizer.reading.finder import Outline
from deckseer.recognizer.reading.networks import network, softmax

_UNIT = rectangle(1, 1)
_SETTLED = 0.03


@dataclass(frozen=True, eq=False)
class Face:
    """An outline after a closer look, which also corrected its `corners`.

    `slip` is how far the last correction moved any of them, as a share of the card's sides.
    """

    outline: Outline
    corners: Array
    kinds: Array
    ranks: Array
    suits: Array
    slip: float = 0.0

    @property
    def merit(self) -> float:
        """Greater for a better outline, by the finder's word and the face reader's."""
        return self.outline.merit * self.outline.presence * (1 - self.chance("nothing")) ** 3

    @property
    def clear(self) -> bool:
        """Whether the finder and the face reader leave no real doubt that a card lies just here."""
        return self.outline.doubt < 0.3 and self.outline.visible > 0.6 and self.chance("nothing") < 0.05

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
        """Corrects each outline until it settles, and keeps the best of those that settle on one card."""
        if not outlines:
            return []
        nudges = self.network([face_crop(picture, each.corners) for each in outlines])[3]
        faces = self._judged(
            picture, {each: _nudged(each.corners, n) for each, n in zip(outlines, nudges, strict=True)}
        )
        for _ in range(2):
            moving = {f.outline: f.corners for f in faces if f.slip > _SETTLED and f.chance("nothing") < 0.95}
            faces = [each for each in faces if each.outline not in moving] + self._judged(picture, moving)
        kept: list[Face] = []
        for face in sorted(faces, key=lambda each: -each.merit):
            if all(overlap(face.corners, each.corners) < 0.8 for each in kept):
                kept.append(face)
        return kept

    def _judged(self, picture: Pyramid, places: dict[Outline, Array]) -> list[Face]:
        """Judges the crop at each place from both ends."""
        if not places:
            return []
        crops = balanced([face_crop(picture, quad) for quad in places.values()])
        *logits, nudges = self.network(np.concatenate([crops, crops[:, ::-1, ::-1]]))
        kinds, ranks, suits = (np.mean(np.split(softmax(each), 2), 0) for each in logits)
        upright, turned = np.split(nudges.reshape(-1, 4, 2), 2)
        nudges = (upright - np.roll(turned, 2, 1)) / 2
        slips = np.abs(nudges).max((1, 2)) / 10
        return [
            Face(outline, _nudged(quad, nudges[n]), kinds[n], ranks[n], suits[n], float(slips[n]))
            for n, (outline, quad) in enumerate(places.items())
        ]


def _nudged(corners: Array, nudge: Array) -> Array:
    moved = project(_UNIT + nudge.reshape(4, 2) / 10, homography_between(_UNIT, corners))
    return moved if is_sound(moved) else corners
