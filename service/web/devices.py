"""Join codes, and the devices that have joined with them."""

import hashlib
import re
import secrets
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from deckseer.rules.errors import ForbiddenError
from deckseer.rules.game import Role, Viewer
from deckseer.service.table.errors import MissingError
from deckseer.service.table.records import Seat
from deckseer.service.web.errors import NotJoinedError, TooFastError
from deckseer.service.web.memory import Remembered
from deckseer.service.web.throttle import Throttle

MOST_DEVICES = 200
GUESSES = 10
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # Nothing that reads as another.
_ONLINE_SECONDS = 30
_SHARED_ROLES: tuple[Role, ...] = ("table", "player", "overlay")


def _new_code(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


@dataclass(frozen=True)
class Device:
    """A player's device keeps the seat that it took at `table`, and elsewhere sits by `player_name`.

    One that asked for a seat already taken is `waiting`, and sits nowhere until it is let in. A `trusted` one
    joined with the GM code, or on the machine itself. `address` is where a player joined from, if that tells
    one device from another.
    """

    id: str
    role: Role
    name: str = ""
    table: str | None = None
    player: str | None = None
    player_name: str = ""
    waiting: bool = False
    trusted: bool = False
    address: str = ""

    def seat(self, table: str, players: Sequence[Seat]) -> str | None:
        """The id of the player whose seat it has, or is waiting for."""
        if self.role != "player":
            return None
        if table == self.table:
            return next((seat["id"] for seat in players if seat["id"] == self.player), None)
        name = self.player_name.casefold()
        return next((seat["id"] for seat in players if seat["name"].casefold() == name), None)

    def viewer(self, table: str, players: Sequence[Seat]) -> Viewer:
        return Viewer(self.role, None if self.waiting else self.seat(table, players))


#: The machine itself, which needs no code.
LOCAL = Device("local", "table", "This computer", trusted=True)


@dataclass(frozen=True)
class _Roll:
    """Devices are listed by a hash of their token, so that the file lets nobody pose as one."""

    join_code: str = field(default_factory=lambda: _new_code(6))
    gm_code: str = field(default_factory=lambda: _new_code(8))
    devices: dict[str, Device] = field(default_factory=dict)


class Devices:
    def __init__(self, data: Path) -> None:
        self._roll = Remembered(data / "devices.json", _Roll())
        self._roll.save(self._roll.value)
        self._lock = threading.Lock()
        self._seen: dict[str, float] = {}
        self._guesses = Throttle(GUESSES, 1 / 30)
        self._all_guesses = Throttle(10 * GUESSES, 1 / 3)

    @property
    def join_code(self) -> str:
        return self._roll.value.join_code

    @property
    def gm_code(self) -> str:
        return self._roll.value.gm_code

    def all(self) -> list[Device]:
        return list(self._roll.value.devices.values())

    def find(self, token: str) -> Device | None:
        return self._roll.value.devices.get(_digest(token))

    def waiting(self) -> list[Device]:
        return [each for each in self.all() if each.waiting]

    def get(self, device_id: str) -> Device:
        device = next((each for each in self.all() if each.id == device_id), None)
        if device is None:
            raise MissingError("there is no such device")
        return device

    def renewed(self, device: Device) -> Device:
        """A device that was identified a while ago, as it stands now."""
        if device.id == LOCAL.id:
            return device
        try:
            now = self.get(device.id)
        except MissingError:
            raise NotJoinedError("This device was removed from the table.") from None
        return device if now.waiting == device.waiting else replace(device, waiting=now.waiting)

    def roles_for(self, code: str, address: str) -> tuple[Role, ...]:
        """What a code allows. Only wrong ones count against an address, but past the limit none is tried."""
        if not (self._guesses.take(address) and self._all_guesses.take("")):
            raise TooFastError("Too many wrong codes. Wait half a minute, then try again.")
        typed = re.sub(r"[\s-]", "", code).upper().encode()
        is_gm = secrets.compare_digest(typed, self.gm_code.encode())
        if not is_gm and not secrets.compare_digest(typed, self.join_code.encode()):
            raise ForbiddenError("That code is not right. The table's screen shows the current one.")
        self._guesses.refund(address)
        self._all_guesses.refund("")
        return ("gm", *_SHARED_ROLES) if is_gm else _SHARED_ROLES

    def add(self, device: Device) -> tuple[str, Device]:
        """Gives a device its id and its token. When the roll is full, the least missed makes room."""
        token, device = secrets.token_urlsafe(24), replace(device, id=secrets.token_hex(6))
        with self._lock:
            devices = dict(self._roll.value.devices)
            if len(devices) >= MOST_DEVICES:
                online = self.online()
                del devices[min(devices, key=lambda key: self._worth(devices[key], online))]
            self._roll.save(replace(self._roll.value, devices={**devices, _digest(token): device}))
        return token, device

    def let_in(self, device_id: str) -> None:
        with self._lock:
            devices = {
                key: replace(each, waiting=False) if each.id == device_id else each
                for key, each in self._roll.value.devices.items()
            }
            self._roll.save(replace(self._roll.value, devices=devices))

    def remove(self, device_id: str, *, new_code: bool) -> None:
        """With `new_code`, the code that it joined with no longer works. Other devices stay joined."""
        with self._lock:
            roll, device = self._roll.value, self.get(device_id)
            roll = replace(roll, devices={key: each for key, each in roll.devices.items() if each != device})
            if new_code:  # The GM's screen shows both codes.
                roll = replace(roll, join_code=_new_code(6))
                roll = replace(roll, gm_code=_new_code(8)) if device.role == "gm" else roll
            self._roll.save(roll)
            self._seen.pop(device_id, None)

    def saw(self, device: Device) -> None:
        self._seen[device.id] = time.monotonic()

    def online(self) -> frozenset[str]:
        since = time.monotonic() - _ONLINE_SECONDS
        return frozenset(device for device, seen in self._seen.copy().items() if seen > since)

    def _worth(self, device: Device, online: frozenset[str]) -> tuple[bool | float, ...]:
        """A seat goes last but for the GM, since whoever then asked for it would learn its secrets."""
        seated = device.role == "player" and not device.waiting
        in_use = device.id in online, device.role == "table", self._seen.get(device.id, 0)
        return device.role == "gm", seated and self._is_only_one_in_its_seat(device), *in_use

    def _is_only_one_in_its_seat(self, device: Device) -> bool:
        seat = device.table, device.player, False
        return sum((each.table, each.player, each.waiting) == seat for each in self.all()) == 1


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
