import re

from playwright.sync_api import expect

from tests.browser.harness import PHONE


def test_from_first_run_to_a_result_by_taps(serve, device):
    tablet = device(serve())
    tablet.shows("Draw a card")
    tablet.tap("Set up")
    tablet.tap(re.compile("^FATE"))
    tablet.top.get_by_label("Player 1").fill("Ana")
    tablet.top.get_by_label("Player 2").fill("Bram")
    tablet.tap("Next")
    tablet.tap("Start playing")
    expect(tablet.page.locator(".fate-sheet h2")).to_have_text(["Ana", "Bram"])
    expect(tablet.button("Set up")).to_be_hidden()

    tablet.tap("Edit Ana")
    tablet.tap("Raise Fight")
    tablet.tap("Raise Fight")
    tablet.tap("Save")
    tablet.taps = 0
    tablet.tap("Fight +2")
    tablet.tap("Opposition Good (+3)")
    expect(tablet.page.locator(".subline")).to_have_text("21% to succeed")
    assert tablet.taps == 2

    tablet.play("king-of-cups", "the-tower", "death")
    tablet.shows("+4")
    expect(tablet.page.locator(".subline")).to_have_text("Critical · Success with style")
    expect(tablet.page.locator(".fate-omens").get_by_role("button")).to_have_accessible_name("The Tower")
    expect(tablet.page.locator("#announcer")).to_contain_text("+4 Critical")
    tablet.check_accessibility()


def test_from_first_run_to_a_result_by_video(serve, device, video):
    server = serve(video("4-of-wands", "the-sun", "queen-of-swords"))
    tablet = device(server)
    tablet.shows("+2", timeout=120_000)
    expect(tablet.page.locator(".camera-name")).to_have_text(["4 of Wands", "The Sun", "Queen of Swords"])
    assert [line["headline"] for line in server.view()["history"] if line["headline"]] == ["+2", "−1"]
    assert tablet.taps == 0

    tablet.tap("Queen of Swords: correct this card")
    tablet.pick("10-of-swords")
    expect(tablet.button("Learn this card")).to_be_visible()
    tablet.tap("Learn 10 of Swords")
    expect(tablet.button("Learn 10 of Swords")).to_be_hidden()
    assert server.http.get("/api/decks/my-deck/cards/10-of-swords").is_success


def test_a_card_that_comes_back_is_a_roll_in_one_tap(server, device):
    server.new_table("fate")
    tablet = device(server)
    server.camera.take(server.camera.lay("10-of-cups"))
    server.camera.lay("10-of-cups")
    expect(tablet.button("New roll: +1")).to_be_visible()
    assert server.view()["chart"]["total"] == 1
    tablet.tap("New roll: +1")
    expect(tablet.button("New roll: +1")).to_be_hidden()
    assert (server.view()["chart"]["total"], tablet.taps) == (2, 1)


def test_a_player_invokes_from_a_phone_and_may_overrule_a_warning(server, device):
    ana = server.new_table("fate", "Ana", "Bram")["Ana"]
    server.command("edit-character", {"character": ana, "aspects": ["Stubborn"]})
    phone = device(server, "player", player=ana, size=PHONE)
    expect(phone.button("Edit Bram")).to_be_hidden()
    phone.play("2-of-cups")
    for _ in range(2):
        phone.tap(re.compile("Stubborn"))
        phone.tap("Add 2")
    expect(phone.top).to_contain_text("already paid for")
    phone.tap("Allow anyway")
    expect(phone.page.locator(".subline")).to_have_text("Fair (+2)")
    assert server.view()["game"]["characters"][0]["fate_points"] == 1
    phone.check_accessibility()
