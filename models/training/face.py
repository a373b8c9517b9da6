"""The face reader: what lies inside an outline, and for a playing card what its pips and figure say."""

from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from datasets.art.face import tinted
from datasets.scenes.canvas import TrueCard
from datasets.scenes.generate import Scene
from datasets.scenes.layout import Pose
from datasets.scenes.store import SceneStore
from deckseer.recognizer.geometry import (
    Array,
    Pyramid,
    homography_between,
    is_sound,
    length,
    overlap,
    project,
    rectangle,
)
from deckseer.recognizer.reading.crops import FACE_KINDS, FACE_RANKS, FACE_SIZE, SUITS, face_crop
from deckseer.recognizer.reading.faces import best_outlines
from deckseer.recognizer.reading.finder import Finder
from deckseer.rules.cards import card
from models.training.layers import Residual, conv, standardised
from models.training.lesson import UNJUDGED, Lesson
from models.training.pool import Pool

_UNIT = rectangle(1, 1)


class FaceReader(nn.Module):
    """Gives logits for `kind`, `rank` and `suit`, and in `nudge` where the corners really are."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            conv(3, 16, 2), conv(16, 32, 2), Residual(32), conv(32, 56, 2), Residual(56), conv(56, 96, 2),
            Residual(96),
        )  # fmt: skip
        self.ends = conv(3 * 96, 64, size=1)
        self.neck = nn.Sequential(
            nn.Flatten(), nn.Linear(64 * 24, 160, bias=False), nn.BatchNorm1d(160), nn.ReLU()
        )
        self.sizes = [len(FACE_KINDS), len(FACE_RANKS), len(SUITS), 8]
        self.head = nn.Linear(160, sum(self.sizes))

    def forward(self, pictures: Tensor) -> tuple[Tensor, ...]:
        x = self.body(standardised(pictures))
        # Each place meets its opposite: a playing card says everything twice, and most backs are symmetric.
        opposite = x.flip(2, 3)
        x = self.ends(torch.cat([x, opposite, (x - opposite).abs()], 1))
        return tuple(self.head(self.neck(x)).split(self.sizes, 1))


def _labels(true: TrueCard) -> list[int]:
    if true.kind != "playing" or true.visible < 0.6:
        return [FACE_KINDS.index(true.kind), UNJUDGED, UNJUDGED]
    named = card(true.id)
    return [
        FACE_KINDS.index("playing"),
        FACE_RANKS.index(named.rank or "joker"),
        SUITS.index(named.suit or named.id),
    ]


def _roughened(corners: Array, chance: Random) -> Array:
    """An outline as the finder might give it: mostly close, and now and then of too much or too little."""
    rough = chance.choice([0.005, 0.005, 0.015, 0.015, 0.03, 0.05])
    noise = np.random.default_rng(chance.getrandbits(32)).normal(0, rough, (5, 2))
    if chance.random() < 0.2:
        left, top, right, bottom = (chance.gauss(0, 0.22) for _ in range(4))
        part = np.array([[left, top], [1 + right, top], [1 + right, 1 + bottom], [left, 1 + bottom]])
        corners = project(part, homography_between(_UNIT, corners))
    return np.asarray(corners + (noise[:4] + 0.6 * noise[4]) * length(corners))


def _outlines(scene: Scene, picture: Pyramid, finder: Finder, chance: Random) -> list[Array]:
    """Outlines of cards, of other things and of nothing. Some are the finder's own, mistakes and all."""
    if chance.random() < 0.25:
        found = best_outlines(finder.look(picture, (0, 0, 320, 320), chance.choice([0.65, 0.95])).outlines)
        return [each.corners for each in found if each.doubt < 0.5][:8]
    cards = [true for true in scene.cards if true.visible > chance.uniform(0.35, 0.9)]
    size = chance.uniform(60, 260)
    anywhere = Pose(chance.uniform(90, 230), chance.uniform(90, 230), chance.uniform(0, 7))
    decoys = [anywhere.outline(size * 0.65, size), *(each for each in scene.things if 0 < each.mean() < 320)]
    outlines = [true.corners for true in chance.sample(cards, min(len(cards), 5))]
    return [_roughened(each, chance) for each in [*outlines, chance.choice(decoys)]]


def _sample(scene: Scene, picture: Pyramid, outline: Array, chance: Random) -> tuple[Array, ...]:
    """A crop, its labels, and the way to its card's corners, which is not a number if it has no card."""
    outline = np.roll(outline, chance.choice([0, 2]), 0)
    fits = [overlap(outline, true.corners) * min(1, true.visible / 0.35) for true in scene.cards]
    # In a pile several cards fit, and the one on top is meant.
    best = max(range(len(fits)), key=lambda n: fits[n] * scene.cards[n].visible ** 0.5, default=None)
    labels, nudge = [FACE_KINDS.index("nothing"), UNJUDGED, UNJUDGED], np.full(8, np.nan)
    if best is not None and max(fits) > 0.4:
        true = scene.cards[best]
        labels = _labels(true) if fits[best] > 0.58 else [UNJUDGED] * 3
        places = project(true.corners, homography_between(outline, _UNIT))
        moves = min((np.roll(places, turn, 0) - _UNIT for turn in (0, 2)), key=lambda each: abs(each).sum())
        if abs(moves).max() < 0.7:
            nudge = 10 * moves.ravel()
    return tinted(face_crop(picture, outline), chance, 0.06), np.array(labels), nudge.astype(np.float32)


def _samples(scene: Scene, finder: Finder, chance: Random) -> list[tuple[Array, ...]]:
    picture = Pyramid(scene.picture())
    outlines = (each for each in _outlines(scene, picture, finder, chance) if is_sound(each))
    return [_sample(scene, picture, each, chance) for each in outlines if length(each) > 40]


class FaceLesson(Lesson):
    name, outputs, example = "face", ("kind", "rank", "suit", "nudge"), (2, *FACE_SIZE[::-1], 3)
    rate = 3e-3

    def __init__(self, chance: Random) -> None:
        self.network, self.store, finder = FaceReader(), SceneStore(), Finder(threads=1)
        self.pool = Pool(lambda: _samples(chance.choice(self.store.scenes), finder, chance), chance)

    def refresh(self) -> None:
        self.store.refresh()

    def losses(self) -> dict[str, Tensor]:
        pictures, labels, nudges = self.pool.batch(64)
        kind, rank, suit, nudge = self.predict(pictures)
        placed = nudges[:, 0].isfinite()
        return {
            "kind": 1.5 * functional.cross_entropy(kind, labels[:, 0]),
            "rank": functional.cross_entropy(rank, labels[:, 1]),
            "suit": functional.cross_entropy(suit, labels[:, 2]),
            "nudge": 2 * (nudge[placed] - nudges[placed].clamp(-4, 4)).abs().mean(),
        }
