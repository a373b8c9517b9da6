"""Fortuna, by Benjamin Loomis: tarot rummy in which each new meld takes an Item."""

from collections.abc import Callable, Collection, Sequence
from random import Random

from deckseer.rules.cards import TAROT_DECK
from deckseer.rules.fortuna import (
    arrivals,
    checker,
    dealing,
    discarding,
    drawing,
    ending,
    from_hand,
    items,
    plays,
    reading,
    virtual,
)
from deckseer.rules.fortuna.move import Move
from deckseer.rules.fortuna.state import (
    ACE_HIGH,
    FULLY_WILD,
    REDRAW_FROM_DECK,
    SEVERAL_TRIUMPHS,
    FortunaState,
)
from deckseer.rules.fortuna.view import view
from deckseer.rules.game import Command, Draw, Game, Json, Setup, Step, Viewer

_CARD_COMMANDS: dict[str, Callable[[Move, Draw], None]] = {
    "card": arrivals.landed,
    "flip": arrivals.landed,
    "move": arrivals.slid,
    "remove": arrivals.left,
}
_COMMANDS: dict[str, Callable[[Move], None]] = {
    "mode": dealing.set_mode,
    "deal": dealing.deal,
    "stake": items.stake,
    "unstake": items.unstake,
    "draw": drawing.draw,
    "lay-from-hand": from_hand.lay,
    "discard-from-hand": from_hand.discard,
    "choose": plays.choose,
    "take-back": plays.take_back,
    "allow": plays.allow,
    "clear": plays.clear,
    "take": items.take,
    "decline": items.decline,
    "discard": discarding.discard_loose,
    "power": arrivals.resolve_power,
    "shuffled": arrivals.end_shuffle,
    "hand": dealing.set_hand,
    "turn": dealing.set_turn,
    "end": ending.end_now,
    "reading": reading.begin,
    "invert": reading.invert,
    "close-reading": reading.close,
}
_REFERENCE = (
    ("The deal", "Everyone stakes an Item. Deal seven cards each and turn one up to start the discards. "
     "The dealer's left goes first, and play goes clockwise."),
    ("A turn", "Draw from the deck or the discards. Lay any melds and extensions. Take an Item for each new "
     "meld. Discard one card."),
    ("Melds", "A Run is three or more of a suit in order, Ace low. A Set is three or more of a rank. Exactly "
     "two Triumphs are a Pair."),
    ("A Triumph in a meld", "It takes any suit but keeps its number, so only I to XIV fit: XI is a Page and "
     "XIV a King. One to a meld."),
    ("Extending", "Add single cards to anyone's Run or Set, from your own side. It takes no Item, and Pairs "
     "can't be extended."),
    ("Taking", "Each new meld may take one Item, unclaimed or an opponent's."),
    ("A discarded Triumph", "Draw two from either pile, which keeps the next player from the discards; or "
     "Redraw, shuffling your hand into the discards and drawing as many back; or neither."),
    ("The end", "The game ends when someone melds or discards their last card, after any Take. You win the "
     "Items on your side, and unclaimed ones go home."),
    ("The reading", "Three of the cards that you played, as Past, Present and Future or against a question."),
)  # fmt: skip


class Fortuna(Game[FortunaState]):
    id = "fortuna"
    title = "Fortuna"
    credit = "Fortuna was created by Benjamin Loomis."
    kind = "tarot"
    switches = (FULLY_WILD, SEVERAL_TRIUMPHS, ACE_HIGH, REDRAW_FROM_DECK)
    reference = _REFERENCE
    private_hands = True
    state_type = FortunaState

    def start(self, setup: Setup) -> FortunaState:
        return dealing.dealt(FortunaState(), setup)

    def seat(self, state: FortunaState, setup: Setup) -> FortunaState:
        return dealing.seated(state, setup)

    def act(self, state: FortunaState, command: Command, setup: Setup, chance: Random) -> Step[FortunaState]:
        move = Move(state, command, setup, chance)
        move.carry_out(self.title, _CARD_COMMANDS, _COMMANDS)
        ending.end_if_out(move)
        move.state = virtual.followed(move.state, chance)
        return move.step()

    def view(self, state: FortunaState, viewer: Viewer, setup: Setup) -> Json:
        return view(state, viewer, setup)

    def confidants(self, state: FortunaState) -> Collection[str]:
        if state.virtual:
            return state.seats
        return [state.reading.player] if state.reading and state.reading.private else []

    def drawable(self, state: FortunaState, command: Command, setup: Setup) -> Sequence[str]:
        if state.reading and reading.is_open(state):
            return reading.next_cards(state, state.reading)
        on_table = {each.card for each in (*state.played, *state.discards)}
        return [each.id for each in TAROT_DECK if each.id not in on_table]

    def ask(self, state: FortunaState, command: Command, setup: Setup) -> Json | None:
        if command.kind == "meld":
            return checker.check_cards(state, command.args, setup)
        if command.kind == "melds":
            return checker.check_groups(command.args, setup)
        if command.kind == "hand":
            return checker.show_hand(state, command, setup)
        return None
