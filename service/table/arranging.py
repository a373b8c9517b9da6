"""The table's own commands: who sits at it, its house rules, and the GM's private draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from deckseer.rules import args
from deckseer.rules.errors import InvalidError
from deckseer.rules.game import Game, Json, Note
from deckseer.service.table.orders import Order
from deckseer.service.table.records import Scope, Seat
from deckseer.service.table.settings import MOST_PLAYERS, Settings

ARRANGING = ("players", "switches", "private")


@dataclass(frozen=True)
class Arrangement:
    """An order's checked `args`, what to say of them, and the settings that go with them."""

    args: Json
    notes: tuple[Note, ...]
    settings: Settings
    scope: Scope = "public"


def read_arrangement(
    order: Order, game: Game[Any], seated: Sequence[Seat], settings: Settings
) -> Arrangement:
    if order.kind == "private":
        args.require_role(order.by, "gm", to="draw in private")
        on, camera = args.flag(order.args, "on", default=True), args.flag(order.args, "camera")
        note = Note("Drawing in private." if on else "Back to the shared table.")
        return Arrangement({"on": on, "camera": camera}, (note,), settings, "private")
    if order.kind == "players":
        args.require_role(order.by, "gm", "table", to="change the players")
        players, ever = read_players(order.args, seated, settings.seated)
        note = Note(f"At the table: {', '.join(seat['name'] for seat in players) or 'nobody'}.")
        return Arrangement({"players": players}, (note,), settings.changed(seated=ever, fresh=False))
    args.require_role(order.by, "gm", "table", to="change the house rules")
    changes = read_switches(order.args, game)
    if not changes:
        raise InvalidError("args must name a switch")
    changed = (switch for switch in game.switches if switch.id in changes)
    notes = tuple(Note(f"House rule {'on' if changes[each.id] else 'off'}: {each.label}") for each in changed)
    return Arrangement(changes, notes, settings)


def read_players(given: Mapping[str, Any], seated: Sequence[Seat], ever: int) -> tuple[list[Seat], int]:
    """The new seating, from names or `{"id", "name"}`, and how many ids have now been given out."""
    players: list[Seat] = []
    for each in args.items(given, "players", most=MOST_PLAYERS):
        fields = each if isinstance(each, Mapping) else {"name": each}
        name = args.text(fields, "name")
        if args.given(fields, "id"):
            player = args.choice(fields, "id", [seat["id"] for seat in seated])
        else:
            ever += 1
            while any(seat["id"] == f"p{ever}" for seat in seated):  # An export may have been edited.
                ever += 1
            player = f"p{ever}"
        if any(seat["id"] == player or seat["name"].casefold() == name.casefold() for seat in players):
            raise InvalidError(f"{name} is seated twice")
        players.append(Seat(id=player, name=name))
    return players, ever


def read_switches(given: Mapping[str, Any], game: Game[Any]) -> dict[str, bool]:
    known = [switch.id for switch in game.switches]
    return {args.choice({"switch": name}, "switch", known): args.flag(given, name) for name in given}
