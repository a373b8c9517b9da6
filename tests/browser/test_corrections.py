"""The tap budgets for putting a draw right."""

import re

import pytest
from playwright.sync_api import expect

from deckseer.recognizer.live import CardEvent, TableCard
from deckseer.service.web.bridge import Bridge
from tests.serving import SQUARE


@pytest.fixture
def tablet(server, device):
    server.new_table("fate")
    return device(server)


def test_correcting_inserting_and_deleting_take_two_taps_and_undo_one(server, tablet):
    def taps_to_show(headline):
        tablet.shows(headline)
        taps, tablet.taps = tablet.taps, 0
        return taps

    server.camera.lay("5-of-cups")
    assert taps_to_show("−1") == 0

    tablet.tap("5 of Cups: correct this card")
    tablet.pick("queen-of-cups")
    assert taps_to_show("+2") == 2

    tablet.tap("Insert a card before Queen of Cups")
    tablet.pick("king-of-wands")
    assert taps_to_show("+4") == 2

    tablet.tap("King of Wands: correct this card")
    tablet.tap("Delete")
    assert taps_to_show("+2") == 2

    tablet.tap("Undo")
    assert taps_to_show("+4") == 1
    tablet.tap("Redo")
    assert taps_to_show("+2") == 1


def test_an_unsure_card_is_one_tap(server, tablet):
    server.camera.lay("unknown", candidates=("the-tower", "temperance"))
    server.camera.lay("3-of-cups")
    question = tablet.page.locator(".question")
    expect(question).to_contain_text("1 later card waits")
    tablet.check_accessibility()
    tablet.tap("Temperance", question)
    tablet.shows("+3")
    expect(question).to_be_hidden()
    assert tablet.taps == 1


def lay_together(server, *pair):
    room, bridge = server.camera.room, Bridge()
    for track, card in enumerate(pair):
        bridge.play(room.table, CardEvent(0, "placed", TableCard(track, card, SQUARE), together=(1 - track,)))
    room.hub.changed()


def test_cards_that_landed_at_once_all_show_and_swap_in_one_tap(server, tablet):
    lay_together(server, "2-of-cups", "queen-of-cups")
    tablet.shows("+2")
    expect(tablet.page.locator(".alongside li")).to_have_text(["−2"])

    lay_together(server, "ace-of-cups", "king-of-cups")
    tablet.shows("−3")
    expect(tablet.page.locator(".alongside")).to_be_hidden()
    tablet.tap("Swap order")
    tablet.shows("+3")
    assert tablet.taps == 1


def test_the_picker_works_by_keyboard(tablet):
    tablet.page.keyboard.press("/")
    search = tablet.top.get_by_label("Search for a card")
    search.press_sequentially("kn coins")
    search.press("Enter")
    tablet.shows("+2")
    expect(tablet.button(re.compile("^Knight of Pentacles"))).to_be_visible()
    tablet.page.keyboard.press("Control+z")
    tablet.shows("Draw a card")
