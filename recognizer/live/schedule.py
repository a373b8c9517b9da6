"""Chooses what to read: only places that have changed, and only once they are still."""

from collections.abc import Sequence

import numpy as np

from deckseer.recognizer.live import outlines
from deckseer.recognizer.live.arrivals import READABLE
from deckseer.recognizer.live.planes import Mask, at_edge, blobs, grown, quantile
from deckseer.recognizer.live.surface import Surface
from deckseer.recognizer.sighting import Box, Corners

#: Seconds between readings of a change that is still, and of one that only partly is.
_SOON, _LATER = 0.12, 1.0
#: Readings that a still change gets at once, and in all before it is taken to hold no card.
_TRIES, _ALL_TRIES = 3, 5
#: Seconds after which even an arm is furniture: if all of it has kept still, and if only part.
_FURNITURE, _FIXTURE = 8.0, 60.0
#: Seconds that a change must last to be read if no hand made it, and that an arm must keep still.
_UNHANDLED, _ARM = 2.5, 0.45
#: The fewest cells of change that could be a card.
_LEAST = 4


class Schedule:
    """Counts, for each cell, how often it has been read since it last moved."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._read_at = np.full(surface.moved_at.shape, -np.inf)
        self._reads = np.zeros(surface.moved_at.shape, np.int32)
        self._surveys = self._turn = 0
        self._surveyed_at = -np.inf
        #: Whether this frame's readings are a second try, and a last one.
        self.retrying = self.last_try = False
        self.survey()

    def survey(self) -> None:
        """Asks for the whole view to be read."""
        self._surveys = 2

    def regions(self, wanted: Sequence[Corners], ignored: Mask, length: float | None) -> tuple[Box, ...]:
        """The boxes to read on this frame. `wanted` are outlines to include in any case."""
        surface, t = self._surface, self._surface.t
        self._reads[surface.moved_at > self._read_at] = 0
        self.retrying = self.last_try = False
        length = length or min(surface.size) / 3
        changes = self._changes(ignored)
        due = [blob for blob in changes if self._is_due(blob, length)]
        survey = (
            self._surveys and t - self._surveyed_at >= 0.3 and quantile(surface.moved_at, 0.5) <= t - READABLE
        )
        if not (due or wanted or survey):
            return ()
        if wanted:  # A card that landed with these may still be under the hand.
            due += [blob for blob in changes if self._resting(blob).sum() >= 3 * _LEAST]
        cells = surface.cover(wanted)
        survey = survey or not (due or cells.any())  # What is wanted has left the view: look for it.
        for blob in due:
            cells |= blob if surface.still_for(blob) >= READABLE else self._resting(blob)
        if cells.any():
            tries = quantile(self._reads[cells], 0.5)
            self.retrying, self.last_try = tries >= 2, tries in (_TRIES - 1, _ALL_TRIES - 1) and not wanted
        if survey:
            self._surveys, self._surveyed_at, cells = max(self._surveys - 1, 0), t, np.ones_like(cells)
        self._read_at[cells] = t
        self._reads[cells & (surface.moved_at <= t - READABLE)] += 1
        # The margin varies, so that the recogniser sees a still card a little differently each time.
        self._turn += 1
        boxes = [surface.box(blob) for blob in blobs(cells)]
        return _merged([self._widened(box, length, 0.2 + 0.03 * (self._turn % 4)) for box in boxes])

    def finished(self, ignored: Mask) -> Mask:
        """The changes that reading has nothing more to say of."""
        surface = self._surface
        rested = surface.rested
        done = surface.changed & ((rested >= _FIXTURE) | (ignored & (rested >= _LATER)))
        for blob in blobs(grown(surface.changed & ~ignored, 1)):
            changed = blob & surface.changed
            still = min(surface.still_for(changed), quantile(rested[changed], 0.5))
            read = still >= READABLE and quantile(self._reads[changed], 0.5) >= _ALL_TRIES
            small = still >= 2 * READABLE and changed.sum() < _LEAST
            if still >= _FURNITURE or small or (read and not at_edge(blob)):
                done |= blob
        return np.asarray(done)

    @property
    def tried(self) -> Mask:
        """The cells that have been read often enough for any card there to have been sighted."""
        return np.asarray(self._reads >= _TRIES)

    def _changes(self, ignored: Mask) -> list[Mask]:
        changed = self._surface.changed & ~ignored
        found = (blob & changed for blob in blobs(grown(changed, 1))) if changed.any() else ()
        return [blob for blob in found if blob.sum() >= _LEAST and self._may_be_a_card(blob)]

    def _may_be_a_card(self, blob: Mask) -> bool:
        surface = self._surface
        return surface.is_handled(blob) or quantile(surface.rested[blob], 0.5) >= _UNHANDLED

    def _resting(self, blob: Mask) -> Mask:
        return np.asarray(blob & (self._surface.rested >= READABLE))

    def _is_due(self, blob: Mask, length: float) -> bool:
        # What reaches the edge of the view is mostly an arm at rest, and is not worth as many tries.
        left, top, right, bottom = self._surface.box(blob)
        is_arm = at_edge(blob) and max(right - left, bottom - top) > 1.6 * length
        t, still = self._surface.t, self._surface.still_for(blob) >= (_ARM if is_arm else READABLE)
        wait = np.where((self._reads < _TRIES) & still, _SOON, _LATER / 2)
        unread = self._resting(blob) & (self._reads < (2 if at_edge(blob) else _ALL_TRIES))
        unread &= self._read_at <= t - wait
        if still:
            return bool(unread.sum() >= min(_LEAST, blob.sum() / 2))
        # Someone fidgets beside it. What has lain still there for a while is read all the same.
        unread &= (self._surface.rested >= 0.8) & (self._reads == 0)
        return bool(unread.sum() >= 6 * _LEAST and self._read_at[blob].max() <= t - _LATER)

    def _widened(self, box: Box, length: float, margin: float) -> Box:
        """With room for the whole of a card of which only a part has changed."""
        left, top, right, bottom = box
        across, down = (
            margin * length + max(0, 0.7 * length - side) for side in (right - left, bottom - top)
        )
        width, height = self._surface.size
        return (
            max(int(left - across), 0),
            max(int(top - down), 0),
            min(int(right + across), width),
            min(int(bottom + down), height),
        )


def _merged(boxes: Sequence[Box]) -> tuple[Box, ...]:
    """Boxes that overlap become one, so that no card is sighted twice."""
    merged: list[Box] = []
    for box in boxes:
        while met := [
            b for b in merged if b[0] < box[2] and box[0] < b[2] and b[1] < box[3] and box[1] < b[3]
        ]:
            merged = [each for each in merged if each not in met]
            box = outlines.bounds(point for each in (box, *met) for point in (each[:2], each[2:]))
        merged.append(box)
    return tuple(merged)
