"""The facade over the reading stages: a picture in, one sighting for each physical card out."""

import threading
from collections.abc import Sequence

import cv2
import numpy as np

from deckseer.recognizer.decks.deck import RIDER_WAITE_SMITH, Deck
from deckseer.recognizer.decks.library import DeckLibrary
from deckseer.recognizer.geometry import Image, Pyramid, to_corners
from deckseer.recognizer.reading.crops import ART_SIZE
from deckseer.recognizer.reading.faces import FaceReader
from deckseer.recognizer.reading.finder import Finder
from deckseer.recognizer.reading.gallery import Entry, Gallery, deck_entries, describe, load_matcher
from deckseer.recognizer.reading.indices import IndexReader
from deckseer.recognizer.reading.matching import ArtMatcher
from deckseer.recognizer.reading.pipeline import Pipeline
from deckseer.recognizer.sighting import Box, Corners, Sighting
from deckseer.rules.cards import FACE_DOWN
from deckseer.rules.errors import InvalidError

_MOST_LEARNT_BACKS = 8
_LEAST_SIDE = 16


class Recognizer:
    """Finds and names cards. One recogniser may be used from several threads.

    `decks` are those to know by their art: by default Rider-Waite-Smith and every enrolled deck. `playing`
    says whether to read ordinary playing cards. `threads` is the most that one network uses.
    """

    def __init__(
        self, decks: Sequence[Deck] | None = None, *, playing: bool = True, threads: int | None = None
    ) -> None:
        self.decks = (RIDER_WAITE_SMITH, *DeckLibrary().decks()) if decks is None else tuple(decks)
        self._matcher = load_matcher(threads)
        self._entries = [entry for deck in self.decks for entry in deck_entries(deck, self._matcher)]
        self._backs: list[Entry] = []
        self._learning = threading.Lock()
        self._pipeline = Pipeline(
            Finder(threads),
            FaceReader(threads),
            IndexReader(threads) if playing else None,
            ArtMatcher(self._matcher, Gallery(self._entries)),
        )

    def read(
        self, image: Image, *, region: Box | None = None, card_length: float | None = None
    ) -> list[Sighting]:
        """The cards in a picture of BGR or grey bytes, from left to right.

        With a `region` only cards there are sought, and with a `card_length` in pixels only cards of about
        that size; both make reading much cheaper. Corners are always those of the whole picture.
        """
        picture = _picture(image)
        box = _box(picture, region)
        sightings = self._pipeline.read(picture, box, card_length) if box else []
        return sorted(sightings, key=lambda each: each.centre)

    def outlines(self, image: Image) -> list[Corners]:
        """The outline of every card, known or not, each starting from its upper short side."""
        picture = _picture(image)
        box = _box(picture, None)
        return [to_corners(each) for each in self._pipeline.outlines(picture, box)] if box else []

    def learn_back(self, image: Image, corners: Corners) -> None:
        """Knows the card at these corners as `face-down` for as long as this recogniser lives."""
        crop = _picture(image).crop(np.array(corners, np.float32), *ART_SIZE)
        with self._learning:
            self._backs = [*self._backs, Entry(FACE_DOWN, None, describe(self._matcher, crop))]
            del self._backs[:-_MOST_LEARNT_BACKS]
            self._pipeline.art = ArtMatcher(self._matcher, Gallery(self._entries + self._backs))


def _picture(image: Image) -> Pyramid:
    shaped = (
        isinstance(image, np.ndarray) and image.ndim in (2, 3) and image.shape[2:] in ((), (1,), (3,), (4,))
    )
    if not shaped or image.dtype != np.uint8 or not image.size:
        raise InvalidError("a picture must be an array of bytes, grey or BGR, as load_photo and OpenCV give")
    if image.shape[2:] != (3,):
        image = cv2.cvtColor(image, cv2.COLOR_BGRA2BGR if image.shape[2:] == (4,) else cv2.COLOR_GRAY2BGR)
    return Pyramid(np.ascontiguousarray(image))


def _box(picture: Pyramid, region: Box | None) -> Box | None:
    """The part of the region that is in the picture, unless it is too small to show a card."""
    height, width = picture.image.shape[:2]
    left, top, right, bottom = (
        np.clip(region or (0, 0, width, height), 0, (width, height) * 2).astype(int).tolist()
    )
    return (left, top, right, bottom) if min(right - left, bottom - top) >= _LEAST_SIDE else None
