"""Whole scenes: a table, clutter, cards, hands and a camera."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

import cv2
import numpy as np

from datasets.art.face import Face
from datasets.art.playing import Brand, printed_card
from datasets.art.stock import Stock
from datasets.art.tarot import Printing
from datasets.scenes import camera, clutter, layout
from datasets.scenes.canvas import Canvas, TrueCard
from datasets.scenes.layout import Pose
from deckseer.recognizer.geometry import Array, Image, is_sound, project
from deckseer.rules.cards import PLAYING_DECK, Card

OWNER_STRIDE = 4
#: Courts and jokers vary most between brands, so they are dealt more often.
_PLAYING_WEIGHTS = [{"queen": 1.6, "jack": 1.3, "king": 1.3, None: 3}.get(c.rank, 1) for c in PLAYING_DECK]


@dataclass(frozen=True)
class Scene:
    """`owners` says which of `cards` shows, counting from 1, at every fourth pixel.

    `things` are the corners of the flat things that are not cards.
    """

    jpeg: bytes
    owners: Image
    cards: list[TrueCard]
    things: Sequence[Array] = ()

    def picture(self) -> Image:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


def playing_dealer(stock: Stock, chance: Random) -> Callable[[], Face]:
    """Deals random cards of one random brand, some face down."""
    printer: Callable[[Card], Face] = Brand(stock, chance).card
    if chance.random() < 0.22:
        printer = partial(printed_card, chance.choice(stock.decks), chance=chance)
    backs, share = (
        Printing(stock, chance, chance.uniform(0.63, 0.73)),
        chance.choice([0, 0, 0, 0.1, 0.4, 0.9, 1]),
    )
    return lambda: (
        backs.back()
        if chance.random() < share
        else printer(chance.choices(PLAYING_DECK, _PLAYING_WEIGHTS)[0])
    )


def tarot_dealer(stock: Stock, chance: Random) -> Callable[[], Face]:
    """Deals random cards of one random printing, some face down and some of no known deck."""
    printing = Printing(stock, chance)
    backs, strange = chance.choice([0, 0.1, 0.5, 0.9, 1]), chance.choice([0, 0, 0.3, 1])

    def deal() -> Face:
        if chance.random() < backs:
            return printing.back()
        return (
            printing.unknown() if chance.random() < strange else printing.known(chance.choice([*stock.tarot]))
        )

    return deal


def compose(
    stock: Stock,
    chance: Random,
    size: tuple[int, int],
    view: Array,
    cards: Sequence[tuple[Face, Pose]],
    hands: int = 0,
    margins: tuple[int, int] = (0, 0),
    ground: Image | None = None,
) -> Scene:
    """Photographs these cards on a random table. `view` comes from `layout.view`.

    `margins` are grey, at the sides and at top and bottom, like those that the recogniser adds to a picture.
    """
    canvas = Canvas(clutter.surface(stock, chance, size) if ground is None else ground, chance)
    reach = float(np.abs(project(np.array([[0.0, size[1] / 2]]), np.linalg.inv(view))).max())

    def seen(picture: Image, pose: Pose, height: float) -> Array | None:
        outline = pose.outline(height * picture.shape[1] / len(picture), height)
        in_front = (outline @ view[2, :2] + view[2, 2]).min() > 0.3
        return corners if in_front and is_sound(corners := project(outline, view)) else None

    def put(picture: Image, pose: Pose, height: float) -> list[Array]:
        corners = seen(picture, pose, height)
        return [corners] if corners is not None and canvas.put(picture, corners) else []

    things = []
    for pose in layout.scatter(chance, reach, chance.choice([0, 0, 1, 1, 2]) if cards else 2):
        things += put(clutter.flat_thing(stock, chance), pose, chance.uniform(0.9, 3))
    for face, pose in cards:
        if (corners := seen(face.picture, pose, 1)) is not None:
            canvas.lay(face, corners)
    for pose in layout.scatter(chance, reach, chance.choice([0, 0, 0, 1, 3])):
        put(clutter.trinket(chance), pose, chance.uniform(0.12, 0.35))
    for pose in layout.scatter(chance, reach + 0.4, hands):
        put(clutter.hand(chance), pose, chance.uniform(1.5, 2.2))
    for layer, fill in ((canvas.picture, 114), (canvas.owners, 0)):
        layer[:, : margins[0]] = layer[:, size[0] - margins[0] :] = fill
        layer[: margins[1]] = layer[size[1] - margins[1] :] = fill
    middle = OWNER_STRIDE // 2
    owners = canvas.owners[middle::OWNER_STRIDE, middle::OWNER_STRIDE].copy()
    jpeg = camera.jpeg(camera.photographed(canvas.picture, chance), chance)
    return Scene(jpeg, owners, canvas.truth(), things)


def training_scene(stock: Stock, seed: int, side: int = 320) -> Scene:
    chance = Random(seed)
    playing, style = chance.random() < 0.5, chance.random()
    card_length, margins, tilt = 48 * 6.5 ** chance.betavariate(1.7, 1.6), (0, 0), 55
    if style < 0.14:
        # A whole photo at a glance. It has a card's shape and a card's size, and must not be taken for one.
        card_length = 26 * 4 ** chance.random()
        margins = (chance.randint(50, 95), chance.randint(25, 50))
    poses = layout.arrangement(chance, side / 2 / card_length, playing)
    if style > 0.94:
        # A scan, or a close-up.
        card_length, tilt = chance.uniform(170, 290), chance.choice([0, 30])
        poses = [Pose(chance.gauss(0, 0.01), chance.gauss(0, 0.01), chance.choice([0, 1]) * np.pi)]
        spare = chance.choice([0, 0, chance.uniform(0, 0.2)])
        across, down = (side / 2 - card_length * (half + spare) for half in (0.33 if playing else 0.29, 0.5))
        margins = (max(0, round(across)), max(0, round(down)))
    reach = side / 2 / card_length
    deal = (playing_dealer if playing else tarot_dealer)(stock, chance)
    cards = [(deal(), pose) for pose in poses if max(abs(pose.x), abs(pose.y)) < 1.3 * reach + 0.5][-24:]
    view = layout.view(chance, (side, side), card_length, tilt)
    if not tilt:
        view = np.array([[card_length, 0, side / 2], [0, card_length, side / 2], [0, 0, 1]])
    zoom = float(np.clip(card_length / 150 * 2 ** chance.gauss(0, 0.6), 0.15, 1))
    ground = clutter.surface(stock, chance, (side, side), zoom)
    if chance.random() < 0.2:
        ground = clutter.littered(ground, stock, chance)
    return compose(stock, chance, (side, side), view, cards, chance.choice([0, 0, 0, 1]), margins, ground)
