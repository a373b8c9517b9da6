"""Who plays, the deal, and mending the counts when the table has lost track."""

from dataclasses import replace

from deckseer.rules import args
from deckseer.rules.errors import InvalidError
from deckseer.rules.fortuna import virtual
from deckseer.rules.fortuna.move import Move
from deckseer.rules.fortuna.state import (
    DECK_SIZE,
    FEWEST_PLAYERS,
    HAND_SIZE,
    MOST_PLAYERS,
    FortunaState,
    Item,
    Laid,
    Mode,
)
from deckseer.rules.game import Setup

MODES: tuple[Mode, ...] = ("wager", "decision", "check")
#: Whose cards: the players' own, or the table's, held on phones or on the table screen as it is passed round.
CARDS = ("real", "phones", "passed-round")


def dealt(state: FortunaState, setup: Setup, dealer: str | None = None) -> FortunaState:
    """A new game for the same Items: seven cards each, and the dealer's left to move."""
    seats = tuple(each.id for each in setup.players[:MOST_PLAYERS])
    fresh = FortunaState(
        mode=state.mode,
        seats=seats,
        hands=dict.fromkeys(seats, HAND_SIZE),
        deck=DECK_SIZE - HAND_SIZE * len(seats) - 1,
        unseen_discards=1,
        items=tuple(replace(each, meld=None) for each in state.items if each.owner in (None, *seats)),
        serial=state.serial,
    )
    if seats:
        dealer = dealer if dealer in seats else seats[-1]
        fresh = replace(fresh, dealer=dealer, turn=fresh.after(dealer))
    return _staked(fresh)


def seated(state: FortunaState, setup: Setup) -> FortunaState:
    """A newcomer is dealt in; a leaver's cards return to the deck, and Items that they held are unclaimed."""
    seats = tuple(each.id for each in setup.players[:MOST_PLAYERS])
    if seats == state.seats or (state.phase == "over" and len(seats) >= FEWEST_PLAYERS):
        return state
    staying = [each for each in state.seats if each in seats]
    if state.phase == "deal" or state.checking or len(staying) < FEWEST_PLAYERS:
        return dealt(state, setup)
    loose = tuple(each for each in state.loose if each.owner in seats)
    deck = state.deck + len(state.loose) - len(loose)
    deck += sum(count for player, count in state.hands.items() if player not in seats)
    hands = {}
    for player in seats:
        hands[player] = state.hands.get(player, max(1, min(HAND_SIZE, deck)))
        deck -= 0 if player in state.hands else min(deck, hands[player])
    turn = state.turn
    while turn not in seats:
        turn = state.after(turn)
    if turn != state.turn or state.went_out not in (None, *seats):
        state = replace(state, turn=turn, phase="draw", picked_up=None, held=(), went_out=None)
    items = tuple(each if state.holder(each) in seats else replace(each, meld=None) for each in state.items)
    melds = tuple(each if each.owner in seats else replace(each, may_take=False) for each in state.melds)
    state = replace(state, seats=seats, hands=hands, deck=deck, loose=loose, items=items, melds=melds)
    return virtual.followed(_staked(state))


def deal(move: Move) -> None:
    """Starts a new game. The deal passes to the left unless `dealer` is named, and `cards` stay."""
    state = move.state
    if len(move.setup.players) < FEWEST_PLAYERS:
        raise InvalidError("Fortuna takes two to ten players. Add some first.")
    _object_if_unfinished(move)
    dealer = (
        state.after(state.dealer) if state.dealer in state.seats and state.phase != "deal" else state.dealer
    )
    if args.given(move.args, "dealer"):
        dealer = args.choice(move.args, "dealer", [each.id for each in move.setup.players[:MOST_PLAYERS]])
    cards = args.choice(move.args, "cards", CARDS, default=cards_in_use(state))
    state = replace(state, mode="wager") if state.mode == "check" else state
    move.state = state = dealt(state, move.setup, dealer)
    text = f"{move.name(state.dealer)} deals seven cards each, and {move.name(state.turn)} goes first."
    if cards == "real":
        move.say(text, "A new deal", "event")
    else:
        move.state = virtual.deal(state, move.chance, passed_round=cards == "passed-round")
        move.say(f"{text} The discards begin.", "A new deal", "event", move.state.discards)


def cards_in_use(state: FortunaState) -> str:
    return "real" if state.virtual is None else "passed-round" if state.virtual.passed_round else "phones"


def set_mode(move: Move) -> None:
    """Plays for wagers, plays to make a decision, or only checks melds."""
    state, mode = move.state, args.choice(move.args, "mode", MODES)
    if mode == state.mode:
        return
    _object_if_unfinished(move)
    if mode != "check":  # Wagers have owners and choices have none.
        state = replace(
            state, items=tuple(i for i in state.items if (i.owner is None) == (mode == "decision"))
        )
    move.state = dealt(replace(state, mode=mode), move.setup, state.dealer)
    playing = {
        "wager": "plays for wagers",
        "decision": "plays to make a decision",
        "check": "only checks melds",
    }
    move.say(f"The table now {playing[mode]}.")


def turn_up(move: Move, laid: Laid) -> None:
    """The card turned up after the deal, which starts the discards. It has no power."""
    move.state = replace(move.state, phase="draw", discards=(laid,), unseen_discards=0)
    first = move.name(move.state.turn)
    move.say(f"The discards begin, and {first} draws first.", f"{first} to play", cards=[laid])


def set_hand(move: Move) -> None:
    """Corrects a hand count, taking the difference from the deck."""
    move.require_game()
    state, player = move.state, move.player()
    if state.virtual:
        raise InvalidError("The table dealt these hands, so their counts are right.")
    count = args.integer(move.args, "count", low=1, high=state.hands[player] + state.deck)
    deck = state.deck + state.hands[player] - count
    move.state = replace(state, hands={**state.hands, player: count}, deck=deck)
    if state.went_out == player:
        move.state = replace(move.state, went_out=None, phase="play", turn=player)
    move.say(f"{move.name(player)}'s hand is counted again: {count}.")


def set_turn(move: Move) -> None:
    """Corrects whose turn it is."""
    move.require_game()
    player = move.player()
    if move.state.phase == "take":
        raise InvalidError("The last card has been played, so there are no more turns.")
    move.state = replace(move.state, turn=player, phase="draw", picked_up=None, held=())
    move.say(f"It is now {move.name(player)}'s turn.")


def _object_if_unfinished(move: Move) -> None:
    if not move.state.checking and move.state.phase not in ("deal", "over"):
        move.object("This game isn't over, and starting another abandons it.")


def _staked(state: FortunaState) -> FortunaState:
    """Gives a stake to each player who has none, so that a game needs no setting up."""
    if state.mode != "wager":
        return state
    owners = {each.owner for each in state.items}
    lacking = [player for player in state.seats if player not in owners]
    stakes = (Item(f"i{state.serial + n}", owner=player) for n, player in enumerate(lacking, 1))
    return replace(state, items=(*state.items, *stakes), serial=state.serial + len(lacking))
