"""The index reader: the letter and suit in a crop of a card's corner, or that there is none."""

from itertools import islice
from random import Random

import cv2
import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from datasets.art.face import tinted
from datasets.scenes.canvas import TrueCard, TrueIndex
from datasets.scenes.generate import Scene
from datasets.scenes.store import SceneStore
from deckseer.recognizer.geometry import Array, Image, Pyramid, axes, homography_between, project, rectangle
from deckseer.recognizer.reading.crops import INDEX_SIZE, LETTERS, SUITS, index_outline
from deckseer.recognizer.reading.finder import Finder
from deckseer.rules.cards import card
from models.training.layers import Residual, conv, standardised
from models.training.lesson import UNJUDGED, Lesson
from models.training.pool import Pool

Sample = tuple[Image, Array, Array]


class IndexReader(nn.Module):
    """Gives logits for `whole`, `letter` and `suit`, and in `nudge` how the crop should have been cut."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(3, 24, 2, size=5), Residual(24), conv(24, 48, 2), Residual(48), conv(48, 80, 2)),
            *(Residual(80), conv(80, 32, size=1)),
            *(nn.Flatten(), nn.Linear(32 * 24, 160, bias=False), nn.BatchNorm1d(160), nn.ReLU()),
        )
        self.sizes = [1, len(LETTERS), len(SUITS), 4]
        self.head = nn.Linear(160, sum(self.sizes))

    def forward(self, pictures: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.head(self.body(standardised(pictures))).split(self.sizes, 1))


def _turned(vector: Array, turn: float) -> Array:
    return np.asarray(np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]) @ vector)


def _cut(picture: Pyramid, centre: Array, up: Array, chance: Random) -> Image:
    outline = index_outline(centre, up)
    outline += np.outer([-1, 1, 1, -1], outline[1] - outline[0]) * chance.gauss(0, 0.04)
    crop = picture.crop(outline, *INDEX_SIZE)
    if np.hypot(*up) > 11 and chance.random() < 0.2:
        crop = cv2.GaussianBlur(crop, (0, 0), chance.uniform(0.6, 1.5))
    return tinted(crop, chance, 0.06)


def _index(picture: Pyramid, true: TrueCard, index: TrueIndex, chance: Random) -> Sample:
    """A crop as the finder might propose it: a little off in place, size and angle."""
    size, rough = np.hypot(*index.up), chance.choice([0.4, 1, 1.6])
    up = _turned(index.up, chance.gauss(0, 0.12 * rough)) * np.exp(chance.gauss(0, 0.1 * rough))
    centre = index.centre + np.array([chance.gauss(0, 0.1), chance.gauss(0, 0.12)]) * size * rough
    frame = np.array([[-up[1], up[0]], up]) / (up @ up)
    nudge = np.array([*(frame @ (index.centre - centre)), *(frame @ index.up - (0, 1))], np.float32)
    shown = min(index.rank_shown, index.suit_shown)
    whole = 1 if shown >= 0.74 else 0 if shown < 0.4 else UNJUDGED
    letter = LETTERS.index(true.letter) if index.rank_shown > 0.6 and true.letter in LETTERS else UNJUDGED
    suit = SUITS.index(card(true.id).suit or true.id) if index.suit_shown > 0.55 else UNJUDGED
    return _cut(picture, centre, up, chance), np.array([whole, letter, suit]), nudge


def _decoy(picture: Pyramid, scene: Scene, chance: Random) -> Sample | None:
    """A crop of something else: pips, art, a corner that has no index, an index the wrong way up, clutter."""
    centre = np.array([chance.uniform(20, 300), chance.uniform(20, 300)])
    up = _turned(np.array([0, chance.uniform(6, 28)]), chance.uniform(0, 2 * np.pi))
    if scene.cards and chance.random() < 0.8:
        true, style = chance.choice(scene.cards), chance.random()
        up = axes(true.corners)[1] * chance.uniform(0.07, 0.2) * chance.choice([-1, 1])
        place = (chance.random(), chance.random())
        if style < 0.3:
            place = (chance.choice([0.1, 0.9]), chance.choice([0.14, 0.86]))
        elif style < 0.5:
            place = (chance.choice([0.3, 0.5, 0.7]), chance.uniform(0.2, 0.8))
        centre = project(np.array([place]), homography_between(rectangle(1, 1), true.corners))[0]
        if style > 0.8 and true.indices:
            index = chance.choice(true.indices)
            centre, up = (
                index.centre,
                _turned(index.up, chance.choice([np.pi, np.pi, chance.uniform(1.2, 5.1)])),
            )
    return _no_index(picture, scene, centre, up, chance)


def _no_index(picture: Pyramid, scene: Scene, centre: Array, up: Array, chance: Random) -> Sample | None:
    for index in (index for true in scene.cards for index in true.indices):
        near = np.hypot(*(index.centre - centre)) < 0.85 * np.hypot(*index.up)
        if near and index.up @ up > 0.6 * np.hypot(*up) * np.hypot(*index.up):
            return None
    if not (5 < centre.min() < centre.max() < 315 and np.hypot(*up) > 4):
        return None
    return _cut(picture, centre, up, chance), np.array([0, UNJUDGED, UNJUDGED]), np.zeros(4, np.float32)


def _samples(scene: Scene, finder: Finder, chance: Random) -> list[Sample]:
    indices = [
        (true, index)
        for true in scene.cards
        for index in true.indices
        if true.letter != "?" and np.hypot(*index.up) > 5 and max(index.rank_shown, index.suit_shown) > 0.6
    ]
    search = chance.random() < 0.12
    if not (indices or search) and chance.random() < 0.7:
        return []
    picture = Pyramid(scene.picture())
    # Fans are full of tiny indices, and would otherwise crowd out the rest.
    indices = chance.sample(indices, min(len(indices), 10))
    decoys = [_decoy(picture, scene, chance) for _ in range(3)]
    if search:
        # The finder's false marks are the decoys that the reader will really meet.
        marks = finder.look(picture, (0, 0, 320, 320), 0.95).marks
        false = (_no_index(picture, scene, mark.centre, mark.up, chance) for mark in marks)
        decoys += islice(filter(None, false), 8)
    return [_index(picture, *each, chance) for each in indices] + [each for each in decoys if each]


class IndexLesson(Lesson):
    name, outputs, example = "index", ("whole", "letter", "suit", "nudge"), (2, *INDEX_SIZE[::-1], 3)
    rate = 3e-3

    def __init__(self, chance: Random) -> None:
        self.network, self.store, finder = IndexReader(), SceneStore(), Finder(threads=1)
        self.pool = Pool(lambda: _samples(chance.choice(self.store.scenes), finder, chance), chance)

    def refresh(self) -> None:
        self.store.refresh()

    def losses(self) -> dict[str, Tensor]:
        pictures, labels, nudges = self.pool.batch(128)
        whole, letter, suit, nudge = self.predict(pictures)
        judged, real = labels[:, 0] != UNJUDGED, labels[:, 0] == 1
        return {
            "whole": functional.binary_cross_entropy_with_logits(whole[judged, 0], labels[judged, 0].float()),
            "letter": functional.cross_entropy(letter, labels[:, 1]),
            "suit": functional.cross_entropy(suit, labels[:, 2]),
            "nudge": 3 * (nudge - nudges)[real].abs().mean(),
        }
