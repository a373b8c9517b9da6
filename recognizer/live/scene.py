"""Everything that the pixels say of the table without the recogniser: the facts that the tracker is given."""

from collections.abc import Callable, Sequence

import numpy as np

from deckseer.recognizer.live import outlines
from deckseer.recognizer.live.arrivals import READABLE
from deckseer.recognizer.live.bumps import find_bump
from deckseer.recognizer.live.hands import Hands
from deckseer.recognizer.live.looks import SAME_PLACE, Look, Seen, Showing
from deckseer.recognizer.live.places import Likeness, Places
from deckseer.recognizer.live.planes import Mask, at_edge, quantile
from deckseer.recognizer.live.schedule import Schedule
from deckseer.recognizer.live.surface import Surface
from deckseer.recognizer.live.tracks import Stack, Track
from deckseer.recognizer.sighting import Box, Corners, Point, Sighting
from deckseer.recognizer.sources.source import Frame

#: A card that has not moved since this many seconds after watching began was there already.
_OPENING = 0.3
#: Seconds between judgements of a place where nothing has moved.
_RECHECK = 2.0
#: Seconds for which a card that nothing has touched is taken to lie there, however its place looks.
_OUT_OF_FOCUS = 5.0
#: With this share of the view changed at once, the camera has moved, and no card was seen to arrive.
_UPHEAVAL = 0.6


class Scene:
    """`likenesses` has each track's picture. It outlives the scene when the view is turned or resized."""

    def __init__(self, frame: Frame, stack: Stack, likenesses: dict[int, Likeness]) -> None:
        self.surface = Surface(frame.image, frame.t)
        self.schedule = Schedule(self.surface)
        self.opened_at = frame.t
        self._stack, self._likenesses = stack, likenesses
        self._places = Places(self.surface)
        self._judged_at: dict[Track, float] = {}
        self._shown_at: dict[Track, float] = {}
        self._knocked_at = -np.inf
        self._cells: dict[Corners, Mask] = {}
        self._aligned_at = self._arm_at = self._calm_at = -np.inf
        for track in stack:
            self._places.forget_ground(track.corners)

    @property
    def ignored(self) -> Mask:
        zones = [zone for zone in self._stack.layout.zones if zone.kind == "ignore"]
        mask = np.zeros_like(self.surface.changed)
        across, down = self.surface.cells
        for zone in sorted(self._stack.layout.zones if zones else (), key=lambda zone: -zone.area):
            left, top, right, bottom = np.rint(np.multiply(zone.box, (across, down) * 2)).astype(int)
            mask[top:bottom, left:right] = zone.kind == "ignore"
        return mask

    def realign(self) -> Callable[[Corners], Corners] | None:
        """If the camera has been bumped, follows it, and gives the move to make to every outline."""
        surface = self.surface
        if not at_edge(surface.changed) and not any(t.showing == "stirring" or t.lifted for t in self._stack):
            self._calm_at = surface.t
        if not surface.changed.any() or surface.t - self._aligned_at < 0.2:
            return None
        cards = [track.corners for track in self._stack]
        left, top, right, bottom = surface.box(surface.changed)
        wide = right - left > 0.7 * surface.size[0] and bottom - top > 0.7 * surface.size[1]
        all_cards = bool(cards) and not any(track.showing == "whole" for track in self._stack)
        if not wide and at_edge(surface.changed & ~surface.cover(cards, grow=3)):
            self._arm_at = surface.t
        rested = surface.rested[surface.changed]
        if not (wide or all_cards) or quantile(rested, 0.3) < READABLE - 0.05 or rested.min() > 1:
            return None
        self._aligned_at = surface.t
        matrix = find_bump(surface, cards, unhandled=self._arm_at < max(self._calm_at, surface.t - 1.5))
        if matrix is None:
            return None
        self._places.knock(matrix)
        surface.knock(matrix)
        self.schedule.survey()
        self._knocked_at = surface.t

        def move(point: Point) -> Point:
            small = np.array(point) * surface.scale - 0.5
            x, y = (matrix @ np.append(small, 1) + 0.5) / surface.scale
            return float(x), float(y)

        return lambda corners: outlines.mapped(corners, move)

    def look(self, regions: tuple[Box, ...], sightings: Sequence[Sighting]) -> Look:
        surface = self.surface
        self._cells = {track.corners: self._cells_of(track.corners) for track in self._stack}
        due = [track for track in self._stack if self._needs_judging(track, regions)]
        seen: tuple[Seen, ...] = ()
        if any(each.sure for each in sightings) or self._places.is_trusted or not self._stack.tracks:
            self._places.trust()
        stirring = [track for track in due if surface.still_for(self._cells[track.corners]) < READABLE]
        places: dict[int, Showing] = dict.fromkeys((track.number for track in stirring), "stirring")
        places |= {track.number: self._judge(track, sightings) for track in due if track not in stirring}
        if sightings:
            vacated = [
                track.corners
                for track in self._stack
                if places.get(track.number, track.showing) in ("bare", "under")
            ]
            hands = Hands(surface, self._places.table_tone, [*vacated, *(each.corners for each in sightings)])
            seen = tuple(self._describe(each, sightings, hands, places) for each in sightings)
        untried = ~self.schedule.tried | at_edge(surface.changed & ~self.ignored)
        strange = surface.changed & untried & ~self.ignored
        if strange.any():
            strange &= ~surface.cover((each.corners for each in sightings if each.visible >= 0.9), grow=1)
        return Look(surface.t, regions, seen, places, busy=bool(strange.sum() >= 12))

    def absorb(self, pending: Sequence[Corners], was_read: bool) -> list[Track]:
        """Settles the changes that the tracker has explained. Gives the tracks whose picture was renewed."""
        surface = self.surface
        renewed = [track for track in self._stack if self._needs_likeness(track, pending)]
        for track in renewed:
            if not track.played and track.number not in self._likenesses:
                self._places.forget_ground(track.corners)
            self._likenesses[track.number] = self._places.likeness(track.corners)
            self._judged_at.pop(track, None)
        for number in self._likenesses.keys() - {track.number for track in self._stack}:
            del self._likenesses[number]
        for times in (self._judged_at, self._shown_at):
            for track in [each for each in times if each.number not in self._likenesses]:
                del times[track]
        if surface.changed.any():
            bare = [track for track in self._stack if track.lifted]
            as_before = [t for t in self._stack if t.showing == "whole" and t.confirmed_at == surface.t]
            done = surface.cover((track.corners for track in renewed + as_before), grow=1)
            done |= surface.cover((t.corners for t in bare), grow=1) & ~self._maybe_cards(bare)
            if was_read:
                done |= self._places.cleared()
            done &= surface.moved_at <= surface.t - READABLE
            done = (done | self.schedule.finished(self.ignored)) & ~surface.cover(pending, grow=1)
            done |= surface.cover(track.corners for track in renewed)
            if done.any():
                surface.settle(done)
                lying = (track.corners for track in self._stack if not track.lifted)
                self._places.remember_ground(done & ~surface.cover(lying, grow=1))
        return renewed

    def _maybe_cards(self, bare: Sequence[Track]) -> Mask:
        """Around a vacated place, the cells that don't look like the table."""
        surface = self.surface
        if not bare:
            return np.zeros_like(surface.changed)
        shift = surface.cell_means(surface.tone - self._places.ground_tone) - surface.gain
        return np.asarray(np.abs(shift).max(2) > 25)

    def _cells_of(self, corners: Corners) -> Mask:
        return self._cells[corners] if corners in self._cells else self.surface.cover([corners])

    def _needs_judging(self, track: Track, regions: tuple[Box, ...]) -> bool:
        judged_at = self._judged_at.get(track, -np.inf)
        if track.showing == "stirring" or self.surface.t - judged_at >= _RECHECK:
            return True
        if any(outlines.inside(track.sighting.centre, region) for region in regions):
            return True
        return self.surface.still_for(self._cells[track.corners]) < self.surface.t - judged_at

    def _judge(self, track: Track, sightings: Sequence[Sighting]) -> Showing:
        self._judged_at[track] = self.surface.t
        above = [each.corners for each in self._stack.above(track) if not each.lifted]
        beside = [each.corners for each in self._stack.below(track) if not each.lifted]
        for each in sightings:
            itself = outlines.overlap(each.corners, track.corners) >= SAME_PLACE
            (beside if itself else above).append(each.corners)
        showing = self._places.judge(track.corners, self._likenesses[track.number], above, beside)
        if showing in ("whole", "faint", "part"):
            self._places.trust()
            self._shown_at[track] = self.surface.t
        elif self._is_untouched(track):
            return "faint"
        else:
            self._shown_at.pop(track, None)
        return showing

    def _is_untouched(self, track: Track) -> bool:
        """Whether it showed a moment ago, and nothing has come near it since."""
        surface, shown_at = self.surface, self._shown_at.get(track, -np.inf)
        near = surface.cover([track.corners], grow=1)
        recent = surface.t - shown_at < _OUT_OF_FOCUS
        return recent and not surface.reach.since(near, shown_at)

    def _describe(
        self, sighting: Sighting, sightings: Sequence[Sighting], hands: Hands, places: dict[int, Showing]
    ) -> Seen:
        surface = self.surface
        cells = surface.cover([sighting.corners])
        # Where cards overlap, a change may be the other's: each is judged by the part that is its alone.
        own = cells & ~surface.cover((each.corners for each in sightings if each is not sighting), grow=1)
        changed = (own if own.sum() >= max(0.12 * cells.sum(), 8) else cells) & surface.redrawn
        times = surface.moved_at[changed if changed.any() else cells]
        landed = quantile(times, 0.25) if len(times) else surface.t
        watched = landed > self.opened_at + _OPENING and surface.changed.mean() < _UPHEAVAL
        fresh = watched and changed.sum() >= 3 and surface.is_handled(changed)
        missing = [
            (track.number, self._likenesses[track.number])
            for track in self._stack
            if places.get(track.number, track.showing) != "whole"
            and not (sighting.sure and sighting.named and track.sighting.named and not track.pinned)
            and not self._stack.is_covered(track)
        ]
        resembles = self._places.resembles(sighting.corners, missing) if missing else frozenset()
        return Seen(
            sighting, surface.still_for(cells), landed, hands.hold(sighting.corners), bool(fresh), resembles
        )

    def _needs_likeness(self, track: Track, pending: Sequence[Corners]) -> bool:
        """A card that has just come to rest does, and one that has stayed as a nudge or a bump left it."""
        if track.rested_at == self.surface.t or track.number not in self._likenesses:
            return True
        knocked = self._likenesses[track.number].t < self._knocked_at
        as_it_was = track.showing == "whole" or (track.showing == "faint" and not knocked)
        if as_it_was or track.showing == "stirring" or track.lifted or track.confirmed_at <= track.stirred_at:
            return False
        others = [*pending, *(each.corners for each in self._stack.above(track))]
        alone = all(outlines.share(track.corners, other) < 0.05 for other in others)
        return (
            alone
            and self.surface.t - track.stirred_at >= 0.6
            and track.confirmed_at > self._likenesses[track.number].t
        )
