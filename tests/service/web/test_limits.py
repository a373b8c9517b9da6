import re
from functools import partial

import pytest
from starlette.websockets import WebSocketDisconnect

from deckseer.service.table import exports, undo
from deckseer.service.web import devices, guard
from deckseer.service.web.routes import play
from deckseer.service.web.throttle import Throttle
from tests.serving import ok


def test_a_flood_is_refused_from_that_address_alone_and_only_for_a_while(serve, monkeypatch):
    def statuses(client, count):
        return [client.get("/join").status_code for _ in range(count)]

    now = [0.0]
    monkeypatch.setattr(guard, "Throttle", partial(Throttle, clock=lambda: now[0]))
    monkeypatch.setattr(guard, "REQUESTS_AT_ONCE", 5)
    table = serve("fate")
    flooder = table.stranger("192.168.1.66")
    assert statuses(flooder, 6) == [200] * 5 + [429]
    refusal = flooder.get("/api/view").json()
    assert refusal["code"] == "too-fast"
    assert "100 requests a second" in refusal["error"]
    assert statuses(table.stranger(), 1) == [200]
    assert [table.screen.http.get("/api/health").status_code for _ in range(10)] == [200] * 10

    now[0] += 2.5 / guard.REQUESTS_A_SECOND
    assert statuses(flooder, 3) == [200, 200, 429]


def test_wrong_codes_from_many_addresses_are_limited_together(serve, monkeypatch):
    monkeypatch.setattr(devices, "Throttle", partial(Throttle, clock=lambda: 0.0))
    monkeypatch.setattr(devices, "GUESSES", 1)
    table = serve("fate", ["Ana"])
    phone, guessers = table.player("Ana"), [table.stranger(f"192.168.1.{100 + n}") for n in range(11)]
    statuses = [each.post("/api/join", json={"code": "WRONG"}).status_code for each in guessers]
    assert statuses == [403] * 10 + [429]
    assert phone.view()["you"]["player"] == "p1"


def test_a_full_roll_forgets_an_idle_overlay_and_no_seat(serve, monkeypatch):
    monkeypatch.setattr(devices, "MOST_DEVICES", 5)
    table = serve("fate", ["Ana"])
    kept = [table.gm, table.player("Ana"), table.join("table"), table.overlay]
    table.overlay.view()
    idle = [table.join("overlay") for _ in range(3)]
    assert [each.http.get("/api/health").status_code for each in kept + idle] == [200] * 4 + [401, 401, 200]


def test_a_follower_too_many_is_told_so(serve, monkeypatch):
    monkeypatch.setattr(play, "MOST_FOLLOWERS", 0)
    screen = serve("fate").screen
    with screen.live() as socket, pytest.raises(WebSocketDisconnect) as closed:
        rev = socket.receive_json()["rev"]
        socket.receive_json()
    assert (closed.value.code, "0 pages" in closed.value.reason) == (1013, True)
    assert screen.http.get(f"/api/view?after={rev}").status_code == 429


def test_undo_says_how_far_back_it_reaches(serve, monkeypatch):
    monkeypatch.setattr(undo, "REACH", 4)
    screen = serve("fate").screen
    assert screen.send("undo").json()["error"] == "there is nothing to undo"
    screen.tap("2 cups", "3 cups", "4 cups")
    assert [screen.send("undo").status_code for _ in range(2)] == [200, 200]
    assert "nothing to undo in the last" in screen.send("undo").json()["error"]


def test_an_import_whose_state_is_too_large_adds_no_table(serve, monkeypatch):
    monkeypatch.setattr(exports, "_LARGEST_STATE", 100)
    table = serve("fate")
    refusal = table.gm.http.post("/api/tables/import", json=table.gm.get("/api/tables/test/export"))
    assert (refusal.status_code, "state is over the limit" in refusal.text) == (400, True)
    assert table.room.shelf.ids() == ["test"]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"zones": [{"kind": "ignore", "box": [0, 0, 1, 1]}] * 65}, r"^zones has .*the limit is 64$"),
        ({"zones": [{"kind": "ignore", "box": [0, 0, 2, 1]}]}, r"^zones.0.box.2 must be at most 1$"),
        ({"zones": [{"kind": "lane", "box": [0, 0, 1, 1]}]}, r"^zones.0: a lane needs an owner$"),
        ({"facings": {"p1": "north"}}, r"^facings.p1 must be a number$"),
    ],
)
def test_a_bad_setting_is_refused_in_plain_words(table, settings, words):
    assert re.search(words, table.screen.http.patch("/api/settings", json=settings).json()["error"])
    ok(
        table.screen.http.patch(
            "/api/settings", json={"zones": [{"kind": "ignore", "box": [0, 0, 1, 1]}] * 64}
        )
    )


def test_a_photo_in_a_form_is_told_how_to_send_it(table):
    refusal = table.screen.http.post("/api/read", files={"photo": b"\xff\xd8"})
    assert (refusal.status_code, "--data-binary" in refusal.text) == (400, True)
