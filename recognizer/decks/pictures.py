"""The pictures that a deck keeps: one card each, upright, flat and about 600 pixels long."""

import math

import cv2
import numpy as np

from deckseer.recognizer.photos import Pixels, decode_photo
from deckseer.recognizer.sighting import Corners
from deckseer.rules.errors import InvalidError

LENGTH = 600
MIN_LENGTH = 48


def rectify(image: Pixels, corners: Corners) -> Pixels:
    """The card with these corners, clockwise from its own top left, as if seen from straight above."""
    quad = np.array(corners, np.float32)
    if quad.shape != (4, 2) or not (np.abs(quad) < 3 * max(image.shape)).all():
        raise InvalidError("the card's outline is not in the picture")
    if not cv2.isContourConvex(quad) or cv2.contourArea(quad, oriented=True) <= 0:
        raise InvalidError("the card's outline must be four corners in clockwise order")
    top, right, bottom, left = (math.dist(quad[i], quad[(i + 1) % 4]) for i in range(4))
    seen = max(left, right)
    if seen < MIN_LENGTH:
        raise InvalidError(f"the card is only {seen:.0f} pixels long: bring it closer")
    width = round(LENGTH * min(0.8, max(0.5, (top + bottom) / (left + right))))
    zoom = min(4, math.ceil(seen / LENGTH))  # Warping skips pixels, so warp large and then average down.
    w, h = width * zoom, LENGTH * zoom
    warp = cv2.getPerspectiveTransform(
        quad - 0.5, np.array([(0, 0), (w, 0), (w, h), (0, h)], np.float32) - 0.5
    )
    flat = cv2.warpPerspective(image, warp, (w, h), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return _levelled(np.asarray(cv2.resize(flat, (width, LENGTH), interpolation=cv2.INTER_AREA), np.uint8))


def _levelled(picture: Pixels) -> Pixels:
    """Gives a dim or hazy picture the contrast of print. Its colours stay as they are."""
    dark, light = np.percentile(picture[::4, ::4], (0.5, 99.5))
    gain = min(3.0, 235 / max(1.0, light - dark))
    if gain <= 1:
        return picture
    levels = (np.arange(256) - (dark + light) / 2) * gain + 128
    return np.asarray(cv2.LUT(picture, levels.clip(0, 255).astype(np.uint8)), np.uint8)


def shrink(image: Pixels, longest: int = LENGTH) -> Pixels:
    scale = longest / max(image.shape[:2])
    if scale >= 1:
        return image
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)


def to_jpeg(image: Pixels, quality: int = 94) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def turned_over(jpeg: bytes) -> bytes:
    """The same picture, the other way up."""
    return to_jpeg(np.ascontiguousarray(decode_photo(jpeg, "the card's picture")[::-1, ::-1]))


def evenly_lit(image: Pixels) -> Pixels:
    """The picture with the same brightness and contrast everywhere."""
    small = shrink(image, 256).astype(np.float32)
    mean = cv2.GaussianBlur(small, (0, 0), 12)
    spread = cv2.GaussianBlur(np.abs(small - mean).mean(axis=2), (0, 0), 8)
    mean, gain = (cv2.resize(each, image.shape[1::-1]) for each in (mean, 30 / (spread + 2)))
    return np.asarray(np.clip((image - mean) * gain[..., None] + 128, 0, 255), np.uint8)
