"""Geometry on `Corners`, the form of outline that the tracker compares, and can cache its answers by."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from deckseer.recognizer import geometry
from deckseer.recognizer.sighting import Box, Corners, Point


def centre(corners: Corners) -> Point:
    return sum(x for x, _ in corners) / 4, sum(y for _, y in corners) / 4


def distance(a: Corners, b: Corners) -> float:
    return math.dist(centre(a), centre(b))


def mapped(corners: Corners, move: Callable[[Point], Point]) -> Corners:
    a, b, c, d = map(move, corners)
    return a, b, c, d


def bounds(points: Iterable[Point], margin: float = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return int(min(xs) - margin), int(min(ys) - margin), int(max(xs) + margin), int(max(ys) + margin)


def inside(point: Point, box: Box) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


@lru_cache(maxsize=4096)
def share(a: Corners, b: Corners) -> float:
    """How much of `a` lies within `b`, from 0 to 1."""
    return geometry.shared_area(np.array(a), np.array(b)) / max(geometry.area(np.array(a)), 1e-9)


@lru_cache(maxsize=4096)
def overlap(a: Corners, b: Corners) -> float:
    """The area that two outlines have in common, over the area of both."""
    return geometry.overlap(np.array(a), np.array(b))


def carried(corners: Corners, before: Corners, after: Corners) -> Corners:
    """Where an outline goes if it keeps its place beneath a card that moved from `before` to `after`."""
    old, new = (complex(*c[0]) + complex(*c[1]) - complex(*c[2]) - complex(*c[3]) for c in (before, after))
    turn = new / old if old else 1
    turn = -turn if turn.real < 0 else turn  # Either end of a playing card may be called its top.
    start, end = complex(*centre(before)), complex(*centre(after))

    def move(point: Point) -> Point:
        moved = end + (complex(*point) - start) * turn
        return moved.real, moved.imag

    return mapped(corners, move)
