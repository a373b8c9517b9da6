"""For `limits`: goes past those of a server that it starts on this machine."""

import asyncio
import json
import os
import time
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from websockets.asyncio.client import connect

from datasets.benchmarks.limits_tries import MB, Try, cost_of, jpeg_claiming, png_claiming
from datasets.benchmarks.serving import Running, running

#: The machine itself has no limit on its rate, but what a proxy on it passes on has.
_RELAYED = {"X-Forwarded-For": "127.0.0.1"}


def try_requests(folder: Path) -> Iterator[Try]:
    def ask(what: str, expected: str, route: str, body: object, times: int = 1) -> Try:
        """A number as the body is a length that is announced and never sent."""
        headers = {"Content-Length": str(body)} if isinstance(body, int) else {}
        data = body if isinstance(body, bytes) else b"" if headers else json.dumps(body).encode()
        method, path = route.split()
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
            for sent in range(1, times + 1):
                started = time.perf_counter()
                connection.request(method, path, data, _RELAYED if times > 1 else headers)
                response = connection.getresponse()
                said = json.load(response).get("error", "")
                cost = f"{1000 * (time.perf_counter() - started):.0f} ms" + f", request {sent}" * (sent > 1)
                if response.status == 429:
                    break
        return Try(what, expected, 400 <= response.status < 500, said, cost)

    resolve, create, frames = "POST /api/resolve", "POST /api/tables", "POST /api/camera/frames"
    zones = [{"id": f"z{number}", "kind": "ignore", "box": [0, 0, 1, 1]} for number in range(65)]
    with running(folder / "data") as server:
        yield ask("a JSON body over 1 MB", "1 MB", resolve, MB + 1)
        yield ask("JSON 33 deep", "32 deep", resolve, b'{"a":' * 33 + b"0" + b"}" * 33)
        yield ask("JSON 900,000 deep", "32 deep", resolve, b"[" * 900_000)
        yield ask("a question of 1,001 cards", "1,000", resolve, {"ask": "fate", "cards": ["3W"] * 1001})
        yield ask("a card's name of 256", "255", resolve, {"ask": "fate", "cards": ["n" * 256]})
        yield ask("a table's name of 81", "80", create, {"game": "fate", "name": "n" * 81})
        yield ask("25 players", "24", create, {"game": "fate", "players": [f"P{n}" for n in range(25)]})
        yield ask("65 zones", "64", "PATCH /api/settings", {"zones": zones})
        yield ask("a deck's name of 61", "60", "POST /api/decks", {"name": "n" * 61})
        yield ask("an import of 101 MB", "100 MB", "POST /api/tables/import", 101 * MB)
        yield ask("a photo of 151 MB", "150 MB", "POST /api/read", 151 * MB)
        yield ask("a PNG of 900 megapixels", "65 mega", "POST /api/read", png_claiming(30_000, 30_000))
        yield ask("an imported state of 3 MB", "2 MB", "POST /api/tables/import", _heavy_export(server))
        server.post("/api/tables", {"game": "t13"})
        for what, expected, text in (
            ("a pack of 64,001", "64,000", "#" * 64_001),
            ("a pack 30,000 deep", "nested", "a." * 30_000 + "a = 1"),
        ):
            yield ask(what, expected, "POST /api/commands", {"kind": "pack", "args": {"text": text}})
        for number in range(50):
            server.post("/api/decks", {"name": f"Deck {number}"})
        yield ask("51 decks", "50 decks", "POST /api/decks", {"name": "One more"})
        with closing(server.connection) as connection:
            connection.request("PUT", "/api/camera", '{"source": "phone"}')
            connection.getresponse().read()
        yield ask("a frame of 9 MB", "8 MB", frames, 9 * MB)
        yield ask("a frame of 16 megapixels", "12 mega", frames, jpeg_claiming(4000, 4000))
        yield ask("wrong codes", "wrong codes", "POST /api/join/check", {"code": "WRONG"}, times=20)
        yield ask("a flood of requests", "100 requests", "GET /api/health", b"", times=3000)
        server.process.terminate()
        print(f"The server in all: {cost_of(os.wait4(server.process.pid, 0)[2])}")


def try_crowds(folder: Path) -> Iterator[Try]:
    """The limits that only many devices, or many commands, reach."""
    with running(folder / "crowded") as server:
        yield _too_far_back(server)
        yield _too_many_devices(server)
        yield asyncio.run(_too_many_followers(server))
        server.process.terminate()
        print(f"The crowded server in all: {cost_of(os.wait4(server.process.pid, 0)[2])}")


def _heavy_export(server: Running) -> object:
    table = server.post("/api/tables", {"game": "fate"})["id"]
    token = server.post("/api/join", {"code": server.gm_code})["token"]
    export = server.get(f"/api/tables/{table}/export", token)
    export["start"]["game"]["scene_aspects"] = ["n" * 78] * 40_000
    return export


def _too_far_back(server: Running) -> Try:
    server.post("/api/commands", {"kind": "virtual"})
    for sent in range(1, 4000):
        try:
            server.post("/api/commands", {"kind": "undo" if sent % 2 else "redo"})
        except RuntimeError as error:
            return Try("undo 3,000 commands back", "3,000", True, str(error), f"command {sent}")
    return Try("undo 3,000 commands back", "3,000", False, "", "")


def _too_many_devices(server: Running) -> Try:
    """No join is refused: the overlay that joined first is forgotten."""
    joining = {"code": server.join_code, "role": "overlay"}
    first, *_ = [server.post("/api/join", joining)["token"] for _ in range(200)]
    server.get("/api/health", first)
    started = time.perf_counter()
    server.post("/api/join", joining)
    cost = f"{1000 * (time.perf_counter() - started):.0f} ms"
    try:
        server.get("/api/health", first)
    except RuntimeError as error:
        return Try("201 devices", "not joined", True, str(error), cost)
    return Try("201 devices", "not joined", False, "", cost)


async def _too_many_followers(server: Running) -> Try:
    pages = [await connect(f"ws://127.0.0.1:{server.port}/api/live") for _ in range(301)]
    closings = [asyncio.create_task(page.wait_closed()) for page in pages]
    await asyncio.wait(closings, timeout=10, return_when=asyncio.FIRST_COMPLETED)
    reasons = [page.close_reason for page in pages if page.close_reason]
    for page in pages:
        page.transport.abort()
    return Try("301 pages following", "300 pages", len(reasons) == 1, "".join(reasons[:1]), "")
