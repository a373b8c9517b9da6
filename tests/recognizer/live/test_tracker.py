"""Each row is a run of moves on a table without pixels, and the events that it must give."""

from dataclasses import replace

import pytest

from deckseer.recognizer.live.zones import Layout, Zone
from tests.recognizer.live.toy_table import Thing, ToyTable

SUN, MOON, STAR, BACK = "the-sun", "the-moon", "the-star", "face-down"
LEFT, RIGHT = Zone("left", "lane", (0, 0, 0.5, 1)), Zone("right", "lane", (0.5, 0, 1, 1), facing=180)


def lies_for_minutes(table):
    table.lay(SUN, 200)
    table.wait(180)


def nudged_and_turned(table):
    card = table.lay(SUN, 200)
    table.slide(card, 215)
    table.slide(card, 215, angle=20)


def turned_sideways(table):
    table.slide(table.lay(SUN, 200), 200, angle=90)


def slid_away(table):
    table.slide(table.lay(SUN, 200), 900)


def hidden_by_a_hand(table):
    table.lay(SUN, 200)
    table.hide(200, 5)


def drawn_again(table):
    table.take(table.lay(SUN, 200))
    table.lay(SUN, 200)


def covered_and_uncovered(table):
    table.lay(SUN, 200)
    table.take(table.lay(MOON, 204))


def two_lifted_off_a_pile(table):
    table.lay(SUN, 200)
    table.take(table.lay(MOON, 204), table.lay(STAR, 198))


def pile_slid_then_opened(table):
    pile = [table.lay(SUN, 200), table.lay(MOON, 204)]
    table.slide(pile, 800)
    table.take(pile[1])


def waved(table):
    for x in range(100, 1100, 50):
        table.hold(SUN, x, 0.1, steady=False)
    table.wait(1)


def held_quite_still(table):
    table.hold(SUN, 500, 6, steady=True)
    table.wait(1)


def flipped(table):
    table.slide(table.lay(BACK, 200), 200, turn_to=SUN)


def flipped_to_one_side(table):
    table.slide(table.lay(BACK, 200), 330, turn_to=SUN)


def dealt_beside_the_draw_pile(table):
    table.already(BACK, 200)
    table.lay(SUN, 350)


def back_played_on_a_face(table):
    table.lay(SUN, 204)
    table.lay(BACK, 208)


def twins(table):
    table.lay(SUN, 200)
    table.lay(SUN, 600)


def twins_in_a_row(table):
    table.lay(SUN, 200)
    table.lay(SUN, 260)


def three_at_once(table):
    table.lay_together({STAR: 800, SUN: 200, MOON: 500}, hand_on=MOON)


def there_at_start_up(table):
    table.already(SUN, 200)
    table.lay(MOON, 500)


def wallet_on_a_meld(table):
    table.lay(SUN, 200)
    table.lay(MOON, 260)
    table.hide(230, 600, width=300, hand=False)


def swept_up(table):
    table.take(table.lay(SUN, 200), table.lay(MOON, 500))


def never_named(table):
    table.illegible.add(SUN)
    table.lay(SUN, 200)
    table.wait(20)


def named_later(table):
    table.illegible.add(SUN)
    table.lay(SUN, 200)
    table.illegible.clear()
    table.wait(5)


def blurred_and_nudged(table):
    card = table.lay(SUN, 200)
    table.illegible.add(SUN)
    table.slide(card, 260)


def too_big_for_a_card(table):
    table.lay(SUN, 200)
    table.lay("unknown", 700, length=330)


def misread_once(table):
    table.misreads = [MOON]
    table.lay(SUN, 200)


def misread_while_it_lies(table):
    table.lay(SUN, 200)
    table.misreads = [MOON] * 9
    table.hide(200, 1)


def roughly_outlined_under_the_next(table):
    def garble(sighting):
        if sighting.visible == 1:
            return sighting
        return replace(sighting, corners=Thing(SUN, 170, angle=80).corners, estimated=True)

    table.garble = garble
    table.lay(SUN, 200)
    table.lay(MOON, 260)


def drawn_again_after_one_held_at_the_edge(table):
    table.hold(MOON, 1300, 1, steady=True)
    drawn_again(table)


def laid_on_its_twin(table):
    table.lay(SUN, 200)
    table.lay(SUN, 205, heap="grown")


def lifted_off_a_pile_that_was_there_at_start_up(table):
    table.things.append(beneath := Thing(MOON, 205, heap="shrunk"))
    table.already(SUN, 200)
    beneath.landed = table.t
    table.take(table.things[-1])


def white_card_on_a_pile_taken_for_a_white_table(table):
    table.lay(SUN, 200)
    table.misjudged[1] = "bare"
    table.fidgeting = True
    table.lay(MOON, 204)
    table.wait(5)


def back_dealt_while_an_arm_hides_the_draw_pile(table):
    table.already(BACK, 1000)
    table.things.append(Thing("cover", 1000, length=400))
    table.lay(BACK, 200)


def twin_laid_while_an_arm_hides_the_first(table):
    table.lay(SUN, 1000)
    table.things.append(arm := Thing("cover", 1000, length=400, held=True))
    table.lay(SUN, 200)
    table.take(arm)


def under_a_hand_of_the_tables_colour(table):
    table.lay(SUN, 200)
    table.misjudged[1] = "bare"
    table.hide(290, 1.5, hand=False)


def row_slid_onto_the_place_of_its_last_card(table):
    table.slide([table.lay(SUN, 200), table.lay(MOON, 600)], 1000)


def unnoticed_until_a_hand_passed(table):
    table.wait(1)
    table.things.append(pile := Thing(BACK, 200, held=True))
    table.hide(900, 0.3)
    pile.held = False
    table.wait(3)


def wallet_read_as_a_back_before_any_face(table):
    table.already(BACK, 1000)
    table.lay(BACK, 200, length=300)


CASES = {
    laid_on_its_twin: "placed the-sun 1, placed the-sun 2, covered the-sun 1",
    lifted_off_a_pile_that_was_there_at_start_up: "present the-sun 1, present the-moon 2, "
    "removed the-sun 1, uncovered the-moon 2",
    white_card_on_a_pile_taken_for_a_white_table: "placed the-sun 1, placed the-moon 2, covered the-sun 1",
    back_dealt_while_an_arm_hides_the_draw_pile: "present face-down 1, placed face-down 2",
    twin_laid_while_an_arm_hides_the_first: "placed the-sun 1, placed the-sun 2",
    under_a_hand_of_the_tables_colour: "placed the-sun 1",
    row_slid_onto_the_place_of_its_last_card: "placed the-sun 1, placed the-moon 2, moved the-sun 1, "
    "moved the-moon 2",
    unnoticed_until_a_hand_passed: "present face-down 1",
    wallet_read_as_a_back_before_any_face: "present face-down 1",
    drawn_again_after_one_held_at_the_edge: "placed the-sun 1, removed the-sun 1, placed the-sun 2",
    roughly_outlined_under_the_next: "placed the-sun 1, placed the-moon 2",
    lies_for_minutes: "placed the-sun 1",
    nudged_and_turned: "placed the-sun 1",
    turned_sideways: "placed the-sun 1, moved the-sun 1",
    slid_away: "placed the-sun 1, moved the-sun 1",
    hidden_by_a_hand: "placed the-sun 1",
    drawn_again: "placed the-sun 1, removed the-sun 1, placed the-sun 2",
    covered_and_uncovered: "placed the-sun 1, placed the-moon 2, covered the-sun 1, removed the-moon 2, "
    "uncovered the-sun 1",
    two_lifted_off_a_pile: "placed the-sun 1, placed the-moon 2, covered the-sun 1, placed the-star 3, "
    "covered the-moon 2, removed the-star 3, removed the-moon 2, uncovered the-sun 1",
    pile_slid_then_opened: "placed the-sun 1, placed the-moon 2, covered the-sun 1, moved the-sun 1, "
    "moved the-moon 2, removed the-moon 2, uncovered the-sun 1",
    waved: "",
    held_quite_still: "",
    flipped: "placed face-down 1, flipped the-sun 1",
    flipped_to_one_side: "placed face-down 1, flipped the-sun 1",
    dealt_beside_the_draw_pile: "present face-down 1, placed the-sun 2",
    back_played_on_a_face: "placed the-sun 1, placed face-down 2, covered the-sun 1",
    twins: "placed the-sun 1, placed the-sun 2",
    twins_in_a_row: "placed the-sun 1, placed the-sun 2",
    three_at_once: "placed the-sun 1, placed the-moon 2, placed the-star 3",
    there_at_start_up: "present the-sun 1, placed the-moon 2",
    wallet_on_a_meld: "placed the-sun 1, placed the-moon 2",
    swept_up: "placed the-sun 1, placed the-moon 2, removed the-moon 2, removed the-sun 1",
    never_named: "placed unknown 1",
    named_later: "placed unknown 1, named the-sun 1",
    blurred_and_nudged: "placed the-sun 1",
    too_big_for_a_card: "placed the-sun 1",
    misread_once: "placed the-sun 1",
    misread_while_it_lies: "placed the-sun 1",
}


@pytest.mark.parametrize("moves", CASES, ids=lambda moves: moves.__name__)
def test_case(moves):
    table = ToyTable()
    moves(table)
    assert table.story() == CASES[moves]


def test_cards_that_land_at_once_name_one_another():
    table = ToyTable()
    three_at_once(table)
    assert [event.together for event in table.events] == [(2, 3), (1, 3), (1, 2)]


def test_order_and_reversal_are_judged_from_the_zones_facing():
    table = ToyTable(Layout((LEFT, RIGHT)))
    table.lay_together({SUN: 750, MOON: 1000})
    assert [(e.card.id, e.card.zone, e.card.reversed) for e in table.events] == [
        (MOON, "right", True),
        (SUN, "right", True),
    ]


def test_a_short_slide_into_another_zone_is_a_move():
    table = ToyTable(Layout((LEFT, RIGHT)))
    table.slide(table.lay(SUN, 630), 655)
    assert [(event.kind, event.card.zone) for event in table.events] == [
        ("placed", "left"),
        ("moved", "right"),
    ]


def test_an_ignored_zone_is_off_the_table():
    table = ToyTable(Layout((Zone("aside", "ignore", (0, 0, 0.3, 1)),)))
    card = table.lay(SUN, 200)
    assert table.story() == ""
    table.slide(card, 700)
    table.slide(card, 200)
    assert table.story() == "placed the-sun 1, removed the-sun 1"


def test_a_row_is_one_group():
    table = ToyTable()
    for name, x in ((SUN, 200), (MOON, 270), (STAR, 340), ("death", 800)):
        table.lay(name, x)
    assert [card.touching for card in table.tracker.cards] == [(2,), (1, 3), (2,), ()]


def test_a_question_carries_the_best_guesses():
    table = ToyTable()
    never_named(table)
    assert table.events[0].card.candidates[0] == SUN


def test_a_correction_stays_while_the_card_lies_there():
    table = ToyTable()
    card = table.lay(SUN, 200)
    table.tracker.pin(1, MOON)
    table.hide(200, 1)
    table.slide(card, 700)
    table.take(card)
    table.lay(SUN, 200)
    assert table.story() == "placed the-sun 1, moved the-moon 1, removed the-moon 1, placed the-sun 2"


def test_an_answered_question_is_not_answered_again_by_the_camera():
    table = ToyTable()
    table.illegible.add(SUN)
    card = table.lay(SUN, 200)
    table.tracker.pin(1, STAR)
    table.illegible.clear()
    table.slide(card, 700)
    assert table.story() == "placed unknown 1, moved the-star 1"


def test_a_removal_is_reported_though_someone_keeps_fidgeting():
    table = ToyTable()
    card = table.lay(SUN, 200)
    table.fidgeting = True
    table.take(card)
    table.wait(4)
    assert table.story() == "placed the-sun 1, removed the-sun 1"
