"""Ordeal plays: an Annex's Draw, the cards that it plays, their Pips, and the Pool limit."""

from dataclasses import dataclass, replace

from deckseer.rules import args
from deckseer.rules.cards import FACE_DOWN, card
from deckseer.rules.errors import InvalidError
from deckseer.rules.game import Draw
from deckseer.rules.t13 import bearing, wyrd
from deckseer.rules.t13.cast import MOST_CARDS
from deckseer.rules.t13.effects import PURPOSES
from deckseer.rules.t13.limits import CARDS_PLAYED
from deckseer.rules.t13.move import Move
from deckseer.rules.t13.piles import Book
from deckseer.rules.t13.state import Action, Annex, Member, Spent, T13State

ACE_PIPS, JOKER_PIPS, TRUMP_BONUS = 14, 15, 2


@dataclass(frozen=True)
class Term:
    """One part of an action's total."""

    label: str
    pips: int


def pips(card_id: str, purpose: str | None = None) -> int:
    """A card's Pips: its face value with the Ace high, and two more in the action's trump suit."""
    face = card(card_id)
    if face.is_joker:
        return JOKER_PIPS
    value = ACE_PIPS if face.rank == "ace" else face.number() or 0
    return value + (TRUMP_BONUS if is_trump(card_id, purpose) else 0)


def is_trump(card_id: str, purpose: str | None) -> bool:
    return purpose is not None and card(card_id).suit == PURPOSES[purpose]


def terms(state: T13State, action: Action, book: Book) -> list[Term]:
    """The action's cards, then any Pips from effects that work on its member."""
    found = [
        Term(card(each.card).name + (" (trumps)" if is_trump(each.card, action.purpose) else ""),
             pips(each.card, action.purpose))
        for each in action.cards
    ]  # fmt: skip
    return found + [
        Term(each.name, each.side.pips) for each in bearing.applied(state, action, book) if each.side.pips
    ]


def extras(state: T13State, action: Action, book: Book) -> list[str]:
    return bearing.besides_pips([each.side for each in bearing.applied(state, action, book)])


def declare(move: Move) -> None:
    """Uses the `annex` of that name, or an unnamed one of some `tier`. Cards that are waiting are claimed."""
    member = move.card_holder()
    move.require_own(member)
    annex = _annex(move, member)
    if move.state.open_yarn:
        raise InvalidError("A Yarn play is collecting cards. Finish it first.")
    if move.state.open_action:
        close(move)
    purpose = _purpose(move) or annex.purpose
    move.state = replace(move.state, action=Action(member.id, annex.name, annex.tier, purpose))
    move.count(member.id, "pool", annex.draw)
    text = f"The Draw adds {annex.draw} to the Pool, and it plays {_cards(CARDS_PLAYED[annex.tier])}."
    move.say(text, f"{member.name} uses {annex.name}")
    wyrd.act(move, member)
    for draw in move.state.waiting:
        if (action := move.state.open_action) and draw.card != FACE_DOWN and may_claim(member, draw):
            move.state = replace(move.state, waiting=tuple(d for d in move.state.waiting if d != draw))
            claim(move, action, draw)


def may_claim(member: Member, draw: Draw) -> bool:
    """A card in another player's lane, or on a spot, is no part of this member's play."""
    return draw.place is None or (draw.place.kind == "lane" and member.player in (None, draw.place.owner))


def claim(move: Move, action: Action, draw: Draw) -> None:
    move.count(action.member, "pool", -1)
    action = replace(action, cards=(*action.cards, Spent(draw.key, draw.card)))
    move.state = replace(move.state, action=action)
    left = CARDS_PLAYED[action.tier] - len(action.cards)
    if left:
        worth = f"The {card(draw.card).name} is {pips(draw.card, action.purpose)} Pips"
        move.say(f"{worth}, with {_cards(left)} to come.", cards=[draw])
    else:
        close(move)


def close(move: Move) -> None:
    """Totals the action with the cards that it has."""
    action = move.state.open_action
    if action is None:
        raise InvalidError("No action is waiting for cards.")
    if action.cards:
        move.state = replace(move.state, action=replace(action, is_open=False))
        _announce(move, action)
    else:
        move.state = replace(move.state, action=None)
        move.say(
            f"{move.state.member(action.member).name} plays no cards for {action.name}.", "No cards played"
        )


def set_purpose(move: Move) -> None:
    """Says what the latest action is for, and so which suit is trumps, before or after its cards."""
    _amend(move, replace(_latest(move), purpose=_purpose(move)))


def rule_on_effect(move: Move) -> None:
    """Says whether the working card `key` applies to the latest action."""
    action, key = _latest(move), move.key()
    if all(each.key != key for each in bearing.bearings(move.state, action, move.book)):
        raise InvalidError("That card has no bearing on this action.")
    _amend(move, replace(action, rulings={**action.rulings, key: args.flag(move.args, "on", default=True)}))


def recount(move: Move, before: T13State) -> None:
    """Totals the action again if the card that it turned, shown late, changes what it comes to."""
    action = move.state.action
    if action is None or action.is_open:
        return
    if bearing.applied(before, action, move.book) != bearing.applied(move.state, action, move.book):
        _announce(move, action)


def end_turn(move: Move) -> None:
    """Discards a Pool down to its limit."""
    member = move.card_holder()
    move.require_own(member)
    if move.state.open_action and move.state.open_action.member == member.id:
        close(move)
    if move.state.action and move.state.action.member == member.id:
        move.state = replace(move.state, action=None)
    over = member.pool - member.pool_limit
    limit = f"Scale and active Hitches make a Pool limit of {member.pool_limit}"
    if over > 0:
        move.put(replace(member, pool=member.pool_limit))
        move.say(f"{limit}, and the Pool held {member.pool}.", f"{member.name} discards {over}", "warning")
    else:
        move.say(f"{member.name}'s turn ends with {member.pool} in the Pool. {limit}.")


def _annex(move: Move, member: Member) -> Annex:
    if args.given(move.args, "annex"):
        by_name = {each.name: each for each in member.annexes}
        annex = by_name[args.choice(move.args, "annex", by_name)]
    else:
        tier = args.choice(move.args, "tier", CARDS_PLAYED, default="skill")
        annex = Annex(f"a {tier.title()}", tier, CARDS_PLAYED[tier])
    return replace(annex, draw=args.integer(move.args, "draw", low=0, high=MOST_CARDS, default=annex.draw))


def _purpose(move: Move) -> str | None:
    return args.choice(move.args, "purpose", PURPOSES) if args.given(move.args, "purpose") else None


def _latest(move: Move) -> Action:
    if move.state.action is None:
        raise InvalidError("No action has been declared.")
    move.require_own(move.state.member(move.state.action.member))
    return move.state.action


def _amend(move: Move, action: Action) -> None:
    move.state = replace(move.state, action=action)
    if not action.is_open:
        _announce(move, action)


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def _announce(move: Move, action: Action) -> None:
    name, found = move.state.member(action.member).name, terms(move.state, action, move.book)
    total = sum(each.pips for each in found)
    aim = f" for {action.purpose}" if action.purpose else ""
    sentences = [f"{name} uses {action.name}{aim}: {', '.join(f'{t.pips} from {t.label}' for t in found)}."]
    applied = {each.key: each for each in bearing.applied(move.state, action, move.book)}
    for each in bearing.working(move.state, action.member):
        if each.key in applied and (besides := bearing.besides_pips([applied[each.key].side])):
            sentences.append(f"{applied[each.key].name} gives {' and '.join(besides)}.")
        else:
            sentences.append(f"Working on {name}: {move.book.describe(each)}")
    move.say(" ".join(sentences), f"{total} Pips", "success", action.cards)
