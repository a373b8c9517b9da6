"""What is known of one playing card in a picture."""

from dataclasses import dataclass, field

import numpy as np

from deckseer.recognizer.geometry import Array, rectangle, top_up
from deckseer.recognizer.reading.faces import Face
from deckseer.recognizer.reading.indices import Index
from deckseer.rules.cards import PLAYING_DECK

IDS = tuple(each.id for each in PLAYING_DECK)
SURE = 0.9


@dataclass(eq=False)
class PlayingCard:
    """The evidence for one card: its indices, best first, and its outline if one was found."""

    indices: list[Index] = field(default_factory=list)
    face: Face | None = None
    chances: Array = field(default_factory=lambda: np.zeros(len(IDS)))

    @property
    def id(self) -> str:
        return IDS[int(self.chances.argmax())]

    @property
    def confidence(self) -> float:
        return float(self.chances.max())

    def corners(self) -> Array:
        if self.face:
            return top_up(self.face.corners)
        first = self.indices[0]
        right = np.array([-first.up[1], first.up[0]])
        # A usual card is ten half-indices long and seven wide, with its index 0.7 and 1.5 from the edges.
        box = rectangle(7, 10) - (0.7 if first.side > 0 else 6.3, 1.5)
        return top_up(np.asarray(first.centre + box @ np.array([right, -first.up]), np.float32))
