"""What T13's screen is told. A face-down card's face goes only to the Referee and whoever played it."""

from dataclasses import asdict

from deckseer.rules.cards import FACE_DOWN, PLAYING_DECK, card
from deckseer.rules.game import Json, Setup, Viewer
from deckseer.rules.t13 import bearing, ordeal
from deckseer.rules.t13.effects import COURT_EFFECTS, PURPOSES, effect_of
from deckseer.rules.t13.limits import CARDS_PLAYED
from deckseer.rules.t13.piles import Book, Wyrd
from deckseer.rules.t13.state import Action, Member, Spot, T13State, Yarn, book_of
from deckseer.rules.t13.wyrd import is_open

#: From this many players, with the Referee, two decks may run short.
LARGE_GROUP = 6


def view(state: T13State, viewer: Viewer, setup: Setup) -> Json:
    book = book_of(state, setup)

    def shown(wyrd: Wyrd) -> Json:
        return _wyrd(wyrd, book, _may_peek(viewer, wyrd))

    def spot(each: Spot) -> Json:
        return {
            "id": each.id,
            "member": each.member,
            "name": state.spot_name(each),
            "locked": each.pile.locked,
            "open": is_open(state, each, book),
            "cards": [shown(wyrd) for wyrd in reversed(each.pile.cards)],
        }

    return {
        "cast": [_member(each, setup) for each in state.cast],
        "spots": [spot(each) for each in state.spots],
        "waiting": [{"key": each.key, "card": each.card, "crossed": each.sideways} for each in state.waiting],
        "recent": [{**shown(each.wyrd), "spot": each.spot} for each in reversed(state.recent)],
        "action": _action(state, state.action, book) if state.action else None,
        "yarns": [_yarn(each) for each in state.yarns],
        "decks": {
            "count": state.decks,
            "each": state.deck_each,
            "short": not state.deck_each and state.decks < 3 and len(setup.players) + 1 >= LARGE_GROUP,
        },
        "pack": state.pack.name or None,
        "tiers": CARDS_PLAYED,
        "purposes": PURPOSES,
    }


def effects(state: T13State, setup: Setup) -> Json:
    """Every effect that the table knows, for looking up."""
    book = book_of(state, setup)
    listed = [each.id for each in PLAYING_DECK if each.id in COURT_EFFECTS or each.id in book.pack]
    found = [(each, effect_of(each, book.pack)) for each in listed]
    return {
        "effects": [
            {"card": each, "name": effect.name, "normal": effect.normal.text, "crossed": effect.crossed.text}
            for each, effect in found
        ]
    }


def _may_peek(viewer: Viewer, wyrd: Wyrd) -> bool:
    return viewer.role == "gm" or (viewer.player is not None and viewer.player == wyrd.known_to)


def _wyrd(wyrd: Wyrd, book: Book, may_peek: bool) -> Json:
    common = {"key": wyrd.key, "crossed": wyrd.crossed, "payer": wyrd.payer, "face_down": wyrd.face_down}
    if wyrd.face_down:
        face = wyrd.card if may_peek and wyrd.card != FACE_DOWN else None
        return {**common, "card": FACE_DOWN, "hidden_face": face, "turning": wyrd.turning}
    return {
        **common,
        "card": wyrd.card,
        "name": book.effect(wyrd).name,
        "text": book.side(wyrd).text,
        "reserve": book.side(wyrd).reserve,
        "joker": card(wyrd.card).is_joker,
        "copies": wyrd.copies,
    }


def _member(member: Member, setup: Setup) -> Json:
    return {
        "id": member.id,
        "name": member.name,
        "kind": member.kind,
        "player": member.player,
        "holds_cards": member.holds_cards,
        "may_yarn": member.may_yarn,
        "out_of_reach": member.out_of_reach,
        "tier": member.tier,
        "chi": member.chi,
        "max_chi": member.max_chi,
        "scale": member.scale,
        "active_hitches": member.active_hitches,
        "hand": member.hand,
        "hand_limit": member.hand_limit(setup),
        "pool": member.pool,
        "pool_limit": member.pool_limit,
        "reserve": member.reserve,
        "annexes": [asdict(each) for each in member.annexes],
    }


def _action(state: T13State, action: Action, book: Book) -> Json:
    return {
        "member": action.member,
        "name": action.name,
        "purpose": action.purpose,
        "open": action.is_open,
        "needed": CARDS_PLAYED[action.tier],
        "cards": [
            {"key": each.key, "card": each.card, "pips": ordeal.pips(each.card, action.purpose)}
            for each in action.cards
        ],
        "pips": sum(each.pips for each in ordeal.terms(state, action, book)),
        "extras": ordeal.extras(state, action, book),
        "effects": [
            {
                "key": each.key,
                "name": each.name,
                "when": each.side.when or each.side.purpose,
                "applies": each.applies,
            }
            for each in bearing.bearings(state, action, book)
        ],
    }


def _yarn(yarn: Yarn) -> Json:
    cards = [{"key": each.key, "card": each.card, "from": each.source} for each in yarn.cards]
    return {"id": yarn.id, "member": yarn.member, "text": yarn.text, "open": yarn.is_open, "cards": cards}
