"""Cuts the card out of a picture of one card, be it a scan or a photo."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from deckseer.recognizer.decks.framing import Frame, frames, frames_near, outermost
from deckseer.recognizer.decks.pictures import MIN_LENGTH, evenly_lit, rectify, shrink, to_jpeg
from deckseer.recognizer.decks.scans import could_be_scan, is_printed_frame, lies_on_a_table, without_margin
from deckseer.recognizer.geometry import area, grown, rectangle, shared_area, to_corners
from deckseer.recognizer.photos import Pixels
from deckseer.recognizer.sighting import Corners
from deckseer.rules.errors import InvalidError

Outliner = Callable[[Pixels], Sequence[Corners]]
Top = Literal["up", "right", "down", "left"]

#: Degrees clockwise from the top of the picture.
TOPS: dict[Top, int] = {"up": 0, "right": 90, "down": 180, "left": 270}

#: Support for an outline: what the finder's word alone is worth, the least for a card, and the least that
#: tells a card from a shape in a scan's art.
_UNEDGED, _ENOUGH, _CLEAR = 0.25, 0.45, 0.62
_SIDEWAYS = 60  # Degrees from upright, past which a card's top can't be told from where it lies.


@dataclass(frozen=True)
class Cut:
    """One card as a JPEG. If it lay `sideways`, which end is up was a guess."""

    jpeg: bytes
    sideways: bool = False


@dataclass(frozen=True)
class Cuts:
    """A picture read both ways: as a scan that is all card, and as a photo with a card somewhere in it."""

    size: tuple[int, int]
    whole: Cut | None
    found: Cut | None
    looks_scanned: bool

    def choose(self, others: Sequence["Cuts"] = ()) -> Cut | None:
        """Pictures of one size were made in one way, so their majority overrules a doubtful one."""
        peers = [each.looks_scanned for each in others if np.allclose(each.size, self.size, rtol=0.06)]
        scanned = np.mean(peers) > 0.5 if len(peers) >= 3 else self.looks_scanned
        return (self.whole or self.found) if scanned else self.found


def cut_card(image: Pixels, outliner: Outliner | None, top: Top | None = None) -> Cuts:
    """With no `outliner`, the picture is known to be a scan. `top` is where the card's top points."""
    if max(image.shape[:2]) < MIN_LENGTH or min(image.shape[:2]) < MIN_LENGTH // 3:
        raise InvalidError(f"the picture is only {image.shape[1]}×{image.shape[0]} pixels")
    if np.ptp(cv2.blur(shrink(image, 64), (2, 2)), axis=(0, 1)).max() < 12:
        raise InvalidError("the picture is blank")
    size = min(image.shape[:2]), max(image.shape[:2])
    trimmed = without_margin(image)
    whole = _as_scan(trimmed, top) if outliner is None or could_be_scan(trimmed) else None
    found = _likeliest(image, outliner(image)) if outliner else None
    if outliner and whole is None:
        found = _through_glare(image, outliner, found)
    if found is None:
        return Cuts(size, whole, None, whole is not None)
    printed = is_printed_frame(found, image) and not lies_on_a_table(found, image)
    scanned = whole is not None and (found.support < _CLEAR or printed)
    return Cuts(size, whole, _cut_outline(image, found.corners, top), scanned)


def cut_from_photo(image: Pixels, outliner: Outliner) -> Cut | None:
    """The card in a picture that is known not to be a scan, such as a camera's frame."""
    found = _through_glare(image, outliner, _likeliest(image, outliner(image)))
    return _cut_outline(image, found.corners, None) if found else None


def _cut_outline(image: Pixels, outline: Corners, top: Top | None) -> Cut:
    """With no `top`, a card is taken to be upright, or to have its top on the left if it lies sideways."""
    sideways = top is None and _SIDEWAYS < heading(outline) % 180 < 180 - _SIDEWAYS
    return Cut(to_jpeg(rectify(image, facing(outline, TOPS["left" if sideways else top or "up"]))), sideways)


def heading(outline: Corners) -> float:
    """Where the outline's top points, in degrees clockwise from the top of the picture."""
    a, b, c, d = np.array(outline)
    x, y = a + b - c - d
    return math.degrees(math.atan2(x, -y)) % 360


def facing(outline: Corners, degrees: float) -> Corners:
    """The same outline, with whichever short side is nearer that heading as its top."""
    a, b, c, d = outline
    return outline if math.cos(math.radians(heading(outline) - degrees)) >= 0 else (c, d, a, b)


def _as_scan(image: Pixels, top: Top | None) -> Cut:
    sideways = image.shape[1] > image.shape[0]
    fits = top is not None and (TOPS[top] % 180 == 90) == sideways
    degrees = TOPS[top] if top and fits else TOPS["left" if sideways else "up"]
    return Cut(to_jpeg(np.ascontiguousarray(np.rot90(shrink(image), degrees // 90))), sideways and not fits)


def _through_glare(image: Pixels, outliner: Outliner, found: Frame | None) -> Frame | None:
    """A doubtful card may be only the part that glare or shadow left, so look again with those evened out."""
    if found and found.support >= _CLEAR:
        return found
    even = evenly_lit(image)
    whole = _likeliest(even, outliner(even))
    return whole if whole and (found is None or whole.area > 1.3 * found.area) else found


def _likeliest(image: Pixels, outlines: Sequence[Corners]) -> Frame | None:
    """The large card near the middle, by its edges and by the finder. Others may lie beside it."""
    size = np.array(image.shape[1::-1])

    quads = sorted(map(np.array, outlines), key=area)

    def agreed(frame: Frame) -> float:
        return max(map(frame.overlap, outlines), default=0)

    def evidence(frame: Frame) -> float:
        # What the finder takes for no card, and has one lying on it, is a mat, a book or a picture behind.
        holds = (shared_area(each, np.array(frame.corners)) > 0.5 * area(each) for each in quads)
        return frame.support + 0.3 * agreed(frame) - 0.4 * (agreed(frame) < 0.5 and any(holds))

    def merit(frame: Frame) -> float:
        off_centre = np.linalg.norm(np.mean(frame.corners, axis=0) / size - 0.5)
        bulk = math.log(min(frame.area / size.prod(), 0.3))
        return evidence(frame) + 0.6 * frame.detail + 0.15 * bulk - float(off_centre) ** 2

    edged = frames(image)
    clear = [each for each in edged if each.support >= _CLEAR]
    rough = [quad for quad in quads[-2:] if all(each.overlap(to_corners(quad)) < 0.6 for each in clear)]
    if not quads and not clear:
        rough = [grown(rectangle(*size), -0.27, -0.22)]
    # A striped cloth may have drowned the card's edges.
    edged += [each for quad in rough for each in frames_near(image, quad)]
    usable = [
        each
        for each in (*edged, *(Frame(outline, _UNEDGED) for outline in outlines))
        if math.dist(each.corners[0], each.corners[3]) >= MIN_LENGTH and evidence(each) > _ENOUGH
    ]
    return outermost(max(usable, key=merit), edged) if usable else None
