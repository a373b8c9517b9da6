"""What each network is shown and what its outputs mean. Training and reading both go by this."""

import numpy as np

from deckseer.recognizer.geometry import Array, Image, Pyramid, grown
from deckseer.rules.cards import JOKERS, PLAYING_SUITS

# The finder's maps.
CARD_STRIDE, INDEX_STRIDE = 8, 4
OFFSET_UNIT, LENGTH_UNIT, INDEX_UNIT = 48.0, 120.0, 12.0
KINDS = ("art", "playing", "back")

# The index reader's letters, and the rank that each stands for. A V is a French Jack or a Dutch Queen.
LETTER_RANKS = {
    **dict.fromkeys("A1T", "ace"),
    **{str(number): str(number) for number in range(2, 11)},
    **dict.fromkeys("JBV", "jack"),
    **dict.fromkeys("QDД", "queen"),
    **dict.fromkeys("KRH", "king"),
    "joker": "joker",
}
LETTERS = tuple(LETTER_RANKS)
SUITS = (*PLAYING_SUITS, *JOKERS)
INDEX_SIZE = (32, 48)

# The face reader's classes.
FACE_KINDS = (*KINDS, "nothing")
FACE_RANKS = tuple(dict.fromkeys(LETTER_RANKS.values()))
FACE_SIZE = (64, 96)

# The art matcher gives a descriptor for each cell of a grid.
ART_SIZE = (96, 160)
ART_STRIDE = 8
ART_GRID = (ART_SIZE[0] // ART_STRIDE, ART_SIZE[1] // ART_STRIDE)
ART_CELLS = (
    np.mgrid[: ART_GRID[1], : ART_GRID[0]][::-1].reshape(2, -1).T.astype(np.float32) + 0.5
) * ART_STRIDE


def index_outline(centre: Array, up: Array) -> Array:
    """The window round a corner index. `up` runs from its centre to the top of its rank."""
    right = np.array([-up[1], up[0]]) * 0.92
    return np.asarray(centre + np.array([-right, right, right, -right]) + np.outer([1, 1, -1, -1], up * 1.38))


def index_crop(picture: Pyramid, centre: Array, up: Array) -> Image:
    return picture.crop(index_outline(centre, up), *INDEX_SIZE)


def face_crop(picture: Pyramid, corners: Array) -> Image:
    return picture.crop(grown(corners, 0.07, 0.05), *FACE_SIZE)


def balanced(crops: list[Image]) -> Array:
    """The crops with their palest parts made grey, so that coloured light can't turn black ink red."""
    batch = np.stack(crops)
    paper = np.percentile(batch[:, ::4, ::4].reshape(len(batch), -1, 3), 90, axis=1).astype(np.float32) + 8
    gains = np.minimum(paper.mean(1, keepdims=True) / paper, 3)
    return np.asarray(np.minimum(batch * gains[:, None, None], 255), np.uint8)
