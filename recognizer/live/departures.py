"""Cards that have left their places: each may yet turn up elsewhere, and is removed if it does not."""

from collections.abc import Sequence

from deckseer.recognizer.live.arrivals import Arrival
from deckseer.recognizer.live.reports import Reports
from deckseer.recognizer.live.tracks import Stack, Track

#: A lifted card is removed once the table has been quiet for the first, or in any case after the second.
_QUIET, _GONE = 0.25, 4.0
_MOST_TRACKS = 250


class Departures:
    """`busy_at` is the last second at which a hand was in view, or a new card undecided."""

    def __init__(self, stack: Stack, reports: Reports) -> None:
        self.busy_at = 0.0
        self._stack, self._reports = stack, reports

    def lift(self, track: Track, t: float) -> None:
        if not track.lifted:
            track.lifted_at = t
            self._reports.changed()

    def put_back(self, track: Track) -> None:
        if track.lifted:
            track.lifted_at = None
            self._reports.changed()

    def remove(self, track: Track) -> None:
        self._reports.removed(track)
        self._stack.tracks.remove(track)

    def drop_the_gone(self, arrivals: Sequence[Arrival], t: float) -> None:
        for track in self._stack.tracks[::-1]:
            if self._has_left(track, arrivals, t) or (track.zone and track.zone.kind == "ignore"):
                self.remove(track)
        while len(self._stack.tracks) > _MOST_TRACKS:
            self.remove(min(self._stack, key=lambda track: track.shown_at))

    def _has_left(self, track: Track, arrivals: Sequence[Arrival], t: float) -> bool:
        if track.lifted_at is None:
            return False
        if t - max(track.lifted_at, self.busy_at) >= _QUIET:
            return True
        in_hand = any(track.answers_to(arrival.seen.sighting.id) for arrival in arrivals)
        return t - track.lifted_at >= (3 * _GONE if in_hand else _GONE)
