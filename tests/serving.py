"""A server in this process, with a client for each role, for tests that play through HTTP."""

from contextlib import ExitStack
from itertools import count
from random import Random

from fastapi.testclient import TestClient

from deckseer.recognizer.live import CardEvent, TableCard
from deckseer.rules.registry import GAMES
from deckseer.service.table.shelf import Shelf
from deckseer.service.web.app import create_app
from deckseer.service.web.bridge import Bridge
from deckseer.service.web.readers import Readers
from deckseer.service.web.room import Room

NOW = 1_800_000_000.0
SQUARE = ((0, 0), (60, 0), (60, 100), (0, 100))


class Client:
    """One device. `http` is its plain client, for any other route."""

    def __init__(self, http, first_id=1):
        self.http = http
        self._ids = count(first_id)

    def send(self, kind, args=None, **fields):
        """The response to a command, whatever its status. `fields` are `card`, `key`, `force` and so on."""
        body = {"id": f"c{next(self._ids)}", "kind": kind, "args": args or {}, **fields}
        return self.http.post("/api/commands", json=body)

    def do(self, kind, args=None, **fields):
        """A command that must succeed. Answers its `key`, `notes` and `view`."""
        return ok(self.send(kind, args, **fields))

    def tap(self, *cards, **fields):
        """Taps cards in, and answers as `do` does for the last."""
        return [self.do("card", card=card, **fields) for card in cards][-1]

    def ask(self, kind, args=None):
        return ok(self.http.post("/api/ask", json={"kind": kind, "args": args or {}}))

    def get(self, path):
        return ok(self.http.get(path))

    def live(self):
        """The WebSocket, as a context manager."""
        return self.http.websocket_connect(f"ws://{self.http.headers['host']}/api/live")

    def view(self):
        return self.get("/api/view")

    def game(self):
        return self.view()["game"]

    def headline(self):
        return (self.view()["result"] or {}).get("headline")


class Served:
    """The clock stands still and chance is seeded, so two of these given the same commands agree."""

    def __init__(self, data, games=GAMES, build=None, seed=0):
        self._exits = ExitStack()
        shelf = Shelf(data, games, clock=lambda: NOW, chance=Random(seed))
        self.room = self._exits.enter_context(Room(shelf, Readers(data, build) if build else None))
        self.app = create_app(self.room)
        self._first_id = self.room.table.timeline.head * 10**6  # A resumed table remembers the earlier ids.
        self.screen = Client(self._http("127.0.0.1", "127.0.0.1"), self._first_id)
        self._bridge, self._tracks, self._lying, self._joined = Bridge("test"), count(self._first_id), {}, {}

    def close(self):
        self._exits.close()

    def stranger(self, address="192.168.1.50"):
        """A client that says it is on another machine, and has not joined."""
        return self._http(address, "192.168.1.2")

    def join(self, role, address="192.168.1.50", **fields):
        http, devices = self.stranger(address), self.room.devices
        code = devices.gm_code if role == "gm" else devices.join_code
        ok(http.post("/api/join", json={"code": code, "role": role, **fields}))
        return Client(http, self._first_id)

    @property
    def gm(self):
        return self._once("gm")

    @property
    def overlay(self):
        return self._once("overlay")

    def player(self, name):
        """The phone of the player with this name. Their ids are p1, p2 and so on."""
        return self._once("player", new_player=name)

    def lay(self, card, zone=None, **facts):
        """The camera sees a card land, and this answers its key.

        `zone` is like `("lane", "p1")`, `("spot", id)` or `("discards", "")`. `facts` are those of a
        `TableCard`, with `touching` as keys.
        """
        track = next(self._tracks)
        return self._see("placed", self._bridge.key(track), zone, track=track, id=card, **facts)

    def turn(self, key, card, **facts):
        self._see("flipped", key, None, id=card, **facts)

    def recognise(self, key, card):
        self._see("named", key, None, id=card)

    def slide(self, key, zone, **facts):
        self._see("moved", key, zone, **facts)

    def take(self, *keys):
        for key in keys:
            self._see("removed", key, None)
            del self._lying[key]

    def sweep(self):
        self.take(*self._lying)

    def _see(self, kind, key, zone, **facts):
        if zone:
            facts["zone"] = f"0:{zone[0]}:{zone[1]}"
        if "touching" in facts:
            facts["touching"] = tuple(self._lying[each]["track"] for each in facts["touching"])
        self._lying[key] = {"corners": SQUARE, **self._lying.get(key, {}), **facts}
        self._bridge.play(self.room.table, CardEvent(0, kind, TableCard(**self._lying[key])))
        self.room.hub.changed()
        return key

    def _once(self, role, **fields):
        key = role, *fields.values()
        if key not in self._joined:
            self._joined[key] = self.join(role, **fields)
        return self._joined[key]

    def _http(self, address, host):
        client = TestClient(self.app, f"http://{host}:8765", client=(address, 50000), follow_redirects=False)
        client.headers["host"] = f"{host}:8765"
        return self._exits.enter_context(client)


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()
