"""Small operations on the planes of the shrunken view, and on masks of its cells."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Plane = NDArray[Any]

SQUARE = np.ones((3, 3), np.uint8)


def quantile(values: Plane, share: float) -> float:
    """Several times quicker than NumPy's on the few values that a frame has."""
    return float(np.sort(values, None)[int(share * values.size)])


def grey_difference(a: Plane, b: Plane) -> Plane:
    return cv2.cvtColor(cv2.absdiff(a, b), cv2.COLOR_BGR2GRAY)


def strength(detail: Plane) -> Plane:
    """How much detail there is at or beside each pixel."""
    return cv2.dilate(grey_difference(detail, np.full_like(detail, 128)), SQUARE)


def unlike(a: Plane, b: Plane, floor: Plane) -> Plane:
    """255 where two pictures' details differ by more than light, focus or noise would make them."""
    allowed = cv2.addWeighted(cv2.max(strength(a), strength(b)), 0.35, floor, 1.3, 1)
    return cv2.compare(grey_difference(a, b), allowed, cv2.CMP_GT)


def correlation(a: Plane, b: Plane) -> float:
    """How alike two pictures' details are, from -1 to 1, whatever their contrast."""
    x, y = (each.astype(np.float32).ravel() - 128 for each in (a, b))
    return float(x @ y / (np.linalg.norm(x) * np.linalg.norm(y) + 1e-6))


def recoloured(shift: Plane, slack: float = 0) -> Mask:
    """Where a shift in tone is to another colour, and not merely into light or shade."""
    blue, green, red = (shift[..., n].astype(np.float32) for n in range(3))
    return np.asarray(np.maximum(abs(red - green), abs(blue - green)) > 10 + slack + 0.35 * abs(green))


def knocked(plane: Plane, matrix: Plane, present: Plane) -> Plane:
    """A remembered plane as a moved camera would see it. What has come into view is taken from `present`."""
    size = plane.shape[1], plane.shape[0]
    return cv2.warpAffine(plane, matrix, size, present.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def grown(cells: Mask, by: int) -> Mask:
    if not by:
        return cells
    return np.asarray(cv2.dilate(cells.view(np.uint8), np.ones((2 * by + 1, 2 * by + 1), np.uint8)) > 0)


def blobs(cells: Mask) -> list[Mask]:
    """The groups of cells that touch."""
    count, labels = cv2.connectedComponents(cells.view(np.uint8))
    return [labels == label for label in range(1, count)]


def at_edge(cells: Mask) -> bool:
    return bool(cells[0].any() or cells[-1].any() or cells[:, 0].any() or cells[:, -1].any())
