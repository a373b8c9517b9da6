"""A card's name and picture, in the deck that a table plays with."""

from collections.abc import Sequence
from pathlib import Path

from deckseer.recognizer.decks.deck import ART, RIDER_WAITE_SMITH, Deck
from deckseer.recognizer.decks.order import shown_name
from deckseer.rules.cards import FACE_DOWN, UNKNOWN, DeckKind, card
from deckseer.rules.names import Naming


def own_name(card_id: str, naming: Naming) -> str:
    if card_id in (FACE_DOWN, UNKNOWN):
        return "Face down" if card_id == FACE_DOWN else "Unknown"
    return shown_name(card_id, naming)


def art_file(card_id: str, decks: Sequence[Deck], kind: DeckKind) -> Path:
    """The first of these decks' pictures of a card. An extra that none of them has gets a back."""
    back = next((deck.back for deck in decks[:1] if deck.back), ART / "backs" / f"{kind}.webp")
    if card_id in (FACE_DOWN, UNKNOWN):
        return back
    if card(card_id).kind == "playing":
        return ART / "playing" / f"{card_id}.webp"
    return next(
        (deck.pictures[card_id] for deck in (*decks, RIDER_WAITE_SMITH) if card_id in deck.pictures), back
    )
