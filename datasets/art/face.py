"""A card ready to be laid in a scene, and the small painting tools that make one."""

from dataclasses import dataclass
from random import Random
from typing import Literal

import cv2
import numpy as np

from deckseer.recognizer.geometry import Image, resized

Colour = tuple[float, float, float]
FaceKind = Literal["art", "playing", "back"]


@dataclass(frozen=True)
class Face:
    """`indices` has, for each corner index, its centre and the vector to its top, in the picture's pixels."""

    picture: Image
    kind: FaceKind
    id: str
    letter: str = ""
    indices: tuple[tuple[float, float, float, float], ...] = ()


def any_colour(chance: Random, low: float = 0, high: float = 255) -> Colour:
    return chance.uniform(low, high), chance.uniform(low, high), chance.uniform(low, high)


def paper_colour(chance: Random) -> Colour:
    white, age = chance.uniform(228, 255), chance.random() ** 3
    return white - 50 * age, white - 16 * age, white - 4 * age


def blank(width: int, height: int, colour: Colour) -> Image:
    picture = np.empty((height, width, 3), np.uint8)
    return cv2.rectangle(picture, (0, 0), (width, height), colour, -1)


def stamp(picture: Image, mask: Image, x: float, y: float, colour: Colour) -> None:
    """Prints a mask in one ink, centred on a point."""
    left, top = round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2)
    mask = mask[max(0, -top) :, max(0, -left) :]
    target = picture[max(0, top) :, max(0, left) :][: mask.shape[0], : mask.shape[1]]
    cover = mask[: target.shape[0], : target.shape[1], None] * np.float32(1 / 255)
    target[:] = target + (np.array(colour, np.float32) - target) * cover


def paste(picture: Image, cutout: Image, centre: tuple[float, float], size: tuple[float, float]) -> None:
    """Lays a picture that has an alpha channel over another."""
    cutout = resized(cutout, max(2, round(size[0])), max(2, round(size[1])))
    left, top = round(centre[0] - cutout.shape[1] / 2), round(centre[1] - len(cutout) / 2)
    cutout = cutout[max(0, -top) :, max(0, -left) :]
    target = picture[max(0, top) :, max(0, left) :][: cutout.shape[0], : cutout.shape[1]]
    cutout = cutout[: target.shape[0], : target.shape[1]]
    target[:] = target + (cutout[..., :3].astype(np.float32) - target) * (cutout[..., 3:] / np.float32(255))


def random_crop(picture: Image, width: int, height: int, chance: Random, least: float = 0.35) -> Image:
    scale = min(picture.shape[1] / width, picture.shape[0] / height) * chance.uniform(least, 1)
    wide, tall = max(1, int(width * scale)), max(1, int(height * scale))
    x, y = chance.randint(0, picture.shape[1] - wide), chance.randint(0, picture.shape[0] - tall)
    return cv2.resize(picture[y : y + tall, x : x + wide], (width, height))


def bordered(art: Image, size: tuple[int, int], margin: tuple[int, int], colour: Colour) -> Image:
    inner = resized(art, size[0] - 2 * margin[0], size[1] - 2 * margin[1])
    return cv2.copyMakeBorder(
        inner, margin[1], margin[1], margin[0], margin[0], cv2.BORDER_CONSTANT, value=colour
    )


def tinted(picture: Image, chance: Random, strength: float) -> Image:
    """The picture with its colours mixed at random; greys stay grey."""
    mix = np.eye(3) + np.array([[chance.gauss(0, strength) for _ in range(3)] for _ in range(3)])
    mix += (1 - mix.sum(1, keepdims=True)) / 3
    saturation = chance.uniform(max(0, 1 - 2 * strength), 1 + strength)
    return cv2.transform(picture, saturation * mix + (1 - saturation) / 3)


def scrawl(picture: Image, chance: Random, at: tuple[float, float], size: float, colour: Colour) -> None:
    """A line of meaningless text, `size` pixels high."""
    letters = chance.choice(
        ["ABCDEFGHIJKLMNOPQRSTUVWXYZ   ", "aabcdeefghiklmnoopqrstuy    ", "0123456789AKQJ  "]
    )
    text = "".join(chance.choices(letters, k=chance.randint(3, 22)))
    font = chance.choice([cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_COMPLEX, cv2.FONT_HERSHEY_TRIPLEX])
    cv2.putText(
        picture, text, (int(at[0]), int(at[1])), font, size / 22, colour, chance.randint(1, 2), cv2.LINE_AA
    )
