"""Commands, private questions, and the view that follows them."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import APIRouter, Query, Response, WebSocket, WebSocketDisconnect

from deckseer.rules import args
from deckseer.rules.errors import DeckseerError
from deckseer.rules.game import Json
from deckseer.service.table.table import Receipt
from deckseer.service.web.asking import Asker, JsonBody, TheRoom
from deckseer.service.web.devices import Device
from deckseer.service.web.errors import NotJoinedError, TooFastError
from deckseer.service.web.feed import Push
from deckseer.service.web.guard import REVOKED
from deckseer.service.web.learning import learn
from deckseer.service.web.room import Room

POLL_SECONDS = 20
PING_SECONDS = 10
STALL_SECONDS = 30
MOST_FOLLOWERS = 300

router = APIRouter(prefix="/api")


@router.post("/commands")
def command(room: TheRoom, device: Asker, body: JsonBody) -> Response:
    wants_learning = args.flag(body, "learn") and body.get("kind") in ("correct", "answer")
    receipt = room.submit(device, body)
    more: Json = {}
    if wants_learning and not receipt.repeated and args.given(body, "card"):
        try:
            more["learnt"] = learn(room, device, args.text(body, "key"), None)
        except DeckseerError as error:  # The correction itself stands.
            more["not_learnt"] = str(error)
    return acknowledgement(room, device, receipt, more)


def acknowledgement(room: Room, device: Device, receipt: Receipt, more: Json) -> Response:
    head = {"ok": True, "repeated": receipt.repeated, "key": receipt.key, "notes": receipt.notes, **more}
    text = f'{json.dumps(head)[:-1]},"view":{room.feed.view(device).text}}}'
    return Response(text, media_type="application/json")


@router.post("/ask")
def ask(room: TheRoom, device: Asker, body: JsonBody) -> Json:
    return room.table.ask(room.order(device, body))


@router.get("/history")
def history(
    room: TheRoom,
    device: Asker,
    skip: Annotated[int, Query(ge=0, le=10**7)] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> Json:
    lines = room.table.history(room.viewer(device), skip, limit + 1)
    return {"lines": lines[:limit], "more": len(lines) > limit}


@router.get("/view")
async def view(room: TheRoom, device: Asker, after: str | None = None) -> Response:
    room.camera.start()
    async with aclosing(_views(room, device, after, POLL_SECONDS)) as views:
        return Response((await anext(views)).text, media_type="application/json")


@router.websocket("/live")
async def live(room: TheRoom, device: Asker, socket: WebSocket) -> None:
    await socket.accept()
    room.camera.start()
    pushing = asyncio.create_task(_push(room, device, socket))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        pushing.cancel()


async def _push(room: Room, device: Device, socket: WebSocket) -> None:
    sent, code, reason = None, 1011, ""
    try:
        async with aclosing(_views(room, device, None, PING_SECONDS)) as views:
            async for push in views:
                async with asyncio.timeout(STALL_SECONDS):
                    await socket.send_text(push.text if push.rev != sent else '{"ping":true}')
                sent = push.rev
        code = 1001
    except NotJoinedError:
        code = REVOKED
    except TooFastError as error:
        code, reason = 1013, str(error)
    except (TimeoutError, DeckseerError, WebSocketDisconnect, RuntimeError):
        code = 1013  # The page reconnects, and catches up.
    finally:
        with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            async with asyncio.timeout(1):
                await socket.close(code, reason)


async def _views(room: Room, device: Device, rev: str | None, seconds: float) -> AsyncGenerator[Push]:
    """The view whenever it differs from the last, or after so long. It ends when the server does."""
    hub, deadline = room.hub, time.monotonic() + seconds
    room.devices.saw(device)
    while True:
        version, closed = hub.version, hub.closed
        push = await room.feed.batched_view(room.devices.renewed(device))
        room.devices.renewed(device)  # It may have been revoked meanwhile.
        if push.rev != rev or time.monotonic() >= deadline or closed:
            yield push
            rev, deadline = push.rev, time.monotonic() + seconds
            room.devices.saw(device)
        if closed:
            return
        if hub.waiting >= MOST_FOLLOWERS:
            raise TooFastError(f"Over {MOST_FOLLOWERS} pages are following this table already.")
        await hub.wait(version, deadline - time.monotonic())
