"""Describes a deck's new pictures as they are enrolled, so that no later read has to wait for that."""

from deckseer.recognizer.decks.deck import Deck
from deckseer.recognizer.reading.crops import ART_SIZE
from deckseer.recognizer.reading.gallery import deck_entries
from deckseer.recognizer.reading.networks import network


def store_descriptors(deck: Deck) -> None:
    deck_entries(deck, network("matcher", None, (4, *ART_SIZE[::-1], 3)))
