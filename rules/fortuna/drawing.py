"""The Draw phase: one card from the deck or the top of the discards."""

from dataclasses import replace

from deckseer.rules import args
from deckseer.rules.cards import card
from deckseer.rules.errors import InvalidError
from deckseer.rules.fortuna import virtual
from deckseer.rules.fortuna.move import Move
from deckseer.rules.fortuna.state import FortunaState

PILES = ("deck", "discards")


def draw(move: Move) -> None:
    """Says where this turn's card came from. Unsaid, it came from the deck."""
    move.require_game()
    move.require_turn(move.state.turn)
    pile = args.choice(move.args, "from", PILES, default="deck")
    if move.state.phase not in ("deal", "draw", "play"):
        raise InvalidError("Nobody draws until this turn is finished.")
    if move.state.phase == "play":
        move.object(f"{move.name(move.state.turn)} has already drawn this turn.")
    if pile == "discards":
        pick_up(move)
    else:
        from_deck(move, move.state.turn)
        move.say(f"{move.name(move.state.turn)} draws from the deck.")
    move.state = replace(move.state, phase="play")


def assume_drawn(move: Move) -> None:
    """A player who plays without having picked up the discard drew from the deck."""
    if move.state.phase in ("deal", "draw"):
        from_deck(move, move.state.turn)
        move.state = replace(move.state, phase="play")


def pick_up(move: Move) -> None:
    """The player to move takes the top discard."""
    state, name = move.state, move.name(move.state.turn)
    if not state.discard_count:
        raise InvalidError("There are no discards to draw from.")
    if state.barred == state.turn:
        move.object(f"After a Draw-two, {name} must draw from the deck this turn.")
    top = state.discards[-1] if state.discards else None
    state = virtual.handed(state, state.turn, top)
    move.state = replace(add_to_hand(without_discard(state), state.turn, 1), phase="play", picked_up=top)
    move.say(
        f"{name} picks up {card(top.card).name if top else 'the top discard'}.", cards=[top] if top else []
    )


def from_deck(move: Move, player: str) -> None:
    """Draws one card, first refilling an empty deck from all but the top discard."""
    state = move.state
    if state.deck == 0 and state.discard_count > 1:
        top = state.discards[-1:]
        state = replace(state, deck=state.discard_count - 1, discards=top, unseen_discards=1 - len(top))
        move.say("The deck ran out, so all but the top discard are shuffled to refill it.")
    if state.deck == 0:
        move.say("The deck is empty and can't be refilled, so no card is drawn.", tone="warning")
    else:
        move.state = add_to_hand(replace(state, deck=state.deck - 1), player, 1)


def add_to_hand(state: FortunaState, player: str, count: int) -> FortunaState:
    return replace(state, hands={**state.hands, player: max(0, state.hands[player] + count)})


def without_discard(state: FortunaState, depth: int = 0) -> FortunaState:
    """Takes out the discard that has `depth` cards on it."""
    index = len(state.discards) - 1 - depth
    if index < 0:
        return replace(state, unseen_discards=state.unseen_discards - 1)
    return replace(state, discards=state.discards[:index] + state.discards[index + 1 :])
