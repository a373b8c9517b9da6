"""Quadrilaterals and the crops that are cut along them."""

from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from deckseer.recognizer.sighting import Box, Corners

Image = NDArray[Any]  # OpenCV's own annotations give no element type.
Array = NDArray[Any]

_NEXT = np.array([1, 2, 3, 0])


def rectangle(width: float, height: float) -> Array:
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)


def to_corners(quad: Array) -> Corners:
    return cast(Corners, tuple((float(x), float(y)) for x, y in quad))


def project(points: Array, homography: Array) -> Array:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[:, :2] / mapped[:, 2:], np.float32)


def homography_between(source: Array, target: Array) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def axes(quad: Array) -> tuple[Array, Array]:
    """The card's mean vectors from its left to its right, and from its bottom to its top."""
    a, b, c, d = quad
    return (b + c - a - d) / 2, (a + b - c - d) / 2


def length(quad: Array) -> float:
    return float(np.hypot(*axes(quad)[1]))


def area(quad: Array) -> float:
    return abs(cv2.contourArea(quad.astype(np.float32)))


def is_sound(quad: Array) -> bool:
    """Whether the corners are finite, convex and clockwise, as those of a card seen from its face are."""
    x, y = (quad[_NEXT] - quad).T
    return bool(np.isfinite(quad).all() and (x * y[_NEXT] > y * x[_NEXT]).all())


def shared_area(first: Array, second: Array) -> float:
    return max(0.0, cv2.intersectConvexConvex(first.astype(np.float32), second.astype(np.float32))[0])


def within(inner: Array, outer: Array) -> bool:
    return shared_area(inner, outer) > 0.8 * area(inner)


def overlap(first: Array, second: Array) -> float:
    """Intersection over union."""
    shared = shared_area(first, second)
    return shared and shared / max(area(first) + area(second) - shared, 1e-6)


def grown(quad: Array, across: float, along: float) -> Array:
    """The outline with a margin on each side, given as shares of its width and its length."""
    box = rectangle(1 + 2 * across, 1 + 2 * along) - (across, along)
    return project(box, homography_between(rectangle(1, 1), quad))


def top_up(quad: Array) -> Array:
    """The same outline, starting from the short side that is nearer the top of the picture."""
    return np.roll(quad, 2, 0) if axes(quad)[1][1] > 0 else quad


def resized(image: Image, width: int, height: int) -> Image:
    """Halves the picture until it is near the size, since OpenCV's area filter is slow at other ratios."""
    width, height = max(1, width), max(1, height)
    if image.shape[1] >= 1.7 * width and len(image) >= 1.7 * height:
        steps = int(np.log2(min(image.shape[1] / width, len(image) / height) / 0.85))
        if len(image) % 2**steps or image.shape[1] % 2**steps:
            image = cv2.resize(image, (width << steps, height << steps))
        for _ in range(steps):
            image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(image, (width, height))


class Pyramid:
    """A picture with its halvings, made on demand, so that small crops of it are quick and don't alias."""

    def __init__(self, image: Image) -> None:
        self.image = image
        self._levels = [image]

    def _level(self, shrink: float) -> tuple[Image, int]:
        """The smallest level that has enough detail for a view `shrink` times smaller, and its factor."""
        wanted = int(np.log2(max(shrink * 1.25, 1)))
        while len(self._levels) <= wanted and min(self._levels[-1].shape[:2]) >= 4:
            height, width = (side // 2 for side in self._levels[-1].shape[:2])
            self._levels.append(resized(self._levels[-1][: 2 * height, : 2 * width], width, height))
        wanted = min(wanted, len(self._levels) - 1)
        return self._levels[wanted], 2**wanted

    def scaled(self, box: Box, scale: float) -> Image:
        level, factor = self._level(1 / scale)
        left, top, right, bottom = box
        size = max(1, round((right - left) * scale)), max(1, round((bottom - top) * scale))
        step = 1 / scale / factor
        warp = np.array([[step, 0, left / factor + (step - 1) / 2], [0, step, top / factor + (step - 1) / 2]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(level, warp, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)

    def crop(self, quad: Array, width: int, height: int) -> Image:
        """What lies inside the outline, set upright. Beyond the picture's edge it is grey."""
        level, factor = self._level((area(quad) / (width * height)) ** 0.5)
        # Coordinates here run from pixel edges; OpenCV's run from pixel centres.
        warp = homography_between(rectangle(width, height) - 0.5, quad / factor - 0.5)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(level, warp, (width, height), flags=flags, borderValue=(114, 114, 114))
