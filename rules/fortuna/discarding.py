"""The Discard phase, the two powers of a discarded Triumph, and passing the turn."""

from dataclasses import replace

from deckseer.rules import args
from deckseer.rules.cards import card
from deckseer.rules.errors import InvalidError
from deckseer.rules.fortuna import items, plays, virtual
from deckseer.rules.fortuna.drawing import PILES, add_to_hand, assume_drawn, from_deck, without_discard
from deckseer.rules.fortuna.melds import in_words
from deckseer.rules.fortuna.move import Move
from deckseer.rules.fortuna.state import REDRAW_FROM_DECK, Laid

POWERS = ("draw-two", "redraw", "none")


def discard(move: Move, laid: Laid) -> None:
    """Judges the turn's plays and ends it, unless the discard is a Triumph and its power must be asked."""
    assume_drawn(move)
    player = move.state.turn
    for row in plays.settle_all(move, player).faults:
        move.object(plays.why_not(move, row))
        if move.command.force:
            plays.let_stand(move, row)
    if move.state.hands[player] == 0:
        move.object(f"By the table's count, {move.name(player)} has no card left to discard.")
    state = add_to_hand(move.state, player, -1)
    # The camera can't see an Item move, so a Take that it missed may be entered until the next discard.
    done = [each for each in state.seats if each != player or not (laid.seen or state.hands[player] == 0)]
    laid = replace(laid, owner=player, row="", onto=None)
    move.state = replace(items.lapse(state, *done), discards=(*state.discards, laid), picked_up=None)
    text = f"{move.name(player)} discards {card(laid.card).name}."
    if card(laid.card).is_major:
        move.state = replace(move.state, phase="power")
        move.say(f"{text} It may Draw two, or Redraw the hand.", "Which power?", "event", [laid])
    else:
        _end_turn(move, text, laid)


def discard_loose(move: Move, laid: Laid | None = None) -> None:
    """Says that a card which seemed to begin a meld was the turn's discard."""
    move.require_game()
    laid = laid or plays.loose_card(move)
    if move.state.phase not in ("draw", "play") or laid.owner != move.state.turn:
        raise InvalidError(f"It isn't {move.name(laid.owner)}'s turn to discard.")
    move.require_turn(laid.owner)
    assume_drawn(move)
    loose = tuple(each for each in move.state.loose if each != laid)
    move.state = add_to_hand(replace(move.state, loose=loose), laid.owner, 1)
    discard(move, laid)


def use_power(move: Move) -> None:
    """Resolves the discarded Triumph. Draw-two takes a card from each pile named in `from`."""
    if move.state.phase != "power":
        raise InvalidError("No discarded Triumph is waiting for its power.")
    move.require_turn(move.state.turn)
    power = args.choice(move.args, "power", POWERS)
    if power == "draw-two":
        _draw_two(move)
    elif power == "redraw":
        _redraw(move)
    else:
        _end_turn(move, f"{move.name(move.state.turn)} uses neither power.", move.state.discards[-1])


def finish_shuffle(move: Move, top: Laid | None = None) -> None:
    """Ends a Redraw. `top` is the card that now shows on the discards, if anyone has seen it."""
    state = move.state
    if state.phase != "shuffle":
        raise InvalidError("Nobody is redrawing.")
    if top and state.unseen_discards:
        state = replace(state, discards=(top,), unseen_discards=state.unseen_discards - 1)
    elif top and state.deck:
        state = replace(state, discards=(top,), deck=state.deck - 1)
    move.state = replace(state, held=())
    _end_turn(move, f"{move.name(state.turn)} has a new hand.", *move.state.discards)


def _draw_two(move: Move) -> None:
    player, triumph = move.state.turn, move.state.discards[-1]
    named = args.items(move.args, "from", most=2, required=False) or ["deck", "deck"]
    piles = [args.choice({"from": each}, "from", PILES) for each in named]
    if len(piles) != 2:
        raise InvalidError("from must name a pile for each of the two cards")
    if piles.count("discards") >= move.state.discard_count:
        raise InvalidError(
            "There aren't that many discards beneath the Triumph, which can't be taken itself."
        )
    if "discards" in piles and move.state.barred == player:
        move.object(f"After a Draw-two, {move.name(player)} is barred from the discards this turn.")
    for _ in range(piles.count("discards")):
        state = virtual.handed(move.state, player, next(iter(move.state.discards[-2:-1]), None))
        move.state = add_to_hand(without_discard(state, depth=1), player, 1)
    for _ in range(piles.count("deck")):
        from_deck(move, player)
    sources = in_words([f"the {pile}" for pile in dict.fromkeys(piles)])
    following = move.state.after(player)
    text = f"{move.name(player)} draws two from {sources}, so {move.name(following)} must draw from the deck."
    _end_turn(move, text, triumph)
    move.state = replace(move.state, barred=following)


def _redraw(move: Move) -> None:
    state, name = move.state, move.name(move.state.turn)
    count = state.hands[state.turn]
    if count == 0:
        _end_turn(move, f"{name} has no hand left to redraw.", state.discards[-1])
        return
    if move.setup.switches.get(REDRAW_FROM_DECK.id, False):
        shuffled, where = replace(state, deck=state.deck + state.discard_count, unseen_discards=0), "deck"
    else:
        shuffled, where = replace(state, unseen_discards=state.discard_count), "discards"
    move.state = replace(shuffled, discards=(), phase="shuffle")
    how = "shuffles them into the deck" if where == "deck" else "shuffles them"
    text = f"{name} puts the hand on the discards, {how} and draws {count} from the {where}."
    move.say(text, f"{name} redraws", "event", state.discards[-1:])
    if state.virtual:
        move.state = virtual.redrawn(state, state.virtual, move.chance, from_deck=where == "deck")
        _end_turn(move, f"{name} has a new hand.", *move.state.discards[-1:])


def _end_turn(move: Move, text: str, *shown: Laid) -> None:
    state = move.state
    following = state.after(state.turn)
    move.state = replace(state, turn=following, phase="draw", barred=None, picked_up=None)
    headline = f"{move.name(following)} to play" if state.hands[state.turn] else None
    move.say(text, headline, cards=shown)
