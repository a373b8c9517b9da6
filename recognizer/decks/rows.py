"""Cuts up a photo of cards laid out in rows, in reading order."""

from collections.abc import Sequence

import numpy as np

from deckseer.recognizer.decks.cutting import TOPS, Cut, Outliner, Top, facing, heading
from deckseer.recognizer.decks.framing import frames_near, outermost
from deckseer.recognizer.decks.library import MAX_CARDS
from deckseer.recognizer.decks.pictures import rectify, to_jpeg
from deckseer.recognizer.geometry import Array, area, axes, grown, rectangle, shared_area, to_corners
from deckseer.recognizer.photos import Pixels
from deckseer.recognizer.sighting import Corners

_CLEAR = 0.6  # The least support for a card that the finder missed.
_ASKEW = 25  # Degrees.


def cut_rows(image: Pixels, outliner: Outliner, top: Top | None = None) -> list[list[Cut]]:
    """`top` is where the cards' tops point; by default up, or left if they lie sideways."""
    outlines = _aligned(_laid_out(image, outliner(image)))
    if not outlines:
        return []
    axis = _axis(outlines)
    sideways = top is None and abs(axis) > 45
    wanted = TOPS["left" if sideways else top or "up"]
    up = float(axis if np.cos(np.radians(axis - wanted)) >= 0 else axis + 180)
    rows = in_rows([facing(each, up) for each in outlines], up)
    return [[Cut(to_jpeg(rectify(image, each)), bool(sideways)) for each in row] for row in rows]


def _axis(outlines: Sequence[Corners]) -> float:
    """The way that the cards are long, in degrees from -90 to 90."""
    turns = np.exp(2j * np.radians([heading(each) for each in outlines]))
    return float(np.degrees(np.angle(turns.sum())) / 2)


def _aligned(outlines: Sequence[Corners]) -> list[Corners]:
    """What lies askew to the rows is no card of theirs, but a box or a figure in the cloth."""
    axis = _axis(outlines)
    return [each for each in outlines if abs((heading(each) - axis + 90) % 180 - 90) < _ASKEW]


def in_rows(outlines: Sequence[Corners], up: float) -> list[list[Corners]]:
    """Rows from the top, each from the left, for a reader to whom `up` degrees clockwise is up.

    A row grows one card at a time, so it may slope or bend as rows do when laid by hand and seen at a slant.
    """
    sine, cosine = np.sin(np.radians(up)), np.cos(np.radians(up))
    turned = np.array(outlines) @ np.array([[cosine, -sine], [sine, cosine]])
    x, y = turned.mean(axis=1).T
    lengths = np.linalg.norm(turned[:, 0] - turned[:, 3], axis=1)
    rows: list[list[int]] = []
    for each in np.argsort(x):
        row = min(rows, key=lambda row: abs(y[row[-1]] - y[each]), default=None)
        if row and abs(y[row[-1]] - y[each]) < 0.5 * lengths[each]:
            row.append(each)
        else:
            rows.append([each])
    return [[outlines[each] for each in row] for row in sorted(rows, key=lambda row: y[row[0]])]


def _laid_out(image: Pixels, outlines: Sequence[Corners]) -> list[Corners]:
    """Every whole card, once. A missed one would misname the rest, so each card's neighbours are sought."""
    picture = rectangle(image.shape[1], image.shape[0])
    seeds = [np.array(each) for each in outlines] or _seeds(image)
    usual = float(np.median([area(each) for each in seeds])) if seeds else 0
    cards: list[Array] = []

    def is_new(quad: Array) -> bool:
        size = area(quad)
        fits = 0.5 * usual < size < 1.8 * usual and shared_area(quad, picture) > 0.8 * size
        return (
            fits and len(cards) < MAX_CARDS and all(shared_area(quad, each) < 0.25 * size for each in cards)
        )

    for seed in sorted(seeds, key=lambda each: abs(area(each) - usual)):
        if is_new(seed):
            near = [each for each in frames_near(image, seed) if each.overlap(to_corners(seed)) > 0.65]
            edged = near and near[0].support > 0.35
            cards.append(np.array(outermost(near[0], near).corners) if edged else seed)
    for card in cards:  # It grows as neighbours are found.
        right, up = axes(card)
        for step in (1.3 * right, -1.3 * right, 1.18 * up, -1.18 * up):
            if is_new(card + step):
                near = [
                    each for each in frames_near(image, card + step) if 0.7 < each.area / area(card) < 1.4
                ]
                near = [each for each in near if each.support > _CLEAR and is_new(np.array(each.corners))]
                cards += [np.array(outermost(near[0], near).corners)] if near else []
    return [to_corners(each) for each in cards]


def _seeds(image: Pixels) -> list[Array]:
    """The clearest card near the middle, for when the finder sees none."""
    middle = rectangle(image.shape[1], image.shape[0])
    for share in (-0.36, -0.28, -0.4):
        near = frames_near(image, grown(middle, share, share))
        if near and near[0].support > 0.7:
            return [np.array(near[0].corners)]
    return []
