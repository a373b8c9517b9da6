"""An evening of T13 through the HTTP API: a camera with zones, the Referee, the shared screen and phones."""

import json

from tests.rules.t13.test_packs import HOUSE

ANA, BRAM, GHOUL = "m1", "m2", "m3"


def piles(client):
    return {spot["name"]: [each["card"] for each in spot["cards"]] for spot in client.game()["spots"]}


def counts(client):
    return [(each["hand"], each["pool"]) for each in client.game()["cast"]]


def test_an_evening_of_t13(serve, tmp_path):
    table = serve("t13", players=["Ana", "Bram"], data=tmp_path)
    gm, screen, ana, bram = table.gm, table.screen, table.player("Ana"), table.player("Bram")
    gm.do("pack", {"text": HOUSE})
    assert bram.send("pack", {"text": HOUSE}).status_code == 403
    gm.do("add", {"name": "The Ghoul", "tier": "grunt"})
    sword = {"name": "Swordplay", "tier": "talent", "draw": 5, "purpose": "attack"}
    ana.do("edit", {"tier": "solo", "chi": 14, "max_chi": 20, "annexes": [sword]})
    ana.do("refill")
    assert counts(screen) == [(7, 0), (5, 0), (1, 0)]

    # Wyrd cards land on spots, and the table is told whose hand paid.
    death = table.lay("ace-of-spades", ("spot", ANA), sideways=True)
    screen.do("cross", {"key": death})
    ana.do("pay", {"key": death})
    assert table.overlay.headline() == "Death on Ana"
    bram.do("card", {"spot": ANA, "face_down": True}, card="2 of spades")
    for other in (screen, ana, table.overlay):
        assert "2-of-spades" not in json.dumps(other.view())
        assert "2 of Spades" not in other.http.get(f"/api/tables/{other.view()['table']['id']}/recap").text
    assert gm.game()["spots"][0]["cards"][0]["hidden_face"] == "2-of-spades"

    # Ana's attack turns Bram's card, Death works again, and a misread card is corrected.
    turned = ana.do("action", {"annex": "Swordplay"})["notes"][-1]
    assert (turned["headline"], piles(screen)["Ana"]) == ("Trip on Ana", ["ace-of-spades"])
    misread = table.lay("6-of-spades", ("lane", "p1"))
    table.lay("queen-of-hearts", ("lane", "p1"))
    screen.do("correct", key=misread, card="9S")
    assert screen.headline() == "44 Pips"
    ana.do("end-turn")
    assert (screen.headline(), counts(screen)[:2]) == ("Ana discards 2", [(6, 1), (4, 0)])

    # The Ghoul's pile is locked. The cards are swept up and the laptop restarted, and the courts stay.
    table.lay("king-of-spades", ("spot", GHOUL))
    bram.do("card", {"spot": GHOUL}, card="JH", sideways=True)
    table.sweep()
    table.close()
    table = serve(data=tmp_path)
    gm, screen, ana = table.gm, table.screen, table.player("Ana")
    assert piles(screen) == {"Ana": ["ace-of-spades"], "Bram": [], "The Ghoul": ["jack-of-hearts"]}
    assert ana.send("card", {"spot": GHOUL}, card="KD").status_code == 409
    gm.do("crisis")
    ana.do("card", {"spot": GHOUL}, card="KD")
    assert "+5 Pips when moving" in screen.view()["result"]["text"]

    # The Referee makes a check in private, and rules on a Yarn.
    gm.do("private", {"on": True})
    gm.do("action", {"member": GHOUL, "purpose": "movement"})
    gm.tap("10D")
    assert (gm.headline(), screen.headline()) == ("17 Pips", "Escape on The Ghoul")
    gm.do("private", {"on": False})
    ana.do("yarn", {"text": "The crypt floods"})
    ana.tap("3C", "8H")
    ana.do("yarn-offer")
    gm.do("yarn-rule", {"allow": True})
    assert (screen.headline(), counts(screen)[0]) == ("Yarn allowed", (3, 1))
