"""An evening of Fortuna through the HTTP API: a camera with no zones, the shared screen and two phones."""

import json


def hands(client):
    return [each["hand"] for each in client.game()["players"]]


def test_an_evening_of_fortuna(serve, tmp_path):
    table = serve("fortuna", players=["Ana", "Bram"], data=tmp_path)
    screen, ana, bram = table.screen, table.player("Ana"), table.player("Bram")
    ana.do("stake", {"item": "i1", "name": "The riverboat"})
    bram.do("stake", {"item": "i2", "name": "A silver watch"})
    table.lay("face-down")
    first = table.lay("king-of-pentacles")
    assert screen.headline() == "Ana to play"

    # Ana checks her hand in private, then lays a Run whose last card the camera misreads.
    before = screen.view()
    assert ana.ask("meld", {"cards": ["3 cups", "4 cups", "V", "9 wands"]})["within"][0]["meld"] == "run"
    assert screen.view() == before
    three = table.lay("3-of-cups")
    four = table.lay("4-of-cups", touching=[three])
    misread = table.lay("the-chariot", touching=[four])
    assert "lack the 5 and 6" in screen.game()["loose"][0]["text"]
    screen.do("correct", key=misread, card="hierophant")
    assert screen.headline() == "Ana lays a Run"
    ana.do("take", {"item": "i2"})
    nine = table.lay("9-of-wands", touching=[first])
    assert bram.send("take", {"item": "i1"}).status_code == 400

    # Bram picks up the discard for a Set, extends Ana's Run, steals the watch back and draws two.
    table.take(nine)
    for each in ("9-of-wands", "9-of-swords", "9-of-pentacles", "6-of-cups"):
        table.lay(each)
    bram.do("take", {"item": "i2"})
    assert table.overlay.headline() == "Bram steals a silver watch"
    tower = table.lay("the-tower", touching=[first])
    assert screen.headline() == "Which power?"
    bram.do("power", {"power": "draw-two"})
    assert hands(screen) == [4, 5]
    assert ana.send("draw", {"from": "discards"}).status_code == 409

    # The laptop is restarted, and Ana goes out by taps.
    table.close()
    table = serve(data=tmp_path)
    screen = table.screen
    assert screen.game()["discards"]["top"]["key"] == tower
    screen.tap("sun", "moon", "7 cups", "8 cups", "9 cups")
    assert screen.game()["phase"] == "take"
    screen.do("take", {"item": "i1"})
    screen.do("undo")
    screen.do("take", {"item": "i2"})
    screen.do("decline")
    assert screen.headline() == "Ana goes out"
    assert screen.view()["result"]["text"].endswith(
        "Ana wins a silver watch. The riverboat goes back to Ana."
    )

    screen.do("reading", {"player": "p2"})
    played = {"9-of-wands", "9-of-swords", "9-of-pentacles", "6-of-cups"}
    assert {each["card"] for each in screen.game()["reading"]["cards"]} < played
    table.player("Ana").do("reading", {"question": "Shall I sell the boat?", "private": True})
    for other in (screen, table.overlay, table.player("Bram")):
        assert "sell the boat" not in json.dumps(other.view())
    assert "sell the boat" in table.player("Ana").view()["result"]["text"]

    screen.do("deal")
    assert (screen.game()["turn"], hands(screen), screen.game()["melds"]) == ("p2", [7, 7], [])


def test_dealt_hands_reach_no_other_device_and_survive_a_restart(serve, tmp_path):
    table = serve(data=tmp_path)
    made = table.screen.http.post("/api/tables", json={"game": "fortuna", "players": ["Ana", "Bram"]}).json()
    ana, bram = table.player("Ana"), table.player("Bram")
    told = [table.screen.do("deal", {"cards": "phones"})]
    hand = ana.do("draw")["view"]["game"]["hand"]
    for other in (table.screen, table.overlay, bram):
        asked = other.http.post("/api/ask", json={"kind": "hand", "args": {"player": "p1"}})
        assert asked.status_code == 403
        with other.live() as socket:
            told += [socket.receive_json(), other.view(), other.get("/api/history")]
    assert len(hand) == 8
    assert not [each for each in hand if repr(each) in repr(told)]
    table.close()
    table = serve(data=tmp_path)
    assert (table.room.table.id, table.player("Ana").game()["hand"]) == (made["id"], hand)
