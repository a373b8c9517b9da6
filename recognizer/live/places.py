"""Judges the place of each known card: does it show the card, the bare table, or something else?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from deckseer.recognizer.live import outlines
from deckseer.recognizer.live.looks import Showing
from deckseer.recognizer.live.planes import (
    Mask,
    Plane,
    correlation,
    grey_difference,
    grown,
    knocked,
    recoloured,
    strength,
    unlike,
)
from deckseer.recognizer.live.surface import Surface
from deckseer.recognizer.sighting import Corners

#: A place is cut out upright at this size, with a rim of the table around it.
_WIDTH, _HEIGHT, _RIM = 32, 48, 7
_SIZE = _WIDTH + 2 * _RIM, _HEIGHT + 2 * _RIM
_UPRIGHT = np.array([(0, 0), (_WIDTH, 0), (_WIDTH, _HEIGHT), (0, _HEIGHT)], np.float32) + _RIM
_CARD = np.pad(np.ones((_HEIGHT, _WIDTH), bool), _RIM)
#: The card without its edges, which look the same whatever card lies there.
_INSET = 5
_FACE = np.pad(np.ones((_HEIGHT - 2 * _INSET, _WIDTH - 2 * _INSET), bool), _RIM + _INSET)
_AROUND = np.pad(np.zeros((_HEIGHT + 6, _WIDTH + 6), bool), _RIM - 3, constant_values=True)
#: The fewest pixels of a place that it can be judged by.
_LEAST = 0.08 * _WIDTH * _HEIGHT


@dataclass(frozen=True, eq=False)
class Likeness:
    """A card's detail at second `t`, and the pixels of it that set it apart from the table."""

    detail: Plane
    telling: Mask
    t: float


class Places:
    """Remembers the table beneath the cards, as it was before they came."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self.ground_tone, self.ground_detail = surface.settled_tone.copy(), surface.settled_detail.copy()
        #: The same without what has been put down since and is no card, such as a character sheet.
        self._cloth_tone, self._cloth_detail = self.ground_tone.copy(), self.ground_detail.copy()
        self._trusted_gain = surface.gain

    @property
    def is_trusted(self) -> bool:
        """False after a sudden change to the whole view, which may be the light, or a hand over the lens."""
        return bool(np.abs(self._surface.gain - self._trusted_gain).max() < 12)

    @property
    def table_tone(self) -> Plane:
        return np.asarray(np.median(self.ground_tone[::8, ::8].reshape(-1, 3), 0))

    def trust(self) -> None:
        self._trusted_gain = self._surface.gain

    def remember_ground(self, cells: Mask) -> None:
        if self.is_trusted:
            where = self._surface.pixels(cells)
            cv2.copyTo(self._surface.settled_tone, where, self.ground_tone)
            cv2.copyTo(self._surface.settled_detail, where, self.ground_detail)

    def forget_ground(self, corners: Corners) -> None:
        """What lies under this card was never seen, so it is taken to be like the rest of the table."""
        where = self._surface.pixels(self._surface.cover([corners], grow=1)) > 0
        self.ground_tone[where], self.ground_detail[where] = self.table_tone, 128
        self._cloth_tone[where], self._cloth_detail[where] = self.table_tone, 128

    def knock(self, matrix: Plane) -> None:
        """The camera has moved by this affine map of small pixels."""
        tone, detail = self._surface.tone - self._surface.gain, self._surface.detail
        self.ground_tone, self._cloth_tone = (
            knocked(each, matrix, tone) for each in (self.ground_tone, self._cloth_tone)
        )
        self.ground_detail, self._cloth_detail = (
            knocked(each, matrix, detail) for each in (self.ground_detail, self._cloth_detail)
        )

    def cleared(self) -> Mask:
        """The cells where a thing that had become part of the table has gone, and the cloth shows again."""
        surface = self._surface
        cloth = surface.cell_means(self._cloth_tone)

        def is_cloth(tone: Plane, detail: Plane) -> Mask:
            marked = surface.cell_means(unlike(detail, self._cloth_detail, surface.floor)) > 24
            return np.asarray(~marked & (np.abs(tone - cloth).max(2) < 10))

        now = is_cloth(surface.cell_means(surface.tone) - surface.gain, surface.detail)
        was = is_cloth(surface.cell_means(self.ground_tone), self.ground_detail)
        return now & grown(~was, 1)

    def likeness(self, corners: Corners) -> Likeness:
        cut = _Cut(self._surface, corners)
        detail = cut(self._surface.detail)
        telling = (unlike(detail, cut(self.ground_detail), cut(self._surface.floor)) > 0) & _CARD
        return Likeness(detail, telling if telling.sum() > _LEAST / 2 else _CARD, self._surface.t)

    def judge(
        self, corners: Corners, likeness: Likeness, above: Sequence[Corners], beside: Sequence[Corners]
    ) -> Showing:
        """`above` are the outlines that may lie on the card, and `beside` those of all other cards."""
        cut = _Cut(self._surface, corners)
        detail, floor, in_view = cut(self._surface.detail), cut(self._surface.floor), cut.in_view()
        if (in_view & _CARD).sum() < 2 * _LEAST:
            return "hidden"
        differs = (unlike(detail, likeness.detail, floor) > 0) & in_view
        if differs[_CARD].mean() < 0.006:
            return "whole"
        clear = _CARD & in_view & ~cut.within(above)
        open_table = in_view & ~cut.within([*above, *beside])
        can_judge = (open_table & _CARD).sum() >= _LEAST
        # The other cards may have gone with it, so the whole place is tried too.
        # A white margin between two cards is like a white table, so it counts only if the face has gone.
        face = clear & _FACE
        in_part = can_judge and (above or beside) and correlation(detail[face], likeness.detail[face]) < 0.6
        for table in (in_view, open_table) if in_part else (in_view,):
            if self.is_trusted and self._is_ground(cut, detail, floor, table, likeness):
                return "bare"
        gained = grey_difference(detail, np.full_like(detail, 128)) > cv2.add(
            strength(likeness.detail), floor
        )
        if (
            gained[_CARD].mean() < 0.003
            and correlation(_soft(detail)[_FACE], _soft(likeness.detail)[_FACE]) > 0.5
        ):
            return "faint"
        if (clear & _FACE).sum() > 0.7 * _FACE.sum():
            clear &= _FACE
        telling = clear & likeness.telling
        if clear.sum() >= _LEAST and telling.sum() >= _LEAST / 4:
            alike = correlation(detail[clear], likeness.detail[clear])
            if alike > (0.25 if differs[telling].mean() < 0.3 else 0.6):
                return "part"
        return "hidden" if can_judge else "under"

    def resembles(self, corners: Corners, likenesses: Iterable[tuple[int, Likeness]]) -> frozenset[int]:
        """The tracks whose picture is much like the one in this outline, either way up."""
        here = _soft(_Cut(self._surface, corners)(self._surface.detail))
        inset = _RIM + _INSET - 1
        alike = set()
        for track, likeness in likenesses:
            face = _soft(likeness.detail)[inset:-inset, inset:-inset]
            turns = (face, cv2.rotate(face, cv2.ROTATE_180))
            if max(cv2.matchTemplate(here, each, cv2.TM_CCOEFF_NORMED).max() for each in turns) > 0.7:
                alike.add(track)
        return frozenset(alike)

    def _is_ground(self, cut: "_Cut", detail: Plane, floor: Plane, table: Mask, likeness: Likeness) -> bool:
        place, around = table & _CARD, table & _AROUND
        tone = cut(self._surface.tone) - self._surface.gain
        shift = tone - cut(self.ground_tone)
        foreign = (unlike(detail, cut(self.ground_detail), floor) > 0) | recoloured(shift)
        foreign |= np.abs(shift[..., 1]) > 25
        telling = place & likeness.telling
        busy = strength(detail)
        # A white card with two pips is much like a white table, but for the pips.
        marks = busy > cv2.addWeighted(strength(cut(self.ground_detail)), 2, floor, 1, 20)
        unmarked = (marks & place & _FACE).sum() < 0.03 * _FACE.sum()
        if unmarked and foreign[place].mean() < 0.12 and foreign[telling].sum() <= 0.2 * telling.sum():
            return True
        # The table beneath was never seen, or has changed since: is the place like its surroundings?
        if around.sum() < _LEAST or correlation(detail[place], likeness.detail[place]) > 0.4:
            return False
        mean = tone[place].mean(0)
        step, drift = mean - tone[around].mean(0), mean - self.table_tone
        plain = busy[place].mean() < 1.25 * busy[around].mean() + 0.5
        return bool(plain and np.abs(step).max() < 9 and abs(drift[1]) < 25 and not recoloured(drift))


class _Cut:
    """Cuts one place out of the small view's planes."""

    def __init__(self, surface: Surface, corners: Corners) -> None:
        self._surface, self._corners = surface, corners
        self._matrix = cv2.getPerspectiveTransform(self._small(corners), _UPRIGHT)

    def __call__(self, plane: Plane) -> Plane:
        return cv2.warpPerspective(plane, self._matrix, _SIZE, borderMode=cv2.BORDER_REPLICATE)

    def in_view(self) -> Mask:
        return np.asarray(cv2.warpPerspective(np.ones_like(self._surface.grey), self._matrix, _SIZE) > 0)

    def within(self, others: Sequence[Corners]) -> Mask:
        """The pixels under these outlines, or close enough to be coloured by them."""
        mask = np.zeros(_SIZE[::-1], np.uint8)
        reach = 2 * max(abs(complex(*self._corners[0]) - complex(*each)) for each in self._corners)
        for other in others:
            if outlines.distance(other, self._corners) < reach:
                points = cv2.perspectiveTransform(self._small(other)[None], self._matrix)[0]
                cv2.fillConvexPoly(mask, np.rint(points.clip(-1e4, 1e4)).astype(np.int32), 1)
        return np.asarray(cv2.dilate(mask, np.ones((5, 5), np.uint8)) > 0)

    def _small(self, corners: Corners) -> Plane:
        return np.asarray(np.array(corners) * self._surface.scale - 0.5, np.float32)


def _soft(detail: Plane) -> Plane:
    return cv2.GaussianBlur(detail, (3, 3), 0)
