"""Chooses the scales at which the finder looks: a cheap glance first, and closer only where it pays."""

import numpy as np

from deckseer.recognizer.geometry import Pyramid
from deckseer.recognizer.reading.finder import Finder, Look
from deckseer.recognizer.sighting import Box

_GLANCE = 256
#: The finder is at its best on cards about this long. Indices need more pixels than outlines do.
_ART_LENGTH, _PLAYING_LENGTH = 125, 165
_MOST_PIXELS = 1_700_000


def _longest(box: Box) -> int:
    return max(box[2] - box[0], box[3] - box[1])


def _affordable(box: Box, scale: float) -> float:
    return float(
        min(scale, 3, (_MOST_PIXELS / ((box[2] - box[0]) * (box[3] - box[1]))) ** 0.5, 4096 / _longest(box))
    )


def glance(finder: Finder, picture: Pyramid, box: Box, card_length: float | None) -> Look:
    if card_length:
        return finder.look(picture, box, _affordable(box, 140 / card_length))
    return finder.look(picture, box, _GLANCE / _longest(box))


def _best_scale(look: Look) -> float | None:
    length = look.card_length()
    cells = sum(len(each.cells) for each in look.outlines)
    playing = sum(each.chance("playing") * len(each.cells) for each in look.outlines)
    return length and (_PLAYING_LENGTH if playing > 0.2 * cells else _ART_LENGTH) / length


def shows_large_cards(first: Look) -> bool:
    return (_best_scale(first) or np.inf) < 0.8 * first.scale


def a_little_closer(finder: Finder, picture: Pyramid, box: Box, first: Look) -> list[Look]:
    """Close enough beside very large cards. Elsewhere it finds backs whose fine pattern passes for cloth."""
    second = finder.look(picture, box, first.scale * 1.7)
    return [second, *(_zoomed(finder, picture, box, second) if shows_large_cards(first) else [])]


def closer(finder: Finder, picture: Pyramid, box: Box, first: Look) -> list[Look]:
    """The looks that suit the cards which a glance found, or would find those too small for it."""
    best = None if shows_large_cards(first) else _best_scale(first)  # Large ones have had their look.
    wanted = np.clip(best or np.inf, first.scale * 2.75, first.scale * 3.75)
    second = finder.look(picture, box, float(wanted))
    return [second, *_zoomed(finder, picture, box, second)]


def _zoomed(finder: Finder, picture: Pyramid, box: Box, look: Look) -> list[Look]:
    """One more look, at just the part with cards, if they are still small."""
    wanted = _best_scale(look) or 0
    if wanted < 1.3 * look.scale:
        return []
    corners = np.vstack([each.corners for each in look.outlines])
    margin = look.card_length() or 0
    left, top = np.maximum(corners.min(0) - margin, box[:2]).astype(int).tolist()
    right, bottom = np.minimum(corners.max(0) + margin, box[2:]).astype(int).tolist()
    cards = (left, top, max(right, left + 1), max(bottom, top + 1))
    scale = _affordable(cards, wanted)
    return [finder.look(picture, cards, scale)] if scale > 1.2 * look.scale else []
