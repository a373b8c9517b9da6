"""A deck at a glance, for a person to check: the contact sheet, and cards that look like each other."""

import io
import unicodedata
from collections.abc import Mapping
from itertools import groupby

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from deckseer.recognizer.decks.deck import Deck
from deckseer.recognizer.decks.library import naming_of
from deckseer.recognizer.decks.order import shown_name, whole_deck
from deckseer.recognizer.photos import PhotoError, load_photo
from deckseer.rules.cards import FACE_DOWN, card
from deckseer.rules.names import USUAL, Naming

_COLUMNS, _WIDTH, _HEIGHT, _GAP, _CAPTION = 14, 140, 238, 10, 36
_GROUND, _INK, _MISSING = "#1b1a22", "#ecebf2", "#f0a860"


def contact_sheet(deck: Deck) -> bytes:
    """A JPEG with a row for each suit, every picture over the card it is taken for, and gaps marked."""
    naming = naming_of(deck)
    cards = whole_deck(list(deck.pictures), naming)
    groups = [list(group) for _, group in groupby(cards, lambda each: card(each).suit)]
    if deck.back:
        groups.insert(0, [*groups.pop(0), FACE_DOWN])
    rows = [group[start : start + _COLUMNS] for group in groups for start in range(0, len(group), _COLUMNS)]
    across, down = _WIDTH + _GAP, _HEIGHT + _CAPTION + 2 * _GAP
    sheet = Image.new("RGB", (_COLUMNS * across + _GAP, len(rows) * down + _GAP), _GROUND)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(14)
    for y, row in enumerate(rows):
        for x, card_id in enumerate(row):
            left, top = _GAP + x * across, _GAP + y * down
            path = deck.back if card_id == FACE_DOWN else deck.pictures.get(card_id)
            try:
                picture = load_photo(path) if path else None
            except PhotoError:
                picture = None
            if picture is None:
                pen.rectangle((left, top, left + _WIDTH, top + _HEIGHT), outline=_MISSING)
                pen.text((left + _WIDTH / 2, top + _HEIGHT / 2), "missing", _MISSING, font, "mm")
            else:
                small = cv2.resize(picture, (_WIDTH, _HEIGHT), interpolation=cv2.INTER_AREA)
                sheet.paste(Image.fromarray(small[..., ::-1]), (left, top))
            for line, caption in enumerate(captions(card_id, naming)):
                pen.text((left + _WIDTH / 2, top + _HEIGHT + 12 + 17 * line), caption, _INK, font, "mm")
    file = io.BytesIO()
    sheet.save(file, "JPEG", quality=88)
    return file.getvalue()


def captions(card_id: str, naming: Naming) -> list[str]:
    """The usual name, and the deck's own if Pillow's font, which has little but ASCII, can spell it."""
    letters = unicodedata.normalize("NFKD", shown_name(card_id, naming))
    own = "".join(each for each in letters if not unicodedata.combining(each))
    usual = shown_name(card_id, USUAL)
    return [usual[:20], *([own[:20]] if own.isascii() and own != usual else [])]


def look_alikes(pictures: Mapping[str, bytes], least: float = 0.8) -> list[tuple[str, str]]:
    """Pairs of cards whose JPEGs show the same face, either way up: one card was probably taken twice."""
    ids = list(pictures)
    if len(ids) < 2:
        return []
    details = np.array([_detail(pictures[each]) for each in ids])
    if len(ids) >= 8:
        details -= details.mean(axis=0)  # What the whole deck shares, such as its frame, says nothing.
    details /= np.maximum(np.linalg.norm(details, axis=1, keepdims=True), 1e-6)
    likeness = np.maximum(details @ details.T, details @ details[:, ::-1].T)
    firsts = np.triu(likeness > least, 1)
    return [(ids[firsts[:, j].argmax()], ids[j]) for j in np.flatnonzero(firsts.any(axis=0))]


def _detail(jpeg: bytes) -> np.ndarray:
    grey = Image.open(io.BytesIO(jpeg)).convert("L").resize((28, 48), Image.Resampling.BOX)
    middle = np.asarray(grey, np.float32)[4:-4, 3:-3]
    detail = middle - cv2.GaussianBlur(middle, (0, 0), 3)
    return np.asarray(detail / max(float(detail.std()), 1e-6)).ravel()
