"""Cuts the art in the packages into parts: card pictures, index lettering, pips and backgrounds."""

import gzip
import io
import struct
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np
import PIL.Image
from PIL import ImageDraw, ImageFont

from datasets.art.strokes import stroked_typeface
from deckseer.recognizer.geometry import Image, resized
from deckseer.rules.cards import PLAYING_RANKS, PLAYING_SUITS

Typeface = dict[str, Image]
Rect = tuple[int, int, int, int]  # x, y, width, height

LETTERS = "0123456789AJQKBVDRHTДOE"
SUIT_SIGNS = dict(zip(PLAYING_SUITS, "♣♦♥♠", strict=True))
CARD_WIDTH = 250
#: The Ace, Jack, Queen and King letters of each deck whose indices stand rank over suit.
DECK_LETTERS = {
    **dict.fromkeys(
        ("anglo", "anglo_modern", "anglo_modern_4_color", "anglo_poker", "atlasnye", "bellot", "bonded",
         "dondorf", "gnomangelo", "neoclassical", "neoclassical_4_color", "orell", "paris",
         "plastic", "simplistic", "tango", "tigullio"),
        "AJQK",
    ),
    **dict.fromkeys(("atlasnye_skat", "berlin", "lattmann", "rheinland"), "ABDK"),
    **dict.fromkeys(("slavic_costumes", "Атласные"), "TBДK"),
    "ancient_french": "1VDR",
}  # fmt: skip
FOUR_INDICES = ("bonded", "dondorf")


@dataclass
class PrintedDeck:
    """A real deck's pictures by card id (and `back`), and where its top left index lies."""

    name: str
    pictures: dict[str, Image]
    letters: dict[str, str]
    rank_box: Rect
    suit_box: Rect
    typeface: Typeface
    pips: list[Typeface]


def tight(mask: Image, height: int = 56) -> Image:
    x, y, width, tall = cv2.boundingRect((mask > 100).astype(np.uint8))
    return resized(mask[y : y + tall, x : x + width], round(width * height / tall), height)


def _ink(picture: Image) -> Image:
    darkness = np.median(picture.max(2)) - picture.min(2).astype(np.float32)
    return np.asarray(np.clip((darkness - 25) * 2.2, 0, 255), np.uint8)


def _blots(ink: Image) -> list[Rect]:
    """The separate marks on a card, without its frame, from the top down."""
    boxes = cv2.connectedComponentsWithStats((ink > 110).astype(np.uint8))[2][1:]
    marks = [
        (x, y, w, h) for x, y, w, h, size in boxes.tolist() if size > max(60, w * h / 4) and 10 < h < 110
    ]
    return sorted((mark for mark in marks if mark[:2] != (0, 0)), key=lambda mark: mark[1])


def _cut(ink: Image, box: Rect) -> Image:
    return tight(ink[box[1] : box[1] + box[3], box[0] : box[0] + box[2]])


def _printed_deck(path: Path) -> PrintedDeck:
    import resvg_py

    png = resvg_py.svg_to_bytes(svg_string=gzip.decompress(path.read_bytes()).decode(), width=3250, dpi=96)
    clear = PIL.Image.open(io.BytesIO(bytes(png))).convert("RGBA")
    sheet = np.array(PIL.Image.alpha_composite(PIL.Image.new("RGBA", clear.size, "white"), clear))[..., 2::-1]
    rows = [[f"{rank}-of-{suit}" for rank in PLAYING_RANKS] for suit in PLAYING_SUITS]
    tall = len(sheet) / 5
    pictures = {
        name: sheet[round(y * tall) : round((y + 1) * tall), x * CARD_WIDTH : (x + 1) * CARD_WIDTH][
            3:-3, 3:-3
        ]
        for y, row in enumerate([*rows, ["black-joker", "red-joker", "back"]])
        for x, name in enumerate(row)
    }
    pictures = {name: picture.copy() for name, picture in pictures.items()}
    ace, *courts = list(DECK_LETTERS[path.stem])
    letters = dict(zip(PLAYING_RANKS, [ace, *PLAYING_RANKS[1:10], *courts], strict=True))
    small, large = {}, {}
    for suit in PLAYING_SUITS:
        ink = _ink(pictures[f"3-of-{suit}"])
        rank_box, suit_box = [box for box in _blots(ink) if box[0] < 42][:2]
        small[suit] = _cut(ink, suit_box)
        large[suit] = _cut(ink, next(box for box in _blots(ink) if abs(box[0] + box[2] / 2 - 122) < 15))
    typeface = {}
    for rank, letter in letters.items():
        ink = _ink(pictures[f"{rank}-of-hearts"])
        near = [box for box in _blots(ink) if box[0] < 42 and abs(box[1] - rank_box[1]) < 7]
        if rank != "10" and len(near) == 1 and 0.85 < near[0][3] / rank_box[3] < 1.3 and near[0][2] < 55:
            typeface[letter] = _cut(ink, near[0])
    return PrintedDeck(path.stem, pictures, letters, rank_box, suit_box, typeface, [small, large])


def printed_decks(packages: Path) -> list[PrintedDeck]:
    paths = sorted(packages.glob("*/usr/share/aisleriot/cards/*.svgz"))
    return [_printed_deck(path) for path in paths if path.stem in DECK_LETTERS]


def _font_glyphs(path: Path, wanted: str) -> Typeface:
    from fontTools.ttLib import TTFont

    covered = TTFont(path, lazy=True).getBestCmap() or {}
    font = ImageFont.truetype(path, 90)
    glyphs = {}
    for letter in wanted:
        canvas = PIL.Image.new("L", (200, 200))
        ImageDraw.Draw(canvas).text((30, 20), letter, 255, font)
        if ord(letter) in covered and np.array(canvas).max() > 100:
            glyphs[letter] = tight(np.array(canvas))
    return glyphs


def fonts(packages: Path) -> tuple[list[Typeface], list[Typeface]]:
    """The lettering of every upright text font, and the suit signs of those that have them."""
    unfit = (
        "ital",
        "obli",
        "thin",
        "light",
        "hair",
        "symbols",
        "d05",
        "chor",
        "z003",
        "init",
        "size",
        "math",
    )
    typefaces, pips = [], []
    for path in sorted(packages.glob("fonts-*/usr/share/**/*.[ot]tf")):
        if path.is_symlink() or any(word in path.stem.lower() for word in unfit):
            continue
        glyphs = _font_glyphs(path, LETTERS + "".join(SUIT_SIGNS.values()))
        if all(letter in glyphs for letter in LETTERS if letter != "Д"):
            typefaces.append({letter: glyphs[letter] for letter in LETTERS if letter in glyphs})
        if all(sign in glyphs and glyphs[sign].mean() > 100 for sign in SUIT_SIGNS.values()):
            pips.append({suit: glyphs[sign] for suit, sign in SUIT_SIGNS.items()})
    return typefaces, pips


def stroked(count: int) -> list[Typeface]:
    faces = (stroked_typeface(Random(seed)) for seed in range(count))
    return [{letter: tight(mask) for letter, mask in face.items()} for face in faces]


def _decoded(files: Iterator[bytes], longest: int) -> Iterator[Image]:
    for data in files:
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
        if picture is not None and min(picture.shape[:2]) >= 200 and picture.std() > 6:
            scale = min(1, longest / max(picture.shape))
            yield resized(picture, round(picture.shape[1] * scale), round(picture.shape[0] * scale))


def textures(packages: Path, folders: tuple[str, ...], every: int = 1) -> list[Image]:
    """The game textures in these folders, without their normal, gloss and glow maps."""
    with zipfile.ZipFile(next(packages.glob("ufoai-textures/**/0textures.pk3"))) as archive:
        names = [
            name
            for name in sorted(archive.namelist())
            if name.endswith((".jpg", ".png"))
            and name.split("/")[1].removeprefix("tex_") in folders
            and not Path(name).stem.endswith(("_nm", "_gm", "_sm", "_rm"))
        ]
        return list(_decoded((archive.read(name) for name in names[::every]), 384))


def wallpapers(packages: Path) -> list[Image]:
    patterns = ("mate-backgrounds/**/nature/*.jpg", "plasma-workspace-wallpapers/**/screenshot.*")
    return list(_decoded((p.read_bytes() for each in patterns for p in sorted(packages.glob(each))), 720))


def lenormand(packages: Path) -> list[Image]:
    return list(_decoded((p.read_bytes() for p in sorted(packages.glob("arcanite/images/*/*.*"))), 420))


def _cutouts(root: Path, folders: tuple[str, ...], longest: int) -> Iterator[Image]:
    """Pictures on a clear ground, trimmed, with their alpha channel."""
    for path in sorted(path for folder in folders for path in (root / folder).rglob("*.png")):
        width, height = struct.unpack(">II", path.read_bytes()[16:24])
        if path.is_symlink() or min(width, height) < 90 or width * height > 3e6:
            continue
        picture = np.array(PIL.Image.open(path).convert("RGBA"))[..., [2, 1, 0, 3]]
        x, y, width, height = cv2.boundingRect(np.ascontiguousarray(picture[..., 3]))
        picture = picture[y : y + height, x : x + width].copy()
        if min(width, height) > max(60, width / 2.5, height / 3) and 40 < picture[..., 3].mean() < 235:
            picture[picture[..., 3] == 0, :3] = 128
            scale = min(1, longest / max(width, height))
            yield resized(picture, round(width * scale), round(height * scale))


def drawings(packages: Path) -> list[Image]:
    subjects = ("people", "animals", "plants", "decorations", "unsorted", "food", "tools", "buildings")
    pastimes = ("holiday", "music", "party", "religion", "toys")
    folders = (*subjects, *(f"recreation/{each}" for each in pastimes))
    return list(_cutouts(packages / "openclipart-png/usr/share/openclipart/png", folders, 240))


def objects(packages: Path) -> list[Image]:
    folders = ("animals", "clothes", "food", "hobbies", "household", "plants", "seasonal", "sports", "town")
    return list(_cutouts(packages / "tuxpaint-stamps-default/usr/share/tuxpaint/stamps", folders, 200))
