"""A game with no real cards: the table shuffles, deals, and knows every hand.

The rules move counts, as they do for real cards. After each command, `followed` moves cards to match.
"""

from dataclasses import replace
from random import Random

from deckseer.rules.cards import TAROT_DECK
from deckseer.rules.fortuna.state import FortunaState, Laid, Virtual
from deckseer.rules.game import Viewer

_DECK = tuple(each.id for each in TAROT_DECK)


def deal(state: FortunaState, chance: Random, *, passed_round: bool) -> FortunaState:
    """Gives a new game its cards, and turns one up."""
    *stock, top = chance.sample(_DECK, len(_DECK))
    virtual = Virtual({}, tuple(stock), passed_round)
    return followed(replace(state, virtual=virtual, phase="draw", discards=(shown(top),), unseen_discards=0))


def followed(state: FortunaState, chance: Random | None = None) -> FortunaState:
    """Takes played cards out of the hands, and fills each to its count from the stock.

    Cards that are nowhere, as after a refill or when a player leaves, are shuffled and go under the stock.
    """
    if state.virtual is None:
        return state
    face_up = {each.card for each in (*state.played, *state.discards)}
    hands = {p: [c for c in state.virtual.hands.get(p, ()) if c not in face_up] for p in state.seats}
    placed = face_up.union(state.virtual.stock, *hands.values())
    spare = [each for each in _DECK if each not in placed]
    stock = [*state.virtual.stock, *(chance or Random(str(state.virtual.stock))).sample(spare, len(spare))]
    for player, hand in hands.items():
        while stock and len(hand) < state.hands[player]:
            hand.append(stock.pop(0))
    virtual = replace(state.virtual, hands={p: tuple(hand) for p, hand in hands.items()}, stock=tuple(stock))
    return replace(state, virtual=virtual, deck=len(stock))


def handed(state: FortunaState, player: str, laid: Laid | None) -> FortunaState:
    """Notes which card went from the table to a hand."""
    if state.virtual is None or laid is None:
        return state
    hands = {**state.virtual.hands, player: (*state.virtual.hands[player], laid.card)}
    return replace(state, virtual=replace(state.virtual, hands=hands))


def redrawn(state: FortunaState, virtual: Virtual, chance: Random, *, from_deck: bool) -> FortunaState:
    """Shuffles the hand of the player to move into the discards, or both into the deck, and draws it back."""
    old = virtual.hands[state.turn]
    pile = [*old, *(each.card for each in state.discards), *(virtual.stock if from_deck else ())]
    chance.shuffle(pile)
    hand, rest = tuple(pile[: len(old)]), tuple(pile[len(old) :])
    virtual = replace(virtual, hands={**virtual.hands, state.turn: hand})
    if from_deck:
        return replace(state, virtual=replace(virtual, stock=rest), discards=())
    return replace(state, virtual=virtual, discards=tuple(map(shown, rest)))


def may_see(state: FortunaState, viewer: Viewer, player: str) -> bool:
    """A hand is for its player and the GM, and on its turn for a table screen that is passed round."""
    if viewer.role == "table":
        return state.virtual is not None and state.virtual.passed_round and player == state.turn
    return viewer.role == "gm" or viewer.player == player


def shown(card_id: str, owner: str = "") -> Laid:
    return Laid(f"dealt-{card_id}", card_id, owner)
