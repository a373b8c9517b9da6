"""All the harvested art, prepared once and split into a training part and a held-out part."""

import pickle
from dataclasses import dataclass, replace

import cv2

from datasets.art import harvest, packages
from datasets.art.harvest import PrintedDeck, Typeface
from deckseer.recognizer.decks.deck import RIDER_WAITE_SMITH
from deckseer.recognizer.geometry import Image

HELD_OUT_DECKS = ("neoclassical", "neoclassical_4_color", "rheinland", "tigullio")
_PREPARED = packages.CACHE / "art" / "stock.pickle"


@dataclass
class Stock:
    decks: list[PrintedDeck]
    fonts: list[Typeface]
    stroked: list[Typeface]
    font_pips: list[Typeface]
    tarot: dict[str, Image]
    other_cards: list[Image]
    pictures: list[Image]
    surfaces: list[Image]
    drawings: list[Image]
    objects: list[Image]


def _prepare() -> Stock:
    folder = packages.fetch()
    fonts, pips = harvest.fonts(folder)
    photos = harvest.wallpapers(folder)
    surfaces = harvest.textures(folder, ("material", "furniture", "nature", "terrain"))
    surfaces += harvest.textures(folder, ("buildings", "misc", "mattn", "streets", "tech", "shop"), every=3)
    tarot = {name: cv2.imread(str(path)) for name, path in RIDER_WAITE_SMITH.pictures.items()}
    return Stock(
        harvest.printed_decks(folder),
        fonts,
        harvest.stroked(300),
        pips,
        {name: picture for name, picture in tarot.items() if picture is not None},
        harvest.lenormand(folder),
        harvest.textures(folder, ("pics",)) + photos,
        surfaces + photos,
        harvest.drawings(folder),
        harvest.objects(folder),
    )


def load_stock(held_out: bool = False) -> Stock:
    """The art to train on, or the decks, cards, fonts, surfaces and drawings that training never sees."""
    if not _PREPARED.exists():
        _PREPARED.write_bytes(pickle.dumps(_prepare()))
    stock: Stock = pickle.loads(_PREPARED.read_bytes())
    return replace(
        stock,
        decks=[deck for deck in stock.decks if (deck.name in HELD_OUT_DECKS) == held_out],
        fonts=[each for n, each in enumerate(stock.fonts) if (n % 10 == 0) == held_out],
        other_cards=[each for n, each in enumerate(stock.other_cards) if (n % 5 == 0) == held_out],
        surfaces=[each for n, each in enumerate(stock.surfaces) if (n % 10 == 0) == held_out],
        drawings=[each for n, each in enumerate(stock.drawings) if (n % 10 == 0) == held_out],
    )
