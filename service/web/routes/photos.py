"""Photos that devices upload, to be read, played or privately checked."""

import threading
from typing import TYPE_CHECKING

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from deckseer.rules import args
from deckseer.rules.cards import UNKNOWN, card
from deckseer.rules.errors import InvalidError
from deckseer.rules.game import Json
from deckseer.service.web.asking import FOR_PLAYERS, Asker, TheRoom
from deckseer.service.web.bridge import Bridge
from deckseer.service.web.camera import Snapshot
from deckseer.service.web.devices import Device
from deckseer.service.web.room import Room
from deckseer.service.web.routes.play import acknowledgement

if TYPE_CHECKING:
    from deckseer.recognizer.photos import Photo

router = APIRouter(prefix="/api")
_one_photo_at_a_time = threading.Lock()  # A decoded photo can take hundreds of megabytes.
_PHOTO = "the photo"


@router.post("/read", dependencies=FOR_PLAYERS)
async def read(room: TheRoom, request: Request, name: str = "upload") -> Json:
    data = await _uploaded(request)
    return await run_in_threadpool(_read, room, data, args.text({"name": name}, "name", longest=255))


@router.post("/photo", dependencies=FOR_PLAYERS)
async def play_photo(room: TheRoom, device: Asker, request: Request, id: str | None = None) -> Response:
    return await run_in_threadpool(_play, room, device, await _uploaded(request), id)


@router.post("/photo/check", dependencies=FOR_PLAYERS)
async def check_photo(room: TheRoom, device: Asker, request: Request, kind: str | None = None) -> Json:
    return await run_in_threadpool(_check, room, device, await _uploaded(request), kind)


async def _uploaded(request: Request) -> bytes:
    data = await request.body()
    if data.startswith(b"--") and request.headers.get("content-type", "").startswith("multipart/"):
        raise InvalidError("Send the image itself as the body, not a form: curl --data-binary @photo.jpg")
    return data


def _decoded(data: bytes, name: str) -> "Photo":
    from deckseer.recognizer.photos import open_photo

    return open_photo(data, name)


def _read(room: Room, data: bytes, name: str) -> Json:
    from deckseer.recognizer.photo_reading import read_photo

    with _one_photo_at_a_time:
        photo = _decoded(data, name)
        return read_photo(room.readers.for_anything(), photo, name).to_json()


def _check(room: Room, device: Device, data: bytes, kind: str | None) -> Json:
    table = room.table
    with _one_photo_at_a_time:
        image = _decoded(data, _PHOTO).image
        sightings = sorted(room.readers.for_table(table).read(image), key=lambda each: each.centre[0])
    height, width = image.shape[:2]
    cards = [
        {**each.to_json(), "corners": [[round(x / width, 3), round(y / height, 3)] for x, y in each.corners]}
        for each in sightings
    ]
    sure = [
        each.id for each in sightings if each.sure and each.named and card(each.id).kind == table.game.kind
    ]
    asked = room.order(device, {"kind": kind, "args": {"cards": sure}}) if kind and sure else None
    return {"cards": cards, "answer": table.ask(asked) if asked else None}


def _play(room: Room, device: Device, data: bytes, command_id: str | None) -> Response:
    from deckseer.recognizer.decks.pictures import rectify
    from deckseer.recognizer.live.photo import cards_in_photo

    table, order = room.table, room.order(device, {"id": command_id, "kind": "photo"})
    bridge = Bridge(order.id, "photo")
    with _one_photo_at_a_time:
        image = _decoded(data, _PHOTO).image
        # Zones belong to the camera's view, and mean nothing in a photo taken from somewhere else.
        events = cards_in_photo(image, room.readers.for_table(table))
    seen = [each for event in events if (each := bridge.seen(event, table.game.kind, order.by))]
    if not seen:
        raise InvalidError(f"No {table.game.kind} card was found in the photo.")
    for event in events:
        if event.card.id == UNKNOWN:
            face = rectify(image, event.card.corners)
            height, width = face.shape[:2]
            whole = ((0, 0), (width, 0), (width, height), (0, height))
            room.camera.keep(bridge.key(event.card.track), Snapshot(face, whole, event.card.reversed))
    receipt = table.observe(order.id, seen, order.by)
    room.hub.changed()
    cards = [
        {"id": each.command.draw.card, "key": each.command.draw.key} for each in seen if each.command.draw
    ]
    return acknowledgement(room, device, receipt, {"cards": cards})
