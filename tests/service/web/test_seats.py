import pytest

from tests.serving import Client, ok

PATHS = ("/api/view", "/api/history", "/api/tables/test/recap")
ELSEWHERE = "192.168.1.51"


@pytest.fixture
def table(table):
    """Ana has her seat, and has been told a secret."""
    table.player("Ana")
    table.gm.do("whisper", {"text": "the butler"})
    return table


def knows(client):
    return any("butler" in client.http.get(path).text for path in PATHS)


def answer(client, newcomer, allow):
    return client.http.post(f"/api/devices/{newcomer.view()['you']['device']}/seat", json={"allow": allow})


@pytest.mark.parametrize("choice", [{"player": "p1"}, {"new_player": "ANA"}])
def test_a_second_device_waits_for_a_taken_seat_and_learns_nothing(table, choice):
    check = ok(table.stranger().post("/api/join/check", json={"code": table.room.devices.join_code}))
    assert [each["taken"] for each in check["players"]] == [True, False]
    second = table.join("player", ELSEWHERE, **choice)
    view = second.view()
    assert (view["you"]["player"], view["you"]["waiting"], view["newcomers"]) == (None, "p1", [])
    assert "Another device has Ana's seat" in view["notice"]
    assert (knows(table.player("Ana")), knows(second)) == (True, False)


def test_only_those_whom_the_join_code_cannot_make_may_let_it_in(table):
    second = table.join("player", ELSEWHERE, player="p1")
    for client in (second, table.player("Bo"), table.join("table"), table.overlay):
        assert (client.view()["newcomers"], answer(client, second, True).status_code) == ([], 403)
    for client in (table.gm, table.screen, table.player("Ana")):
        assert [each["player"] for each in client.view()["newcomers"]] == ["p1"]
    with second.live() as socket:
        assert "butler" not in socket.receive_text()
        ok(answer(table.screen, second, True))
        view = socket.receive_json()
    assert (view["you"]["player"], view["notice"], view["history"][0]["text"]) == ("p1", None, "the butler")
    assert answer(table.gm, second, False).status_code == 400


def test_one_that_is_turned_away_is_forgotten(table):
    second, code = table.join("player", ELSEWHERE, player="p1"), table.room.devices.join_code
    ok(answer(table.player("Ana"), second, False))
    assert (second.http.get("/api/view").status_code, table.room.devices.join_code) == (401, code)


def test_it_still_waits_after_a_restart_and_at_another_table(toy, table):
    second = table.join("player", ELSEWHERE, player="p1")
    cookies = dict(second.http.cookies)
    table.close()
    again = toy(table.room.shelf.data)
    ok(again.screen.http.post("/api/tables", json={"game": "fate", "players": ["Cy", "Ana"]}))
    second = Client(again.stranger())
    second.http.cookies.update(cookies)
    assert [second.view()["you"][key] for key in ("player", "waiting")] == [None, "p2"]


def test_nobody_waits_who_has_the_seat_already_or_the_gm_code_or_finds_it_left(table):
    def waits(http, code=table.room.devices.join_code):
        return ok(http.post("/api/join", json={"code": code, "role": "player", "player": "p2"}))["waiting"]

    ok(table.player("Bo").http.post("/api/leave"))
    phone, moved, laptop = table.stranger(), table.stranger("192.168.1.52"), table.stranger("192.168.1.53")
    assert not waits(phone)
    moved.cookies.update(phone.cookies)
    assert [waits(moved), waits(laptop, table.room.devices.gm_code)] == [False, False]
    assert waits(table.stranger(ELSEWHERE))


@pytest.mark.parametrize(
    ("address", "headers", "known"),
    [(ELSEWHERE, {}, True), (ELSEWHERE, {"x-forwarded-for": "192.168.1.9"}, False), ("127.0.0.1", {}, False)],
)
def test_a_device_that_lost_its_token_is_known_by_an_address_that_is_its_own(table, address, headers, known):
    body = {"code": table.room.devices.join_code, "role": "player", "player": "p2"}
    joins = [ok(table.stranger(address).post("/api/join", json=body, headers=headers)) for _ in range(2)]
    assert [each["waiting"] for each in joins] == [False, not known]
