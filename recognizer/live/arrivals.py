"""Cards that have been sighted but not yet counted: they may still be in someone's hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from deckseer.recognizer.live import outlines
from deckseer.recognizer.live.evidence import Evidence
from deckseer.recognizer.live.looks import Look, Seen
from deckseer.recognizer.sighting import Corners, Sighting

#: Seconds of stillness before a reading counts, and before a card is at rest.
READABLE, AT_REST = 0.15, 0.3
#: The same for a card that a hand touches: if all of it shows, and if not.
_AT_REST_TOUCHED, _AT_REST_GRIPPED = 2.5, 8.0
#: Seconds between readings of a card that is coming to rest, and of one that is not.
_SOON, _LATER = 0.12, 1.0


@dataclass(eq=False)
class Arrival:
    """`seen` is its latest sighting, at second `seen_at`."""

    seen: Seen
    seen_at: float
    landed: float
    fresh: bool
    tried_at: float
    misses: int = 0
    #: Whether it has been seen to keep still, and how often it has stirred since.
    paused: bool = False
    stirs: int = 0
    #: Whether it was fresh with no hand on it. Whatever lies under a passing hand seems fresh.
    delivered: bool = False
    evidence: Evidence = field(default_factory=Evidence)

    @property
    def corners(self) -> Corners:
        return self.seen.sighting.corners

    @property
    def rest_needed(self) -> float:
        trembles = self.stirs >= 2 and self.seen.sighting.visible < 0.85
        if not (self.seen.held or trembles):
            return AT_REST
        return _AT_REST_TOUCHED if self.seen.sighting.visible >= 0.9 else _AT_REST_GRIPPED

    def verdict(self) -> Sighting | None:
        """What it is, once it is at rest and has been read often enough."""
        return self.evidence.verdict() if self.seen.still >= self.rest_needed else None

    def is_due(self, t: float) -> bool:
        settling = self.seen.still >= READABLE and not self.seen.held and self.seen.still < 1.5
        return t - self.tried_at >= (
            _SOON if settling or self.misses or len(self.evidence.readings) == 1 else _LATER
        )

    def see(self, seen: Seen, t: float) -> None:
        if seen.still < t - self.seen_at:
            self.evidence = Evidence()
            self.stirs += self.paused
        if seen.still >= READABLE:
            self.evidence.add(seen.sighting)
            self.paused = True
        slid = outlines.distance(self.corners, seen.sighting.corners) > 0.15 * seen.sighting.length
        self.landed = seen.landed if slid or self.seen.still < READABLE else min(self.landed, seen.landed)
        self.delivered |= seen.fresh and seen.still >= READABLE and not seen.held
        self.fresh = self.delivered or seen.fresh
        self.seen, self.seen_at, self.tried_at, self.misses = seen, t, t, 0


def follow(arrivals: Sequence[Arrival], strangers: Sequence[Seen], look: Look) -> list[Arrival]:
    """The arrivals after a look, in which `strangers` are the sightings that no known card accounts for."""
    pairs = [
        (outlines.overlap(arrival.corners, seen.sighting.corners), arrival, seen)
        for arrival in arrivals
        for seen in strangers
    ]
    unseen, new = list(arrivals), list(strangers)
    for overlap, arrival, seen in sorted(pairs, key=lambda pair: -pair[0] - _same_id(*pair[1:])):
        if overlap >= (0.25 if _same_id(arrival, seen) else 0.5) and arrival in unseen and seen in new:
            arrival.see(seen, look.t)
            unseen.remove(arrival)
            new.remove(seen)
    for arrival in unseen:
        # One that was due was read, even if its middle is beyond the edge of the view.
        middle = outlines.centre(arrival.corners)
        if arrival.is_due(look.t) or any(outlines.inside(middle, region) for region in look.regions):
            arrival.misses += 1
            arrival.tried_at = look.t
    kept = [each for each in arrivals if each.misses <= (2 if each.paused else 0)]
    for seen in new:
        kept.append(Arrival(seen, look.t, seen.landed, seen.fresh, look.t))
        kept[-1].see(seen, look.t)
    return kept


def _same_id(arrival: Arrival, seen: Seen) -> bool:
    return seen.sighting.named and seen.sighting.id == arrival.seen.sighting.id
