import re

from playwright.sync_api import expect

from tests.browser.harness import PHONE
from tests.rules.t13.test_packs import HOUSE


def tile(device, name):
    return device.page.get_by_role("region", name=name, exact=True)


def test_from_first_run_to_a_result_by_taps(serve, device):
    tablet = device(serve())
    tablet.tap("Set up")
    tablet.tap(re.compile("^T13"))
    tablet.top.get_by_label("Player 1").fill("Ana")
    tablet.top.get_by_label("Player 2").fill("Bram")
    tablet.tap("Next")
    tablet.tap("Start playing")

    tablet.taps = 0
    tablet.tap("Play on Ana")
    tablet.pick("ace-of-spades")
    tablet.shows("Death on Ana")
    tablet.tap("Crossed")
    tablet.shows("Death, Crossed, on Ana")
    tablet.tap("Bram", tile(tablet, "Whose hand paid?"))
    expect(tile(tablet, "Bram")).to_contain_text("4 of 5")
    assert tablet.taps == 4

    tablet.taps = 0
    tablet.tap("Act", tile(tablet, "Ana"))
    tablet.tap(re.compile("^Talent"))
    tablet.shows("Ana uses a Talent")
    assert tablet.taps == 2
    tablet.play("9-of-clubs", "queen-of-hearts")
    tablet.shows("21 Pips")
    tablet.tap(re.compile("Defence"))
    tablet.shows("44 Pips")
    expect(tablet.page.locator(".subline")).to_have_text("Low Stakes")
    tablet.tap(tablet.page.get_by_role("switch", name=re.compile("^Death applies")))
    tablet.shows("23 Pips")
    tablet.check_accessibility()


def test_a_card_on_a_spot_and_an_ordeal_by_video(serve, device, video):
    server = serve(video("king-of-spades", "9-of-hearts"))
    server.new_table("t13", "Ana")
    zones = [{"kind": "spot", "owner": "m1", "box": [0, 0, 0.5, 1]}]
    assert server.http.patch("/api/settings", json={"zones": zones}).is_success
    server.command("action", {"member": "m1", "purpose": "healing"})
    tablet = device(server)
    tablet.shows("11 Pips", timeout=120_000)
    expect(tablet.page.locator(".camera-name")).to_have_text(["Fear on Ana", "11 Pips"])
    assert tablet.taps == 0


def test_a_face_down_card_is_seen_only_on_the_phone_that_played_it(server, device):
    bram = server.new_table("t13", "Ana", "Bram")["Bram"]
    tablet, phone = device(server), device(server, "player", player=bram, size=PHONE)
    phone.tap("Play on Ana")
    phone.tap(phone.top.get_by_role("switch"))
    phone.pick("queen-of-hearts")
    expect(tile(phone, "Ana")).to_contain_text("Queen of Hearts")
    tablet.shows("Face down on Ana")
    assert "queen" not in tablet.page.content().lower()
    tablet.tap("Act", tile(tablet, "Ana"))
    tablet.tap("Acts without cards")
    tablet.shows("Double Score on Ana")
    phone.check_accessibility()


def test_the_referee_loads_a_pack_adds_a_plot_and_rules_on_its_yarn(server, device):
    server.new_table("t13", "Ana")
    referee = device(server, "gm")
    with referee.page.expect_file_chooser() as chooser:
        referee.tap("Load a pack")
    chooser.value.set_files(
        {"name": "house.toml", "mimeType": "text/plain", "buffer": HOUSE.encode("utf-16")}
    )
    expect(referee.button("Change pack")).to_be_visible()
    referee.play("2-of-spades")
    referee.tap("Ana", tile(referee, "Played on whom?"))
    referee.shows("Trip on Ana")

    referee.tap("Add to the cast")
    referee.top.get_by_label("Name", exact=True).fill("The Flood")
    referee.tap("Plot")
    referee.tap("Add an Annex")
    referee.top.get_by_label("Annex", exact=True).fill("Undertow")
    referee.check_accessibility()
    referee.tap("Add")
    expect(referee.button("Undertow")).to_be_visible()
    referee.tap("Yarn")
    referee.shows("The Flood begins a Yarn")
    referee.play("3-of-clubs")
    referee.tap("Put it to the Referee")
    referee.tap("Allow")
    referee.shows("Yarn allowed")
