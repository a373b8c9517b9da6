"""Picture cards in printings that don't exist."""

from random import Random

import cv2
import numpy as np

from datasets.art.backs import back_art
from datasets.art.face import (
    Colour,
    Face,
    any_colour,
    blank,
    bordered,
    paper_colour,
    paste,
    random_crop,
    scrawl,
    tinted,
)
from datasets.art.stock import Stock
from deckseer.recognizer.geometry import Image, resized
from deckseer.rules.cards import FACE_DOWN, UNKNOWN

HEIGHT = 320


def recoloured(art: Image, chance: Random) -> Image:
    """Another printing of the same drawing: other inks, other line weight, perhaps coloured afresh."""
    style = chance.random()
    if style < 0.3:
        # Each flat colour gets an ink of its own, while the black lines stay.
        shifts = np.random.default_rng(chance.getrandbits(32)).normal(0, chance.uniform(15, 55), (64, 3))
        soft = cv2.blur(art, (3, 3)).astype(np.uint8) >> 6
        paint = shifts.astype(np.float32)[soft[..., 0] * 16 + soft[..., 1] * 4 + soft[..., 2]]
        lightness = np.maximum(np.maximum(art[..., 0], art[..., 1]), art[..., 2])[..., None] / np.float32(255)
        art = cv2.add(art, cv2.blur(paint, (3, 3)) * lightness, dtype=cv2.CV_8U)
    elif style < 0.42:
        # The lines alone, in one ink on a wash.
        value = np.maximum(np.maximum(art[..., 0], art[..., 1]), art[..., 2])
        wash = cv2.addWeighted(art, share := chance.uniform(0, 0.6), cv2.merge([value] * 3), 1 - share, 0)
        art = cv2.multiply(wash, (*any_colour(chance, 0.65, 1.15), 1))
    if chance.random() < 0.4:
        change = chance.choice([cv2.erode, cv2.dilate])
        art = cv2.addWeighted(art, 0.35, change(art, np.ones((2, 2), np.uint8)), 0.65, 0)
    return tinted(art, chance, chance.choice([0.05, 0.15, 0.3, 0.5]))


def _collage(stock: Stock, chance: Random, width: int) -> Image:
    """Some figures on a painted ground, pale or dark, or on bare paper with a number."""
    art = random_crop(chance.choice(stock.pictures + stock.surfaces), width, HEIGHT, chance)
    ground = chance.choice([paper_colour(chance), any_colour(chance, 150, 255), any_colour(chance, 0, 80)])
    depth = chance.choice([0.1, 0.4, 1])
    art = cv2.addWeighted(art, depth, blank(width, HEIGHT, ground), 1 - depth, 0)
    for share in [*(chance.uniform(0.2, 0.6) for _ in range(chance.choice([0, 0, 1, 3]))), 0.9]:
        centre = (
            chance.gauss(0.5, 0.5 * (1 - share)) * width,
            chance.gauss(0.52, 0.6 * (1 - share)) * HEIGHT,
        )
        size = (share * width * chance.uniform(0.6, 1.1), share * HEIGHT * chance.uniform(0.4, 1))
        paste(art, chance.choice(chance.choice([stock.drawings, stock.objects])), centre, size)
    if depth < 1:
        scrawl(art[:, : chance.choice([45, width])], chance, (10, chance.choice([30, 305])), 18, (20, 20, 20))
    return art


def other_art(stock: Stock, chance: Random, width: int) -> Image:
    """A picture that no known deck has."""
    source = chance.random()
    if source < 0.15:
        art = resized(chance.choice(stock.other_cards), width, HEIGHT)[:, :: chance.choice([1, -1])].copy()
    elif source < 0.35:
        art = random_crop(chance.choice(stock.other_cards), width, HEIGHT, chance, 0.65)
    elif source < 0.5:
        art = random_crop(chance.choice(stock.pictures), width, HEIGHT, chance)
    elif source < 0.88:
        art = _collage(stock, chance, width)
    else:
        # A figure in a landscape, or on bare paper as old engravings are.
        deck = chance.choice(stock.decks).pictures
        figure = deck[
            chance.choice(["red-joker", "black-joker", "king-of-clubs", "queen-of-hearts", "jack-of-spades"])
        ]
        figure = random_crop(figure[30:-60, 45:-45], width, HEIGHT, chance, 0.7)
        scene = random_crop(chance.choice(stock.pictures + stock.other_cards), width, HEIGHT, chance)
        scene = cv2.convertScaleAbs(scene, alpha=(depth := chance.uniform(0.3, 0.8)), beta=245 * (1 - depth))
        art = cv2.multiply(figure, scene, scale=1 / 255)
    if chance.random() < 0.2:
        gap, frame = chance.randint(0, 10), any_colour(chance, 0, chance.choice([60, 255]))
        cv2.rectangle(art, (gap, gap), (width - gap, HEIGHT - gap), frame, chance.randint(2, 16))
    if chance.random() < 0.4:
        top = round(HEIGHT * chance.uniform(0.88, 0.93))
        art[top:] = paper_colour(chance)
        scrawl(art, chance, (chance.uniform(8, 50), HEIGHT - 7), 12, (20, 20, 20))
    return art


class Printing:
    """One random edition: its shape, border and back."""

    def __init__(self, stock: Stock, chance: Random, aspect: float | None = None) -> None:
        self.stock, self.chance = stock, chance
        self.size = (round(HEIGHT * (aspect or chance.triangular(0.5, 0.7, 0.58))), HEIGHT)
        side = 0 if chance.random() < 0.15 else chance.randint(5, 15)
        self.margin = (side, round(side * chance.uniform(0.9, 1.4)))
        self.border: Colour = paper_colour(chance)
        if chance.random() < 0.15:
            self.border = any_colour(chance, 0, chance.choice([40, 255]))

    def card(self, art: Image, card_id: str) -> Face:
        return Face(bordered(art, self.size, self.margin, self.border), "art", card_id)

    def known(self, card_id: str) -> Face:
        return self.card(recoloured(resized(self.stock.tarot[card_id], *self.size), self.chance), card_id)

    def unknown(self) -> Face:
        return self.card(tinted(other_art(self.stock, self.chance, self.size[0]), self.chance, 0.3), UNKNOWN)

    def back(self) -> Face:
        art = back_art(self.stock, self.chance, self.size)
        return Face(bordered(art, self.size, self.margin, self.border), "back", FACE_DOWN)
