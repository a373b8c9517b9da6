"""Times a result's way from its command to the last of many devices, while one more has stopped reading.

python -m datasets.benchmarks.devices [--devices 20] [--results 200] [--game fate]

The devices are the GM's, the table screen, an overlay, and a different player's each. A result has arrived
once its message is received whole: each real device parses its own.
"""

import argparse
import asyncio
import json
import os
import socket
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect

from datasets.benchmarks.serving import Running, running
from deckseer.rules.game import Json

#: Who sends a command, as a role or a player's id, and the command.
Turn = list[tuple[str, Json]]
_SCREENS = ("gm", "table", "overlay")


def _card(card: str, **args: object) -> Json:
    return {"kind": "card", "card": card, "args": args, "force": True}


def _fate(number: int, player: str) -> Turn:
    return [("table", _card(f"{2 + number % 9}-of-cups"))]


def _delta_green(number: int, player: str) -> Turn:
    check = {"kind": "check", "args": {"skill": "DEX"}, "force": True}
    return [(player, check), ("table", _card(("the-sun", "the-star", "3-of-cups")[number % 3]))]


def _fortuna(number: int, player: str) -> Turn:
    cards = ["king-of-wands", *(f"{2 + number % 7 + step}-of-cups" for step in range(3))]
    return [("table", {"kind": "deal", "force": True}), *(("table", _card(each)) for each in cards)]


def _t13(number: int, player: str) -> Turn:
    """Each player comes to know a face-down card, and so to have a view unlike any other."""
    own = f"m{player[1:]}"
    secret = [(player, _card("king-of-hearts", spot=own, face_down=True))] if number < 24 else []
    return [*secret, ("table", _card(f"{2 + number % 9}-of-clubs", spot="m1"))]


#: The last command of each turn gives a result, and is the one that is timed.
TURNS: dict[str, Callable[[int, str], Turn]] = {
    "fate": _fate,
    "delta-green": _delta_green,
    "fortuna": _fortuna,
    "t13": _t13,
}


@dataclass
class Figures:
    milliseconds: list[float] = field(default_factory=list)
    server_seconds: float = 0
    largest: int = 0


class Follower:
    """Notes when each message arrives, and reads it only when asked."""

    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        self._messages: asyncio.Queue[tuple[float, str | bytes]] = asyncio.Queue()
        self.listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        async for message in self.connection:
            self._messages.put_nowait((time.perf_counter(), message))

    async def arrival(self, line: str) -> tuple[float, int]:
        """The time and size of the first message that holds this line of history."""
        while True:
            at, message = await self._messages.get()
            if line in str(message):
                return at, len(message)


async def _connect(server: Running, token: str, *, stalled: bool = False) -> ClientConnection:
    line = socket.socket()
    if stalled:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    line.connect(("127.0.0.1", server.port))
    headers = {"Authorization": f"Bearer {token}"}
    device = await connect(
        f"ws://127.0.0.1:{server.port}/api/live", sock=line, additional_headers=headers, ping_interval=None
    )
    if stalled:
        device.transport.pause_reading()
    return device


def _server_seconds(server: Running) -> float:
    """The server's processor time so far, which only Linux tells."""
    stat = Path(f"/proc/{server.process.pid}/stat")
    if not stat.exists():
        return float("nan")
    return sum(map(int, stat.read_text().rpartition(")")[2].split()[11:13])) / os.sysconf("SC_CLK_TCK")


async def measure(server: Running, game: str, devices: int, results: int) -> Figures:
    def join(**fields: str) -> str:
        return str(server.post("/api/join", {"code": server.gm_code, **fields})["token"])

    names = [f"Player {number}" for number in range(devices - len(_SCREENS))]
    players = [each["id"] for each in server.post("/api/tables", {"game": game, "players": names})["players"]]
    tokens = {role: join(role=role) for role in _SCREENS}
    tokens |= {player: join(role="player", player=player) for player in players}
    stalled = await _connect(server, join(role="table"), stalled=True)
    followers = [Follower(await _connect(server, token)) for token in tokens.values()]
    figures = Figures()
    for number in range(results):
        for sender, command in TURNS[game](number, players[number % len(players)]):
            busy, started = _server_seconds(server), time.perf_counter()
            answer = await asyncio.to_thread(server.post, "/api/commands", command, tokens[sender])
            arrivals = [await each.arrival(answer["notes"][-1]["id"]) for each in followers]
        if not any(note["headline"] for note in answer["notes"]):
            raise RuntimeError(f"{game} gave no result: {json.dumps(answer['notes'])}")
        figures.server_seconds += _server_seconds(server) - busy
        figures.milliseconds.append(1000 * (max(at for at, _ in arrivals) - started))
        figures.largest = max(figures.largest, *(size for _, size in arrivals))
    for each in followers:
        each.listening.cancel()
    for connection in (stalled, *(each.connection for each in followers)):
        connection.transport.abort()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--devices", type=int, default=20, choices=range(5, 28), metavar="5-27")
    parser.add_argument("--results", type=int, default=200)
    parser.add_argument("--game", choices=TURNS)
    args = parser.parse_args()
    print(f"{args.devices} devices and a stalled one, {args.results} results a game")
    worst = {}
    for game in [args.game] if args.game else TURNS:
        with tempfile.TemporaryDirectory() as data, running(Path(data)) as server:
            figures = asyncio.run(measure(server, game, args.devices, args.results))
        delays = sorted(figures.milliseconds)
        worst[game] = delays[-1]
        print(
            f"{game:12} median {statistics.median(delays):3.0f} ms, 95% within "
            f"{delays[int(0.95 * len(delays))]:3.0f} ms, worst {delays[-1]:3.0f} ms; the server's CPU "
            f"{1000 * figures.server_seconds / len(delays):4.1f} ms a result; views of up to "
            f"{figures.largest / 1000:.0f} kB",
            flush=True,
        )
    slowest = max(worst, key=worst.__getitem__)
    print(f"The worst of all: {worst[slowest]:.0f} ms, in {slowest}")


if __name__ == "__main__":
    main()
