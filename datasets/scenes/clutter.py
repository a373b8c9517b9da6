"""Tables, and the things on them that are not cards."""

from random import Random

import cv2
import numpy as np

from datasets.art.face import any_colour, blank, paper_colour, paste, random_crop, scrawl, tinted
from datasets.art.stock import Stock
from datasets.scenes.camera import smooth_noise
from deckseer.recognizer.geometry import Image, resized


def _cloth(chance: Random, size: tuple[int, int], zoom: float) -> Image:
    """Checks, stripes or a printed figure, repeated."""
    side = max(3, round(chance.randint(10, 90) * zoom))
    tile = blank(side, side, any_colour(chance))
    ink = chance.choice([(235, 235, 235), (20, 20, 20), any_colour(chance)])
    for _ in range(chance.randint(1, 6)):
        a, b, c = (chance.randrange(side) for _ in range(3))
        shape = chance.random()
        if shape < 0.35:
            band = tile[a : a + b // 2 + 1] if shape < 0.18 else tile[:, a : a + b // 2 + 1]
            band[:] = band // 2 + np.array(any_colour(chance), np.uint8) // 2
        elif shape < 0.75:
            cv2.line(tile, (0, a * (c % 2)), (side, b), ink, chance.randint(1, 3), cv2.LINE_AA)
        else:
            cv2.circle(tile, (a, b), c // 4 + 1, ink, chance.choice([-1, 1]), cv2.LINE_AA)
    tile = cv2.copyMakeBorder(tile, 0, side, 0, side, cv2.BORDER_REFLECT)
    turn = cv2.getRotationMatrix2D((0, 0), chance.uniform(0, 180), 1)
    return cv2.warpAffine(tile, turn, size, borderMode=cv2.BORDER_WRAP)


def surface(stock: Stock, chance: Random, size: tuple[int, int], zoom: float = 1) -> Image:
    """A table or cloth. A `zoom` below 1 shows it from further away."""
    style = chance.random()
    if style < 0.14:
        return _cloth(chance, size, zoom)
    texture = chance.choice(stock.surfaces if chance.random() < 0.9 else stock.pictures)
    if zoom != 1:
        texture = resized(texture, round(texture.shape[1] * zoom), round(len(texture) * zoom))
    turn = cv2.getRotationMatrix2D(
        (chance.uniform(0, 300),) * 2, chance.uniform(0, 360), chance.uniform(0.6, 2.2)
    )
    picture = cv2.warpAffine(texture, turn, size, borderMode=cv2.BORDER_REFLECT)
    if style < 0.3:
        # Marble, terrazzo and print: dark marks on a pale ground, which look most like indices.
        harsh = chance.uniform(25, 80) / (picture.std() + 1)
        harsh *= chance.choice([-1, 1])
        return cv2.addWeighted(picture, harsh, picture, 0, chance.uniform(150, 250) - harsh * picture.mean())
    if style < 0.52:
        plain = chance.choice([paper_colour(chance), any_colour(chance, 0, 40), any_colour(chance, 20, 200)])
        share = chance.uniform(0, 0.35)
        return cv2.addWeighted(picture, share, blank(*size, plain), 1 - share, 0)
    return cv2.convertScaleAbs(
        tinted(picture, chance, chance.choice([0.1, 0.6])), alpha=chance.uniform(0.7, 1.9)
    )


def littered(ground: Image, stock: Stock, chance: Random) -> Image:
    """The ground with things lying on it, or with one figure printed all over it."""
    height, width = ground.shape[:2]
    figure, size = chance.choice(stock.drawings), chance.uniform(0.08, 0.4) * width
    printed = chance.random() < 0.25
    for _ in range(round((width / size) ** 2 / 2) if printed else chance.randint(1, 4)):
        thing = np.rot90(figure if printed else chance.choice(stock.objects), chance.randrange(4)).copy()
        scale = size / max(thing.shape) * (1 if printed else chance.uniform(0.6, 1.8))
        centre = (chance.uniform(0, width), chance.uniform(0, height))
        paste(ground, thing, centre, (thing.shape[1] * scale, len(thing) * scale))
    return ground


def flat_thing(stock: Stock, chance: Random) -> Image:
    """A sheet, phone, keyboard, board or book."""
    kind = chance.random()
    width, height = chance.randint(150, 320), 300
    if kind < 0.35:
        thing, step = blank(width, height, paper_colour(chance)), chance.randint(9, 36)
        for y in range(chance.randint(15, 50), height - 10, step):
            for x in range(chance.randint(8, 25), width - 30, step * chance.randint(4, 8)):
                scrawl(
                    thing, chance, (x, y), step * 0.55, chance.choice([(30, 30, 30)] * 5 + [(30, 30, 200)])
                )
            if chance.random() < 0.25:
                cv2.rectangle(thing, (8, y + 2), (chance.randrange(width), y + step), (60, 60, 60), 1)
    elif kind < 0.5:
        thing = blank(145, height, any_colour(chance, 0, chance.choice([35, 35, 200])))
        cv2.circle(thing, (28, 28), 11, any_colour(chance, 0, 70), -1)
        for icon in range(chance.choice([0, 0, 20])):
            cv2.rectangle(thing, (12 + icon % 4 * 32, 50 + icon // 4 * 44, 24, 24), any_colour(chance), -1)
    elif kind < 0.75:
        dark = chance.random() < 0.5
        thing, step = blank(width, height, paper_colour(chance)), chance.randint(22, 60)
        for x in range(10, width - step, step):
            for y in range(10, height - step, step):
                if dark or chance.random() < 0.5:
                    cv2.rectangle(thing, (x, y, step - 4 * dark, step - 4 * dark), (25, 25, 25), -1)
                if dark:
                    scrawl(
                        thing[y : y + step - 6, x : x + step // 2],
                        chance,
                        (3, step / 2),
                        step / 3,
                        (230,) * 3,
                    )
    else:
        thing = tinted(
            random_crop(chance.choice(stock.surfaces), chance.randint(240, 420), height, chance), chance, 0.6
        )
        for _ in range(chance.randint(0, 4)):
            scrawl(thing, chance, (20, chance.uniform(30, 280)), chance.uniform(10, 36), any_colour(chance))
    return thing


def trinket(chance: Random) -> Image:
    """A coin, candle, stone or die, with an alpha channel."""
    thing = np.zeros((64, 64, 4), np.uint8)
    colour = (*chance.choice([paper_colour(chance), any_colour(chance)]), 255)
    if chance.random() < 0.3:
        thing[:] = colour
        for _ in range(chance.randint(1, 6)):
            cv2.circle(
                thing, (chance.choice([14, 32, 50]), chance.choice([14, 32, 50])), 6, (20, 20, 20, 255), -1
            )
    else:
        cv2.ellipse(thing, (32, 32), (31, chance.randint(16, 31)), 0, 0, 360, colour, -1)
        cv2.circle(thing, (32, 32), chance.randint(3, 15), (*any_colour(chance), 255), chance.choice([-1, 2]))
    return thing


def hand(chance: Random) -> Image:
    """A hand or one finger, pointing up, with an alpha channel."""
    mask = np.zeros((200, 120), np.uint8)
    creases = np.full(mask.shape, 255, np.uint8)
    for finger in range(5) if chance.random() < 0.6 else [2]:
        tip = (
            round(14 + 23 * finger + chance.uniform(-3, 3)),
            14 + 12 * abs(finger - 2) + chance.randint(0, 35),
        )
        cv2.line(mask, tip, (36 + 12 * finger, 130), 255, 21)
        cv2.line(creases, (tip[0] + 11, tip[1]), (42 + 12 * finger, 100), 150, 2)
    cv2.ellipse(mask, (60, 130), (40, 42), 0, 0, 360, 255, -1)
    cv2.line(mask, (60, 150), (60, 200), 255, 58)
    tone = chance.uniform(70, 245)
    skin = np.array([chance.uniform(0.5, 0.75), chance.uniform(0.66, 0.8), 1]) * tone
    roundness = cv2.blur(np.minimum(mask, creases), (9, 9)) / np.float32(255)
    shade = (0.4 + 0.6 * roundness) * (0.85 + 0.2 * smooth_noise(chance, (120, 200), 5))
    return np.dstack([np.clip(shade[..., None] * skin, 0, 255).astype(np.uint8), mask])
