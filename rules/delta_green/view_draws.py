"""The check, roll or contest in play as a device sees it, with the odds of what is still to come."""

from fractions import Fraction
from functools import lru_cache

from deckseer.rules.delta_green import odds
from deckseer.rules.delta_green.checks import PERCENT_A_CARD
from deckseer.rules.delta_green.opposed import Ranking
from deckseer.rules.delta_green.play import contesting, hands, judging, rolling
from deckseer.rules.delta_green.sight import Sight
from deckseer.rules.delta_green.state import Check, Contest, Hand, Laid, Roll, faces_of
from deckseer.rules.game import Json


def check_view(sight: Sight, check: Check) -> Json:
    hand, verdict = check.hand, check.verdict
    deck = sight.deck(hand.agent, hand.cards)
    chances: dict[str, Fraction] = {}
    if verdict.outcome is None and check.loss:
        chances["success"] = 1 - odds.san_failure_odds(deck)
    elif verdict.outcome is None and not hand.cards:
        each = odds.check_odds(deck, hand.draw, fumble_ends=check.fumble_ends)
        chances = {
            "success": each["success"] + each["critical"],
            "critical": each["critical"],
            "fumble": each["fumble"],
        }
    elif verdict.outcome is None:
        chances["success"] = odds.later_odds(deck, verdict.left, fumble_ends=check.fumble_ends)
    elif check.status == "pending":
        chances["added"] = odds.later_odds(sight.deck(hand.agent, hand.cards[: verdict.used]), 1)
    decisive = check.loss or verdict.outcome not in (None, "failure")
    lost = (
        check.loss.after(hand.cards[0].card, extremes=check.extremes) if check.loss and hand.cards else None
    )
    return _hand(hand) | {
        "cards": cards_view(hand.cards, counting={verdict.used - 1} if decisive else set()),
        "loss": check.loss and str(check.loss),
        "lost": None if lost is None else str(lost),
        "status": check.status,
        "outcome": verdict.outcome,
        "text": verdict.text,
        "used": verdict.used,
        "left": verdict.left,
        "adjustable": not check.loss and not check.added and check.automatic is None,
        "covers": hand.rating * PERCENT_A_CARD,
        "odds": {name: _chance(each) for name, each in chances.items()},
        "basis": sight.basis(hand.agent),
    }


def roll_view(sight: Sight, roll: Roll) -> Json:
    state, rolled, deck = sight.state, roll.rolled, sight.deck(roll.deck, roll.cards)
    left = () if rolled.done else roll.dice.draws[len(rolled.hits) :]
    lethal = roll.purpose == "lethal" and left
    spread = odds.face_odds(deck, left[0], roll.faces) if left and not lethal else {}
    return {
        "title": rolling.title(state, roll),
        "purpose": roll.purpose,
        "by": roll.by,
        "target": roll.target,
        "deck": roll.deck and state.agents[roll.deck].name,
        "cards": cards_view(roll.cards, counting=set(rolled.hits)),
        "killers": list(roll.killers),
        "status": roll.status,
        "text": rolled.text,
        "total": rolled.total,
        "killed": rolled.killer is not None,
        "left": len(left),
        "least": roll.dice.least,
        "most": roll.dice.most,
        "pool": rolling.POOLS.get(roll.purpose),
        "redrawers": [each.id for each in rolling.redrawers(state, roll)],
        "odds": {"death": _chance(odds.death_odds(deck, roll.deadly, roll.faces, len(left)))}
        if lethal
        else {},
        "faces": [_chance(each) for each in spread.values()],
        "basis": sight.basis(roll.deck),
    }


def contest_view(sight: Sight, contest: Contest) -> Json:
    rounds = [len(side.strengths) + side.drawing for side in contest.sides]
    wins: dict[int, Json] = {}
    bought = next((place for place, side in enumerate(contest.sides) if side.drawing and side.added), None)
    buyers = judging.buyers(sight.state, contest) if contest.status == "pending" else []
    if bought is not None or buyers:
        wins = {place: _chance(_added_wins(sight, contest, place)) for place in buyers or [bought or 0]}
    elif contest.status == "drawing" and (not contest.initiative or max(rounds) == 1):
        sides = {place: side for place, side in enumerate(contest.sides) if rounds[place] == max(rounds)}
        draws = tuple(
            (
                sight.deck(s.hand.agent, s.hand.cards),
                tuple(faces_of(s.hand.cards)),
                _final_size(s.hand, s.drawing),
            )
            for s in sides.values()
        )
        wins = dict(zip(sides, map(_chance, _wins(draws, contest.ranking)), strict=True))
    return {
        "initiative": contest.initiative,
        "status": contest.status,
        "text": contest.text,
        "winner": contest.winner,
        "buyers": buyers,
        "next": contesting.drawer(contest, None, {}),
        "sides": [
            _hand(side.hand)
            | {
                "cards": cards_view(side.hand.cards),
                "left": (1 if side.added else max(side.hand.draw, 1) - len(side.hand.cards)) * side.drawing,
                "added": side.added,
                "adjustable": not side.hand.cards and not side.strengths,
                "chance": wins.get(place),
            }
            for place, side in enumerate(contest.sides)
        ],
        "basis": sight.basis(*(side.hand.agent for side in contest.sides)),
    }


def _added_wins(sight: Sight, contest: Contest, place: int) -> Fraction:
    """The chance that one more card wins outright for a side that has lost."""
    side, others = contest.sides[place], contest.sides[:place] + contest.sides[place + 1 :]
    own = judging.strength_of(side, contest, side.added - side.drawing)
    best = max((len(each.strengths), each.strengths[-1]) for each in others)[1]
    deck = sight.deck(side.hand.agent, side.hand.cards)
    return Fraction(sum(contest.ranking.improved(own, each) > best for each in deck), len(deck) or 1)


def _hand(hand: Hand) -> Json:
    fields = (
        "agent",
        "name",
        "skill",
        "rating",
        "pool",
        "difficulty",
        "speciality",
        "penalty",
        "tokens",
        "draw",
    )
    return {field: getattr(hand, field) for field in fields} | {"reckoning": hands.reckoning(hand)}


def cards_view(cards: tuple[Laid, ...], counting: set[int] | None = None) -> list[Json]:
    return [
        {"key": each.key, "card": each.card, "counts": place in (counting or ())}
        for place, each in enumerate(cards)
    ]


def _final_size(hand: Hand, drawing: bool) -> int:
    return hand.draw if drawing else min(hand.draw, len(hand.cards))


def _chance(chance: Fraction) -> Json:
    return {"chance": float(chance), "exactly": str(chance)}


@lru_cache(maxsize=8)
def _wins(
    draws: tuple[tuple[tuple[str, ...], tuple[str, ...], int], ...], ranking: Ranking
) -> list[Fraction]:
    return odds.win_odds([_spread(*each, ranking) for each in draws])


_spread = lru_cache(maxsize=128)(odds.strength_odds)
