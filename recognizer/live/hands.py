"""Tells a card in someone's hand from one on the table, whatever the colour of skin or sleeve."""

from collections.abc import Sequence

import numpy as np

from deckseer.recognizer.live.planes import Mask, Plane, at_edge, blobs, grown
from deckseer.recognizer.live.surface import Surface
from deckseer.recognizer.sighting import Corners

#: Seconds for which a hand with no arm in sight counts as one after it last moved.
_ALIVE = 1.0


class Hands:
    """What is new on the table and is no card. If it reaches in from the edge of the view, it is an arm."""

    def __init__(self, surface: Surface, table_tone: Plane, cards: Sequence[Corners]) -> None:
        self._surface = surface
        now = np.abs(surface.cell_means(surface.tone) - surface.gain - table_tone).max(2)
        before = np.abs(surface.cell_means(surface.settled_tone) - table_tone).max(2)
        come = surface.changed & (now > 0.4 * before)  # The rest is where something has left.
        self._strange = come & ~surface.cover(cards, grow=1)
        self.arms: Mask = np.zeros_like(come)
        for blob in blobs(grown(come, 1)):
            if at_edge(grown(blob & self._strange, 1)):
                self.arms |= blob & come

    def hold(self, corners: Corners) -> bool:
        card = self._surface.cover([corners])
        beside = grown(card, 2) & self._strange
        if (beside & self.arms).sum() >= 3:
            return True
        if beside.sum() < 3:
            return False
        touching = [blob & self._strange for blob in blobs(grown(self._strange, 1)) if (blob & beside).any()]
        return any(
            each.sum() >= card.sum() / 4 and self._surface.still_for(each) < _ALIVE for each in touching
        )
