"""Teaches a deck from a card that a person has named at the table."""

from dataclasses import replace

from deckseer.recognizer.decks.deck import RIDER_WAITE_SMITH
from deckseer.rules.cards import UNKNOWN
from deckseer.rules.errors import InvalidError
from deckseer.service.table.errors import MissingError
from deckseer.service.web.camera import Snapshot
from deckseer.service.web.devices import Device
from deckseer.service.web.room import Room

NEW_DECK = "my-deck"


def pictured(room: Room, device: Device, key: str) -> tuple[Snapshot, str, bool]:
    """A draw's picture, with its card and whether that is reversed, if this device may know of it."""
    snapshot = room.camera.snapshots.get(key)
    if snapshot is None:
        raise MissingError("there is no picture of that draw")
    try:
        draw = room.table.draw(key, room.viewer(device))
    except MissingError:
        raise MissingError("there is no picture of that draw") from None
    return snapshot, draw.card, draw.reversed


def learn(room: Room, device: Device, key: str, deck: str | None) -> str:
    """Returns the name of the deck that was taught."""
    from deckseer.recognizer.decks.descriptors import store_descriptors

    table = room.table
    snapshot, card_id, is_reversed = pictured(room, device, key)
    if table.game.kind != "tarot":
        raise InvalidError("Playing cards are read by their corner index, and are not taught.")
    if card_id == UNKNOWN:
        raise InvalidError("Name the card first.")
    own = [each.name for each in room.readers.in_play(table) if each is not RIDER_WAITE_SMITH]
    name = deck or (own[0] if own and table.settings.decks else NEW_DECK)
    a, b, c, d = snapshot.corners
    corners = (a, b, c, d) if is_reversed == snapshot.reversed else (c, d, a, b)
    taught = room.readers.library.teach(name, card_id, snapshot.image, corners)
    store_descriptors(taught)
    name = taught.name
    room.camera.keep(key, replace(snapshot, learnt=True))
    if table.settings.decks and name not in table.settings.decks:
        table.configure(decks=[*table.settings.decks, name])
    room.follow_settings()
    return name
