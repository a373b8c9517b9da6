"""What the cards that work on a member do to that member's action."""

from dataclasses import dataclass

from deckseer.rules.t13.effects import Side
from deckseer.rules.t13.piles import Book, Wyrd
from deckseer.rules.t13.state import Action, T13State


@dataclass(frozen=True)
class Bearing:
    """A working card that could change an action, and whether it does."""

    key: str
    name: str
    side: Side
    applies: bool


def working(state: T13State, member: str) -> list[Wyrd]:
    return [spot.pile.working for spot in state.spots if spot.member == member and spot.pile.working]


def bearings(state: T13State, action: Action, book: Book) -> list[Bearing]:
    """A card applies by the action's purpose, unless people rule otherwise. Only they judge a `when`."""
    found = []
    for wyrd in working(state, action.member):
        side = book.side(wyrd)
        if side.bears_on_actions:
            by_itself = side.when is None and side.purpose in (None, action.purpose)
            found.append(
                Bearing(wyrd.key, book.effect(wyrd).name, side, action.rulings.get(wyrd.key, by_itself))
            )
    return found


def applied(state: T13State, action: Action, book: Book) -> list[Bearing]:
    return [each for each in bearings(state, action, book) if each.applies]


def besides_pips(sides: list[Side]) -> list[str]:
    """The Levels that these add up to, and their Stakes, such as "+2 Success Levels"."""
    levels = {"Success": sum(each.success for each in sides), "Failure": sum(each.failure for each in sides)}
    words = [f"{n:+} {kind} Level{'s' * (abs(n) != 1)}".replace("-", "−") for kind, n in levels.items() if n]
    return [*words, *dict.fromkeys(each.stakes for each in sides if each.stakes)]
