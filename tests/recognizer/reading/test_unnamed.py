"""Which outlines are cards, and which of those are backs, with no pixels."""

import numpy as np
import pytest

from datasets.scenes.layout import Pose
from deckseer.recognizer.geometry import Pyramid
from deckseer.recognizer.reading import unnamed
from deckseer.recognizer.reading.faces import Face
from deckseer.recognizer.reading.finder import Outline

WIDE, UPRIGHT = (Pyramid(np.zeros((*shape, 3), np.uint8)) for shape in ((360, 640), (640, 380)))


def face(x, y, length, turn=0, back=0.0, nothing=0.0, doubt=0.1):
    corners = Pose(x, y, turn).outline(0.58 * length, length).astype(np.float32)
    outline = Outline(corners, np.array([[x, y]]), length, np.array([1 - back, 0, back]), doubt)
    kinds = np.array([(1 - back) * (1 - nothing), 0, back * (1 - nothing), nothing])
    return Face(outline, corners, kinds, np.zeros(14), np.zeros(6))


def test_a_wide_pictures_own_frame_is_no_card_and_hides_none():
    frame, card = face(320, 180, 630, np.pi / 2, doubt=0.02), face(200, 150, 100)
    assert unnamed.cards_among(WIDE, [frame, card], []) == [card]


def test_a_scan_is_one_card_whatever_its_art_holds():
    scan, detail = face(190, 320, 630), face(190, 200, 100, nothing=0.2)
    assert unnamed.cards_among(UPRIGHT, [detail, scan], []) == [scan]


def test_a_mat_under_a_named_card_is_no_card():
    assert unnamed.cards_among(WIDE, [face(320, 180, 300)], [face(320, 180, 100).corners]) == []


@pytest.mark.parametrize(
    ("doubt", "nothing", "expected"), [(0.45, 0.01, True), (0.2, 0.5, True), (0.45, 0.5, False)]
)
def test_one_networks_doubt_needs_the_other_to_be_sure(doubt, nothing, expected):
    assert unnamed.is_card(face(200, 150, 100, doubt=doubt, nothing=nothing)) == expected


def test_a_doubtful_outline_must_be_the_size_of_the_clear_cards():
    clear, like, tile = face(100, 150, 120), face(300, 150, 110, doubt=0.35), face(500, 150, 75, doubt=0.35)
    assert unnamed.cards_among(WIDE, [clear, like, tile], []) == [clear, like]


@pytest.mark.parametrize(
    ("back", "expected"),
    [(0.99, ("face-down", True, ())), (0.55, ("unknown", False, ("the-sun",)))],
    ids=["a back", "in doubt"],
)
def test_a_card_is_face_down_only_on_good_odds(back, expected):
    seen = unnamed.sighting(WIDE, face(200, 150, 100, back=back), ("the-sun",))
    assert (seen.id, seen.sure, seen.candidates) == expected
