import re

from playwright.sync_api import expect

from deckseer.recognizer.simulator import Script
from tests.browser.harness import PHONE


def lay(tablet, *cards):
    tablet.tap("Lay cards")
    for each in cards:
        tablet.pick(each)
    tablet.tap("Lay them")


def test_from_first_run_to_a_reading_by_taps(serve, device):
    tablet = device(serve())
    tablet.tap("Set up")
    tablet.tap(re.compile("^Fortuna"))
    tablet.top.get_by_label("Player 1").fill("Ana")
    tablet.top.get_by_label("Player 2").fill("Bram")
    tablet.tap("Next")
    tablet.tap("Start playing")
    tablet.shows("Deal seven each")
    tablet.play("king-of-pentacles")

    lay(tablet, "3-of-cups", "4-of-cups", "5-of-cups", "6-of-cups")
    expect(tablet.page.locator(".fo-meld")).to_contain_text("Cups, 3 to 6")
    tablet.taps = 0
    tablet.tap("Bram's stake")
    tablet.shows("Ana takes Bram's stake")
    assert tablet.taps == 1

    lay(tablet, "9-of-wands", "9-of-swords", "9-of-pentacles")
    tablet.shows("Ana lays a Set")
    tablet.check_accessibility()
    tablet.tap("Nothing")
    tablet.taps = 0
    tablet.tap("Discard")
    tablet.pick("the-tower")
    tablet.tap("No power")
    tablet.shows("Ana goes out")
    assert tablet.taps == 3

    tablet.tap("Ana’s reading")
    tablet.tap("Shuffle and turn three")
    expect(tablet.page.locator(".fo-meaning .eyebrow")).to_have_text(["Past", "Present", "Future"])
    tablet.check_accessibility()


def test_a_meld_and_a_discard_by_video(serve, device, video):
    script = Script("tarot", size=(960, 540), card_length=0.4)
    script.wait(1)
    script.lay("king-of-pentacles", (0.14, 0.45))
    script.lay_row(["3-of-cups", "4-of-cups", "5-of-cups"], (0.5, 0.45), step=0.75)
    script.lay("9-of-wands", (0.15, 0.46), angle=4)
    server = serve(video(script=script))
    server.new_table("fortuna", "Ana", "Bram")
    tablet = device(server)
    tablet.shows("Bram to play", timeout=120_000)
    expect(tablet.page.locator(".camera-name", has_text="✓ Run")).to_be_visible()
    expect(tablet.page.locator(".fo-hand")).to_have_text(["4 cards", "7 cards"])
    assert tablet.taps == 0
    tablet.tap("Bram's stake")
    tablet.shows("Ana takes Bram's stake")


def test_a_phone_checks_a_hand_in_private_and_lays_what_it_finds(server, device):
    ana = server.new_table("fortuna", "Ana", "Bram")["Ana"]
    server.play("king-of-pentacles")
    before = server.view()["history"]
    phone = device(server, "player", player=ana, size=PHONE)
    phone.tap("Check a meld")
    phone.tap("Pick cards")
    for each in ("the-sun", "the-moon", "2-of-cups"):
        phone.pick(each)
    phone.tap("Check")
    expect(phone.top).to_contain_text("It is a meld without 2 of Cups")
    phone.check_accessibility()
    assert server.view()["history"] == before
    phone.tap("Lay it")
    phone.shows("Ana lays a Triumph Pair")


def test_the_checker_judges_a_photo_as_soon_as_it_is_read(server, device):
    server.new_table("fortuna", "Ana", "Bram")
    phone = device(server, size=PHONE)
    read = [{"id": f"{rank}-of-cups", "sure": True} for rank in (3, 4, 5)]
    phone.page.route("**/api/photo/check", lambda route: route.fulfill(json={"cards": read}))
    phone.tap("Check a meld")
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("Take a photo")
    chooser.value.set_files({"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": b"photo"})
    expect(phone.top).to_contain_text("A Run of Cups, 3 to 5")


def test_a_decision_is_set_up_from_the_screen(server, device):
    server.new_table("fortuna", "Ana", "Bram")
    tablet = device(server)
    tablet.tap("A decision")
    for choice in ("Pizza", "<b>Curry</b>"):
        tablet.top.get_by_label("Add a choice").fill(choice)
        tablet.tap("Add")
        expect(tablet.button(f"Withdraw {choice}")).to_be_visible()
    tablet.tap("Done")
    expect(tablet.page.locator(".fo-items .fo-token")).to_have_text(["Pizza", "<b>Curry</b>"])


def test_a_game_that_the_table_deals_is_played_on_a_screen_and_a_phone(server, device):
    bram = server.new_table("fortuna", "Ana", "Bram")["Bram"]
    tablet, phone = device(server), device(server, "player", player=bram, size=PHONE)
    tablet.tap("Play without cards")
    tablet.tap(re.compile("^On the table screen"))
    own = phone.page.locator(".fo-held .card")
    expect(own).to_have_count(7)
    held = own.evaluate_all("all => all.map(each => each.dataset.card)")

    tablet.tap("Show Ana’s hand")
    tablet.tap("Draw from the deck")
    expect(tablet.top.locator(".card")).to_have_count(8)
    assert not [each for each in held if f'"{each}"' in tablet.page.content()]
    minor = tablet.top.locator(".card[data-card*='-of-']:not([data-card='wheel-of-fortune'])").first
    discarded = minor.get_attribute("data-card")
    tablet.tap(minor)
    tablet.tap("Discard")
    tablet.shows("Bram to play")
    expect(tablet.page.locator("dialog")).to_have_count(0)

    phone.tap(re.compile("^Pick up"))
    expect(phone.page.locator(f".fo-held [data-card='{discarded}']")).to_be_visible()
    phone.check_accessibility()
