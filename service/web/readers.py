"""The decks that are known, and the recognisers built from them."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from deckseer.recognizer.decks.deck import RIDER_WAITE_SMITH, Deck
from deckseer.recognizer.decks.library import DeckLibrary, naming_of
from deckseer.rules.errors import DeckseerError
from deckseer.rules.names import USUAL, Naming
from deckseer.service.table.table import Table
from deckseer.service.trouble import explain_import
from deckseer.service.web.errors import UnavailableError

if TYPE_CHECKING:
    from deckseer.recognizer.live.reader import Reader

#: Builds a recogniser for these tarot decks, and for playing cards or not.
Build = Callable[[Sequence[Deck], bool], "Reader"]
_MOST_KEPT = 3


def build_recognizer(decks: Sequence[Deck], playing: bool) -> "Reader":
    from deckseer.recognizer import Recognizer

    return Recognizer(decks, playing=playing)


class Readers:
    """Builds each recogniser when it is first wanted, and again after a deck has been taught."""

    def __init__(self, data: Path, build: Build = build_recognizer) -> None:
        self.library = DeckLibrary(data / "decks")
        self._build = build
        self._lock = threading.Lock()
        self._built: dict[object, Reader] = {}
        self._listing: tuple[object, list[Deck]] = (None, [])

    def decks(self) -> list[Deck]:
        """The built-in deck and the enrolled ones, as they are on disk now."""
        stamp = self._stamp()
        if stamp != self._listing[0]:
            self._listing = stamp, [RIDER_WAITE_SMITH, *self.library.decks()]
        return self._listing[1]

    def in_play(self, table: Table) -> list[Deck]:
        if table.game.kind != "tarot":
            return []
        known = {deck.name.casefold(): deck for deck in self.decks()}
        named = [known[name.casefold()] for name in table.settings.decks or () if name.casefold() in known]
        return named or list(known.values())

    def naming(self, table: Table) -> Naming:
        if not table.settings.decks:
            return USUAL
        return next(map(naming_of, self.in_play(table)), USUAL)

    def for_anything(self) -> "Reader":
        return self._reader(self.decks(), playing=True)

    def for_outlines(self) -> "Reader":
        """One that knows no deck, and so is not rebuilt while a deck is being taught."""
        return self._reader((), playing=True)

    def for_table(self, table: Table) -> "Reader":
        return self._reader(self.in_play(table), playing=table.game.kind == "playing")

    def _reader(self, decks: Sequence[Deck], *, playing: bool) -> "Reader":
        # A picture's file is named for its content, so the paths change whenever a deck does.
        key = playing, *((deck.name, deck.back, *deck.pictures.items()) for deck in decks)
        with self._lock:
            reader = self._built.pop(key, None)
            if reader is None:
                try:
                    reader = self._build(decks, playing)
                except ImportError as error:
                    raise UnavailableError(explain_import(error)) from error
                except (DeckseerError, OSError) as error:
                    raise UnavailableError(f"The recogniser can't start: {error}") from error
            self._built[key] = reader
            if len(self._built) > _MOST_KEPT:
                del self._built[next(iter(self._built))]
            return reader

    def _stamp(self) -> object:
        stamps = []
        for manifest in sorted(self.library.folder.glob("*/deck.json")):
            with suppress(OSError):
                status = manifest.stat()
                stamps.append((manifest, status.st_mtime_ns, status.st_size, status.st_ino))
        return stamps
