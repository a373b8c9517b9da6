"""What change can tell of a card that the recogniser can't: that it is one, and that it is a back."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from deckseer.recognizer import geometry
from deckseer.recognizer.live import outlines
from deckseer.recognizer.live.arrivals import READABLE
from deckseer.recognizer.live.planes import Mask, at_edge, blobs, grown, recoloured, strength, unlike
from deckseer.recognizer.live.surface import Surface
from deckseer.recognizer.sighting import Box, Corners, Sighting
from deckseer.recognizer.sources.source import Image
from deckseer.rules.cards import FACE_DOWN, UNKNOWN

#: Pixels. Anything shorter that has no sure name is a figure in some pattern.
_SHORTEST = 55


def completed(
    sightings: Sequence[Sighting], surface: Surface, regions: Sequence[Box], length: float | None
) -> list[Sighting]:
    """Adds the cards in these regions that the recogniser overlooked, and mends the outlines that it guessed.

    Without this, a card that it does not find, or takes to be far too large, would be lost in silence.
    """
    sightings = [each for each in sightings if (each.sure and each.named) or each.length >= _SHORTEST]
    rough = [each for each in sightings if not each.named and (each.estimated or not _fits(each, length))]
    firm = [each for each in sightings if each not in rough]
    for shape in _new_cards(surface, [each.corners for each in firm], length):
        if any(outlines.inside(shape.centre, region) for region in regions):
            same = [each for each in rough if outlines.overlap(each.corners, shape.corners) > 0.25]
            rough = [each for each in rough if each not in same]
            best = max(same, key=lambda each: each.confidence, default=shape)
            firm.append(replace(best, corners=shape.corners, estimated=True, visible=1.0))
    return firm + rough


def _fits(sighting: Sighting, length: float | None) -> bool:
    return abs(sighting.length / length - 1) < 0.18 if length else sighting.length > 90


def _new_cards(surface: Surface, sighted: Sequence[Corners], length: float | None) -> list[Sighting]:
    """Each new, still, patterned thing of a card's shape and size that nothing was sighted on."""
    taken = surface.cover(sighted)
    found = []
    for blob in blobs(grown(surface.redrawn, 1)):
        free = (blob & taken).sum() < 0.2 * blob.sum() and not at_edge(blob & surface.redrawn)
        if free and surface.still_for(blob) >= READABLE and (corners := _card_in(surface, blob)):
            sighting = Sighting(UNKNOWN, False, 0, corners, estimated=True)
            if _fits(sighting, length):
                found.append(sighting)
    return found


def as_back(image: Image, sighting: Sighting) -> Sighting:
    """Calls a nameless card `face-down` if it is patterned evenly all over, or the same turned about.

    Playing cards' faces are the same turned about too, but pips lie on plain white, and a court card is not
    the same in a mirror.
    """
    if sighting.id != UNKNOWN:
        return sighting
    place = geometry.homography_between(np.array(sighting.corners), geometry.rectangle(96, 144))
    card = cv2.warpPerspective(image, place, (96, 144), borderMode=cv2.BORDER_REPLICATE)
    grey = cv2.GaussianBlur(cv2.cvtColor(card, cv2.COLOR_BGR2GRAY), (0, 0), 0.8).astype(np.float32)
    middle = grey[16:-16, 14:-14]
    if middle.std() < 4 or (middle > 0.88 * np.quantile(grey, 0.98)).mean() > 0.3:
        return sighting
    pattern = grey - cv2.blur(grey, (13, 13))
    turned, mirrored = (
        cv2.matchTemplate(
            pattern[6:-6, 4:-4], cv2.flip(pattern[16:-16, 14:-14], way), cv2.TM_CCOEFF_NORMED
        ).max()
        for way in (-1, 1)
    )
    patches = cv2.resize(card[18:-18, 16:-16], (4, 6), interpolation=cv2.INTER_AREA)
    unevenness = patches.std((0, 1)).max() / middle.std()
    is_back = unevenness < 0.3 or (turned > 0.6 and (mirrored > 0.6 or unevenness < 0.35))
    return replace(sighting, id=FACE_DOWN, candidates=()) if is_back else sighting


def _card_in(surface: Surface, blob: Mask) -> Corners | None:
    shift = surface.tone - surface.settled_tone - surface.gain
    edges = unlike(surface.detail, surface.settled_detail, surface.floor) > 0
    new = (recoloured(shift) | (np.abs(shift[..., 1]) > 20) | edges) & (surface.pixels(blob) > 0)
    contours, _ = cv2.findContours(new.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return None
    contour = max(contours, key=cv2.contourArea)
    middle, (width, height), angle = cv2.minAreaRect(contour)
    if min(width, height) < 12 or cv2.contourArea(contour) < 0.85 * width * height:
        return None
    inner = np.zeros(new.shape, np.uint8)
    cv2.fillConvexPoly(inner, cv2.boxPoints((middle, (0.7 * width, 0.7 * height), angle)).astype(np.int32), 1)
    now, before = (cv2.mean(each, inner)[0] for each in (surface.strength, strength(surface.settled_detail)))
    if now < before + 2:  # It is plain, or it is the table where something has left.
        return None
    halo = 0 if np.abs(shift[inner > 0]).mean() < 20 else 2.5  # A strong edge is felt a little beyond itself.
    width, height = width - halo, height - halo
    if not 1.25 < max(width, height) / min(width, height) < 2.1:
        return None
    upright = (middle, (width, height), angle) if width < height else (middle, (height, width), angle + 90)
    quad = (np.roll(cv2.boxPoints(upright), -1, 0) + 0.5) / surface.scale
    return geometry.to_corners(geometry.top_up(quad))
