"""The parts of a joker that doesn't exist: a figure, a word and the marks in its corners."""

from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from datasets.art.face import Colour, blank, paste, stamp, tinted
from datasets.art.stock import Stock
from deckseer.recognizer.geometry import Image, resized

#: Gives the mask of a letter at a width and height.
Lettering = Callable[[str, float, float], Image]


def _emblem(chance: Random) -> Image:
    """A star or a rosette, bare, in a ring or cut out of a disc."""
    rays = chance.choice([5, 5, 5, 6, 8, 12])
    turn = np.arange(2 * rays) * np.pi / rays
    radii = np.tile([38, chance.uniform(10, 20)], rays)[:, None]
    points = np.stack([np.sin(turn), -np.cos(turn)], 1) * radii + 48
    mask = cv2.fillPoly(np.zeros((96, 96), np.uint8), [points.astype(np.int32)], 255)
    style = chance.random()
    if style < 0.35:
        return np.asarray(cv2.circle(np.zeros_like(mask), (48, 48), 46, 255, -1) - mask)
    return cv2.circle(mask, (48, 48), 43, 255, chance.randint(3, 9)) if style < 0.7 else mask


def corner_marks(lettering: Lettering, chance: Random) -> tuple[list[tuple[Image, float]], float]:
    """The marks down a joker's corner, each with its distance from the top, and its index's height."""
    size, style = chance.uniform(15, 27), chance.random()
    marks = [lettering(letter, size * 0.8, size) for letter in "JOKER"]
    if style < 0.6:
        side = round(size * chance.uniform(1, 1.6))
        marks = [resized(_emblem(chance), side, side), *(marks if style < 0.18 else [])]
    ends = np.cumsum([len(mark) + 2 for mark in marks])
    return [(mark, end - len(mark) / 2) for mark, end in zip(marks, ends, strict=True)], 2.8 * size


def figure(stock: Stock, chance: Random, card_id: str, size: tuple[int, int], ink: Colour) -> Image:
    """A joker's picture on white: in colours for the red joker and in greys for the black, as a rule."""
    width, height = size
    if chance.random() < 0.35:
        source = chance.choice(stock.decks).pictures[card_id]
        trim = round(len(source) * chance.uniform(0.09, 0.13))
        art = resized(source[trim:-trim, 42:-42], width, height).copy()
    else:
        art, share = blank(width, height, (255, 255, 255)), chance.uniform(0.7, 1)
        drawing = chance.choice(stock.drawings)
        paste(art, drawing, (width / 2, height / 2), (width * share, height * chance.uniform(0.4, 1) * share))
    if chance.random() < 0.15:
        art[height - height // 2 :] = art[: height // 2][::-1, ::-1].copy()
    if chance.random() < (0.8 if card_id == "black-joker" else 0.25):
        darkness = 255 - cv2.cvtColor(art, cv2.COLOR_BGR2GRAY)
        art = blank(width, height, (255, 255, 255))
        stamp(art, darkness, width / 2, height / 2, ink)
    return tinted(art, chance, 0.1)


def add_word(picture: Image, lettering: Lettering, chance: Random, ink: Colour) -> None:
    """Prints JOKER across the card, once under the figure or at both ends."""
    height, width = picture.shape[:2]
    size = chance.uniform(16, 34)
    word = np.hstack([lettering(letter, size * 0.7, size) for letter in "JOKER"])
    if chance.random() < 0.5:
        stamp(picture, word, width / 2, height * chance.uniform(0.66, 0.86), ink)
    else:
        stamp(picture, word, width / 2, 12 + size / 2, ink)
        stamp(picture, word[::-1, ::-1], width / 2, height - 12 - size / 2, ink)
