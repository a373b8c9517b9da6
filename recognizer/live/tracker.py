"""From looks to events: every card that comes to rest counts exactly once."""

import statistics
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from deckseer.recognizer.live import identity, landings, outlines
from deckseer.recognizer.live.arrivals import READABLE, Arrival, follow
from deckseer.recognizer.live.departures import Departures
from deckseer.recognizer.live.events import CardEvent, TableCard
from deckseer.recognizer.live.evidence import Evidence
from deckseer.recognizer.live.looks import Look, Seen
from deckseer.recognizer.live.reports import Reports
from deckseer.recognizer.live.tracks import COVERS, Stack, Track
from deckseer.recognizer.live.zones import Layout
from deckseer.recognizer.sighting import Corners, Sighting
from deckseer.rules.cards import FACE_DOWN, UNKNOWN


class Tracker:
    """Plain logic over sightings and time, for a view of this width and height."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.stack = Stack(size)
        self.arrivals: list[Arrival] = []
        self._reports = Reports(self.stack)
        self._departures = Departures(self.stack, self._reports)
        self._numbers = count(1)
        self._lengths: deque[float] = deque(maxlen=15)
        self._hands_at = self._t = 0.0

    @property
    def cards(self) -> tuple[TableCard, ...]:
        return self._reports.cards

    @property
    def card_length(self) -> float | None:
        """How long the cards on this table are, in pixels, once one has been named."""
        return statistics.median(self._lengths) if self._lengths else None

    @property
    def likely_length(self) -> float | None:
        """The same, or until then the length of the draw pile."""
        backs = (track.sighting.length for track in self.stack if track.id == FACE_DOWN and not track.played)
        return self.card_length or min(backs, default=None)

    def wanted(self, t: float) -> list[Corners]:
        """The places that should be read on this frame, though nothing has changed there."""
        doubts = [track.corners for track in self.stack if track.is_due(t)]
        let_go = (
            each for each in self.arrivals if each.seen.held and each.tried_at <= self._hands_at < self._t
        )
        due = [*let_go, *(each for each in self.arrivals if each.is_due(t))]
        if not due:
            return doubts
        # Cards that may be drawn together are read together.
        return doubts + [each.corners for each in self.arrivals if each in due or not each.seen.held]

    def step(self, look: Look) -> list[CardEvent]:
        self._t = look.t
        self._note_places(look)
        if look.regions:
            self._take_in(look)
        self._hands_at = look.t if look.busy else self._hands_at
        if look.busy or any(arrival.fresh for arrival in self.arrivals):
            self._departures.busy_at = look.t
        if look.regions:
            self._settle(look)
        self._departures.drop_the_gone(self.arrivals, look.t)
        return self._reports.take(look.t)

    def pin(self, number: int, card_id: str) -> None:
        if track := self.stack.find(number):
            track.pinned = None if card_id == UNKNOWN else card_id
            self._reports.refresh()

    def set_layout(self, layout: Layout) -> None:
        rezoned = layout.zones != self.stack.layout.zones
        self.stack.layout = layout
        for track in self.stack if rezoned else ():
            track.zone = self.stack.zone_at(track.corners)
        self._reports.refresh()

    def shift(self, move: Callable[[Corners], Corners], size: tuple[int, int]) -> None:
        """The camera moved, and the cards did not: they keep their tracks and zones."""
        self.stack.size, self.arrivals = size, []
        for track in self.stack:
            track.move_to(move(track.corners))
            track.shown_at = self._t
        lengths = [track.sighting.length for track in self.stack if track.sighting.named]
        self._lengths = deque(lengths, self._lengths.maxlen)
        self._reports.refresh()

    def resume(self, t: float) -> None:
        """The table could not be seen until now, or not as well: any card may have moved, or be legible."""
        for track in self.stack:
            track.shown_at = track.stirred_at = t
            track.lifted_at = t if track.lifted else None

    def _note_places(self, look: Look) -> None:
        for track in self.stack:
            if track.shows:
                track.shown_at = look.t
            showing = look.places.get(track.number, track.showing)
            if showing == "bare" and self._lies_under_one_that_shows(track, look):
                showing = "under"
            elif showing == "bare" and not track.lifted and identity.is_disputed(track, look):
                showing = "hidden"
            if showing != track.showing and "hidden" in (showing, track.showing):
                self._reports.changed()
            track.showing = showing
            if showing == "stirring":
                track.stirred_at = look.t
            elif track.shows:
                self._departures.put_back(track)
            elif showing == "bare":
                self._departures.lift(track, look.t)
        whole = [track for track in self.stack if look.places.get(track.number) == "whole"]
        self.arrivals = [each for each in self.arrivals if not identity.is_mirage(each, whole)]

    def _lies_under_one_that_shows(self, track: Track, look: Look) -> bool:
        """Then what looks like the table in its place is the other card."""
        over = (
            each for each in self.stack.above(track) if look.places.get(each.number, each.showing) == "whole"
        )
        return any(outlines.share(track.corners, each.corners) >= COVERS for each in over)

    def _take_in(self, look: Look) -> None:
        seen = [each for each in look.seen if not self.stack.ignores(each.sighting.corners)]
        claimed, strangers = identity.claim(self.stack, seen)
        for track, each in claimed.items():
            self._confirm(track, each)
        for track in self.stack:
            track.retried_at = look.t if track.is_due(look.t) else track.retried_at
        for track in identity.lifted_off(self.stack, claimed):
            self._departures.lift(track, look.t)
        self.arrivals = follow(self.arrivals, [each for each in strangers if self._plausible(each)], look)

    def _confirm(self, track: Track, seen: Seen) -> None:
        """A known card was sighted where it lay, or within a nudge of it."""
        sighting = seen.sighting
        track.sighted_at = self._t
        if seen.held or seen.still < READABLE:
            return
        track.confirmed_at = track.shown_at = self._t
        self._departures.put_back(track)
        if track.id == UNKNOWN:
            track.evidence.add(sighting)
            if (verdict := track.evidence.verdict()) and verdict.id != UNKNOWN:
                track.sighting = verdict
                self._reports.add("named", track)
        elif self._was_nudged(track, sighting):
            self._move(track, sighting)

    def _was_nudged(self, track: Track, sighting: Sighting) -> bool:
        """An estimated outline jitters, and is believed only where the picture agrees that the card moved."""
        if not track.answers_to(sighting.id) or track.showing in ("whole", "faint"):
            return False
        return not sighting.estimated or track.showing in ("bare", "hidden")

    def _plausible(self, seen: Seen) -> bool:
        """A thing with no sure name is a card only if it is the size of one."""
        sighting = seen.sighting
        if sighting.named and sighting.sure:
            return True
        length = self.likely_length
        return 0.72 < sighting.length / length < 1.35 if length else sighting.length < min(self.stack.size)

    def _settle(self, look: Look) -> None:
        """Gives each arrival that has come to rest its track."""
        ready = {each: verdict for each in self.arrivals if (verdict := each.verdict())}
        ready = {each: verdict for each, verdict in ready.items() if look.t - each.seen_at < 0.3}
        origins: dict[Arrival, Track | None] = {}
        for arrival in sorted(ready, key=lambda each: self._nearest_lifted(ready[each])):
            taken = [track for track in origins.values() if track]
            origin = identity.origin(self.stack, arrival, ready[arrival], taken, look)
            if origin != "wait":
                origins[arrival] = None if origin == "new" else origin
        dug_out = {each: top for each in origins if not origins[each] and (top := self._lay_on(each))}
        draws = [
            each
            for each, track in origins.items()
            if each.fresh and each not in dug_out and (track is None or _is_turned(track, ready[each]))
        ]
        waiting = landings.waiting(draws, [each for each in self.arrivals if each not in origins], look.busy)
        self.arrivals = [each for each in self.arrivals if each in waiting or each not in origins]

        others = [each for each in origins if each not in draws]
        heights: dict[Track | None, int] = {track: height for height, track in enumerate(self.stack)}
        for arrival in sorted(others, key=lambda each: heights.get(origins[each], len(heights))):
            self._adopt(origins[arrival], ready[arrival])
        for top in dug_out.values():
            if top in self.stack and top not in origins.values():
                self.stack.raise_to_top(top)
                self._departures.lift(top, look.t)
        for group in landings.in_order([each for each in draws if each not in waiting], self.stack):
            tracks = [self._draw(origins[each], ready[each]) for each in group]
            for arrival, track in zip(group, tracks, strict=True):
                for lower in self.stack.covered_by(track):
                    if lower.lifted_at is not None and lower.lifted_at > look.t - arrival.seen.still:
                        # The table that was seen in its place was this card.
                        self._departures.put_back(lower)
                self._reports.add("flipped" if origins[arrival] else "placed", track, tracks)

    def _lay_on(self, arrival: Arrival) -> Track | None:
        """The card that was lifted off it, if it was in a pile that nobody was seen to build."""
        top = self.stack.top_at(arrival.corners) if arrival.seen.heap == "shrunk" else None
        return top if top and not top.played else None

    def _nearest_lifted(self, verdict: Sighting) -> float:
        gone = (track for track in self.stack if not track.shows)
        return min((outlines.distance(track.corners, verdict.corners) for track in gone), default=0)

    def _draw(self, track: Track | None, verdict: Sighting) -> Track:
        if track is None:
            track = Track(next(self._numbers), verdict, played=True)
            self.stack.tracks.append(track)
        track.sighting, track.played, track.pinned, track.evidence = verdict, True, None, Evidence()
        self.stack.raise_to_top(track)
        self._rest(track)
        return track

    def _adopt(self, track: Track | None, verdict: Sighting) -> None:
        """An arrival that is no draw: a known card that has moved, or one that nobody was seen to play."""
        if track is None or _is_turned(track, verdict):
            if track:
                self._departures.remove(track)
            found = self._draw(None, verdict)
            found.played = False
            self._reports.add("present", found)
            return
        if track.id == UNKNOWN and verdict.id != UNKNOWN:
            track.sighting = replace(verdict, corners=track.corners)
            self._reports.add("named", track)
        if verdict.named or not track.shows:
            self._move(track, verdict)
        self._rest(track)

    def _move(self, track: Track, sighting: Sighting) -> None:
        before, after = track.corners, sighting.corners
        if not sighting.named:  # Its outline has no top, so the card is taken to have turned the least.
            after = outlines.carried(before, before, after)
        pile = [lower for lower in self.stack.covered_by(track) if lower.lifted]
        for lower in pile:
            lower.move_to(outlines.carried(lower.corners, before, after))
            lower.lifted_at, lower.showing, lower.zone = None, "under", self.stack.zone_at(after)
        track.move_to(after)
        if outlines.distance(before, after) > 0.05 * sighting.length:
            track.zone = self.stack.zone_at(after)
        for each in [*pile, track]:
            if outlines.share(before, after) < 0.5:
                self.stack.raise_to_top(each)
            self._reports.moved(each)

    def _rest(self, track: Track) -> None:
        track.rested_at = track.sighted_at = track.shown_at = self._t
        track.showing, track.lifted_at = "whole", None
        track.zone = self.stack.zone_at(track.corners)
        if track.sighting.named:
            self._lengths.append(track.sighting.length)


def _is_turned(track: Track, verdict: Sighting) -> bool:
    return track.id == FACE_DOWN and verdict.id not in (FACE_DOWN, track.sighting.id)
