"""Pictures that have been cut into cards for teaching, held until a person says which to keep."""

from __future__ import annotations

import secrets
import threading
from collections import OrderedDict
from typing import TYPE_CHECKING

from deckseer.rules.errors import InvalidError

if TYPE_CHECKING:
    from deckseer.recognizer.decks.cutting import Outliner
    from deckseer.recognizer.photos import Pixels

KEPT_SHOTS = 8


class Shots:
    """The cuts of the few shots that were used last."""

    def __init__(self) -> None:
        self._cuts: OrderedDict[str, list[bytes]] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, cuts: list[bytes]) -> str:
        shot = secrets.token_hex(8)
        with self._lock:
            self._cuts[shot] = cuts
            while len(self._cuts) > KEPT_SHOTS:
                self._cuts.popitem(last=False)
        return shot

    def cuts(self, shot: str) -> list[bytes]:
        with self._lock:
            if shot in self._cuts:
                self._cuts.move_to_end(shot)
            return self._cuts.get(shot, [])

    def cut(self, shot: str, index: int) -> bytes:
        cuts = self.cuts(shot)
        if not 0 <= index < len(cuts):
            raise InvalidError("that picture is no longer held: take it again")
        return cuts[index]


def cut_up(picture: bytes | Pixels, layout: str, outliner: Outliner) -> list[list[bytes]]:
    from deckseer.recognizer.decks.cutting import cut_card, cut_from_photo
    from deckseer.recognizer.decks.rows import cut_rows
    from deckseer.recognizer.photos import decode_photo

    image = decode_photo(picture, "the photo") if isinstance(picture, bytes) else picture
    if layout == "rows":
        return [[cut.jpeg for cut in row] for row in cut_rows(image, outliner)]
    cut = (
        cut_card(image, outliner).choose() if isinstance(picture, bytes) else cut_from_photo(image, outliner)
    )
    return [[cut.jpeg]] if cut else []


def same_face(these: list[bytes], those: list[bytes]) -> bool:
    """Lenient, since taking one card for a new one would store it under the next card's name."""
    from deckseer.recognizer.decks.sheet import look_alikes

    return bool(these and those and look_alikes({"this": these[0], "that": those[0]}, least=0.55))
