"""Tells a card laid on a pile from one lifted off it, or nudged, by the pile's outline against the table.

Laying a card only adds to that outline, and lifting one only takes from it. A nudge does both.
"""

import cv2
import numpy as np

from deckseer.recognizer import geometry
from deckseer.recognizer.live.looks import Heap
from deckseer.recognizer.live.planes import Mask, Plane, correlation, grown
from deckseer.recognizer.sighting import Corners
from deckseer.recognizer.sources.source import Image

#: The least share of a card by which a pile must grow, and shrink.
_GROWN, _SHRUNK = 0.02, 0.005


def compare_heap(before: tuple[Image, Corners], image: Image, corners: Corners) -> Heap | None:
    """`before` is the picture that was cut out round the pile's top card, which lay at `corners`.

    None also where the outline can't be made out, as on a busy cloth or beside another card.
    """
    picture, outline = before[0], np.array(before[1])
    left, top = np.rint(corners[0] - outline[0]).astype(int).clip(0)
    present = image[top : top + picture.shape[0], left : left + picture.shape[1]]
    card = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), outline.astype(np.int32), 1) > 0
    table = ~grown(card, round(0.08 * geometry.length(outline)))
    if present.shape != picture.shape or not table.any():
        return None
    old, new = (_silhouette(each, card, table) for each in (picture, present))
    if old is None or new is None:
        return None
    gained, lost = (new & ~grown(old, 1)).sum(), (old & ~grown(new, 1)).sum()
    # A change of focus or exposure moves the whole outline; a card leaves a good part of it as it was.
    old_edge, new_edge = (each & grown(~each, 1) for each in (old, new))
    if (old_edge & grown(new_edge, 1)).sum() < 0.35 * old_edge.sum():
        return None
    if gained > _GROWN * card.sum() and lost < gained / 20:
        return "grown" if _has_shifted(picture, present, outline) else None
    return "shrunk" if lost > _SHRUNK * card.sum() and gained < lost / 20 else None


def _has_shifted(before: Image, after: Image, outline: Plane) -> bool:
    """If any third of the face is as it was, this is the same card, from which a finger has been lifted."""
    place = geometry.homography_between(outline, geometry.rectangle(96, 144))
    faces = (cv2.warpPerspective(cv2.blur(each, (3, 3)), place, (96, 144)) for each in (before, after))
    old, new = (np.split(cv2.addWeighted(each, 1, cv2.blur(each, (7, 7)), -1, 128), 3) for each in faces)
    return max(map(correlation, old, new)) < 0.75


def _silhouette(picture: Image, card: Mask, table: Mask) -> Mask | None:
    picture = cv2.blur(picture, (3, 3))
    colour = np.median(picture[table][::7], 0)
    foreign = np.abs(picture - colour).max(2) > 20 + 0.3 * colour.max()
    points = cv2.findNonZero(cv2.erode((foreign & ~table).view(np.uint8), np.ones((2, 2), np.uint8)))
    if points is None or foreign[table].mean() > 0.005:
        return None
    shape = cv2.fillConvexPoly(np.zeros(card.shape, np.uint8), cv2.convexHull(points), 1) > 0
    return shape if shape[card].mean() > 0.85 else None
