"""The camera: choosing it, its picture, a phone's frames, and the cards that it saw."""

import sys

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from deckseer.recognizer.sources import PushedSource
from deckseer.rules import args
from deckseer.rules.errors import ForbiddenError, InvalidError
from deckseer.rules.game import Json
from deckseer.service.table.documents import read_object
from deckseer.service.web.asking import FOR_PLAYERS, FOR_TABLE, Asker, JsonBody, TheRoom
from deckseer.service.web.choosing import PHONE, choose_camera
from deckseer.service.web.devices import Device
from deckseer.service.web.learning import learn, pictured

router = APIRouter(prefix="/api")


@router.get("/camera/frame.jpg")
def frame(room: TheRoom, device: Asker) -> Response:
    picture = room.camera.frame(room.viewer(device))
    return Response(status_code=204) if picture is None else Response(picture, media_type="image/jpeg")


@router.get("/cameras", dependencies=FOR_TABLE)
def cameras(room: TheRoom, device: Asker, request: Request) -> Json:
    current, chosen = room.camera.spec, room.preferences.value
    attached = _attached()
    if current and current not in (PHONE, *attached) and not _is_trusted(device, request):
        current = None  # A stream's address may hold its password.
    return {
        "cameras": [{"source": source, "name": name} for source, name in attached.items()],
        "current": current,
        "mirror": chosen.mirror,
        "upside_down": chosen.upside_down,
        "secure": request.url.scheme == "https" or request.state.local,
    }


@router.put("/camera", dependencies=FOR_TABLE)
async def choose(room: TheRoom, device: Asker, request: Request, body: JsonBody) -> Json:
    if room.demo:
        raise InvalidError("The demo has only its simulated table. Run `deckseer serve` to use a camera.")
    spec = room.camera.spec
    if "source" in body:
        given = str(body["source"]) if isinstance(body["source"], int) else body["source"]
        spec = None if given is None else args.text({"source": given}, "source", longest=1000)
        if spec and spec != PHONE and not spec.isdecimal() and not _is_trusted(device, request):
            raise ForbiddenError("Only the GM, or the computer itself, may open a stream or a file.")
    chosen = room.preferences.value
    mirror = args.flag(body, "mirror", default=chosen.mirror)
    upside_down = args.flag(body, "upside_down", default=chosen.upside_down)
    if sys.platform == "darwin":  # macOS asks for leave to use a camera only on the main thread.
        choose_camera(room, spec, mirror=mirror, upside_down=upside_down)
    else:
        await run_in_threadpool(choose_camera, room, spec, mirror=mirror, upside_down=upside_down)
    room.camera.start()
    return {"ok": True}


@router.post("/camera/frames", dependencies=FOR_TABLE)
async def push_frame(room: TheRoom, request: Request) -> Json:
    source = room.camera.source
    if not isinstance(source, PushedSource):
        raise InvalidError("The table is not using a phone as its camera.")
    await run_in_threadpool(source.push, await request.body())
    return {"ok": True}


@router.get("/draws/{key}/picture", dependencies=FOR_PLAYERS)
def picture(room: TheRoom, device: Asker, key: str) -> Response:
    snapshot, _, _ = pictured(room, device, key)
    from deckseer.recognizer.decks.pictures import rectify, to_jpeg

    return Response(to_jpeg(rectify(snapshot.image, snapshot.corners)), media_type="image/jpeg")


@router.post("/draws/{key}/learn", dependencies=FOR_PLAYERS)
async def learn_draw(room: TheRoom, device: Asker, request: Request, key: str) -> Json:
    body = read_object(await request.body() or b"{}", "the request's body")
    deck = args.text(body, "deck", default="") or None
    return {"ok": True, "deck": await run_in_threadpool(learn, room, device, key, deck)}


def _is_trusted(device: Device, request: Request) -> bool:
    return device.role == "gm" or bool(request.state.local)


def _attached() -> dict[str, str]:
    from deckseer.recognizer.sources.devices import list_cameras

    return {str(each.number): each.name for each in list_cameras()}
