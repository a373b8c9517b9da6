"""Routes that change nothing: health, rules questions, games, cards and their art."""

from contextlib import suppress
from dataclasses import asdict
from importlib.metadata import version
from urllib.parse import quote

from fastapi import APIRouter, Request, Response

from deckseer.rules import args
from deckseer.rules.asks import resolve
from deckseer.rules.cards import PLAYING_DECK, TAROT_DECK, Card, DeckKind, card
from deckseer.rules.errors import AmbiguousError, InvalidError
from deckseer.rules.game import Json
from deckseer.rules.names import USUAL, Naming, parse_card
from deckseer.service.table.errors import MissingError
from deckseer.service.table.records import short_hash
from deckseer.service.web.art import art_file, own_name
from deckseer.service.web.asking import JsonBody, TheRoom
from deckseer.service.web.room import Room

router = APIRouter(prefix="/api")
_VERSION = version("deckseer")


@router.get("/health")
@router.head("/health")
async def health() -> Json:
    return {"ok": True, "version": _VERSION}


@router.post("/resolve")
def answer(question: JsonBody) -> Json:
    return resolve(question)


@router.get("/games")
def games(room: TheRoom) -> Json:
    return {
        "games": [
            {
                **{name: getattr(game, name) for name in ("id", "title", "credit", "kind", "private_hands")},
                "switches": [asdict(switch) for switch in game.switches],
                "reference": [{"heading": heading, "text": text} for heading, text in game.reference],
            }
            for game in room.shelf.games.values()
        ]
    }


@router.get("/cards")
def cards(room: TheRoom, kind: str | None = None) -> Json:
    chosen, naming = _kind(room, kind)
    return {"cards": [_described(each, naming) for each in _whole_deck(room, chosen)]}


@router.get("/cards/search")
def search(room: TheRoom, q: str = "", kind: str | None = None) -> Json:
    """What the text names, then the cards with a word beginning with each of its words."""
    chosen, naming = _kind(room, kind)
    words = args.text({"q": q}, "q", default="").casefold().split()
    deck = _whole_deck(room, chosen)
    found: list[str] = []
    with suppress(InvalidError):
        try:
            found.append(parse_card(q, chosen, naming).id)
        except AmbiguousError as error:
            found += error.candidates
    for each in deck:
        names = f"{own_name(each.id, naming)} {each.name}".casefold().split()
        if all(any(name.startswith(word) for name in names) for word in words):
            found.append(each.id)
    return {"cards": [_described(card(each), naming) for each in dict.fromkeys(found) if card(each) in deck]}


@router.get("/art/{card_id}")
def art(room: TheRoom, request: Request, card_id: str, deck: str | None = None) -> Response:
    table = room.table
    decks = room.readers.in_play(table)
    if deck is not None:
        decks = [each for each in room.readers.decks() if each.name.casefold() == deck.casefold()]
        if not decks:
            raise MissingError(f"there is no deck named {deck[:60]!r}")
    try:
        path = art_file(card_id, decks, table.game.kind)
    except InvalidError as error:
        raise MissingError(str(error)) from None
    # The same address gives other art once the deck changes, so browsers keep it but ask each time.
    headers = {"ETag": f'"{short_hash(str(path), _VERSION)}"', "Cache-Control": "private, no-cache"}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(path.read_bytes(), 200, headers, "image/webp" if path.suffix == ".webp" else "image/jpeg")


def _kind(room: Room, kind: str | None) -> tuple[DeckKind, Naming]:
    table = room.table
    kinds: tuple[DeckKind, ...] = ("tarot", "playing")
    chosen = args.choice({"kind": kind}, "kind", kinds, default=table.game.kind)
    return chosen, room.readers.naming(table) if chosen == table.game.kind else USUAL


def _whole_deck(room: Room, kind: DeckKind) -> list[Card]:
    if kind == "playing":
        return list(PLAYING_DECK)
    owned = (card(each) for deck in room.readers.in_play(room.table) for each in deck.pictures)
    return [*TAROT_DECK, *dict.fromkeys(each for each in owned if each.is_extra)]


def _described(each: Card, naming: Naming) -> Json:
    return {
        "id": each.id,
        "name": own_name(each.id, naming),
        "rank": each.rank,
        "suit": each.suit,
        "number": each.number(naming.numbering),
        "art": f"/api/art/{quote(each.id)}",
    }
