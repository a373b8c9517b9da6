"""Simulated frames through the pixel stages and the tracker, with a stand-in for the recogniser."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from datasets.benchmarks.evenings import Evening
from datasets.benchmarks.live_score import score
from deckseer.recognizer.geometry import rectangle, to_corners
from deckseer.recognizer.live.bumps import find_bump
from deckseer.recognizer.live.heaps import compare_heap
from deckseer.recognizer.live.observer import Observer
from deckseer.recognizer.live.surface import Surface
from deckseer.recognizer.live.zones import Layout, Zone
from deckseer.recognizer.simulator import Footage, Script
from deckseer.recognizer.simulator.sprites import card_sprite
from deckseer.recognizer.sources import Frame
from tests.recognizer.live.stand_in import StandIn

SUN, MOON, SIZE = "the-sun", "the-moon", (640, 360)


class Table:
    def __init__(self, kind="tarot", seed=0, **faults):
        self.script = Script(kind, seed=seed, size=SIZE, pause=0.7)
        self.footage = Footage(self.script)
        self.reader = StandIn(self.footage, **faults)
        self.observer = Observer(self.reader)

    def play(self, spoil=lambda image: image):
        """What happens in the moves that were given since the last call."""
        events = []
        while frame := self.footage.read():
            events += self.observer.see(Frame(spoil(frame.image), frame.t))
        return ", ".join(f"{event.kind} {event.card.id}" for event in events)


@pytest.fixture
def table():
    table = Table()
    table.card = table.script.already(SUN)
    table.script.wait(0.5)
    assert table.play() == "present the-sun"
    return table


@pytest.mark.parametrize(
    ("seed", "scenes"),
    [
        (0, ["again", "pile", "flipped"]),
        (3, ["pile", "together", "held"]),
        (4, ["meld", "bumped"]),
        (7, ["nudged", "twins", "dimmed", "hidden"]),
    ],
)
def test_a_generated_evening(seed, scenes):
    evening = Evening(seed, 0, size=SIZE)
    for scene in scenes:
        evening.play_scene(scene)
    observer, events = Observer(StandIn(evening.footage, faults=0.02)), []
    while frame := evening.footage.read():
        events += observer.see(frame)
    result = score(evening.script.answers, events)
    assert (result.errors, result.counts["late"]) == (0, 0), result.faults


def test_a_still_table_is_not_read_though_the_exposure_drifts(table):
    table.reader.regions.clear()
    table.script.dim(0.85, 3)
    table.script.wait(3)
    assert table.play() == ""
    assert table.reader.regions == []


def test_only_the_place_of_a_new_card_is_read(table):
    table.reader.regions.clear()
    table.script.lay(MOON, (0.15, 0.5))
    assert table.play() == "placed the-moon"
    assert max(right for _, _, right, _ in table.reader.regions) < 0.4 * SIZE[0]


def test_hunting_focus_is_nothing(table):
    table.script.hunt_focus(2, pixels=2.6)
    assert table.play() == ""


def test_a_pile_that_is_first_noticed_after_the_focus_hunts_is_no_draw():
    table = Table()
    table.script.already(SUN, face_down=True)
    table.script.wait(1.5)
    table.reader.read, read = (lambda *_, **__: []), table.reader.read
    assert table.play() == ""
    table.reader.read = read
    table.script.hunt_focus(4.5, pixels=2.4)
    assert table.play() == "present face-down"


def test_a_card_laid_on_its_twin_is_a_draw_and_a_nudge_is_not(table):
    table.script.slide(table.card, (0.505, 0.455))
    assert table.play() == ""
    table.script.lay(SUN, (0.513, 0.46))
    assert table.play() == "placed the-sun, covered the-sun"


def test_a_corner_that_a_finger_hid_is_no_twin():
    after = cv2.copyMakeBorder(
        card_sprite(SUN, "tarot", (120, 200), {})[..., :3],
        30,
        30,
        30,
        30,
        cv2.BORDER_CONSTANT,
        value=(50,) * 3,
    )
    before = cv2.circle(after.copy(), (150, 230), 55, (50,) * 3, -1)
    corners = to_corners(rectangle(120, 200) + 30)
    assert compare_heap((before, corners), after, corners) is None


def test_lifting_the_top_of_a_pile_that_was_there_at_start_up_is_no_draw():
    table = Table()
    table.script.already(MOON, (0.494, 0.45), angle=2)
    table.script.wait(1)
    table.script.take(table.script.already(SUN))
    assert table.play() == "present the-sun, present the-moon, removed the-sun, uncovered the-moon"


@pytest.mark.parametrize("colour", [(2, 2, 2), (70, 90, 140)])
def test_darkness_or_a_covered_lens_removes_nothing(table, colour):
    table.reader.read = lambda *_, **__: []
    table.script.wait(5)
    assert table.play(lambda image: np.full_like(image, colour)) == ""
    table.script.wait(1)
    assert table.play() == ""


def test_a_bump_moves_no_card_out_of_its_zone(table):
    table.observer.set_layout(Layout((Zone("left", "lane", (0, 0, 0.51, 1)),)))
    table.script.bump(22, 8, 1)
    assert table.play() == ""
    (card,) = table.observer.cards
    assert card.zone == "left"
    assert np.mean(card.corners, 0) == pytest.approx((342, 170), abs=3)
    table.script.take(table.card)
    assert table.play() == "removed the-sun"


def test_one_card_carried_across_a_plain_table_is_no_bump():
    def view(*cards):
        script = Script("playing", seed=789, size=SIZE)
        for card in cards:
            script.already(*card)
        return Footage(script).read().image

    others = ("2-of-hearts", (0.2, 0.7)), ("3-of-diamonds", (0.7, 0.7))
    surface = Surface(view(("8-of-clubs", (0.2, 0.25)), *others), 0)
    surface.update(view(("8-of-clubs", (0.65, 0.25))), 1)
    everywhere = to_corners(rectangle(*SIZE))
    assert find_bump(surface, [everywhere], unhandled=True) is None


def test_someone_fidgeting_at_the_edge_holds_up_no_draw(table):
    def with_an_elbow(image):
        sway = round(12 * np.sin(table.footage.now * 5))
        return cv2.circle(image, (620 + sway, 200), 70, (120, 60, 50), -1)

    table.script.lay(MOON, (0.2, 0.5))
    assert table.play(with_an_elbow) == "placed the-moon"


def test_the_place_that_a_sheet_has_left_is_not_taken_for_an_arm():
    table = Table("playing", seed=5)
    sheet = table.script.put("sheet", (0.43, 0.6), angle=20)
    table.script.wait(1)
    table.script.take(sheet)
    table.script.lay("2-of-spades", (0.43, 0.7))
    table.script.wait(-0.3)
    assert table.play() == "placed 2-of-spades"


def test_a_white_card_in_a_row_is_not_taken_for_a_white_table():
    table = Table("playing", seed=705)
    table.script.lay_row(["king-of-diamonds", "4-of-diamonds", "8-of-hearts"], step=0.68)
    table.script.wait(8)
    assert table.play() == "placed king-of-diamonds, placed 4-of-diamonds, placed 8-of-hearts"


def test_a_card_held_perfectly_still_is_no_draw(table):
    table.script.hold([MOON], (0.2, 0.5), 2, tremble=0)
    assert table.play() == ""


def test_a_card_that_the_recogniser_never_finds_is_a_question_or_a_back(table):
    table.reader.read = lambda *_, **__: []
    table.script.lay(MOON, (0.2, 0.5), angle=20)
    table.script.lay(MOON, (0.8, 0.5), angle=-8, face_down=True)
    assert table.play() == "placed unknown, placed face-down"


@pytest.mark.parametrize("scale", [0.2, 1.6])
def test_a_back_whose_outline_is_guessed_at_the_wrong_size_is_still_drawn(table, scale):
    def rescaled(sighting):
        middle = np.array(sighting.centre)
        corners = to_corners(middle + scale * (sighting.corners - middle))
        return replace(sighting, id="unknown", sure=False, corners=corners, estimated=True)

    read = table.reader.read
    table.reader.read = lambda *given, **named: [rescaled(each) for each in read(*given, **named)]
    table.script.lay(MOON, (0.2, 0.5), angle=-8, face_down=True)
    assert table.play() == "placed face-down"


def test_a_turned_card_teaches_its_back_to_this_recogniser_and_the_next(table):
    table.script.flip(table.script.lay(MOON, (0.2, 0.5), face_down=True))
    assert table.play() == "placed face-down, flipped the-moon"
    (back,) = table.reader.backs
    blue, _, red = back[30:-30, 25:-25].mean((0, 1))
    assert blue > red
    table.observer.set_reader(following := StandIn(table.footage))
    assert len(following.backs) == 1


def test_cards_that_came_while_the_source_was_lost_are_not_played(table):
    table.script.take(table.card)
    table.script.lay(MOON, (0.2, 0.5))
    while table.footage.read():
        pass
    table.observer.resume()
    table.script.wait(1.5)
    assert sorted(table.play().split(", ")) == ["present the-moon", "removed the-sun"]


def test_a_card_keeps_its_track_when_the_picture_changes_size(table):
    table.reader.read = lambda *_, **__: []
    table.script.wait(1.5)
    assert table.play(lambda image: cv2.resize(image, (960, 540))) == ""
    (card,) = table.observer.cards
    assert np.mean(card.corners, 0) == pytest.approx((480, 243), abs=3)
