import re

from playwright.sync_api import expect

from deckseer.rules.cards import MAJORS
from deckseer.service.web.camera import Snapshot
from tests.recognizer.decks.props import encoded, photo, rows_photo, shows


def take_photo(tablet, image):
    with tablet.page.expect_file_chooser() as chooser:
        tablet.tap("Take a photo")
    chooser.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": encoded(image)})


def test_a_deck_is_taught_in_rows_and_card_by_card(serve, device):
    server = serve()
    server.new_table("fate", "Ana")
    tablet = device(server)
    tablet.tap("Menu")
    tablet.tap(re.compile("^Decks"))
    tablet.tap("Teach a new deck")
    tablet.top.get_by_label("Name", exact=True).fill("<b>Osho")
    tablet.top.get_by_label("Wands").fill("Fire")
    tablet.tap("Start the deck")
    expect(tablet.button("2 of Fire, missing")).to_be_attached()

    tablet.tap("In rows")
    take_photo(tablet, rows_photo([MAJORS[:3], MAJORS[3:5]]))
    expect(tablet.top).to_contain_text("Found 5, where 22 were asked for")
    tablet.check_accessibility()
    tablet.tap("Leave out The Emperor")
    tablet.tap("Keep 4")
    expect(tablet.top).to_contain_text("4 of 78 cards")
    tablet.tap("Close")

    tablet.tap("Card by card")
    expect(tablet.top.get_by_role("heading", name="The Emperor")).to_be_visible()
    take_photo(tablet, photo([("the-emperor", 320, 240, 190, 340)]))
    tablet.tap("Turn")
    tablet.tap("Keep")
    expect(tablet.top.get_by_role("heading", name="The Hierophant")).to_be_visible()
    for each in ("the-empress", "the-emperor"):
        assert shows(server.http.get(f"/api/decks/<b>Osho/cards/{each}").content, each)

    tablet.tap("Close")
    expect(tablet.top).to_contain_text("5 of 78 cards")
    tablet.tap("Close")
    tablet.tap("Play with it: <b>Osho")
    expect(tablet.top).to_contain_text("In play")
    assert server.view()["decks"] == ["<b>Osho"]
    tablet.tap("Open <b>Osho")
    tablet.tap("Remove deck")
    tablet.tap("Remove")
    expect(tablet.top.locator(".teach-deck")).to_have_count(1)


def test_a_card_that_is_named_is_learnt_and_the_choice_is_remembered(server, device):
    server.new_table("fate")
    room, tablet = server.camera.room, device(server)
    key = server.camera.lay("unknown", candidates=("3-of-cups", "queen-of-cups"))
    corners = ((249, 120), (391, 120), (391, 360), (249, 360))
    room.camera.keep(key, Snapshot(photo([("the-star", 320, 240, 0, 240)]), corners, False))
    room.hub.changed()

    tablet.tap(tablet.page.get_by_role("switch", name="Learn the cards I name"))
    tablet.page.reload()
    expect(tablet.page.get_by_role("switch")).to_be_checked()
    tablet.taps = 0
    with tablet.page.expect_response("**/learn"):
        tablet.tap("Queen of Cups", tablet.page.locator(".question"))
    tablet.shows("+2")
    assert shows(server.http.get("/api/decks/my-deck/cards/queen-of-cups").content, "the-star")
    assert tablet.taps == 1
    assert server.http.delete("/api/decks/my-deck").is_success
