"""How indices and outlines become cards, with no pixels."""

import numpy as np
import pytest

from datasets.scenes.layout import Pose
from deckseer.recognizer.reading.crops import FACE_RANKS, LETTERS, SUITS
from deckseer.recognizer.reading.faces import Face
from deckseer.recognizer.reading.finder import Outline
from deckseer.recognizer.reading.indices import Index
from deckseer.recognizer.reading.playing import playing_cards
from deckseer.recognizer.reading.playing_card import SURE


def chances(names, **given):
    rest = (1 - sum(given.values())) / (len(names) - len(given))
    return np.array([given.get(name, rest) for name in names])


def index(letter, suit, x, y, up=-10, letters=None, heat=0.8):
    letters = chances(LETTERS, **(letters or {letter: 0.999}))
    return Index(
        np.array([x, y], float), np.array([0.0, up]), 1, heat, 0.999, letters, chances(SUITS, **{suit: 0.999})
    )


def face(x, rank, suit):
    """A whole card, 70 by 100, with its top left corner at (x, 0)."""
    corners = Pose(x + 35, 50, 0).outline(70, 100).astype(np.float32)
    cells = np.mgrid[x + 2 : x + 70 : 5, 2:100:5].reshape(2, -1).T
    outline = Outline(corners, cells, 5, np.array([0, 1, 0]), 0.05)
    ranks, suits = chances(FACE_RANKS, **{rank: 0.99}), chances(SUITS, **{suit: 0.99})
    return Face(outline, corners, np.array([0, 1, 0, 0]), ranks, suits)


def read(indices, faces=()):
    return sorted(each.id for each in playing_cards(indices, list(faces)) if each.confidence >= SURE)


@pytest.mark.parametrize(
    ("second", "count"),
    [((63, 85, 10), 1), ((63, 15, -10), 1), ((7, 85, 10), 1), ((20, 15, -10), 2), ((400, 300, -10), 2)],
    ids=["opposite corner", "top right", "bottom left", "next in a fan", "far away"],
)
def test_like_indices_are_one_card_only_where_its_corners_could_be(second, count):
    assert read([index("5", "clubs", 7, 15), index("5", "clubs", *second)]) == ["5-of-clubs"] * count


def test_outlines_tell_twins_that_lie_side_by_side():
    indices = [index("5", "clubs", 7, 15), index("5", "clubs", 87, 15)]
    assert read(indices, [face(0, "5", "clubs"), face(80, "5", "clubs")]) == ["5-of-clubs"] * 2


def test_the_pips_settle_a_blurred_index():
    blurred = index("8", "hearts", 7, 15, letters={"8": 0.55, "3": 0.44})
    assert read([blurred]) == []
    assert read([blurred], [face(0, "3", "hearts")]) == ["3-of-hearts"]


@pytest.mark.parametrize(
    ("other", "cards"),
    [
        ("R", ["jack-of-spades", "king-of-hearts"]),
        ("H", ["king-of-hearts", "queen-of-spades"]),
        ("2", ["2-of-hearts"]),
    ],
    ids=["French", "Dutch", "could be either"],
)
def test_the_other_letters_say_what_a_v_is(other, cards):
    assert read([index("V", "spades", 7, 15), index(other, "hearts", 300, 15)]) == cards


def test_a_faint_index_in_the_midst_of_a_whole_card_is_part_of_its_picture():
    indices = [index("K", "hearts", 7, 15), index("2", "hearts", 35, 50, heat=0.3)]
    assert read(indices, [face(0, "king", "hearts")]) == ["king-of-hearts"]


def test_poor_indices_with_no_outline_do_not_add_up_to_a_sure_card():
    poor = [index("K", "diamonds", *at, letters={"K": 0.8}) for at in ((7, 15), (63, 15), (63, 85, 10))]
    assert [each.id for each in playing_cards(poor, [])] == ["king-of-diamonds"]
    assert read(poor) == []


def test_a_lone_jokers_mark_needs_a_jokers_face():
    mark = index(LETTERS[-1], "red-joker", 7, 15)
    assert read([mark]) == []
    assert read([mark], [face(0, "joker", "red-joker")]) == ["red-joker"]


def test_an_index_just_past_an_outline_that_stopped_short_is_the_same_card():
    indices = [index("9", "spades", 7, 15), index("9", "spades", 63, 118, 10)]
    assert read(indices, [face(0, "9", "spades")]) == ["9-of-spades"]
