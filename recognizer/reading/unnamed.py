"""Cards that have an outline but no name: which outlines are cards at all, and which show a back."""

from deckseer.recognizer.geometry import (
    Array,
    Pyramid,
    area,
    overlap,
    rectangle,
    shared_area,
    to_corners,
    top_up,
)
from deckseer.recognizer.reading.edges import snapped
from deckseer.recognizer.reading.faces import Face
from deckseer.recognizer.sighting import Sighting
from deckseer.rules.cards import FACE_DOWN, UNKNOWN


def is_card(face: Face) -> bool:
    return face.chance("nothing") < 0.3 and face.outline.visible > 0.45 and face.outline.doubt < 0.4


def within(inner: Array, outer: Array) -> bool:
    return shared_area(inner, outer) > 0.8 * area(inner)


def _is_the_frame(picture: Pyramid, face: Face) -> bool:
    return overlap(face.corners, rectangle(*picture.image.shape[1::-1])) > 0.7


def cards_among(picture: Pyramid, faces: list[Face], named: list[Array]) -> list[Face]:
    """The best outline of each card. No card lies inside another, nor round one that has been `named`.

    A whole picture has a card's shape too. It counts as one only when upright, as scans are, and alone.
    """
    upright = picture.image.shape[0] > picture.image.shape[1]
    kept: list[Face] = []
    for face in sorted(filter(is_card, faces), key=lambda each: -each.merit):
        if _is_the_frame(picture, face) and not upright:
            continue
        holds = any(within(other, face.corners) for other in [*named, *(each.corners for each in kept)])
        if not holds and not any(within(face.corners, each.corners) for each in kept):
            kept.append(face)
    return kept


def sighting(picture: Pyramid, face: Face, guesses: tuple[str, ...]) -> Sighting:
    corners, fitted = snapped(picture, top_up(face.corners))
    as_back = face.chance("back") / (1 - face.chance("nothing"))
    back = 0.8 * as_back + 0.2 * face.outline.chance("back")
    return Sighting(
        FACE_DOWN if back > 0.5 else UNKNOWN,
        back > 0.85,
        back if back > 0.5 else 0.0,
        to_corners(corners),
        estimated=not fitted,
        candidates=() if back > 0.5 else guesses,
        visible=face.outline.visible,
    )
