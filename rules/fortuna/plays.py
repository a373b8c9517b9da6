"""The Play phase. Cards arrive one by one and lie loose until the Take or the discard judges them."""

from collections.abc import Collection
from dataclasses import replace

from deckseer.rules import args
from deckseer.rules.cards import card
from deckseer.rules.errors import InvalidError
from deckseer.rules.fortuna import virtual
from deckseer.rules.fortuna.advice import check
from deckseer.rules.fortuna.arrange import Arrangement, Row, arrange, extended, faces, fits, new_meld, rows
from deckseer.rules.fortuna.drawing import add_to_hand
from deckseer.rules.fortuna.melds import MELD_NAMES, could_grow, judge, listed
from deckseer.rules.fortuna.move import Move
from deckseer.rules.fortuna.state import Laid, Meld


def lay(move: Move, laid: Laid, beside: Collection[str] = ()) -> None:
    """Lays a card from its owner's hand. `beside` has the keys of the cards that it touches."""
    before = arrangement(move, laid.owner)
    touched = [m for m in move.state.melds if any(each.key in beside for each in m.cards)]
    onto = [meld.id for meld in touched if fits(meld, laid.card, move.rules)]
    if args.given(move.args, "onto"):
        onto = [args.choice(move.args, "onto", [meld.id for meld in before.melds])]
    _add_to_row(move, replace(laid, onto=onto[0] if len(onto) == 1 else None), beside)
    move.state = add_to_hand(move.state, laid.owner, -1)
    _announce(move, laid, arrangement(move, laid.owner))


def lay_to_check(move: Move, laid: Laid, beside: Collection[str]) -> None:
    """With no game on, each card's row is judged as it grows. Tapped cards make one row."""
    tapped = [each.key for each in move.state.loose if not each.seen]
    row = _add_to_row(move, laid, beside if laid.seen else tapped)
    found = check(faces(row), move.rules)
    text = f"{found['text']} {found['hint']}".strip()
    if found["meld"]:
        move.say(text, MELD_NAMES[found["meld"]], "success", row)
    elif len(row) < 3 and could_grow(faces(row), move.rules):
        move.say(text, "No meld yet", cards=row)
    else:
        move.say(text, "No meld", "failure", row)


def arrangement(move: Move, player: str) -> Arrangement:
    return arrange(move.state.loose_of(player), move.state.melds, move.rules)


def settle(move: Move, player: str) -> Arrangement:
    """Makes a player's legal plays stand. Cards that fit nowhere, or in two places, stay loose."""
    found = arrangement(move, player)
    placed = {each.key for meld in found.melds for each in meld.cards}
    loose = tuple(each for each in move.state.loose if each.key not in placed)
    move.state = replace(move.state, melds=found.melds, loose=loose)
    return found


def settle_all(move: Move, player: str) -> Arrangement:
    """Settles any plays left over from earlier turns, and then this player's."""
    for other in move.state.seats:
        if other != player and move.state.loose_of(other):
            settle(move, other)
    return settle(move, player)


def why_not(move: Move, row: Row) -> str:
    if len(row) == 1:
        fault = "doesn't fit that meld" if row[0].onto else "extends no meld on the table"
        return f"{listed(faces(row))} {fault}."
    return f"{listed(faces(row))} make no meld. {judge(faces(row), move.rules).text}"


def let_stand(move: Move, row: Row) -> None:
    """Accepts cards against the rules: as an extension if they were laid as one, or else as a meld."""
    melds = list(move.state.melds)
    home = next((i for i, meld in enumerate(melds) if meld.id == row[0].onto), None)
    if home is None:
        melds.append(replace(new_meld(row, move.rules), may_take=len(row) > 1))
    else:
        for each in row:
            melds[home] = extended(melds[home], each, move.rules)
    loose = tuple(each for each in move.state.loose if each not in row)
    move.state = replace(move.state, melds=tuple(melds), loose=loose)


def allow(move: Move) -> None:
    """Lets the illegal row that holds the card `key` stand."""
    move.require_game()
    args.require_role(move.command.by, "gm", "table", to="allow an illegal play")
    laid = loose_card(move)
    row = next((row for row in settle(move, laid.owner).faults if laid in row), None)
    if row is None:
        raise InvalidError("That card breaks no rule.")
    move.say(f"Allowed: {why_not(move, row)}", tone="warning", cards=row)
    let_stand(move, row)


def choose(move: Move) -> None:
    """Says which meld the loose card `key` extends."""
    move.require_game()
    laid = loose_card(move)
    move.require_turn(laid.owner)
    found = arrangement(move, laid.owner)
    meld = found.meld(args.choice(move.args, "meld", [each.id for each in found.melds]))
    homes = next((ids for each, ids in found.questions if each == laid), ())
    if meld.id not in homes and not fits(meld, laid.card, move.rules):
        raise InvalidError(f"{card(laid.card).name} doesn't fit that meld.")
    chosen = replace(laid, onto=meld.id, row=f"{laid.key}/onto")
    move.state = replace(
        move.state, loose=tuple(chosen if each == laid else each for each in move.state.loose)
    )
    _announce(move, chosen, arrangement(move, laid.owner))
    if laid.owner != move.state.turn:
        settle(move, laid.owner)


def take_back(move: Move, laid: Laid | None = None) -> None:
    """Returns a card that has not been judged to its owner's hand."""
    laid = laid or loose_card(move)
    move.state = replace(move.state, loose=tuple(each for each in move.state.loose if each != laid))
    if not move.state.checking:
        move.require_turn(laid.owner)
        move.state = add_to_hand(virtual.handed(move.state, laid.owner, laid), laid.owner, 1)
        move.say(f"{move.name(laid.owner)} takes back {card(laid.card).name}.")


def clear(move: Move) -> None:
    """Empties the meld checker."""
    if not move.state.checking:
        raise InvalidError("A game is on, so its cards can't be cleared. Take them back, or deal again.")
    move.state = replace(move.state, loose=())


def loose_card(move: Move) -> Laid:
    key = args.text(move.args, "key", longest=200)
    laid = next((each for each in move.state.loose if each.key == key), None)
    if laid is None:
        raise InvalidError("That card isn't waiting to be judged.")
    return laid


def title(meld: Meld) -> str:
    return MELD_NAMES[meld.kind] if meld.kind else "play"


def _add_to_row(move: Move, laid: Laid, beside: Collection[str]) -> Row:
    """Joins the rows that a card touches; failing that, the latest row that it could help to a meld."""
    own = [row for row in rows(move.state.loose_of(laid.owner)) if row[0].onto is None]
    joined = [row[0].row for row in own if any(each.key in beside for each in row)]
    if laid.onto or args.flag(move.args, "new_meld"):
        joined = []
    elif not joined:
        joined = [row[0].row for row in own if could_grow([*faces(row), laid.card], move.rules)][-1:]
    name = joined[0] if joined else laid.key
    loose = (replace(each, row=name) if each.row in joined else each for each in move.state.loose)
    move.state = replace(move.state, loose=(*loose, replace(laid, row=name)))
    return tuple(each for each in move.state.loose if each.row == name)


def _announce(move: Move, laid: Laid, found: Arrangement) -> None:
    player, face = move.name(laid.owner), card(laid.card).name
    meld = next((m for m in found.melds if any(each.key == laid.key for each in m.cards)), None)
    if meld is None:
        asks = any(each.key == laid.key for each, _ in found.questions)
        move.say(f"{player} lays {face}{', which fits more than one meld' if asks else ''}.", cards=[laid])
        return
    verdict = judge(meld.ids, move.rules).text
    if any(each.key == laid.key for each in found.extensions):
        text = f"{face} extends {move.name(meld.owner)}'s {title(meld)}, which takes no Item. {verdict}"
        move.say(text, f"{player} extends a {title(meld)}", cards=meld.cards)
    else:
        move.say(f"{verdict} It may take one Item.", f"{player} lays a {title(meld)}", "success", meld.cards)
