"""The cards that are known to lie on the table, and how they lie on one another."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from deckseer.recognizer.live import outlines
from deckseer.recognizer.live.events import TableCard
from deckseer.recognizer.live.evidence import Evidence
from deckseer.recognizer.live.looks import Showing
from deckseer.recognizer.live.zones import Layout, Zone, turn
from deckseer.recognizer.sighting import Corners, Sighting
from deckseer.rules.cards import UNKNOWN

#: The share of a card that another must hide to cover it, and to touch it.
COVERS, _TOUCHES = 0.8, 0.04
#: Seconds after landing at which a card with no name is read again.
_RETRIES = (0.5, 1, 2, 4, 8)


@dataclass(eq=False)
class Track:
    """One physical card. `sighting` is what the camera makes of it, and `pinned` what a person says it is."""

    number: int
    sighting: Sighting
    played: bool
    zone: Zone | None = None
    pinned: str | None = None
    showing: Showing = "whole"
    #: When it came to rest here, was last sighted, sighted at rest, seen to show, and reached over.
    rested_at: float = 0
    sighted_at: float = 0
    confirmed_at: float = 0
    shown_at: float = 0
    stirred_at: float = -math.inf
    #: Since when it has been known to be gone from its place.
    lifted_at: float | None = None
    #: Later readings of a card that has no name yet.
    evidence: Evidence = field(default_factory=Evidence)
    retried_at: float = 0

    @property
    def id(self) -> str:
        return self.pinned or self.sighting.id

    @property
    def corners(self) -> Corners:
        return self.sighting.corners

    @property
    def shows(self) -> bool:
        return self.showing in ("whole", "faint", "part")

    @property
    def lifted(self) -> bool:
        return self.lifted_at is not None

    def is_due(self, t: float) -> bool:
        """Whether to read it again, though nothing has changed."""
        doubtful = self.id == UNKNOWN and self.showing == "whole"
        return doubtful and any(self.retried_at < self.rested_at + wait <= t for wait in _RETRIES)

    def answers_to(self, name: str) -> bool:
        return name != UNKNOWN and name in (self.pinned, self.sighting.id)

    def move_to(self, corners: Corners) -> None:
        self.sighting = replace(self.sighting, corners=corners)


class Stack:
    """Every track, lowest first, in a view of this `size`."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.layout = Layout()
        self.tracks: list[Track] = []

    def __iter__(self) -> Iterator[Track]:
        return iter(self.tracks)

    def find(self, number: int) -> Track | None:
        return next((track for track in self if track.number == number), None)

    def above(self, track: Track) -> list[Track]:
        return self.tracks[self.tracks.index(track) + 1 :]

    def below(self, track: Track) -> list[Track]:
        return self.tracks[: self.tracks.index(track)]

    def covered_by(self, track: Track) -> list[Track]:
        """The pile beneath a card, however far it leans."""
        pile = [track]
        for lower in reversed(self.below(track)):
            if any(outlines.share(lower.corners, upper.corners) >= COVERS for upper in pile):
                pile.insert(0, lower)
        return pile[:-1]

    def top_at(self, corners: Corners) -> Track | None:
        """The highest card on which one at these corners would lie squarely."""
        under = (track for track in reversed(self.tracks) if outlines.share(track.corners, corners) >= COVERS)
        return next(under, None)

    def is_covered(self, track: Track) -> bool:
        return any(outlines.share(track.corners, upper.corners) >= COVERS for upper in self.above(track))

    def raise_to_top(self, track: Track) -> None:
        self.tracks.remove(track)
        self.tracks.append(track)

    def zone_at(self, corners: Corners) -> Zone | None:
        return self.layout.zone_at(outlines.centre(corners), self.size)

    def ignores(self, corners: Corners) -> bool:
        zone = self.zone_at(corners)
        return zone is not None and zone.kind == "ignore"

    def card(self, track: Track) -> TableCard:
        sighting = track.sighting
        upside_down, sideways = turn(sighting.angle, self.layout.facing_in(track.zone))
        has_a_top = sighting.named and sighting.deck != "playing"
        others = (other for other in self if other is not track)
        return TableCard(
            track.number,
            track.id,
            track.corners,
            candidates=() if track.pinned else sighting.candidates,
            confidence=1.0 if track.pinned else sighting.confidence,
            deck=sighting.deck,
            zone=track.zone.id if track.zone else None,
            reversed=upside_down and has_a_top,
            sideways=sideways,
            touching=tuple(sorted(other.number for other in others if _touch(track, other))),
            covered=self.is_covered(track),
            hidden=track.lifted or track.showing == "hidden",
            played=track.played,
            corrected=track.pinned is not None,
        )


def _touch(a: Track, b: Track) -> bool:
    a, b = sorted((a, b), key=lambda track: track.number)
    return outlines.overlap(a.corners, b.corners) >= _TOUCHES / 2
