"""A deck as the pages that list and teach it are told of it."""

from urllib.parse import quote

from deckseer.recognizer.decks.deck import RIDER_WAITE_SMITH, Deck
from deckseer.recognizer.decks.library import naming_of
from deckseer.recognizer.decks.order import shown_name, whole_deck
from deckseer.rules.cards import FACE_DOWN, card
from deckseer.rules.game import Json


def _picture_url(deck: Deck, card_id: str) -> str | None:
    path = deck.back if card_id == FACE_DOWN else deck.pictures.get(card_id)
    if deck is RIDER_WAITE_SMITH:
        return f"/api/art/{card_id}?deck={deck.name}"
    return f"/api/decks/{quote(deck.name, safe='')}/cards/{quote(card_id)}?v={path.stem}" if path else None


def summary(deck: Deck) -> Json:
    cards = whole_deck(list(deck.pictures), naming_of(deck))
    return {
        "name": deck.name,
        "built_in": deck is RIDER_WAITE_SMITH,
        "numbering": deck.numbering,
        "taught": len(deck.pictures),
        "total": len(cards),
        "covers": [_picture_url(deck, each) for each in cards if each in deck.pictures][:3],
    }


def details(deck: Deck) -> Json:
    naming = naming_of(deck)

    def group(card_id: str) -> str:
        if card_id == FACE_DOWN or not (card(card_id).suit or card(card_id).is_major):
            return "Back and extras"
        suit = card(card_id).suit
        return naming.suit_names.get(suit, suit.title()) if suit else "Majors"

    cards = [
        {
            "id": each,
            "name": shown_name(each, naming),
            "group": group(each),
            "picture": _picture_url(deck, each),
        }
        for each in (*whole_deck(list(deck.pictures), naming), FACE_DOWN)
    ]
    return {**summary(deck), "suit_names": dict(deck.suit_names), "cards": cards}
