"""What the server holds: the open table, its camera and the devices around it."""

import logging
import threading
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from typing import Any, Self

from deckseer.rules.errors import DeckseerError, InvalidError
from deckseer.rules.game import Viewer
from deckseer.service.table.errors import StorageError
from deckseer.service.table.orders import Order
from deckseer.service.table.records import Seat
from deckseer.service.table.shelf import Shelf
from deckseer.service.table.table import Receipt, Table
from deckseer.service.web.camera import Camera
from deckseer.service.web.devices import LOCAL, Device, Devices
from deckseer.service.web.feed import Feed
from deckseer.service.web.hub import Hub
from deckseer.service.web.memory import Remembered
from deckseer.service.web.readers import Readers

_TICK = 0.2
_TICKS_BETWEEN_DECK_CHECKS = 10
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Preferences:
    """`camera` is the source last chosen on a page: None before any choice, and empty for no camera."""

    table: str | None = None
    camera: str | None = None
    mirror: bool = False
    upside_down: bool = False


class Room:
    """A context manager: it holds the data folder from entry to exit."""

    table: Table
    devices: Devices
    preferences: Remembered[Preferences]

    def __init__(self, shelf: Shelf, readers: Readers | None = None, *, demo: bool = False) -> None:
        self.shelf = shelf
        self.readers = readers or Readers(shelf.data)
        self.demo = demo
        self.hub = Hub()
        self.feed = Feed(self)
        self.camera = Camera(self.readers, lambda: self.table, self._report)
        #: Where other devices reach this server, once it is listening.
        self.url: str | None = None
        self.notice: str | None = None
        self._changing = threading.RLock()
        self._stopping = threading.Event()
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as exits:
            exits.enter_context(self.shelf.claimed())
            self.devices = Devices(self.shelf.data)
            self.preferences = Remembered(self.shelf.data / "preferences.json", Preferences())
            self.table = self._resume()
            exits.callback(lambda: self.table.close())
            exits.callback(self.camera.stop)
            ticker = threading.Thread(target=self._tick, name="deckseer-room", daemon=True)
            ticker.start()
            exits.callback(ticker.join, 2)
            exits.callback(self._stopping.set)
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.hub.close()
        self._exits.close()

    def viewer(self, device: Device) -> Viewer:
        table = self.table
        return device.viewer(table.id, table.state["players"] if device.role == "player" else [])

    def seat_of(self, device: Device) -> str | None:
        table = self.table
        return device.seat(table.id, table.state["players"])

    def taken_seats(self) -> set[str | None]:
        return {self.viewer(device).player for device in self.devices.all()}

    def may_seat(self, device: Device, newcomer: Device) -> bool:
        """Not any table screen may, since the join code that makes a newcomer makes one of those too."""
        if device.role == "player":
            return self.viewer(device).player == (self.seat_of(newcomer) or "")
        return device.role == "gm" or (device.role == "table" and device.trusted)

    def order(self, device: Device, body: Mapping[str, Any]) -> Order:
        if body.get("table") not in (None, self.table.id):
            raise InvalidError("That was meant for another table than the one that is open now.")
        return Order.read(body, self.viewer(device), self.readers.naming(self.table))

    def submit(self, device: Device, body: Mapping[str, Any]) -> Receipt:
        with self._changing:
            try:
                receipt = self.table.submit(self.order(device, body))
            except StorageError as error:
                self._report(str(error))
                raise
            self.camera.follow_corrections()
            self.camera.follow_zones()
        self._report(None)
        return receipt

    def seat(self, name: str) -> Seat:
        """The player of this name, who is added if new."""
        with self._changing:
            players = self.table.state["players"]
            for seat in players:
                if seat["name"].casefold() == name.casefold():
                    return seat
            self.submit(LOCAL, {"kind": "players", "args": {"players": [*players, {"name": name}]}})
            return self.table.state["players"][-1]

    def open(self, table_id: str) -> None:
        with self._changing:
            if table_id != self.table.id:
                table = self._opened(table_id)
                with self.feed.lock:
                    self.table, table = table, self.table
                    self.notice = None
                    self.hub.changed()
                table.close()
                self.preferences.save(replace(self.preferences.value, table=table_id))
        self.follow_settings()

    def create(self, fields: Mapping[str, Any]) -> None:
        """Opens a new table. The default one is cleared away if nobody ever used it."""
        with self._changing:
            old = self.table
            unused = old.settings.fresh and old.is_blank()
            self.open(self.shelf.create(fields))
            if unused:
                self.shelf.remove(old.id)

    def add_export(self, data: bytes) -> None:
        self.open(self.shelf.add_export(data))

    def rename(self, table_id: str, name: str) -> None:
        with self._changing:
            if table_id == self.table.id:
                self.table.configure(name=name, fresh=False)
            else:
                with closing(self.shelf.open(table_id)) as table:
                    table.configure(name=name, fresh=False)
        self.hub.changed()

    def remove(self, table_id: str) -> None:
        with self._changing:
            if table_id == self.table.id:
                raise InvalidError("This table is open. Open another before removing it.")
            self.shelf.remove(table_id)

    def follow_settings(self) -> None:
        """Brings the numbering and the camera into line with the table's settings and its decks."""
        table = self.table
        table.configure(numbering=self.readers.naming(table).numbering)
        self.hub.changed()
        self.camera.follow_zones()
        self.camera.follow_decks()

    def _resume(self) -> Table:
        """The table that was open last. If that can't be read, it is left alone and a new one begins."""
        last = self.preferences.value.table
        if last not in self.shelf.ids():
            last = next((each["id"] for each in self.shelf.summaries()), None)
        if last is not None:
            try:
                return self._opened(last)
            except StorageError as error:
                self.notice = str(error)
        table = self._opened(self.shelf.create({"game": "fate"}, fresh=True))
        self.preferences.save(replace(self.preferences.value, table=table.id))
        return table

    def _opened(self, table_id: str) -> Table:
        with ExitStack() as on_failure:
            table = on_failure.enter_context(closing(self.shelf.open(table_id)))
            table.view(Viewer("gm"))  # Damage to the recent past shows now, before it is relied on.
            on_failure.pop_all()
        return table

    def _report(self, trouble: str | None) -> None:
        self.notice = trouble
        self.hub.changed()

    def _tick(self) -> None:
        """Notices what changes with no command: the camera's view, who is online, and decks on disk."""
        last, decks, ticks = None, self.readers.decks(), 0
        while not self._stopping.wait(_TICK):
            now = self.camera.sight(), self.devices.online()
            if now != last:
                last = now
                self.hub.changed()
            ticks += 1
            if ticks % _TICKS_BETWEEN_DECK_CHECKS == 0 and self.readers.decks() is not decks:
                decks = self.readers.decks()
                try:
                    self.follow_settings()
                except DeckseerError as error:
                    self._report(str(error))
                except Exception:  # This thread must outlive a deck that can't be read.
                    _log.exception("The decks could not be reloaded")
