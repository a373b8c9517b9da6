"""Cards that have an outline but no name: which outlines are cards at all, and which show a back."""

from math import log

from deckseer.recognizer.geometry import (
    Array,
    Pyramid,
    length,
    overlap,
    rectangle,
    to_corners,
    top_up,
    within,
)
from deckseer.recognizer.reading.edges import snapped
from deckseer.recognizer.reading.faces import Face
from deckseer.recognizer.sighting import Sighting
from deckseer.rules.cards import FACE_DOWN, UNKNOWN

#: Above even odds, because a dark or nearly symmetric face often passes for a back.
_BACK, _SURE_BACK = 0.65, 0.85
#: The finder's doubts, each with the greatest chance of no card that it leaves room for.
_DOUBTS = ((0.28, 0.7), (0.4, 0.3), (0.5, 0.02))
_LEAST_LENGTH = 70  # In pixels. A doubtful outline that is smaller is a figure in some pattern.


def is_card(face: Face) -> bool:
    """The more the finder doubts an outline, the surer the face reader must be."""
    nothing, doubt = face.chance("nothing"), face.outline.doubt
    large = face.outline.visible > 0.4 and (face.clear or length(face.corners) > _LEAST_LENGTH)
    return large and any(nothing < most and doubt < limit for limit, most in _DOUBTS)


def _is_the_frame(picture: Pyramid, face: Face) -> bool:
    return overlap(face.corners, rectangle(*picture.image.shape[1::-1])) > 0.7


def cards_among(picture: Pyramid, faces: list[Face], named: list[Array]) -> list[Face]:
    """The best outline of each card. No card lies inside another, nor round one that has been `named`.

    A whole picture has a card's shape too. It counts as one only when upright, as scans are, and alone.
    A doubtful outline must be about as large as some clear one, if there are any.
    """
    upright = picture.image.shape[0] > picture.image.shape[1]
    sizes = [length(each) for each in [*named, *(face.corners for face in faces if face.clear)]]
    kept: list[Face] = []
    for face in sorted(filter(is_card, faces), key=lambda each: -each.merit):
        if _is_the_frame(picture, face) and not upright:
            continue
        if sizes and all(abs(log(length(face.corners) / size)) > 0.4 for size in sizes):
            continue
        holds = any(within(other, face.corners) for other in [*named, *(each.corners for each in kept)])
        if not holds and not any(within(face.corners, each.corners) for each in kept):
            kept.append(face)
    return kept


def sighting(picture: Pyramid, face: Face, guesses: tuple[str, ...]) -> Sighting:
    corners, fitted = snapped(picture, top_up(face.corners))
    as_back = face.chance("back") / (1 - face.chance("nothing"))
    back = 0.8 * as_back + 0.2 * face.outline.chance("back")
    is_back = back > _BACK
    confidence = back * (1 - face.chance("nothing")) if is_back else 0.0
    return Sighting(
        FACE_DOWN if is_back else UNKNOWN,
        confidence > _SURE_BACK,
        confidence,
        to_corners(corners),
        estimated=not fitted,
        candidates=() if is_back else guesses,
        visible=face.outline.visible,
    )
