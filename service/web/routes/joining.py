"""Joining with a code, and the GM's hold on who has."""

import io
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse

from deckseer.rules import args
from deckseer.rules.errors import DeckseerError, ForbiddenError, InvalidError
from deckseer.rules.game import Json, Role
from deckseer.service.table.records import Seat
from deckseer.service.web.addresses import is_loopback
from deckseer.service.web.asking import FOR_GM, FOR_PLAYERS, FOR_TABLE, Asker, JsonBody, TheRoom
from deckseer.service.web.devices import LOCAL, Device
from deckseer.service.web.guard import address_of, cookie_name, is_relayed
from deckseer.service.web.room import Room

PAGES = Path(__file__).parents[2] / "pages"
_NAMES: dict[Role, str] = {
    "gm": "The GM",
    "table": "Table screen",
    "player": "A player",
    "overlay": "Overlay",
}
_A_YEAR = 365 * 24 * 3600

router = APIRouter()
_one_join_at_a_time = threading.Lock()  # Or two devices could each find the same seat free.


@router.get("/")
@router.head("/")
async def table_page() -> Response:
    return FileResponse(PAGES / "index.html", media_type="text/html")


@router.get("/join")
def join_page(room: TheRoom, request: Request, code: str = "", role: str = "") -> Response:
    if code and role and role != "player":
        known = room.devices.find(request.cookies.get(cookie_name(request), ""))
        if known and known.role == role:  # A bookmark, or OBS starting again.
            return RedirectResponse("/", 303)
        with suppress(DeckseerError):  # The page will ask for the code again.
            token, _ = _join(room, request, {"code": code, "role": role})
            return _with_cookie(RedirectResponse("/", 303), request, token)
    return FileResponse(PAGES / "join.html", media_type="text/html")


@router.post("/api/join/check")
def check(room: TheRoom, request: Request, body: JsonBody) -> Json:
    roles = room.devices.roles_for(args.text(body, "code"), address_of(request))
    taken = room.taken_seats()
    players = [{**seat, "taken": seat["id"] in taken} for seat in room.table.state["players"]]
    return {"roles": roles, "players": players, "table": room.table.settings.name}


@router.post("/api/join")
def join(room: TheRoom, request: Request, body: JsonBody) -> Response:
    token, device = _join(room, request, body)
    answer = {"token": token, "device": device.id, "role": device.role, "player": device.player}
    return _with_cookie(JSONResponse({**answer, "waiting": device.waiting}), request, token)


@router.post("/api/leave")
def leave(room: TheRoom, request: Request, device: Asker) -> Response:
    if device.id != LOCAL.id:
        room.devices.remove(device.id, new_code=False)
        room.hub.changed()
    response = JSONResponse({"ok": True})
    response.delete_cookie(cookie_name(request))
    return response


@router.get("/api/codes", dependencies=FOR_TABLE)
def codes(room: TheRoom, request: Request, device: Asker) -> Json:
    def described(which: str) -> Json:
        code, url = _invitation(room, request, which)
        return {"code": code, "url": url, "qr": f"/api/codes/{which}.svg"}

    answer: Json = {
        which: described(which) for which in (("join", "gm") if device.role == "gm" else ("join",))
    }
    return {**answer, "overlay_url": f"{answer['join']['url']}&role=overlay"}


@router.get("/api/codes/join.svg", dependencies=FOR_TABLE)
def join_qr(room: TheRoom, request: Request) -> Response:
    return _qr(_invitation(room, request, "join")[1])


@router.get("/api/codes/gm.svg", dependencies=FOR_GM)
def gm_qr(room: TheRoom, request: Request) -> Response:
    return _qr(_invitation(room, request, "gm")[1])


@router.delete("/api/devices/{device_id}", dependencies=FOR_GM)
def revoke(room: TheRoom, device_id: str) -> Json:
    room.devices.remove(device_id, new_code=True)
    room.hub.changed()
    return {"ok": True}


@router.post("/api/devices/{device_id}/seat", dependencies=FOR_PLAYERS)
def answer_newcomer(room: TheRoom, device: Asker, device_id: str, body: JsonBody) -> Json:
    newcomer = room.devices.get(device_id)
    if not room.may_seat(device, newcomer):
        raise ForbiddenError("Only the GM, this seat's player or the computer that runs the table may say.")
    if not newcomer.waiting:
        raise InvalidError("That device is not waiting for a seat.")
    if args.flag(body, "allow", default=True):
        room.devices.let_in(newcomer.id)
    else:
        room.devices.remove(newcomer.id, new_code=False)
    room.hub.changed()
    return {"ok": True}


def _join(room: Room, request: Request, body: Json) -> tuple[str, Device]:
    allowed = room.devices.roles_for(args.text(body, "code"), address_of(request))
    role = args.choice(body, "role", _NAMES, default=allowed[0])
    if role not in allowed:
        raise ForbiddenError("The GM's role needs the GM code, which the server prints when it starts.")
    trusted = "gm" in allowed or request.state.local
    device = Device("", role, args.text(body, "name", default=""), trusted=trusted)
    with _one_join_at_a_time:
        if role == "player":
            device = _seated(room, request, device, _seat(room, body))
        device = replace(device, name=device.name or device.player_name or _NAMES[role])
        token, device = room.devices.add(device)
    room.hub.changed()
    return token, device


def _seated(room: Room, request: Request, device: Device, seat: Seat) -> Device:
    """A taken seat waits for leave, unless its own device is back: with its token, or from its address."""
    address = address_of(request)
    address = "" if is_relayed(request) or is_loopback(address) else address
    holders = [each for each in room.devices.all() if room.viewer(each).player == seat["id"]]
    is_back = any(each == request.state.device or (address and each.address == address) for each in holders)
    waiting = bool(holders) and not (device.trusted or is_back)
    device = replace(device, table=room.table.id, player=seat["id"], player_name=seat["name"])
    return replace(device, waiting=waiting, address=address)


def _seat(room: Room, body: Json) -> Seat:
    if not args.given(body, "new_player"):
        seats = {seat["id"]: seat for seat in room.table.state["players"]}
        return seats[args.choice(body, "player", seats)]
    return room.seat(args.text(body, "new_player"))


def _with_cookie(response: Response, request: Request, token: str) -> Response:
    secure = request.url.scheme == "https"
    response.set_cookie(cookie_name(request), token, _A_YEAR, httponly=True, samesite="lax", secure=secure)
    return response


def _invitation(room: Room, request: Request, which: str) -> tuple[str, str]:
    """A device that reached us over the network knows an address that works there."""
    here = str(request.base_url).rstrip("/")
    base = (room.url or here) if request.state.local else here
    if which == "gm":
        return room.devices.gm_code, f"{base}/join?code={room.devices.gm_code}&role=gm"
    return room.devices.join_code, f"{base}/join?code={room.devices.join_code}"


def _qr(url: str) -> Response:
    svg = io.BytesIO()
    segno.make_qr(url).save(svg, kind="svg", scale=8, light="white")
    return Response(svg.getvalue(), media_type="image/svg+xml")
