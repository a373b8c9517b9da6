"""Where each card goes, and how one declaration gives way to the next."""

from collections.abc import Callable
from dataclasses import replace

from deckseer.rules.cards import FACE_DOWN, card
from deckseer.rules.delta_green.arcana import FULL_DECK, named
from deckseer.rules.delta_green.play import checking, contesting, desk, hands, judging, rolling
from deckseer.rules.delta_green.play.request import Request, say, then
from deckseer.rules.delta_green.state import Check, Contest, Laid, Roll, State, faces_of
from deckseer.rules.errors import InvalidError
from deckseer.rules.game import Command, Draw, Note, Step

Handler = Callable[[State, Request], Step[State]]

MOST_HELD = 24


def declaring(declare: Handler) -> Handler:
    """A declaration closes what was in play, and then claims the cards held for it."""

    def handler(state: State, request: Request) -> Step[State]:
        step = _close(state, request)
        step = then(step, declare(replace(step.state, open=True), request))
        if step.state.action is None or step.state.action.status != "drawing":
            return replace(step, state=replace(step.state, open=False))
        for laid in state.held:
            if _takes(step.state, laid):
                held = tuple(each for each in step.state.held if each != laid)
                step = then(step, _play(replace(step.state, held=held), request, laid))
        return step

    return handler


def place(state: State, request: Request) -> Step[State]:
    """A card came to rest, or was turned face up."""
    draw = _draw(request)
    if state.concealed and (draw.source == "camera" or request.command.by.role == "gm"):
        return desk.show(state, draw)
    if draw.card == FACE_DOWN:
        return Step(state)
    if card(draw.card).is_extra:
        return _mention(state, draw, "is an extra: set it aside and draw again.")
    laid = Laid(draw.key, draw.card, _lane(draw))
    if _takes(state, laid):
        return _play(state, request, laid)
    held = (*state.held, laid)[-MOST_HELD:]
    return _mention(replace(state, held=held), draw, "is held, for a check declared now.")


def move(state: State, request: Request) -> Step[State]:
    draw = _draw(request)
    held = tuple(replace(each, lane=_lane(draw)) if each.key == draw.key else each for each in state.held)
    return Step(replace(state, held=held), secret=draw.key in state.hidden)


def sweep(state: State, request: Request) -> Step[State]:
    """A held card lapses, and the last card of a settled draw closes it."""
    key = _draw(request).key
    lying = tuple(each for each in state.lying if each != key)
    settled = state.action is not None and state.action.status != "drawing"
    after = replace(
        state,
        open=state.open and not (settled and state.lying and not lying),
        lying=lying,
        held=tuple(each for each in state.held if each.key != key),
        hidden=tuple(each for each in state.hidden if each != key),
    )
    return Step(after, secret=key in state.hidden)


def adjust(state: State, request: Request) -> Step[State]:
    return (contesting.adjust if state.contest else checking.adjust)(state, request)


def buy(state: State, request: Request) -> Step[State]:
    return (contesting.buy if state.contest else checking.buy)(state, request)


def accept(state: State, request: Request) -> Step[State]:
    """No token will be spent: a pending result is final."""
    if state.action is None or state.action.status != "pending":
        raise InvalidError("no result is pending")
    if state.roll:
        request.require_control(state.roll.target, state.roll.by)
        step = rolling.finalise(state)
        return step if step.notes else say(step.state, "The roll stands.")
    if contest := state.contest:
        request.require_control(*(contest.sides[i].hand.agent for i in judging.buyers(state, contest)))
        return say(replace(state, contest=replace(contest, status="final")), "The loss stands.")
    assert state.check
    request.require_control(state.check.hand.agent)
    return say(replace(state, check=replace(state.check, status="final")), "The failure stands.")


def clear(state: State, request: Request) -> Step[State]:
    """Sweeps the table by hand: closes what is in play, and lets held cards lapse."""
    step = _close(state, request)
    return then(step, say(replace(step.state, held=()), "The cards go back, and the deck is shuffled."))


def redraw(state: State, request: Request) -> Step[State]:
    """ENDURE can still redraw a death after play has moved on."""
    death = rolling.pending_death(state, request.own_agent(state))
    if death is None or (state.roll and state.roll.status == "pending") or state.roll == death:
        return rolling.redraw(state, request)
    step = _close(state, request)
    return then(step, rolling.redraw(replace(step.state, roll=death), request))


def drawable(state: State, command: Command) -> list[str]:
    """The virtual deck of whoever draws next, less the cards that are out on the table."""
    action, draw = state.action, command.draw
    lane = _lane(draw) if draw else None
    owner, out = lane or command.by.player, state.held
    if state.desk and command.by.role == "gm":
        return [each for each in state.deck_of(state.desk.agent) if each not in state.desk.cards]
    if state.open and action and action.status != "drawing":
        owner, out = None, ()  # The card changes nothing, so it mustn't show what is in anyone's deck.
    elif state.open and isinstance(action, Check):
        owner, out = action.hand.agent, action.hand.cards
    elif state.open and isinstance(action, Roll):
        owner, out = None if lacks_a_face(state, action) else action.deck, action.cards
    elif state.open and isinstance(action, Contest):
        hand = action.sides[contesting.drawer(action, lane, command.args) or 0].hand
        owner, out = hand.agent, hand.cards
    deck = state.deck_of(owner if owner in state.agents else None) or FULL_DECK
    return [each for each in deck if each not in faces_of(out)]


def lacks_a_face(state: State, roll: Roll) -> bool:
    """Whether the roll belongs on the Handler's deck. The answer is the Handler's secret."""
    deck = state.deck_of(roll.deck)
    if roll.purpose == "lethal":
        return not roll.deadly.intersection(deck) and sum(bool(roll.faces.of(each, 10)) for each in deck) < 2
    return roll.faces.lacking(deck, roll.dice)


def _close(state: State, request: Request) -> Step[State]:
    """Whatever was pending is final, but for a death. Tokens for a draw that never began come back."""
    if state.roll and state.roll.status == "drawing" and (state.check or state.roll.redrawn):
        request.warn(f"{rolling.title(state, state.roll)}, and that is still to be rolled.")
    step = rolling.finalise(state)
    state = step.state
    unbegun = [side.hand for side in state.contest.sides if not side.strengths] if state.contest else []
    for hand in [state.check.hand] if state.check else unbegun:
        state = hands.refund(state, hand)
    return replace(step, state=replace(state, check=None, roll=None, contest=None, open=False, lying=()))


def _takes(state: State, laid: Laid) -> bool:
    """What is in play takes any card but one in the lane of an agent who has no part in it."""
    action = state.action
    if action is None or not state.open:
        return False
    if isinstance(action, Contest):
        return laid.lane in (None, *(side.hand.agent for side in action.sides))
    if isinstance(action, Roll):
        return laid.lane in (None, action.by, action.target) or not (action.by or action.target)
    return laid.lane in (None, action.hand.agent)


def _play(state: State, request: Request, laid: Laid) -> Step[State]:
    action = state.action
    assert action
    state = replace(state, lying=(*state.lying, laid.key)[-len(FULL_DECK) :])
    if isinstance(action, Contest):
        return contesting.take(state, request, action, laid)
    if isinstance(action, Roll):
        earlier, step = action.cards, rolling.take(state, action, laid)
    else:
        earlier, step = action.hand.cards, checking.take(state, request, action, laid)
    if action.status == "drawing" and laid.card in faces_of(earlier):
        note = Note(f"{named(laid.card)} has come twice, though a deck has one. Both count.", tone="warning")
        return then(Step(state, (note,)), step)
    return step


def _mention(state: State, draw: Draw, what: str) -> Step[State]:
    return Step(state, (Note(f"{named(draw.card)} {what}", cards=(draw.card,), draws=(draw.key,)),))


def _lane(draw: Draw) -> str | None:
    return draw.place.owner if draw.place and draw.place.kind == "lane" else None


def _draw(request: Request) -> Draw:
    if request.command.draw is None:
        raise InvalidError(f"{request.command.kind} needs a card")
    return request.command.draw
