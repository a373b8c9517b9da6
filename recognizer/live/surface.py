"""A small copy of the view, and where it is moving or has changed. This runs on every frame.

Brightness is kept as its logarithm, so that light which dims or brightens only adds a constant, and `detail`
takes the local mean from that. Exposure, flicker and soft shadows then leave `detail` as it was.
"""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from deckseer.recognizer.live.planes import (
    SQUARE,
    Mask,
    Plane,
    grey_difference,
    grown,
    knocked,
    quantile,
    recoloured,
    strength,
    unlike,
)
from deckseer.recognizer.live.reach import Reach
from deckseer.recognizer.sighting import Box, Corners
from deckseer.recognizer.sources.source import Image

#: Pixels along the small copy's longer side, and along one of its cells.
_SIDE, CELL = 320, 4
_LEVELS = np.arange(256) + 20.0
_TONES = np.rint(96 * np.log(_LEVELS / 20)).astype(np.uint8)
_SLOPES = (96 / _LEVELS).astype(np.float32)


class Surface:
    """`moved_at` has the second at which each cell last moved. `changed` cells differ from `settled`."""

    def __init__(self, image: Image, t: float) -> None:
        height, width = image.shape[:2]
        shrink = _SIDE / max(width, height) / CELL
        self.cells = max(round(width * shrink), 1), max(round(height * shrink), 1)
        self.size = width, height
        self._noise, self._gains = 1.0, (0, 0)
        self._shrink(image)
        self._anchor = self.detail.copy()
        self.settled_tone: Plane = self.tone.astype(np.int16)
        self.settled_detail, self.settled_relief = self.detail.copy(), self.relief()
        self.t = self._compared_at = self._anchored_at = t
        self.moved_at = np.full(self.cells[::-1], t)
        self._changed_at = self.moved_at.copy()
        self.reach = Reach(self._colours(), t)
        self.changed: Mask = np.zeros(self.cells[::-1], bool)
        #: The changed cells whose very detail is new, which no light does.
        self.redrawn = self.changed
        #: How much brighter each colour is than in `settled_tone`.
        self.gain: Plane = np.zeros(3, np.int16)

    @property
    def scale(self) -> Plane:
        """Small pixels to one of the view, across and down."""
        return np.asarray(np.array(self.cells) * CELL / self.size)

    @property
    def rested(self) -> Plane:
        """Seconds since each cell moved or became changed: a plain sleeve can come with no detail moving."""
        return np.asarray(self.t - np.maximum(self.moved_at, self._changed_at))

    @property
    def is_dark(self) -> bool:
        """Whether there is too little light to tell anything."""
        return cv2.countNonZero(cv2.compare(self.grey, np.array(30), cv2.CMP_GT)) < self.grey.size / 500

    def _floor(self) -> Plane:
        """For each small pixel, the difference in detail that noise alone may make."""
        return np.asarray(
            cv2.LUT(self.grey, np.maximum(_SLOPES * 4.5 * self._noise, 3).clip(0, 60).astype(np.uint8))
        )

    def update(self, image: Image, t: float) -> None:
        self.size, self.t = (image.shape[1], image.shape[0]), t
        self._shrink(image)
        difference = grey_difference(self.detail, self._anchor)
        self._learn_noise(difference)
        allowed = cv2.addWeighted(self.strength, 0.2, self.floor, 1, 2)
        moving = self._in_cells(cv2.compare(difference, allowed, cv2.CMP_GT), 2)
        self.moved_at[moving] = t
        # Motion is judged against an older frame, so that a slow drift adds up until it shows.
        if t - self._anchored_at >= 1:
            self._anchor, self._anchored_at = self.detail.copy(), t
        elif (stirred := self.moved_at > t - 0.1).any():
            cv2.copyTo(self.detail, self.pixels(grown(stirred, 1)), self._anchor)
        if self.moved_at.max() > t - 0.3 or t - self._compared_at >= 1:
            self.reach.update(self._colours(), t)
            self.compare()

    def compare(self) -> None:
        self._compared_at = self.t
        shifts = np.sort((self.tone[::8, ::8] - self.settled_tone[::8, ::8]).reshape(-1, 3), 0, kind="stable")
        self.gain = shifts[len(shifts) // 2]
        self.redrawn = self._in_cells(unlike(self.detail, self.settled_detail, self.floor), 3)
        # A hand on wood may differ too faintly for single pixels to tell, but whole cells have less noise.
        tone = self.cell_means(self.tone)
        relief = _relief(tone)
        excess = np.abs(relief - self.settled_relief) - 0.35 * cv2.dilate(np.abs(self.settled_relief), SQUARE)
        faint = cv2.cvtColor(excess, cv2.COLOR_BGR2GRAY) > 1.5 + 0.3 * self.cell_means(self.floor)
        # Dark colours do not dim quite in step, so the more the light has varied, the less colour counts.
        self._gains = min(self._gains[0], int(self.gain[1])), max(self._gains[1], int(self.gain[1]))
        slack = min(0.3 * (self._gains[1] - self._gains[0]), 14)
        changed = (
            self.redrawn | faint | recoloured(tone - self.cell_means(self.settled_tone) - self.gain, slack)
        )
        self._changed_at[changed & ~self.changed] = self.t
        self.changed = changed

    def relief(self) -> Plane:
        """As `detail`, but of whole cells."""
        return _relief(self.cell_means(self.tone))

    def settle(self, cells: Mask) -> None:
        """Takes these cells as they now are for the way that the table is."""
        where = self.pixels(cells)
        cv2.copyTo(self.tone - self.gain, where, self.settled_tone)
        cv2.copyTo(self.detail, where, self.settled_detail)
        self.settled_relief[cells] = self.relief()[cells]
        self.changed, self.redrawn = self.changed & ~cells, self.redrawn & ~cells

    def knock(self, matrix: Plane) -> None:
        """The camera has moved by this affine map of small pixels."""
        self.settled_tone = knocked(self.settled_tone, matrix, self.tone - self.gain)
        self.settled_detail = knocked(self.settled_detail, matrix, self.detail)
        self.settled_relief = self.relief()  # Too coarse to shift by part of a cell.
        self.compare()
        views = (self.cell_means(each).astype(np.float32) for each in (self.settled_tone, self.tone))
        self.reach.restart(next(views), next(views), self.t)

    def is_handled(self, changed: Mask) -> bool:
        """Whether something came or went as these cells changed, and not merely the focus or the light."""
        if not changed.any():
            return False
        return self.reach.since(grown(changed, 2), quantile(self._changed_at[changed], 0.5) - 0.4)

    def cover(self, outlines: Iterable[Corners], grow: int = 0) -> Mask:
        """The cells within any of these outlines, and `grow` cells beyond."""
        mask = np.zeros(self.cells[::-1], np.uint8)
        for corners in outlines:
            points = (np.array(corners) * self.scale / CELL - 0.5).clip(-1e4, 1e4)
            cv2.fillConvexPoly(mask, np.rint(points * 16).astype(np.int32), 1, shift=4)
        return grown(mask > 0, grow)

    def still_for(self, cells: Mask) -> float:
        """Seconds since these cells moved, but for the odd one."""
        times = np.sort(self.moved_at[cells])
        return self.t - float(times[-1 - min(len(times) // 25, 3)]) if len(times) else math.inf

    def box(self, cells: Mask) -> Box:
        x, y, width, height = cv2.boundingRect(cells.view(np.uint8))
        across, down = CELL / self.scale
        return int(x * across), int(y * down), int((x + width) * across), int((y + height) * down)

    def pixels(self, cells: Mask) -> Plane:
        return cv2.resize(cells.view(np.uint8), None, fx=CELL, fy=CELL, interpolation=cv2.INTER_NEAREST)

    def cell_means(self, plane: Plane) -> Plane:
        for factor in (CELL // 2, 1):  # Halving twice is quicker than quartering.
            size = factor * self.cells[0], factor * self.cells[1]
            plane = cv2.resize(plane, size, interpolation=cv2.INTER_AREA)
        return plane

    def _colours(self) -> Plane:
        """Averaged before the logarithm is taken, so that a blur within a cell changes nothing."""
        return np.asarray(cv2.LUT(self.cell_means(self._small), _TONES))

    def _learn_noise(self, difference: Plane) -> None:
        """A sensor's noise is everywhere and slight; a video codec's is rare and strong. Allow for either."""
        sample = difference[::CELL, ::CELL] / _SLOPES[self.grey[::CELL, ::CELL].astype(np.intp)]
        sample[self.strength[::CELL, ::CELL] > 12] = 0  # Strong detail that differs has moved.
        if (sample := np.sort(sample[~self.changed])).size > 100:
            noise = max(sample[: int(0.9 * sample.size)].mean() * 1.25, sample[int(0.98 * sample.size)] / 3)
            noise = min(max(noise, 0.7), 1.5 * self._noise, 4)  # One frame of upheaval is not noise.
            self._noise += (0.3 if noise > self._noise else 0.1) * (noise - self._noise)

    def _in_cells(self, pixels: Plane, least: int) -> Mask:
        return np.asarray(self.cell_means(pixels) >= 255 * (least - 0.5) / CELL**2)

    def _shrink(self, image: Image) -> None:
        width, height = self.cells[0] * CELL, self.cells[1] * CELL
        # Halving is far quicker than any other averaging, so the picture is first sized for it.
        factor = 4 if image.shape[1] >= 3 * width else 2
        if image.shape[:2] != (factor * height, factor * width):
            image = cv2.resize(image, (factor * width, factor * height), interpolation=cv2.INTER_LINEAR)
        while factor := factor // 2:
            image = cv2.resize(image, (factor * width, factor * height), interpolation=cv2.INTER_AREA)
        self._small, self.grey = image, cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        self.tone = cv2.LUT(image, _TONES)
        self.detail = cv2.addWeighted(self.tone, 1, cv2.blur(self.tone, (5, 5)), -1, 128)
        self.strength, self.floor = strength(self.detail), self._floor()


def _relief(tone: Plane) -> Plane:
    tone = tone.astype(np.float32)
    return np.asarray(tone - cv2.blur(tone, (3, 3)))
