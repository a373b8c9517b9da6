"""Finds how far a knocked camera has moved."""

from collections.abc import Sequence

import cv2
import numpy as np

from deckseer.recognizer.live.planes import Plane, correlation, knocked
from deckseer.recognizer.live.surface import CELL, Surface
from deckseer.recognizer.sighting import Corners


def find_bump(surface: Surface, cards: Sequence[Corners], unhandled: bool) -> Plane | None:
    """The affine map from the settled small view to the present one, if one explains what has changed.

    On a plain table, cards that all slide look like a bump, so then it must be `unhandled`: no arm came.
    """
    before, now = (
        cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (surface.settled_detail, surface.detail)
    )
    before, now = (
        cv2.addWeighted(cv2.GaussianBlur(each, (0, 0), 1), 4, each, 0, -384) for each in (before, now)
    )
    points = cv2.goodFeaturesToTrack(before, 250, 0.003, 7)
    if points is None or len(points) < 8:
        return None
    rough, _ = cv2.phaseCorrelate(*(each.astype(np.float32) - 128 for each in (before, now)))
    on_cards = surface.cover(cards, grow=1)
    for guess in (rough, (0, 0)):
        start = (points + guess).astype(np.float32)
        found, good, _ = cv2.calcOpticalFlowPyrLK(
            before, now, points, start, winSize=(15, 15), maxLevel=3, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
        )
        kept = good.ravel() > 0
        if kept.sum() < 8:
            continue
        matrix, inliers = cv2.estimateAffinePartial2D(points[kept], found[kept], ransacReprojThreshold=1)
        if matrix is None or inliers.sum() < 8:
            continue
        x, y = (points[kept][inliers.ravel() > 0, 0] // CELL).astype(int).T
        on_cloth = (~on_cards[y, x]).sum() >= 15
        # Cards alone must agree well, and not be far off: one that is swept up also moves as a whole.
        near = np.abs(found - points)[kept][inliers.ravel() > 0].max() < 0.2 * max(now.shape)
        if (on_cloth or (unhandled and near)) and _explains(before, now, matrix, 0.35 if on_cloth else 0.6):
            return np.asarray(matrix)
    return None


def _explains(before: Plane, now: Plane, matrix: Plane, least: float) -> bool:
    """Whether the views agree much better once shifted. A blur is not mended by any shift."""
    moved = knocked(before, matrix, np.full_like(before, 128))
    shifted, unshifted = correlation(moved, now), correlation(before, now)
    return shifted > max(least, unshifted + 0.1)
