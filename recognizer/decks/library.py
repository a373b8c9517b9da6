"""The enrolled decks: finding one by name, and each change that can be made to it."""

from __future__ import annotations

import hashlib
import logging
import os
import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from deckseer.recognizer.decks.deck import Deck
from deckseer.recognizer.decks.storage import MAX_NAME, check_name, commit, load, picture_name, write_whole
from deckseer.recognizer.folders import data_folder
from deckseer.recognizer.sighting import Corners
from deckseer.rules.cards import FACE_DOWN, card
from deckseer.rules.errors import DeckseerError, InvalidError
from deckseer.rules.names import Naming

if TYPE_CHECKING:
    from deckseer.recognizer.photos import Pixels

MAX_CARDS = 200

_log = logging.getLogger(__name__)


class NoSuchDeckError(InvalidError):
    """No enrolled deck has that name."""


class DeckLibrary:
    """The decks in `folder`, by default `decks` in the data folder. Names are compared ignoring case."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = data_folder() / "decks" if folder is None else Path(folder)

    def decks(self) -> list[Deck]:
        """Every enrolled deck, by name. A damaged one is left out, with a warning in the log."""
        found = []
        for manifest in self.folder.glob("*/deck.json"):
            try:
                found.append(load(manifest.parent))
            except DeckseerError as error:
                _log.warning("%s", error)
        return sorted(found, key=lambda deck: deck.name.casefold())

    def find(self, name: str) -> Deck | None:
        home = self._home(name)
        return load(home) if os.path.exists(home / "deck.json") else None  # noqa: PTH110

    def get(self, name: str) -> Deck:
        deck = self.find(name)
        if deck is None:
            raise self._no_such(name)
        return deck

    def teach(self, name: str, card_id: str, image: Pixels, corners: Corners) -> Deck:
        """Adds or replaces one card, or the back for `face-down`, starting the deck if it is new.

        `corners` run clockwise from the card's own top left.
        """
        from deckseer.recognizer.decks.pictures import rectify, to_jpeg

        return self.save(name, {card_id: to_jpeg(rectify(image, corners))})

    def save(
        self, name: str, pictures: Mapping[str, bytes], naming: Naming | None = None, *, fresh: bool = False
    ) -> Deck:
        """Stores JPEG pictures by card id, `face-down` being the back: all of them, or none.

        They join the cards that the deck has, unless it is to start `fresh`. A `naming` replaces the deck's.
        """
        home = self._home(name)
        files = {
            card_id if card_id == FACE_DOWN else card(card_id).id: home / "pictures" / picture_name(data)
            for card_id, data in pictures.items()
        }
        with self._writing():
            old = (None if fresh else self.find(name)) or Deck(check_name(name), {})
            naming = naming or naming_of(old)
            deck = replace(
                old,
                pictures={**old.pictures, **{each: files[each] for each in files if each != FACE_DOWN}},
                back=files.get(FACE_DOWN, old.back),
                numbering=naming.numbering,
                suit_names=naming.suit_names,
                card_names=naming.card_names,
            )
            if len({*deck.pictures, *deck.card_names}) > MAX_CARDS:
                raise InvalidError(f"a deck may have at most {MAX_CARDS} cards")
            (home / "pictures").mkdir(parents=True, exist_ok=True)
            for card_id, data in pictures.items():
                write_whole(files[card_id], data)
            return commit(home, deck)

    def picture(self, name: str, card_id: str) -> Path:
        deck = self.get(name)
        path = deck.back if card_id == FACE_DOWN else deck.pictures.get(card_id)
        if path is None:
            raise InvalidError(f"{deck.name} has no picture of {card_id[:MAX_NAME]!r}")
        return path

    def turn(self, name: str, card_ids: Iterable[str]) -> Deck:
        """Turns pictures that were taken upside down."""
        from deckseer.recognizer.decks.pictures import turned_over

        return self.save(
            name, {each: turned_over(self.picture(name, each).read_bytes()) for each in card_ids}
        )

    def forget(self, name: str, card_id: str) -> Deck:
        """Takes one card, or the back for `face-down`, out of a deck. An extra loses its name too."""
        with self._writing():
            deck = self.get(name)
            names = {
                each: own
                for each, own in deck.card_names.items()
                if each != card_id or not card(each).is_extra
            }
            if names == deck.card_names:
                self.picture(name, card_id)
            pictures = {each: path for each, path in deck.pictures.items() if each != card_id}
            back = None if card_id == FACE_DOWN else deck.back
            return commit(self._home(name), replace(deck, pictures=pictures, back=back, card_names=names))

    def remove(self, name: str) -> None:
        """Deletes a deck and its pictures, even a damaged one."""
        home = self._home(name)
        if not (home / "deck.json").exists():
            raise self._no_such(name)
        with self._writing():
            (home / "deck.json").unlink(missing_ok=True)
            shutil.rmtree(home, ignore_errors=True)

    def contact_sheet(self, name: str) -> Path:
        """Where the deck's contact sheet goes."""
        return self._home(name) / "contact-sheet.jpg"

    def _home(self, name: str) -> Path:
        """The deck's folder. Only ASCII letters and digits of the name reach the file system."""
        key = check_name(name).casefold()
        words = re.findall(r"[a-z0-9]+", key)
        return self.folder / "-".join([*words, hashlib.sha256(key.encode()).hexdigest()[:8]])

    def _no_such(self, name: str) -> NoSuchDeckError:
        known = ", ".join(deck.name for deck in self.decks()) or "none"
        return NoSuchDeckError(f"there is no deck named {name!r} (enrolled: {known})")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Lets in one writer at a time. SQLite's lock works on every platform, and dies with its process."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.folder / ".lock", timeout=30)) as lock:
                lock.execute("BEGIN EXCLUSIVE")
                yield
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise DeckseerError(
                f"can't write to {self.folder} ({cause}); DECKSEER_DATA can name another data folder"
            ) from None


def naming_of(deck: Deck | None) -> Naming:
    return Naming(deck.numbering, deck.suit_names, deck.card_names) if deck else Naming()
