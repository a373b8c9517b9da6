"""Each device's view as JSON text. What devices have in common is worked out and written once."""

import asyncio
import hashlib
import json
import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fastapi.concurrency import run_in_threadpool
from pydantic import TypeAdapter

from deckseer.rules.game import Json, Role, Viewer
from deckseer.service.web.devices import Device

if TYPE_CHECKING:
    from deckseer.service.web.room import Room

_ANY_JSON: TypeAdapter[Any] = TypeAdapter(Any)


@dataclass(frozen=True)
class Push:
    """`rev` is a hash of what the view holds, so it tells of no change that the device can't see."""

    text: str
    rev: str


@dataclass(frozen=True)
class _Field:
    """It holds its `value` so that no other object can take that one's `id`."""

    value: object
    text: str
    digest: bytes


@dataclass(frozen=True)
class _Batch:
    devices: list[Device]
    pushes: asyncio.Task[dict[Device, Push]]


class Feed:
    def __init__(self, room: "Room") -> None:
        #: Held while a view is made, and so by whoever changes the open table.
        self.lock = threading.Lock()
        self._room = room
        self._version = -1
        self._pushes: dict[Device, Push] = {}
        self._by_role: dict[Role, Json] = {}
        self._fields: dict[tuple[str, int], _Field] = {}
        self._earlier_fields: dict[tuple[str, int], _Field] = {}
        self._batches: dict[asyncio.AbstractEventLoop, _Batch] = {}

    def view(self, device: Device) -> Push:
        with self.lock:
            version = self._room.hub.version
            if version != self._version:
                self._version, self._pushes, self._by_role = version, {}, {}
                self._earlier_fields, self._fields = self._fields, {}
            if device not in self._pushes:
                self._pushes[device] = self._push(device)
            return self._pushes[device]

    async def batched_view(self, device: Device) -> Push:
        """Devices that a change wakes together share one trip to a thread, which costs more than a view."""
        loop = asyncio.get_running_loop()

        async def make() -> dict[Device, Push]:
            devices = self._batches.pop(loop).devices
            return await run_in_threadpool(lambda: {each: self.view(each) for each in devices})

        if loop not in self._batches:
            self._batches[loop] = _Batch([], loop.create_task(make()))
        batch = self._batches[loop]
        batch.devices.append(device)
        return (await asyncio.shield(batch.pushes))[device]

    def _push(self, device: Device) -> Push:
        room, table = self._room, self._room.table
        with table.lock:
            viewer = room.viewer(device)
            view = table.view(viewer)
            if viewer.role not in self._by_role:
                self._by_role[viewer.role] = self._for_role(viewer.role, view["question"])
            own = self._for_device(device)
        fields = [self._field(*each) for each in (view | self._by_role[viewer.role] | own).items()]
        you = {"role": viewer.role, "player": viewer.player, "waiting": self._awaited(device)}
        rev = hashlib.blake2s(b"".join([ascii(you).encode(), *(f.digest for f in fields)]), digest_size=8)
        head = json.dumps({"rev": rev.hexdigest(), "you": {**you, "device": device.id}})
        return Push(",".join([head[:-1], *(each.text for each in fields)]) + "}", rev.hexdigest())

    def _field(self, name: str, value: object) -> _Field:
        """Views are never changed in place, so the same object always has the same text."""
        key = name, id(value)
        field = self._fields.get(key) or self._earlier_fields.get(key)
        if field is None:
            data = b'"%s":%s' % (name.encode(), _ANY_JSON.dump_json(value))
            field = _Field(value, data.decode(), hashlib.sha256(data).digest())
        self._fields[key] = field
        return field

    def _for_role(self, role: Role, question: Json | None) -> Json:
        room, table, game = self._room, self._room.table, self._room.table.game
        if question:
            pictured = question["key"] in room.camera.snapshots and role != "overlay"
            question = {**question, "picture": f"/api/draws/{question['key']}/picture" if pictured else None}
        about = {"id": table.id, "name": table.settings.name, "game": game.id, "title": game.title}
        return {
            "table": {**about, "kind": game.kind, "fresh": table.settings.fresh, "demo": room.demo},
            "question": question,
            "camera": room.camera.view(table, Viewer(role)),
            "devices": self._devices() if role == "gm" else [],
        }

    def _for_device(self, device: Device) -> Json:
        room = self._room
        notice = room.notice
        if device.waiting:
            notice = (
                f"Another device has {device.player_name}'s seat. Ask to be let in from that one, from the "
                "GM's, or from the computer that runs the table."
            )
        newcomers = [
            {"id": each.id, "name": each.name, "player": self._awaited(each)}
            for each in room.devices.waiting()
            if self._awaited(each) and room.may_seat(device, each)
        ]
        return {"newcomers": newcomers or (), "notice": notice}

    def _awaited(self, device: Device) -> str | None:
        return self._room.seat_of(device) if device.waiting else None

    def _devices(self) -> list[Json]:
        room, online = self._room, self._room.devices.online()
        return [
            {
                "id": each.id,
                "name": each.name,
                "role": each.role,
                "player": room.seat_of(each),
                "waiting": each.waiting,
                "online": each.id in online,
            }
            for each in room.devices.all()
        ]
