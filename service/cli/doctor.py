"""`deckseer doctor`: checks this machine, and says what to do about each fault."""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

from deckseer.rules.errors import DeckseerError
from deckseer.service.cli.serve import PORT, port_number
from deckseer.service.trouble import explain_import

#: A verdict (ok, warn or FAIL), its subject, and the words.
Finding = tuple[str, str, str]

_SLOW_MS = 400
_CAMERA_SECONDS = 10


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "doctor",
        help="check the camera, the models, their speed and the address for tablets",
        description="Checks this machine. The exit is non-zero if something that a table needs is broken.",
    )
    parser.add_argument("--camera", metavar="SRC", help="the camera to try (default: the first)")
    parser.add_argument(
        "--port", type=port_number, default=PORT, help="the port to try (default: %(default)s)"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    checks: list[tuple[str, str, Callable[[], Iterator[Finding]]]] = [
        ("data", "FAIL", _data),
        ("models", "FAIL", _models),
        ("camera", "FAIL" if args.camera else "warn", lambda: _camera(args.camera or "0")),
        ("address", "warn", lambda: _address(args.port)),
    ]
    failed = False
    for check in checks:
        for verdict, subject, words in _findings(*check):
            print(f"{verdict:4}  {subject:7}  {words}", flush=True)
            failed |= verdict == "FAIL"
    return int(failed)


def _findings(subject: str, on_error: str, check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except ImportError as error:
        yield on_error, subject, explain_import(error)
    except (DeckseerError, OSError) as error:
        yield on_error, subject, str(error)


def _data() -> Iterator[Finding]:
    from deckseer.recognizer.folders import data_folder
    from deckseer.rules.registry import GAMES
    from deckseer.service.table.shelf import Shelf

    shelf = Shelf(data_folder(), GAMES)
    shelf.check_writable()
    tables = shelf.summaries()
    yield "ok", "data", f"{shelf.data} can be written. Tables in it: {len(tables)}."
    yield from (("warn", "data", each["problem"]) for each in tables if "problem" in each)


def _models() -> Iterator[Finding]:
    from deckseer.recognizer import Recognizer
    from deckseer.recognizer.simulator import Camera, Script
    from deckseer.rules.cards import DeckKind

    recognizer, times = Recognizer(), []
    samples: tuple[tuple[DeckKind, str], ...] = (("tarot", "the-tower"), ("playing", "queen-of-hearts"))
    for kind, card in samples:
        script = Script(kind, card_length=0.45)
        script.already(card)
        picture = Camera(script).frame(0)
        for _ in range(3):
            started = time.perf_counter()
            names = [each.id for each in recognizer.read(picture) if each.named]
            times.append(1000 * (time.perf_counter() - started))
        if card not in names:
            raise DeckseerError(f"A simulated {card} was not read. Reinstall deckseer with pip.")
    yield "ok", "models", "They read a simulated tarot card and a simulated playing card."
    ms = statistics.median(times)
    advice = " Results may lag: plug the laptop in, and close other programs." if ms > _SLOW_MS else ""
    yield "warn" if advice else "ok", "speed", f"A whole 720p frame takes {ms:.0f} ms.{advice}"


def _camera(spec: str) -> Iterator[Finding]:
    from deckseer.recognizer.sources import open_source

    with open_source(spec, real_time=True) as source:
        frame = source.read(_CAMERA_SECONDS)
        if frame is None:
            raise DeckseerError(
                source.fault or f"{source.name} sent no picture. Is another program using it?"
            )
    width, height = frame.size
    advice = " That is small, so mount it close to the cards." if min(width, height) < 600 else ""
    yield "warn" if advice else "ok", "camera", f"{source.name} gives {width}×{height}.{advice}"


def _address(port: int) -> Iterator[Finding]:
    from deckseer.service.web import addresses
    from deckseer.service.web.server import listen

    address = addresses.network_address()
    if address is None:
        yield "warn", "address", "This machine is on no network, so no tablet can reach it. Join the Wi-Fi."
    else:
        advice = "If it doesn't load, share one Wi-Fi (not a guest one), and let Python through the firewall."
        yield "ok", "address", f"Tablets should open {addresses.url(address, port)}/join. {advice}"
    listen("0.0.0.0", port).close()
