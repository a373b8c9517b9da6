"""What the tracker is told of one frame. It sees no pixels, only this."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from deckseer.recognizer.sighting import Box, Sighting

#: How the place of a known card looks:
#: `whole`, just as when the card came to rest; `faint`, the same but blurred or dimmed; `part`, much of it
#: the same; `bare`, like the table, so the card is not there; `under`, other cards leave too little of it
#: to judge; `hidden`, like neither card nor table; `stirring`, something is moving there.
Showing = Literal["whole", "faint", "part", "bare", "under", "hidden", "stirring"]

#: What has become of the outline of the pile that a card tops: a card was laid on it, or lifted off.
Heap = Literal["grown", "shrunk"]

#: Outlines that overlap this much are in the same place.
SAME_PLACE = 0.6


@dataclass(frozen=True)
class Seen:
    """A sighting, and what the picture says of its place.

    Nothing has moved there for `still` seconds, and part of it has not moved since second `landed`. It is
    `held` if an arm or hand touches it, and `fresh` if it was seen to arrive: something has come to its
    place and changed it since the table last settled. `resembles` has the tracks whose picture it shares.
    """

    sighting: Sighting
    still: float = math.inf
    landed: float = 0
    held: bool = False
    fresh: bool = True
    resembles: frozenset[int] = frozenset()
    heap: Heap | None = None


@dataclass(frozen=True)
class Look:
    """`regions` were read on this frame, and `seen` was found in them; most frames have neither.

    `places` has the tracks whose place was judged. The table is `busy` while anything moves over it, or
    has changed and is not yet explained.
    """

    t: float
    regions: tuple[Box, ...] = ()
    seen: tuple[Seen, ...] = ()
    places: Mapping[int, Showing] = field(default_factory=dict)
    busy: bool = False
