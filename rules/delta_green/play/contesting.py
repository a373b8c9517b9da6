"""Opposed checks and initiative at the table, with their redraws, and the order of turns."""

from dataclasses import replace

from deckseer.rules import args
from deckseer.rules.args import Args
from deckseer.rules.delta_green import opposed
from deckseer.rules.delta_green.arcana import listed, named
from deckseer.rules.delta_green.play import hands, judging
from deckseer.rules.delta_green.play.checking import AFTER_FAILURE_COST
from deckseer.rules.delta_green.play.request import Request, say, then
from deckseer.rules.delta_green.state import Contest, Hand, Laid, Side, State
from deckseer.rules.errors import InvalidError
from deckseer.rules.game import Note, Step

MOST_SIDES = 24


def declare_opposed(state: State, request: Request) -> Step[State]:
    return _declare(state, request, args.records(request.args, "sides", most=MOST_SIDES), initiative=False)


def declare_initiative(state: State, request: Request) -> Step[State]:
    """An opposed DEX check of the `sides`, which are by default all the agents still in play."""
    if args.given(request.args, "sides"):
        return _declare(state, request, args.records(request.args, "sides", most=MOST_SIDES), initiative=True)
    agents = [state.agents[player.id] for player in request.setup.players]
    return _declare(state, request, [{"agent": a.id} for a in agents if not a.dead and not a.retired], True)


def adjust(state: State, request: Request) -> Step[State]:
    contest, index = _chosen(state, request)
    side = contest.sides[index]
    if side.hand.cards or side.strengths:
        raise InvalidError(f"{side.hand.name} has already drawn")
    state, hand = hands.modified(state, request, side.hand, request.args, begun=False)
    contest = judging.with_side(contest, index, replace(side, hand=hand))
    return say(replace(state, contest=contest), f"{hand.name} draws {hands.reckoning(hand)}.")


def stand(state: State, request: Request) -> Step[State]:
    """A side draws no more of its cards, as after a fumble."""
    contest, index = _chosen(state, request)
    side = contest.sides[index]
    if not side.drawing or not side.hand.cards or side.added:
        raise InvalidError(f"{side.hand.name} can stand only between its first card and its last")
    step = say(state, f"{side.hand.name} draws no more.")
    return then(
        step, judging.judged(state, judging.with_side(contest, index, judging.finished(side, contest)))
    )


def buy(state: State, request: Request) -> Step[State]:
    """A lost opposed check is a failed one, so two tokens add a card to that `side`."""
    contest = state.contest
    assert contest
    if contest.initiative or contest.status == "drawing":
        raise InvalidError("a card is added only to an opposed check that has been lost")
    likely = next(iter(judging.buyers(state, contest)), None)
    index = args.integer(request.args, "side", low=0, high=len(contest.sides) - 1, default=likely)
    side = contest.sides[index]
    request.require_control(side.hand.agent)
    if not judging.could_catch_up(contest, index):
        raise InvalidError(f"no added card could change this check for {side.hand.name}")
    state = hands.pay(state, request, side.hand, AFTER_FAILURE_COST)
    if contest.status == "final":
        request.warn("That loss is already final.")
    side = replace(side, strengths=side.strengths[:-1], drawing=True, added=side.added + 1)
    text = f"{side.hand.name} spends {AFTER_FAILURE_COST} {side.hand.pool or 'tokens'} on one more card."
    contest = replace(judging.with_side(contest, index, side), status="drawing", text=text, winner=None)
    return say(replace(state, contest=contest, open=True), text)


def drawer(contest: Contest, lane: str | None, source: Args) -> int | None:
    """The side that takes a card: the `side` named, or the lane's agent, or else the first still drawing."""
    places = range(len(contest.sides))
    if args.given(source, "side"):
        places = range(index := args.integer(source, "side", low=0, high=places[-1]), index + 1)
    fitting = (i for i in places if contest.sides[i].drawing and lane in (None, contest.sides[i].hand.agent))
    return next(fitting, None)


def take(state: State, request: Request, contest: Contest, laid: Laid) -> Step[State]:
    index = drawer(contest, laid.lane, request.args)
    note = Note(
        f"{named(laid.card)} changes nothing: that hand is complete.",
        None,
        "plain",
        (laid.card,),
        (laid.key,),
    )
    if index is None:
        return Step(state, (note,))
    side = contest.sides[index]
    side = replace(side, hand=replace(side.hand, cards=(*side.hand.cards, laid)))
    if side.added or len(side.hand.cards) >= side.hand.draw:
        side = judging.finished(side, contest)
    step = Step(state, (replace(note, text=f"{side.hand.name} draws {named(laid.card)}."),))
    return then(step, judging.judged(state, judging.with_side(contest, index, side)))


def next_turn(state: State, request: Request) -> Step[State]:
    if state.order is None:
        raise InvalidError("there is no order of turns: draw initiative first")
    rounds, turn = divmod(state.order.turn + 1, len(state.order.names))
    order = replace(state.order, turn=turn, round=state.order.round + rounds)
    return say(replace(state, order=order), f"Round {order.round}: {order.names[turn]} acts.")


def end_combat(state: State, request: Request) -> Step[State]:
    if state.order is None:
        raise InvalidError("there is no order of turns to end")
    return say(replace(state, order=None), "The fight is over.")


def _declare(state: State, request: Request, sources: list[Args], initiative: bool) -> Step[State]:
    if len(sources) < 2:
        raise InvalidError("sides must have at least two: agents with a skill, or others with a rating")
    drawn: list[Hand] = []
    for source in sources:
        hand = hands.read_hand(state, request, source, "DEX" if initiative else None)
        if hand.agent and any(other.agent == hand.agent for other in drawn):
            raise InvalidError(f"{hand.name} can be only one of the sides")
        begun = any(each.lane in (None, hand.agent) for each in state.held)
        state, hand = hands.modified(state, request, hand, source, begun=begun)
        drawn.append(hand)
    request.require_control(*(hand.agent for hand in drawn))
    ranking = opposed.Ranking(request.setup.numbering, request.switch("duds-rank"))
    sizes = listed(f"{hand.name} draws {hands.reckoning(hand)}" for hand in drawn)
    state = replace(state, contest=Contest(tuple(map(Side, drawn)), ranking, initiative))
    return say(state, f"{'Initiative' if initiative else 'An opposed check'}: {sizes}.")


def _chosen(state: State, request: Request) -> tuple[Contest, int]:
    if state.contest is None or state.contest.status != "drawing":
        raise InvalidError("no opposed check is under way")
    index = args.integer(request.args, "side", low=0, high=len(state.contest.sides) - 1)
    request.require_control(state.contest.sides[index].hand.agent)
    return state.contest, index
