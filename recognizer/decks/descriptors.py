"""Describes a deck's new pictures as they are enrolled, so that no later read has to wait for that."""

from deckseer.recognizer.decks.deck import Deck
from deckseer.recognizer.reading.gallery import deck_entries, load_matcher


def store_descriptors(deck: Deck) -> None:
    deck_entries(deck, load_matcher(None))
