"""The backs of decks that don't exist."""

from random import Random

import cv2
import numpy as np

from datasets.art.face import any_colour, blank, paper_colour, paste, random_crop, stamp, tinted
from datasets.art.stock import Stock
from deckseer.recognizer.geometry import Image, resized


def back_art(stock: Stock, chance: Random, size: tuple[int, int]) -> Image:
    designs = {_printed: 18, _tiled: 22, _lattice: 15, _emblem: 10, _mirrored: 20, _ornament: 15}
    design = chance.choices([*designs], [*designs.values()])[0]
    art = design(stock, chance, size)
    if chance.random() < 0.3:
        gap = chance.randint(4, 14)
        cv2.rectangle(
            art, (gap, gap), (size[0] - gap, size[1] - gap), any_colour(chance), chance.randint(1, 4)
        )
    return art


def _two_tone(art: Image, chance: Random) -> Image:
    grey = cv2.equalizeHist(cv2.cvtColor(art, cv2.COLOR_BGR2GRAY))
    dark, light = np.array(any_colour(chance, 0, 170)), np.array(any_colour(chance, 130, 255))
    ramp = np.clip((np.arange(256) - chance.uniform(90, 190)) / chance.uniform(20, 150) + 0.5, 0, 1)
    return np.asarray((dark + (light - dark) * ramp[:, None]).astype(np.uint8)[grey])


def _inked(art: Image, chance: Random) -> Image:
    return _two_tone(art, chance) if chance.random() < 0.6 else tinted(art, chance, 0.4)


def _printed(stock: Stock, chance: Random, size: tuple[int, int]) -> Image:
    return tinted(resized(chance.choice(stock.decks).pictures["back"][8:-8, 8:-8], *size), chance, 0.5)


def _tiled(stock: Stock, chance: Random, size: tuple[int, int]) -> Image:
    side = chance.randint(4, 50)
    if chance.random() < 0.5:
        tile = resized(random_crop(chance.choice(stock.other_cards), 60, 60, chance, 0.1), side, side)
    else:
        tile = blank(side, side, any_colour(chance))
        paste(tile, chance.choice(stock.drawings), (side / 2, side / 2), (side, side))
    if chance.random() < 0.6:
        tile = cv2.copyMakeBorder(tile, 0, side, 0, side, cv2.BORDER_REFLECT)
    turn = cv2.getRotationMatrix2D((0, 0), chance.choice([0, 45]), 1)
    turn[1] *= chance.choice([1, 1.5])
    return _inked(cv2.warpAffine(tile, turn, size, borderMode=cv2.BORDER_WRAP), chance)


def _lattice(stock: Stock, chance: Random, size: tuple[int, int]) -> Image:
    """A fine weave of lines and dots in one ink on paper, which from afar is only a tint."""
    tile: Image = np.zeros((24, 24), np.uint8)
    for _ in range(chance.randint(1, 4)):
        a, b, c, d = (chance.randrange(24) for _ in range(4))
        if chance.random() < 0.5:
            cv2.line(tile, (a, b), (c, d), 255, chance.randint(2, 7))
        else:
            cv2.circle(tile, (a, b), 3 + c // 2, 255, chance.choice([-1, 2, 4]))
    tile = cv2.copyMakeBorder(tile, 0, 24, 0, 24, cv2.BORDER_REFLECT)
    tile = resized(tile, side := chance.randint(7, 30), round(side * chance.uniform(1, 1.5)))
    turn = cv2.getRotationMatrix2D((0, 0), chance.choice([0, 0, 45]), 1)
    mask = cv2.warpAffine(tile, turn, size, borderMode=cv2.BORDER_WRAP)
    art = blank(*size, paper_colour(chance))
    stamp(art, chance.choice([mask, 255 - mask]), size[0] / 2, size[1] / 2, any_colour(chance, 0, 200))
    return art


def _doubled(top: Image, chance: Random) -> Image:
    """The top half and its opposite, mostly mirrored from left to right as well."""
    half = top.shape[1] // 2
    if chance.random() < 0.8:
        top[:, -half:] = top[:, :half][:, ::-1]
    return np.vstack([top, top[::-1, ::-1]])


def _mirrored(stock: Stock, chance: Random, size: tuple[int, int]) -> Image:
    source = chance.choice(chance.choice([stock.surfaces, stock.other_cards, stock.pictures]))
    return _inked(_doubled(random_crop(source, size[0], size[1] // 2, chance), chance), chance)


def _ornament(stock: Stock, chance: Random, size: tuple[int, int]) -> Image:
    width, height = size[0], size[1] // 2
    top = _tiled(stock, chance, (width, height))
    if chance.random() < 0.6:
        top[:] = any_colour(chance, 0, chance.choice([90, 255]))
    for _ in range(chance.randint(1, 7)):
        side = chance.uniform(25, 130)
        centre = (chance.choice([width / 2, chance.uniform(0, width / 2)]), chance.uniform(20, height))
        paste(top, chance.choice(stock.drawings), centre, (side, side))
    return _inked(_doubled(top, chance), chance)


def _emblem(stock: Stock, chance: Random, size: tuple[int, int]) -> Image:
    width, height = size
    art, ink = blank(width, height, any_colour(chance, 0, 130)), any_colour(chance, 120, 255)
    for _ in range(chance.randint(0, 60)):
        cv2.circle(art, (chance.randrange(width), chance.randrange(height)), chance.randint(1, 3), ink, -1)
    for _ in range(chance.randint(1, 5)):
        y = chance.choice([height // 2, chance.randrange(40, height // 2)])
        cv2.circle(
            art, (width // 2, y), chance.randint(8, 70), ink, chance.choice([-1, 1, 2, 3]), cv2.LINE_AA
        )
    for turn in np.linspace(0, np.pi * 2, chance.choice([0, 9, 17, 33])):
        tip = (round(width / 2 + 70 * np.cos(turn)), round(height / 2 + 70 * np.sin(turn)))
        cv2.line(art, (width // 2, height // 2), tip, ink, 1, cv2.LINE_AA)
    return np.asarray(np.maximum(art, art[::-1, ::-1]))
