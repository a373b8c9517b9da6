import re

from playwright.sync_api import expect

from tests.browser.harness import PHONE, PORTRAIT

STATS = {"STR": 2, "CON": 4, "DEX": 3, "INT": 4, "POW": 3}


def seated(server):
    """Opens a table where Ana has an agent, and answers her id."""
    ana = server.new_table("delta-green", "Ana", "Bram")["Ana"]
    server.command("agent", {"agent": ana, "stats": STATS, "skills": {"Search": 2}})
    return ana


def set_up(tablet):
    tablet.tap("Set up")
    tablet.tap(re.compile("^Delta Green"))
    tablet.top.get_by_label("Player 1").fill("Ana")
    tablet.top.get_by_label("Player 2").fill("Bram")
    tablet.tap("Next")
    tablet.tap("Start playing")


def test_from_first_run_to_a_result_by_taps(serve, device):
    tablet = device(serve())
    set_up(tablet)
    tablet.tap("Create agent")
    tablet.top.get_by_label("Agent’s name").fill("<b>Marlowe")
    for name in ("INT", "INT", "Forensics", "Forensics"):
        tablet.tap(f"Raise {name}")
    expect(tablet.top.get_by_role("status")).to_have_text("13 of 16 points left, and 2 skill cards")
    tablet.tap("Save")
    tablet.tap(re.compile("^Bram"), tablet.page.locator(".dg-roster"))

    tablet.taps = 0
    tablet.tap(re.compile("^<b>Marlowe"))
    tablet.tap("Check Forensics: 2 cards, 44%")
    tablet.shows("Draw 2")
    assert tablet.taps == 2

    tablet.tap("Pick card")
    tablet.pick("2-of-cups")
    expect(tablet.top).to_contain_text("card 2 of 2")
    tablet.pick("the-moon")
    tablet.shows("Failure")
    tablet.tap(re.compile("^Spend 2 EXAMINE"))
    tablet.shows("1 more")
    tablet.play("the-sun")
    tablet.shows("Success")
    tablet.check_accessibility()


def test_cards_from_a_video_are_claimed_by_one_tap(serve, device, video):
    server = serve(video("4-of-wands", "the-star"))
    ana = server.new_table("delta-green", "Ana")["Ana"]
    server.command("agent", {"agent": ana, "stats": STATS})
    tablet = device(server)
    expect(tablet.page.locator(".banner .eyebrow")).to_have_text("2 cards held", timeout=120_000)
    tablet.tap(re.compile("^Check DEX"))
    tablet.shows("Success")
    assert (server.view()["result"]["cards"], tablet.taps) == (["4-of-wands", "the-star"], 1)


def test_a_san_loss_from_a_phone_to_the_handlers_desk(server, device):
    phone = device(server, "player", player=seated(server), size=PHONE)
    handler = device(server, "gm")
    phone.tap("SAN check")
    phone.tap("1d6/1d20")
    handler.shows("Draw 1")
    server.play("4-of-swords", "temperance")
    phone.tap("Let it stand")
    phone.tap("Holds on")

    handler.tap("Take cards")
    expect(handler.page.locator(".dg-leaving .card")).to_have_count(14)
    taken = handler.page.locator(".dg-leaving .card").evaluate_all(
        "all => all.map(each => each.dataset.card)"
    )
    handler.check_accessibility()
    handler.tap("14 cards taken out")
    phone.shows("A new Disorder")
    assert not [each for each in taken if each in phone.page.content()]

    phone.tap("Name it")
    phone.top.get_by_label("What is it?").fill("Dread")
    phone.tap("Save")
    phone.tap("Dread")
    expect(phone.button("Check Search: 1 card, 26%")).to_be_visible()
    expect(handler.button("Check Search: 1 card, 31%")).to_be_visible()

    handler.tap("Open Ana’s deck")
    handler.tap("Recover 1")
    expect(phone.page.locator(".dg-figure")).to_have_text("65")


def test_a_fight(server, device):
    ana = seated(server)
    tablet = device(server, size=PORTRAIT)
    tablet.tap("SAN check")
    tablet.tap("0/1d4", tablet.top.get_by_role("region", name="Bram"))
    expect(tablet.page.locator(".banner .eyebrow")).to_have_text("Bram · SAN · 0/1d4")
    assert tablet.taps == 2

    server.command("opposed", {"sides": [{"agent": ana, "skill": "Search"}, {"name": "Ghoul", "rating": 1}]})
    server.play("2C", "3C", "9W")
    tablet.shows("Ghoul wins")
    tablet.tap(re.compile("^Ana: spend 2 EXAMINE"))
    tablet.shows("Ana draws 1")
    server.play("hermit")
    tablet.shows("Ana wins")

    tablet.tap("Initiative")
    tablet.top.get_by_label("Name of opponent 1").fill("Ghoul")
    tablet.tap("Draw")
    tablet.shows("Ana draws 3")
    server.play("2C", "3C", "4C", "star", "2W", "world")
    tablet.shows("Ghoul goes first")
    tablet.tap("Next turn")
    expect(tablet.page.locator(".dg-order [aria-current=step]")).to_have_text("Bram")

    tablet.tap("Damage")
    tablet.tap(re.compile("^Lethal"))
    expect(tablet.page.locator(".subline")).to_have_text("18% to kill")
    server.play("death")
    tablet.tap("Spend 1 ENDURE to redraw")
    tablet.tap("Real dice")
    tablet.tap("12")
    tablet.tap("Confirm death")
    tablet.shows("Ana dies")
    expect(tablet.button("New agent")).to_be_visible()
