"""Snaps a nearly right outline to the card's own edges."""

import cv2
import numpy as np

from deckseer.recognizer.geometry import (
    Array,
    Pyramid,
    grown,
    homography_between,
    is_sound,
    project,
    rectangle,
)

_WIDTH, _HEIGHT, _MARGIN = 160, 240, 14
_REACH = 12
_SAMPLES = 24
_SHIFTS = np.arange(-_REACH, _REACH + 1)
_ALONG = np.linspace(0.1, 0.9, _SAMPLES)
#: Every line that is tried, as the shifts of its two ends, and its row at each sample.
_ENDS = np.stack(np.meshgrid(_SHIFTS, _SHIFTS), -1).reshape(-1, 2)
_ROWS = np.round(_ENDS[:, :1] * (1 - _ALONG) + _ENDS[:, 1:] * _ALONG).astype(int) + _MARGIN - 1
#: Near lines are preferred, because the inner edge of a card's border is often the stronger.
_PRIOR = np.exp(-(_ENDS**2).mean(1) / (2 * 6**2))


def _edge(strip: Array) -> tuple[Array, bool]:
    """The shifts of the ends of the edge that runs along this strip, and whether there is one."""
    strip = cv2.blur(strip, (5, 1)).astype(np.float32)
    columns = (_MARGIN + _ALONG * (strip.shape[1] - 2 * _MARGIN)).astype(int)
    change = np.abs(np.diff(strip[:, columns], axis=0)).sum(2)
    strength = np.sqrt(change[_ROWS, np.arange(_SAMPLES)]).mean(1)
    best = (strength * _PRIOR).argmax()
    found = bool(strength[best] > max(3, 1.25 * np.median(strength)))
    return _ENDS[best] * found, found


def snapped(picture: Pyramid, corners: Array) -> tuple[Array, bool]:
    """The outline moved onto the edges that are near it, and whether all four were found."""
    size = (_WIDTH + 2 * _MARGIN, _HEIGHT + 2 * _MARGIN)
    crop = picture.crop(grown(corners, _MARGIN / _WIDTH, _MARGIN / _HEIGHT), *size)
    edges = [_edge(np.ascontiguousarray(np.rot90(crop, turn)[: 2 * _MARGIN])) for turn in range(4)]
    top, right, bottom, left = (ends for ends, _ in edges)
    moves = [(left[1], top[0]), (-right[0], top[1]), (-right[1], -bottom[0]), (left[0], -bottom[1])]
    frame = rectangle(_WIDTH, _HEIGHT)
    moved = project(frame + np.array(moves), homography_between(frame, corners))
    return (moved, all(found for _, found in edges)) if is_sound(moved) else (corners, False)
