"""What a real card means when it lands, slides or leaves: a play, a discard, a draw or nothing.

A zone says where a card is. Without one, a card that touches the discards is a discard, and any other is
a play by whoever's turn it is.
"""

from collections.abc import Callable
from dataclasses import replace

from deckseer.rules.cards import FACE_DOWN, card
from deckseer.rules.errors import InvalidError
from deckseer.rules.fortuna import dealing, discarding, drawing, plays, reading
from deckseer.rules.fortuna.melds import could_grow
from deckseer.rules.fortuna.move import Move
from deckseer.rules.fortuna.state import FortunaState, Laid
from deckseer.rules.game import Draw


def landed(move: Move, draw: Draw) -> None:
    state = move.state
    if draw.card == FACE_DOWN:  # The deck, or a hand laid down.
        return
    if state.reading and reading.is_open(state):
        reading.turn_card(move, state.reading, draw)
    elif state.virtual:
        if draw.source != "camera":
            raise InvalidError("The table dealt this game, so cards are played from the hands that it holds.")
    elif state.checking:
        plays.lay_to_check(move, _laid(draw), draw.touching)
    elif state.phase in ("take", "over"):
        if draw.source != "camera":
            raise InvalidError("The last card has been played. Deal again to play on.")
    elif state.phase in ("power", "shuffle"):
        _during_power(move, draw)
    elif state.phase == "deal" and _starts_the_discards(move, draw):
        dealing.turn_up(move, _laid(draw))
    elif not _seen_again(move, draw):
        _played(move, draw)


def slid(move: Move, draw: Draw) -> None:
    state = move.state
    to_discards = draw.place is not None and draw.place.kind == "discards"
    loose = next((each for each in state.loose if each.key == draw.key), None)
    if state.checking or state.phase not in ("draw", "play"):
        return
    if loose and to_discards and loose.owner == state.turn:
        discarding.discard_loose(move, loose)
    elif _is_top(state, draw.key) and _lane(state, draw) == state.turn and state.phase == "draw":
        drawing.pick_up(move)
        plays.lay(move, _laid(draw, state.turn), draw.touching)


def left(move: Move, draw: Draw) -> None:
    """A loose card goes back to the hand, and the top discard is this turn's draw. Melds stay played."""
    state = move.state = replace(move.state, held=tuple(d for d in move.state.held if d.key != draw.key))
    loose = next((each for each in state.loose if each.key == draw.key), None)
    may_draw = state.phase in ("draw", "play") and state.picked_up is None and state.barred != state.turn
    if loose and state.phase not in ("take", "over"):
        plays.take_back(move, loose)
    elif may_draw and _is_top(state, draw.key):
        if state.phase == "play":  # The draw was assumed to be from the deck.
            move.state = drawing.add_to_hand(replace(state, deck=state.deck + 1), state.turn, -1)
        drawing.pick_up(move)
    else:
        move.state = _each_card(state, lambda c: replace(c, seen=False) if c.key == draw.key else c)


def resolve_power(move: Move) -> None:
    """Uses the Triumph's power, then plays the cards that the next player laid meanwhile."""
    discarding.use_power(move)
    if move.state.phase != "shuffle":
        held, move.state = move.state.held, replace(move.state, held=())
        _replay(move, [each for each in held if not _on_discards(move.state, each)])


def end_shuffle(move: Move) -> None:
    """Ends a Redraw. The last card that the camera saw outside a lane is the new top discard."""
    held = move.state.held
    on_pile = [each for each in held if not _lane(move.state, each)]
    discarding.finish_shuffle(move, _laid(on_pile[-1]) if on_pile else None)
    _replay(move, [each for each in held if each not in on_pile])


def _replay(move: Move, draws: list[Draw]) -> None:
    for each in draws:
        later = replace(move, command=replace(move.command, args={}, draw=each, force=False))
        landed(later, each)
        move.state = later.state


def _during_power(move: Move, draw: Draw) -> None:
    state = move.state
    if draw.source != "camera":
        if state.phase == "power":
            raise InvalidError("First say which power the discarded Triumph uses.")
        discarding.finish_shuffle(move, _laid(draw))
    elif state.phase == "power" and any(each.card == draw.card for each in state.discards):
        move.state = replace(_follow(state, draw), held=(*state.held, draw))
    else:
        move.state = replace(state, held=(*state.held, draw))
        if state.phase == "shuffle" and _lane(state, draw) == state.after(state.turn):
            end_shuffle(move)


def _starts_the_discards(move: Move, draw: Draw) -> bool:
    """The first card after the deal does, unless it is plainly part of a meld."""
    if draw.place:
        return draw.place.kind == "discards"
    return not draw.together


def _seen_again(move: Move, draw: Draw) -> bool:
    """Deals with a card that is already on the table, and says whether that was all there was to do."""
    state, name, by_camera = move.state, card(draw.card).name, draw.source == "camera"
    on_discards = _on_discards(state, draw)
    if by_camera and on_discards and state.picked_up and state.picked_up.card == draw.card:
        state = drawing.add_to_hand(state, state.turn, -1)
        move.state = replace(state, discards=(*state.discards, _laid(draw)), picked_up=None, phase="draw")
        move.say(f"{name} is back on the discards, so it is still {move.name(state.turn)}'s turn.")
        if move.state.hands[state.turn] == 0:
            drawing.assume_drawn(move)
        return True
    twin = next((each for each in (*state.played, *state.discards) if each.card == draw.card), None)
    if twin is None:
        return False
    in_a_meld = not on_discards and (twin.seen or _lane(state, draw) or draw.touching or draw.together)
    if _is_top(state, twin.key) and state.phase == "draw" and (in_a_meld or not by_camera):
        drawing.pick_up(move)
        return False
    if twin in state.discards[:-1] and state.phase == "draw" and state.deck == 0:
        drawing.assume_drawn(move)  # It came from the refilled deck.
        return False
    if not by_camera or (twin in state.discards and in_a_meld):
        move.object(f"{name} is already {'in the discards' if twin in state.discards else 'on the table'}.")
        move.state = replace(
            state,
            discards=tuple(each for each in state.discards if each != twin),
            unseen_discards=state.unseen_discards + (twin in state.discards),
        )
        return False
    if twin.seen and twin not in state.discards:
        move.say(f"{name} is in view twice, but the deck has only one.", tone="warning", cards=[_laid(draw)])
    elif twin in state.loose and on_discards and twin.owner == state.turn:
        discarding.discard_loose(move, twin)
        move.state = _follow(move.state, draw)
    else:
        move.state = _follow(state, draw)
    return True


def _played(move: Move, draw: Draw) -> None:
    unmarked = _unmarked_discard(move, draw)
    if unmarked:
        discarding.discard_loose(move, unmarked)
        landed(move, draw)
        return
    state = move.state
    if _on_discards(state, draw):
        move.require_turn(state.turn)
        discarding.discard(move, _laid(draw))
        return
    # Cards that land together come left to right, so a turn's plays may follow its discard.
    discarder = next((each.owner for each in state.discards[-1:] if each.key in draw.together), None)
    own_device = move.command.by.player if draw.source != "camera" else None
    named = (_lane(state, draw), discarder, own_device)
    player = next((each for each in named if each and each in state.seats), state.turn)
    if player == state.turn:
        drawing.assume_drawn(move)
    elif player != discarder and not state.loose_of(player):
        move.object(f"It is {move.name(state.turn)}'s turn, not {move.name(player)}'s.")
    if move.state.hands[player] == 0:
        move.object(f"By the table's count, {move.name(player)} has no card left to play.")
    laid = _laid(draw, player)
    plays.lay(move, laid, (*draw.touching, *draw.together))
    faults = plays.arrangement(move, player).faults if move.state.hands[player] == 0 else ()
    if laid.seen and player == state.turn and [[each.key for each in row] for row in faults] == [[laid.key]]:
        discarding.discard_loose(move, faults[0][0])  # A last card that fits nowhere can only be the discard.


def _unmarked_discard(move: Move, draw: Draw) -> Laid | None:
    """With no discard in view to touch, one looks like a play until an unrelated card follows it."""
    state = move.state
    own = state.loose_of(state.turn)
    if draw.source != "camera" or draw.place or not own or any(each.seen for each in state.discards):
        return None
    last = own[-1]
    if not last.seen or last.key in draw.together or could_grow([last.card, draw.card], move.rules):
        return None
    is_alone = sum(each.row == last.row for each in own) == 1
    fits_nothing = (last,) in plays.arrangement(move, state.turn).faults
    return last if is_alone and (fits_nothing or last.key in draw.touching) else None


def _laid(draw: Draw, owner: str = "") -> Laid:
    return Laid(draw.key, draw.card, owner, seen=draw.source == "camera")


def _lane(state: FortunaState, draw: Draw) -> str | None:
    place = draw.place
    return place.owner if place and place.kind == "lane" and place.owner in state.seats else None


def _on_discards(state: FortunaState, draw: Draw) -> bool:
    if draw.place:
        return draw.place.kind == "discards"
    return any(each.key == draw.key or each.key in draw.touching for each in state.discards)


def _is_top(state: FortunaState, key: str) -> bool:
    return bool(state.discards) and state.discards[-1].key == key


def _follow(state: FortunaState, draw: Draw) -> FortunaState:
    """A card that was picked up and put back is the same card, under the camera's new key."""
    return _each_card(state, lambda c: replace(c, key=draw.key, seen=True) if c.card == draw.card else c)


def _each_card(state: FortunaState, change: Callable[[Laid], Laid]) -> FortunaState:
    return replace(
        state,
        discards=tuple(map(change, state.discards)),
        loose=tuple(map(change, state.loose)),
        melds=tuple(replace(meld, cards=tuple(map(change, meld.cards))) for meld in state.melds),
    )
