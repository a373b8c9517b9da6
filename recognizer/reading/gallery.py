"""The descriptors of every known picture, and a quick way to shortlist those that a crop may show."""

import hashlib
import secrets
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from deckseer.recognizer.decks.deck import RIDER_WAITE_SMITH, Deck
from deckseer.recognizer.folders import replace_file
from deckseer.recognizer.geometry import Array, Image, resized
from deckseer.recognizer.reading.crops import ART_CELLS, ART_SIZE
from deckseer.recognizer.reading.networks import WEIGHTS, Network, network
from deckseer.rules.cards import FACE_DOWN
from deckseer.rules.errors import DeckseerError

CELLS = len(ART_CELLS)
_QUANTUM = 127


@dataclass(frozen=True, eq=False)
class Entry:
    """One known picture. `descriptors` holds its cells upright and then upside down, as bytes."""

    id: str
    deck: str | None
    descriptors: Array

    def cells(self, turned: bool = False) -> Array:
        return np.asarray(self.descriptors[int(turned)] * np.float32(1 / _QUANTUM))


def load_matcher(threads: int | None) -> Network:
    return network("matcher", threads, (4, *ART_SIZE[::-1], 3))


def describe(matcher: Network, picture: Image) -> Array:
    upright = resized(picture, *ART_SIZE)
    return np.asarray(np.round(matcher([upright, upright[::-1, ::-1]])[0] * _QUANTUM), np.int8)


def deck_entries(deck: Deck, matcher: Network) -> list[Entry]:
    """The deck's entries. Only pictures that its cache lacks for this model are described afresh."""
    folder = WEIGHTS if deck == RIDER_WAITE_SMITH else deck.cache
    path = folder and folder / "descriptors.npz"
    stored = _read_cache(path) if path else {}
    model = hashlib.sha256(matcher.path.read_bytes()).digest()
    entries, needed = [], {}
    for card_id, file in {**deck.pictures, **({FACE_DOWN: deck.back} if deck.back else {})}.items():
        data = b""
        with suppress(OSError):
            data = file.read_bytes()
        key = hashlib.sha256(model + data).hexdigest()[:24]
        if key not in stored:
            picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
            if picture is None:
                raise DeckseerError(
                    f"the deck {deck.name!r} has lost its picture of {card_id}; add that card again"
                )
        needed[key] = stored[key] if key in stored else describe(matcher, np.asarray(picture))
        entries.append(Entry(card_id, deck.name, needed[key]))
    if path and needed and needed.keys() != stored.keys():
        _write_cache(path, needed)
    return entries


def _read_cache(path: Path) -> dict[str, Array]:
    try:
        with np.load(path) as stored:
            return dict(zip(stored["keys"].tolist(), stored["descriptors"], strict=True))
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return {}


def _write_cache(path: Path, descriptors: dict[str, Array]) -> None:
    draft = path.with_suffix(f".{secrets.token_hex(6)}.part")
    with suppress(OSError):  # In a read-only folder, starting is only slower.
        path.parent.mkdir(exist_ok=True)
        try:
            with draft.open("wb") as file:
                np.savez(file, keys=np.array([*descriptors]), descriptors=np.stack([*descriptors.values()]))
            replace_file(draft, path)
        finally:
            draft.unlink(missing_ok=True)


class Gallery:
    """An inverted file: cells are grouped by their nearest word, and a query is compared with one group."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = tuple(entries)
        decks = {each.deck for each in entries}
        self._cohorts = {
            deck: np.stack([each.cells() for each in entries if each.deck == deck], 1) for deck in decks
        }
        if not entries:
            return
        cells = np.concatenate([each.descriptors for each in entries]).reshape(len(entries) * 2 * CELLS, -1)
        self._words = _words(cells, min(256, round(len(cells) ** 0.5 / 3)))
        nearest = np.concatenate([self._word(cells[n : n + 8192]) for n in range(0, len(cells), 8192)])
        self._members = [np.flatnonzero(nearest == word) for word in range(len(self._words))]
        self._groups = [np.ascontiguousarray(cells[members].T, np.float32) for members in self._members]

    def commonplace(self, seen: Array, deck: str | None) -> Array:
        """For each cell of an aligned crop, how like it is to that place on several cards of the deck.

        A frame, a title band or bare paper matches many cards, and so says nothing of which one this is.
        """
        likeness = (self._cohorts[deck] @ seen[:, :, None])[..., 0]
        return np.partition(likeness, -3)[:, -3] if likeness.shape[1] >= 3 else np.zeros(CELLS, np.float32)

    def _word(self, cells: Array) -> Array:
        return np.asarray((cells.astype(np.float32) @ self._words.T).argmax(1))

    def _nearest(self, queries: Array) -> Array:
        """For each query, the number of a gallery cell that is nearly always the closest."""
        words, found = self._word(queries), np.zeros(len(queries), int)
        order = np.argsort(words)
        for asked in np.split(order, np.flatnonzero(np.diff(words[order])) + 1):
            word = words[asked[0]]
            if len(self._members[word]):
                found[asked] = self._members[word][(queries[asked] @ self._groups[word]).argmax(1)]
        return found

    def shortlists(self, crops: Array, size: int) -> list[list[tuple[Entry, bool, int]]]:
        """For each crop's descriptors, the likeliest entries: each with whether it is turned, and its votes.

        A vote counts when a neighbouring cell votes for a place close by in the same picture.
        """
        lists = []
        for nearest in self._nearest(crops.reshape(-1, crops.shape[2])).reshape(len(crops), CELLS):
            views, places = np.divmod(nearest, CELLS)
            first, second = _NEIGHBOURS
            shift = ART_CELLS[places] - ART_CELLS
            agree = (views[first] == views[second]) & (places[first] != places[second])
            agree &= np.abs(shift[first] - shift[second]).max(1) <= 8
            votes = np.bincount(views[np.union1d(first[agree], second[agree])])
            best = np.argsort(-votes, kind="stable")[:size]
            lists.append(
                [(self.entries[view // 2], bool(view % 2), int(votes[view])) for view in best if votes[view]]
            )
        return lists


_NEIGHBOURS = np.nonzero(np.triu(np.abs(ART_CELLS[:, None] - ART_CELLS).sum(2) <= 16, 1))


def _words(cells: Array, count: int) -> Array:
    """Centres for the descriptors, by a few rounds of k-means on a fixed sample."""
    sample = cells[np.random.default_rng(0).permutation(len(cells))[: 40 * count]].astype(np.float32)
    words = sample[:count]
    for _ in range(4):
        words = words / (np.linalg.norm(words, axis=1, keepdims=True) + 1e-6)
        words = words + np.eye(count, dtype=np.float32)[(sample @ words.T).argmax(1)].T @ sample
    return np.asarray(words / (np.linalg.norm(words, axis=1, keepdims=True) + 1e-6))
