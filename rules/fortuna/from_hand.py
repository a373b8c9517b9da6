"""Playing from a hand that the table dealt.

These are not draws that anyone could correct, since a correction that is refused tells what a hand lacks.
"""

from dataclasses import replace

from deckseer.rules import args
from deckseer.rules.errors import ForbiddenError, InvalidError
from deckseer.rules.fortuna import discarding, plays, virtual
from deckseer.rules.fortuna.move import Move
from deckseer.rules.fortuna.state import DECK_SIZE, Laid


def lay(move: Move) -> None:
    """Lays `cards`: a meld, or cards that extend one."""
    cards = _held(move, [each.id for each in args.cards(move.args, "cards", "tarot", most=DECK_SIZE)])
    for index, laid in enumerate(cards):
        one = replace(move, command=replace(move.command, args={"new_meld": index == 0 and len(cards) > 1}))
        plays.lay(one, laid)
        move.state = one.state
    # Each card has added a note. They went down together, so a meld is told once and not as it grew.
    *earlier, last = move.notes[-len(cards) :]
    apart = [note for laid, note in zip(cards[:-1], earlier, strict=True) if laid.card not in last.cards]
    move.notes[-len(cards) :] = [*apart, last]


def discard(move: Move) -> None:
    discarding.discard(move, _held(move, [args.card(move.args, "card", "tarot").id])[0])


def _held(move: Move, cards: list[str]) -> list[Laid]:
    move.require_game()
    state, name = move.state, move.name(move.state.turn)
    if state.virtual is None:
        raise InvalidError("These hands are real cards, so lay or pick each one.")
    if not virtual.may_see(state, move.command.by, state.turn):
        raise ForbiddenError(f"It is {name}'s turn, and this device doesn't hold that hand.")
    if state.phase != "play":
        raise InvalidError("Draw a card first." if state.phase == "draw" else "This turn's plays are over.")
    if not cards or len(set(cards)) < len(cards) or not set(cards) <= set(state.virtual.hands[state.turn]):
        raise InvalidError(f"Name cards that are in {name}'s hand, once each.")
    return [virtual.shown(each, state.turn) for each in cards]
