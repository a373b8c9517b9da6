"""The routes that teach, review and remove decks.

Teaching has two steps, so that a person sees each picture before it is kept: a *shot* cuts up a photo or
the camera's frame and is held in memory, and its cuts are then saved under the names that the person chose.
"""

import asyncio
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar, cast

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, Response
from pydantic import BaseModel, Field, ValidationError

from deckseer.recognizer.decks.deck import RIDER_WAITE_SMITH, Deck
from deckseer.recognizer.decks.description import Description, extra_id
from deckseer.recognizer.decks.library import MAX_CARDS, DeckLibrary, naming_of
from deckseer.recognizer.decks.order import parse_card_or_back
from deckseer.recognizer.decks.toml import text_of
from deckseer.recognizer.sighting import Corners
from deckseer.rules.cards import Numbering, card
from deckseer.rules.errors import InvalidError
from deckseer.rules.game import Json
from deckseer.service.table.faults import invalid
from deckseer.service.web.asking import FOR_TABLE, Asker, JsonBody
from deckseer.service.web.deck_views import details, summary
from deckseer.service.web.room import Room
from deckseer.service.web.shots import Shots, cut_up, same_face

if TYPE_CHECKING:
    from deckseer.recognizer import Recognizer
    from deckseer.recognizer.photos import Pixels

MAX_DECKS = 50

Suit = Literal["wands", "cups", "swords", "pentacles"]
Model = TypeVar("Model", bound=BaseModel)


class Names(BaseModel):
    numbering: Numbering | None = None
    suit_names: dict[Suit, str] = {}
    card_names: Annotated[dict[str, str], Field(max_length=MAX_CARDS)] = {}
    extras: Annotated[list[str], Field(max_length=MAX_CARDS)] = []


class NewDeck(Names):
    name: str


class Pick(BaseModel):
    cut: int
    card: str
    turned: bool = False


class Picks(BaseModel):
    shot: str
    cards: Annotated[list[Pick], Field(min_length=1, max_length=MAX_CARDS)]


def router_for(room: Room) -> APIRouter:
    router = APIRouter(prefix="/api/decks", dependencies=FOR_TABLE)
    library, shots = room.readers.library, Shots()
    cutting = asyncio.Lock()  # A decoded photo can take hundreds of megabytes.

    def outlines(image: "Pixels") -> list[Corners]:
        return cast("Recognizer", room.readers.for_outlines()).outlines(image)

    def saved(deck: Deck) -> Json:
        room.hub.changed()  # The room sees for itself that the deck has changed on disk.
        return details(deck)

    def pictured(deck: Deck) -> Json:
        from deckseer.recognizer.decks.descriptors import store_descriptors

        store_descriptors(deck)
        return saved(deck)

    @router.get("")
    def list_decks() -> Json:
        return {"decks": [summary(deck) for deck in (RIDER_WAITE_SMITH, *library.decks())]}

    @router.post("")
    def create(body: JsonBody) -> Json:
        new = _checked(NewDeck, body)
        if library.find(new.name):
            raise InvalidError(f"there is already a deck named {new.name!r}")
        if len(library.decks()) >= MAX_DECKS:
            raise InvalidError(f"there are {MAX_DECKS} decks already: remove one first")
        return saved(_rename(library, Deck(new.name, {}), new))

    @router.post("/hold")
    def hold_play() -> Json:
        room.camera.hold()
        return {"ok": True}

    @router.post("/shots")
    async def shoot(
        request: Request,
        device: Asker,
        layout: Literal["one", "rows"] = "one",
        source: Literal["photo", "camera"] = "photo",
        compare: Annotated[str, Query(max_length=100)] = "",
    ) -> Json:
        picture = await request.body() if source == "photo" else room.camera.raw_frame(room.viewer(device))
        if picture is None:
            raise InvalidError("the camera has no picture now: take a photo instead")
        async with cutting:
            rows = await run_in_threadpool(cut_up, picture, layout, outlines)
        cuts = [cut for row in rows for cut in row][:MAX_CARDS]
        alike = [each for each in compare.split(",") if same_face(cuts, shots.cuts(each))]
        shot = shots.add(cuts)
        pictures = [f"/api/decks/shots/{shot}/{index}.jpg" for index in range(len(cuts))]
        return {"shot": shot, "rows": [len(row) for row in rows], "pictures": pictures, "like": alike}

    @router.get("/shots/{shot}/{index:int}.jpg")
    def cut_picture(shot: str, index: int) -> Response:
        return Response(shots.cut(shot, index), media_type="image/jpeg")

    @router.get("/{name}")
    def show(name: str) -> Json:
        return details(library.get(name))

    @router.patch("/{name}")
    def rename(name: str, body: JsonBody) -> Json:
        return saved(_rename(library, library.get(name), _checked(Names, body)))

    @router.delete("/{name}")
    def remove(name: str) -> Json:
        library.remove(name)
        room.hub.changed()
        return {"ok": True}

    @router.post("/{name}/cards")
    def keep(name: str, body: JsonBody) -> Json:
        from deckseer.recognizer.decks.pictures import turned_over

        picks, naming, pictures = _checked(Picks, body), naming_of(library.get(name)), {}
        for pick in picks.cards:
            jpeg = shots.cut(picks.shot, pick.cut)
            pictures[parse_card_or_back(pick.card, naming)] = turned_over(jpeg) if pick.turned else jpeg
        return pictured(library.save(name, pictures))

    @router.get("/{name}/cards/{card_id}")
    def card_picture(name: str, card_id: str) -> Response:
        return FileResponse(library.picture(name, card_id), media_type="image/jpeg")

    @router.post("/{name}/cards/{card_id}/turn")
    def turn(name: str, card_id: str) -> Json:
        return pictured(library.turn(name, [card_id]))

    @router.delete("/{name}/cards/{card_id}")
    def forget(name: str, card_id: str) -> Json:
        return saved(library.forget(name, card_id))

    return router


def _checked(model: type[Model], body: Json) -> Model:
    try:
        return model.model_validate(body)
    except ValidationError as error:
        raise invalid(error.errors()) from None


def _rename(library: DeckLibrary, deck: Deck, names: Names) -> Deck:
    """An empty name gives a suit or a card its usual one again."""
    cards = {each: text_of(name or card(each).name, each) for each, name in names.card_names.items()}
    description = Description(
        suits={suit: text_of(name or suit.title(), suit) for suit, name in names.suit_names.items()},
        cards={card(each).id: name for each, name in cards.items()},
    )
    description.cards |= {extra_id(name): text_of(name, "extras") for name in names.extras}
    return library.save(deck.name, {}, description.naming(naming_of(deck), names.numbering or deck.numbering))
