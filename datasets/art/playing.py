"""Playing cards of brands that don't exist, put together from the parts of those that do."""

from random import Random

import cv2
import numpy as np

from datasets.art import jokers
from datasets.art.face import Colour, Face, any_colour, blank, paper_colour, scrawl, stamp, tinted
from datasets.art.harvest import FOUR_INDICES, PrintedDeck
from datasets.art.stock import Stock
from deckseer.recognizer.geometry import Image, resized
from deckseer.rules.cards import Card

Place = tuple[float, float, float, float]

HEIGHT = 320
COURTS = ("jack", "queen", "king")
#: Ace, Jack, Queen and King in English, French, German, Dutch and Russian.
LANGUAGES = ("AJQK",) * 8 + ("1VDR", "ABDK", "ABVH", "TBДK")
#: Where the pips of the top half lie, as (column, row) from the centre. Those above it are mirrored.
_SIDES, _INNER, _MIDDLE = [(-1, -1), (1, -1)], [(-1, -1 / 3), (1, -1 / 3)], [(-1, 0), (1, 0)]
_MIRRORED: dict[str, list[tuple[float, float]]] = {
    "2": [(0, -1)], "3": [(0, -1)], "4": [*_SIDES], "5": [*_SIDES], "6": [*_SIDES], "7": [*_SIDES],
    "8": [*_SIDES, (0, -0.5)], "9": [*_SIDES, *_INNER], "10": [*_SIDES, *_INNER, (0, -2 / 3)],
}  # fmt: skip
_SINGLE: dict[str, list[tuple[float, float]]] = {
    "3": [(0, 0)], "5": [(0, 0)], "6": [*_MIDDLE], "7": [*_MIDDLE, (0, -0.5)], "8": [*_MIDDLE], "9": [(0, 0)],
}  # fmt: skip


def _corners(x: float, y: float, half: float, size: tuple[int, ...], four: bool) -> list[Place]:
    height, width = size[:2]
    top = [(x, y), (width - x, y)] if four else [(x, y)]
    return [*((a, b, 0, -half) for a, b in top), *((width - a, height - b, 0, half) for a, b in top)]


def _face(picture: Image, card: Card, letter: str, indices: list[Place]) -> Face:
    return Face(picture, "playing", card.id, letter, tuple(indices))


def printed_card(deck: PrintedDeck, card: Card, chance: Random) -> Face:
    """A card of a real deck, as it is printed."""
    source = deck.pictures[card.id]
    margin = chance.randint(0, 9)
    paper = np.median(deck.pictures["2-of-clubs"][::8, ::8], (0, 1)).tolist()
    source = cv2.copyMakeBorder(source, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=paper)
    picture = resized(source, round(HEIGHT * chance.uniform(0.63, 0.73)), HEIGHT)
    across, down = picture.shape[1] / source.shape[1], HEIGHT / source.shape[0]
    top, bottom = deck.rank_box[1] + margin, deck.suit_box[1] + deck.suit_box[3] + margin
    x = (deck.suit_box[0] + deck.suit_box[2] / 2 + margin) * across
    four = deck.name in FOUR_INDICES
    indices = _corners(x, (top + bottom) / 2 * down, (bottom - top) / 2 * down, picture.shape, four)
    letter = deck.letters[card.rank] if card.rank else "?"  # Its joker's mark could be anything.
    return _face(tinted(picture, chance, 0.05), card, letter, indices)


class Brand:
    """One random design, in which any card can be printed."""

    def __init__(self, stock: Stock, chance: Random) -> None:
        self.stock, self.chance = stock, chance
        uniform, pick = chance.uniform, chance.choice
        self.width = round(HEIGHT * uniform(0.61, 0.74))
        self.paper = paper_colour(chance)
        english = [deck for deck in stock.decks if deck.name.startswith(("anglo", "bonded", "gnom"))]
        self.art = pick(english if english and chance.random() < 0.6 else stock.decks)
        special = pick([{}, {}, pick(stock.stroked), pick(stock.stroked), pick(stock.decks).typeface])
        self.typeface = {
            **pick([font for font in stock.fonts if "Д" in font]),
            **pick(stock.fonts),
            **special,
        }
        self.letters = dict(zip(("ace", *COURTS), pick(LANGUAGES), strict=True))
        self.small_pips = pick(stock.font_pips) if chance.random() < 0.15 else pick(pick(stock.decks).pips)
        self.pips = pick(stock.decks).pips[1]
        self.inks = self._inks()
        jumbo = chance.random() < 0.13
        self.rank_height = HEIGHT * (uniform(0.14, 0.22) if jumbo else uniform(0.065, 0.135))
        self.rank_width = self.rank_height * uniform(0.46, 0.88 if not jumbo else 0.7)
        self.suit_height = self.rank_height * uniform(0.5, 0.98)
        self.suit_width = min(self.suit_height * uniform(0.72, 1.05), self.rank_width * 1.35)
        self.gap = self.rank_height * uniform(0.05, 0.3)
        self.x = uniform(5, 13) + self.rank_width * 0.55
        self.top = uniform(8, 20)
        self.inset = self.x + self.rank_width * 0.6 + uniform(0, 7)
        self.four = chance.random() < 0.3
        self.weight = pick([-2, -1, 0, 0, 0, 0, 1, 2])
        self.barcode = chance.random() < 0.08
        self.ornate = chance.random() < 0.12

    def _inks(self) -> dict[str, Colour]:
        uniform = self.chance.uniform
        dark = uniform(0, 50)
        black = (dark + uniform(0, 22), dark + uniform(0, 6), dark)
        red = (uniform(10, 75), uniform(10, 70), uniform(165, 245))
        inks = {"clubs": black, "spades": black, "hearts": red, "diamonds": red}
        green = (uniform(20, 90), uniform(110, 170), uniform(0, 60))
        scheme = self.chance.random()
        if scheme < 0.06:
            inks |= {"clubs": green, "diamonds": (uniform(150, 230), uniform(40, 130), uniform(0, 50))}
        elif scheme < 0.1:
            inks |= {self.chance.choice(["spades", "clubs"]): green, "diamonds": (20, uniform(110, 180), 235)}
        return inks

    def _glyph(self, letter: str, width: float, height: float) -> Image:
        mask = np.pad(self.typeface[letter], 2)
        if self.weight > 0 and mask.mean() < 120:
            mask = cv2.dilate(mask, np.ones((self.weight + 1, self.weight + 2), np.uint8))
        elif self.weight < 0:
            thin = cv2.erode(mask, np.ones((1 - self.weight, 2 - self.weight), np.uint8))
            whole = cv2.connectedComponents((thin > 127).astype(np.uint8))[0] == 2
            mask = thin if whole and thin.mean() > 0.5 * mask.mean() else mask
        narrow = min(1.15, mask.shape[1] / mask.shape[0] / 0.72) ** (1 if letter == "1" else 0.5)
        return resized(mask, round(width * narrow), round(height))

    def _rank(self, letter: str) -> Image:
        if letter != "10":
            tail = self.chance.uniform(1, 1.15) if letter in "QД" else 1
            return self._glyph(letter, self.rank_width, self.rank_height * tail)
        squeeze = self.chance.uniform(0.6, 0.9)
        one, zero = (self._glyph(digit, self.rank_width * squeeze, self.rank_height) for digit in "10")
        if self.chance.random() < 0.45:
            one = np.zeros(
                (len(zero), max(4, round(self.rank_width * self.chance.uniform(0.2, 0.3)))), np.uint8
            )
            one[1:-1, :-2] = 255
        return np.hstack([one, zero])

    def _pip(self, suit: str, size: float) -> Image:
        mask = self.pips[suit]
        mask = resized(mask, round(size * mask.shape[1] / mask.shape[0]), round(size)).copy()
        if self.ornate or (size > 90 and self.chance.random() < 0.7):
            inner = cv2.erode(np.pad(mask, 1), np.ones((5, 5), np.uint8))[1:-1, 1:-1] > 200
            noise = np.random.default_rng(self.chance.getrandbits(32)).random((12, 6), np.float32)
            mask[inner & (cv2.resize(np.hstack([noise, noise[:, ::-1]]), mask.shape[::-1]) > 0.55)] = 0
        return mask

    def _pips(self, picture: Image, rank: str, suit: str) -> None:
        uniform, ink = self.chance.uniform, self.inks[suit]
        x, y = self.width / 2, HEIGHT / 2
        if rank == "ace":
            large = self.chance.random() < (0.7 if suit == "spades" else 0.2)
            stamp(picture, self._pip(suit, uniform(95, 150) if large else uniform(45, 80)), x, y, ink)
            for line in range(self.chance.randint(0, 3) if large else 0):
                scrawl(picture, self.chance, (self.width * 0.25, 250 + 14 * line), uniform(5, 10), ink)
            return
        room = self.width - 2 * self.inset
        size = min(room * uniform(0.3, 0.42), 66)
        across, down = room / 2 - size * uniform(0.36, 0.55), min(HEIGHT * uniform(0.27, 0.335), room * 0.75)
        pip = self._pip(suit, size)
        for column, row in _MIRRORED[rank]:
            stamp(picture, pip[::-1], x - column * across, y - row * down, ink)
        for column, row in _MIRRORED[rank] + _SINGLE.get(rank, []):
            stamp(picture, pip, x + column * across, y + row * down, ink)

    def _figure(self, picture: Image, card_id: str, suit: str) -> None:
        source = self.art.pictures[card_id]
        trim = round(len(source) * self.chance.uniform(0.09, 0.13))
        left = round(self.inset)
        top = round(max(self.top, left * self.chance.uniform(0.7, 1.2)))
        art = resized(source[trim:-trim, 42:-42], self.width - 2 * left, HEIGHT - 2 * top)
        window = picture[top:-top, left:-left]
        window[:] = cv2.multiply(window, tinted(art, self.chance, 0.1), scale=1 / 255)
        pip = self._pip(suit, self.chance.uniform(34, 52))
        x, y = left + pip.shape[1] / 2 + 3, top + len(pip) / 2 + 4
        if self.chance.random() < 0.5:
            picture[top : round(2 * y - top), left : round(2 * x - left)] = self.paper
            stamp(picture, pip, x, y, self.inks[suit])
            picture[HEIGHT // 2 :] = picture[: HEIGHT // 2][::-1, ::-1].copy()
        if self.chance.random() < 0.8:
            frame = self.chance.choice([(30, 20, 20), (140, 60, 20), self.inks[suit]])
            cv2.rectangle(picture, (left, top), (self.width - left, HEIGHT - top), frame, 1)

    def _barcode(self, picture: Image) -> None:
        """The bars by which a bridge club's dealing machine knows the card."""
        bars = np.repeat(self.chance.choices([0, 255], k=14), self.chance.randint(2, 3)).astype(np.uint8)
        mask, x = np.tile(bars, (self.chance.randint(14, 26), 1)), self.inset + len(bars) / 2 + 6
        stamp(picture, mask, x, len(mask) / 2 + 2, (25, 20, 20))
        stamp(picture, mask, self.width - x, HEIGHT - len(mask) / 2 - 2, (25, 20, 20))

    def _joker(self, picture: Image, card: Card, ink: Colour) -> None:
        left, top = round(self.inset * self.chance.uniform(0.7, 1.1)), self.chance.randint(22, 50)
        window = picture[top:-top, left:-left]
        art = jokers.figure(self.stock, self.chance, card.id, (window.shape[1], len(window)), ink)
        window[:] = cv2.multiply(window, art, scale=1 / 255)
        if self.chance.random() < 0.4:
            jokers.add_word(picture, self._glyph, self.chance, ink)
        if self.chance.random() < 0.2:
            gap = self.chance.randint(8, 30)
            cv2.rectangle(picture, (gap, gap), (self.width - gap, HEIGHT - gap), ink, 1)

    def card(self, card: Card) -> Face:
        picture = blank(self.width, HEIGHT, self.paper)
        if self.chance.random() < 0.08:
            corner = (round(self.inset), round(self.inset))
            shade = self.chance.choice([(170, 235, 250), any_colour(self.chance, 190, 255)])
            cv2.rectangle(picture, corner, (self.width - corner[0], HEIGHT - corner[1]), shade, -1)
        ink = self.inks[card.suit or "hearts"] if card.id != "black-joker" else (25, 20, 20)
        if not (card.rank and card.suit):
            self._joker(picture, card, ink)
        elif card.rank not in COURTS:
            self._pips(picture, card.rank, card.suit)
        else:
            self._figure(picture, card.id, card.suit)
        if self.barcode:
            self._barcode(picture)
        if card.rank and card.suit:
            letter = self.letters.get(card.rank, card.rank)
            rank = self._rank(letter)
            suit = resized(self.small_pips[card.suit], round(self.suit_width), round(self.suit_height))
            height = len(rank) + self.gap + len(suit)
            marks = [(rank, len(rank) / 2), (suit, height - len(suit) / 2)]
        else:
            letter = "joker"
            marks, height = jokers.corner_marks(self._glyph, self.chance)
        indices = _corners(self.x, self.top + height / 2, height / 2, picture.shape, self.four)
        for x, y, _, up in indices:
            for mark, down in marks:
                stamp(picture, mark if up < 0 else mark[::-1, ::-1], x, y + up - np.sign(up) * down, ink)
        return _face(picture, card, letter, indices)
