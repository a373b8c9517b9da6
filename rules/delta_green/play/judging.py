"""Judging a contest: who wins, who draws again, and which losers a bought card could still save."""

from collections import Counter
from dataclasses import replace
from functools import reduce

from deckseer.rules.delta_green import opposed
from deckseer.rules.delta_green.arcana import FULL_DECK, listed, named
from deckseer.rules.delta_green.play.checking import AFTER_FAILURE_COST
from deckseer.rules.delta_green.state import Contest, Order, Side, State, faces_of
from deckseer.rules.game import Note, Step


def judged(state: State, contest: Contest) -> Step[State]:
    if any(side.drawing for side in contest.sides):
        return Step(replace(state, contest=contest))
    return _rank(state, contest) if contest.initiative else _find_winner(state, contest)


def finished(side: Side, contest: Contest) -> Side:
    return replace(side, strengths=(*side.strengths, strength_of(side, contest, side.added)), drawing=False)


def strength_of(side: Side, contest: Contest, bought: int) -> int:
    """The strength of a hand whose last `bought` cards were added after it lost."""
    cards = faces_of(side.hand.cards)
    own = len(cards) - bought
    return reduce(
        contest.ranking.improved, cards[own:], contest.ranking.strength(cards[:own], side.hand.draw)
    )


def buyers(state: State, contest: Contest) -> list[int]:
    """The losers who have the tokens for a card that could change the result."""
    return [
        index
        for index, side in enumerate(contest.sides)
        if side.hand.agent
        and side.hand.pool
        and state.agents[side.hand.agent].tokens(side.hand.pool) >= AFTER_FAILURE_COST
        and could_catch_up(contest, index)
    ]


def could_catch_up(contest: Contest, index: int) -> bool:
    """Whether some card of a full deck would bring this loser level. A thinned deck is a secret."""
    if contest.winner in (None, index) or contest.initiative:
        return False
    side, best = contest.sides[index], contest.sides[contest.winner or 0].strengths
    if len(side.strengths) < len(best) or len(side.hand.cards) >= side.hand.deck_size:
        return False
    left = set(FULL_DECK).difference(faces_of(side.hand.cards))
    return any(contest.ranking.improved(side.strengths[-1], each) >= best[-1] for each in left)


def with_side(contest: Contest, index: int, side: Side) -> Contest:
    return replace(contest, sides=(*contest.sides[:index], side, *contest.sides[index + 1 :]))


def _find_winner(state: State, contest: Contest) -> Step[State]:
    rounds = max(len(side.strengths) for side in contest.sides)
    places = [place for place, side in enumerate(contest.sides) if len(side.strengths) == rounds]
    sides = [contest.sides[place] for place in places]
    leading = opposed.leaders([side.strengths[-1] for side in sides])
    text = opposed.explain([s.hand.name for s in sides], [_describe(contest, s) for s in sides], leading)
    if leading[1:]:
        return _redraw(state, contest, [places[each] for each in leading], text)
    contest = replace(contest, status="final", text=text, winner=places[leading[0]] if leading else None)
    note = _showing(contest, sides, text, f"{sides[leading[0]].hand.name} wins" if leading else "Nobody wins")
    if hopeful := [contest.sides[place].hand.name for place in buyers(state, contest)]:
        contest = replace(contest, status="pending")
        note = replace(
            note, text=f"{text} {AFTER_FAILURE_COST} tokens would add a card for {listed(hopeful)}."
        )
    return Step(replace(state, contest=contest), (replace(note, tone="success" if leading else "fumble"),))


def _rank(state: State, contest: Contest) -> Step[State]:
    """A redraw settles only the places of those who tied."""
    alike = Counter(side.strengths for side in contest.sides)
    if tied := [place for place, side in enumerate(contest.sides) if alike[side.strengths] > 1]:
        names = listed(contest.sides[place].hand.name for place in tied)
        return _redraw(state, contest, tied, f"{names} tie for their places, and draw again.")
    sides = sorted(contest.sides, key=lambda side: side.strengths, reverse=True)
    text = "Initiative: " + ", then ".join(f"{s.hand.name} with {_describe(contest, s)}" for s in sides) + "."
    contest = replace(contest, status="final", text=text, winner=contest.sides.index(sides[0]))
    state = replace(state, contest=contest, order=Order(tuple(side.hand.name for side in sides)))
    return Step(state, (_showing(contest, sides, text, f"{sides[0].hand.name} goes first"),))


def _redraw(state: State, contest: Contest, tied: list[int], text: str) -> Step[State]:
    note = _showing(contest, [contest.sides[place] for place in tied], text, "A tie")
    for place in tied:
        side = contest.sides[place]
        contest = with_side(contest, place, Side(replace(side.hand, cards=()), side.strengths))
    return Step(replace(state, contest=replace(contest, text=text)), (note,))


def _showing(contest: Contest, sides: list[Side], text: str, headline: str) -> Note:
    """A result that shows the card on which each of these sides stands."""
    shown = []
    for side in sides:
        plain = opposed.PLAIN <= side.strengths[-1] < opposed.CRITICAL
        shown.append(
            max(side.hand.cards[: None if plain else 1], key=lambda c: contest.ranking.worth(c.card))
        )
    return Note(
        text, headline, "event", tuple(each.card for each in shown), tuple(each.key for each in shown)
    )


def _describe(contest: Contest, side: Side) -> str:
    cards, draw = faces_of(side.hand.cards), side.hand.draw
    if side.added and draw < 1:  # The first card counted for nothing, but the added ones do.
        return named(max(cards[1:], key=contest.ranking.worth))
    hand = contest.ranking.describe(cards, draw)
    return hand + (" on a redraw" if contest.initiative and side.strengths[1:] else "")
