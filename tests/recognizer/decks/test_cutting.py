import cv2
import numpy as np
import pytest

from deckseer.recognizer.decks.cutting import cut_card
from deckseer.recognizer.decks.rows import cut_rows
from deckseer.recognizer.photos import decode_photo
from deckseer.rules.cards import MAJORS
from deckseer.rules.errors import InvalidError
from tests.recognizer.decks.props import CLOTH, encoded, outlines, photo, rows_photo, scan, shows

INNER_ART = ((10, 10), (132, 10), (132, 230), (10, 230))
A_SHAPE_IN_THE_ART = ((40, 50), (100, 60), (85, 170), (25, 160))


@pytest.mark.parametrize("found", [[], [INNER_ART], [A_SHAPE_IN_THE_ART]])
@pytest.mark.parametrize("card_id", ["the-sun", "3-of-swords"])
def test_a_scan_is_kept_whole_whatever_is_outlined_in_it(card_id, found):
    assert shows(cut_card(scan(card_id), lambda _: found).choose().jpeg, card_id)


@pytest.mark.parametrize(("margin", "colour"), [((20, 12), 0), ((40, 150), 0), ((90, 60), 120)])
def test_a_scans_margin_goes(margin, colour):
    down, across = margin
    padded = cv2.copyMakeBorder(
        scan("death"), down, down, across, across, cv2.BORDER_CONSTANT, value=[colour] * 3
    )
    assert shows(cut_card(padded, lambda _: []).choose().jpeg, "death")


@pytest.mark.parametrize("size", [(640, 480), (405, 720), (720, 405)])
@pytest.mark.parametrize("degrees", [0, -40])
def test_a_photo_is_cut_to_its_card(size, degrees):
    image = photo([("death", size[0] / 2, size[1] / 2, degrees, 320)], size)
    image[:, :8] += np.uint8(30)
    cut = cut_card(image, outlines).choose()
    assert shows(cut.jpeg, "death")
    assert not cut.sideways


@pytest.mark.parametrize("found", [[], [((215, 95), (420, 120), (380, 400), (200, 380))]])
def test_edges_stand_in_for_the_finder_and_correct_it(found):
    image = photo([("the-sun", 320, 240, 8, 330)])
    assert shows(cut_card(image, lambda _: found).choose().jpeg, "the-sun")


def test_a_close_up_is_no_scan_though_it_has_a_cards_shape():
    image = photo([("the-sun", 200, 300, 1, 540)], (400, 600))
    grain = np.random.default_rng(0).integers(0, 50, image.shape, np.uint8)
    image += grain * (image == CLOTH).all(axis=2, keepdims=True)
    assert shows(cut_card(image, lambda _: []).choose().jpeg, "the-sun")


def test_on_a_striped_cloth_at_most_the_border_is_lost():
    image = photo([("the-sun", 320, 240, 8, 330)])
    image[::12][(image[::12] == CLOTH).all(axis=2)] = 140
    cut = decode_photo(cut_card(image, lambda _: []).choose().jpeg, "cut")
    bordered = cv2.copyMakeBorder(cut, 27, 27, 27, 27, cv2.BORDER_CONSTANT, value=(245, 245, 245))
    assert any(shows(encoded(each), "the-sun") for each in (cut, bordered))


def test_cards_that_the_finder_misses_in_rows_are_still_found():
    found = cut_rows(rows_photo([MAJORS[:3], MAJORS[3:5]]), lambda image: outlines(image)[:1])
    assert [len(row) for row in found] == [3, 2]
    assert shows(found[1][0].jpeg, MAJORS[3])


def test_a_thing_that_lies_askew_to_the_rows_is_left_out():
    image = rows_photo([MAJORS[:3], MAJORS[3:5]])
    cards = outlines(image)
    askew = cv2.boxPoints(((900, 620), cv2.minAreaRect(np.array(cards[0], np.float32))[1], 50))
    found = cut_rows(image, lambda _: [*cards, tuple(map(tuple, askew))])
    assert [len(row) for row in found] == [3, 2]


def test_a_card_half_lost_in_glare_is_cut_out_whole():
    image = photo([("the-sun", 320, 240, 5, 300)])
    veil = np.clip((260 - np.arange(len(image))) / 60, 0, 0.96)[:, None, None]
    glared = (image * (1 - veil) + 240 * veil).astype(np.uint8)
    cut, clean = (decode_photo(cut_card(each, lambda _: []).choose().jpeg, "cut") for each in (glared, image))
    lower = [
        cv2.resize(each[420:].mean(axis=2), (16, 8), interpolation=cv2.INTER_AREA) for each in (cut, clean)
    ]
    assert np.corrcoef(lower[0].ravel(), lower[1].ravel())[0, 1] > 0.9


def test_a_framed_picture_behind_the_card_is_not_the_card():
    image = photo([("the-sun", 320, 240, 5, 260)])
    found = outlines(image)
    cv2.rectangle(image, (30, 40), (610, 440), (250, 250, 250), 5)
    assert shows(cut_card(image, lambda _: found).choose().jpeg, "the-sun")


def test_the_card_in_the_middle_is_the_one_meant():
    image = photo([("death", 330, 240, 5, 260), ("the-sun", 90, 150, 0, 280)])
    assert shows(cut_card(image, outlines).choose().jpeg, "death")


@pytest.mark.parametrize(
    ("degrees", "top"), [(-85, None), (-95, None), (85, "right"), (95, "right"), (170, "down")]
)
def test_which_end_is_up(degrees, top):
    cut = cut_card(photo([("death", 320, 240, degrees, 320)]), outlines, top).choose()
    assert shows(cut.jpeg, "death")
    assert cut.sideways == (top is None)


@pytest.mark.parametrize(("quarters", "top"), [(1, None), (3, "right"), (2, "down")])
def test_a_scan_is_turned_upright(quarters, top):
    assert shows(cut_card(np.rot90(scan("death"), quarters).copy(), None, top).choose().jpeg, "death")


def test_a_photo_with_no_card_is_not_taken_for_a_scan_among_photos():
    size = (405, 720)
    grain = np.random.default_rng(0).integers(0, 45, (36, 20, 3), np.uint8)
    images = [
        photo([("death", 200, 360, degrees, 300)], size) + cv2.resize(grain, size) for degrees in (9, 20, 30)
    ]
    empty = cut_card(cv2.resize(grain * 5, size), lambda _: [])
    assert empty.choose([empty, *(cut_card(each, outlines) for each in images)]) is None


@pytest.mark.parametrize("image", [photo([]), scan("death")[:20, :12]])
def test_blank_and_tiny_pictures_are_refused(image):
    with pytest.raises(InvalidError):
        cut_card(image, outlines)


@pytest.mark.parametrize(("quarters", "top"), [(0, None), (1, None), (3, "right")])
def test_sloping_rows_are_read_in_order(quarters, top):
    rows = [MAJORS[:7], MAJORS[7:9]]
    image = rows_photo(rows)
    image[600:690, 900:945] = 255  # A slip of paper.
    found = cut_rows(np.rot90(image, quarters).copy(), outlines, top)
    assert [len(row) for row in found] == [7, 2]
    assert all(
        shows(cut.jpeg, each) for cut, each in zip((c for row in found for c in row), MAJORS, strict=False)
    )
