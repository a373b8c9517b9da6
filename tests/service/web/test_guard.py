import re

import pytest
from starlette.websockets import WebSocketDisconnect

from deckseer.service.web import bodies, devices
from deckseer.service.web.throttle import Throttle
from tests.serving import ok


def routes(app):
    paths = app.openapi()["paths"]
    return [(method, re.sub(r"\{.*?\}", "0", path)) for path in paths for method in paths[path]]


def test_only_the_join_page_answers_a_stranger(table):
    stranger, every = table.stranger(), routes(table.app)
    assert len(every) > 30
    answering = {
        path for method, path in every if stranger.request(method, path).status_code not in (401, 303)
    }
    assert answering == {"/join", "/api/join", "/api/join/check"}
    assert stranger.get("/").headers["location"] == "/join"
    for path in ("/static/index.html", "/static/join/%2e%2e/index.html", "/static/join.html/../index.html"):
        assert stranger.get(path).status_code == 401
    with stranger.websocket_connect("/api/live") as socket, pytest.raises(WebSocketDisconnect) as closed:
        socket.receive_text()
    assert closed.value.code == 4401


def test_an_overlay_changes_nothing(table):
    changing = [each for each in routes(table.app) if each[0] != "get" and each[0] != "head"]
    for method, path in changing:
        if path not in ("/api/leave", "/api/resolve", "/api/join", "/api/join/check"):
            assert table.overlay.http.request(method, path, json={}).status_code == 403, path


def test_the_machine_itself_is_the_table_screen_and_not_the_gm(table):
    http = table.screen.http
    assert (http.get("/").status_code, table.screen.view()["you"]["role"]) == (200, "table")
    assert "gm" not in table.screen.get("/api/codes")
    assert http.get("/api/codes/gm.svg").status_code == 403
    assert http.get("/api/view?as=gm").status_code == 400
    assert (
        http.post("/api/join", json={"code": table.room.devices.join_code, "role": "gm"}).status_code == 403
    )
    assert http.get("/api/health", headers={"x-forwarded-for": "192.168.1.9"}).status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:9999"},
        {"origin": "null"},
        {"host": "elsewhere.example:8765", "origin": "http://elsewhere.example:8765"},
        {"host": "127.0.0.1.elsewhere.example"},
        {"host": "a@127.0.0.1"},
        {"host": "127.0.0.1:x"},
        {"sec-fetch-site": "cross-site", "sec-fetch-mode": "no-cors"},
    ],
)
def test_a_foreign_page_is_refused(table, headers):
    http = table.screen.http
    assert http.post("/api/commands", json={"kind": "virtual"}, headers=headers).status_code == 403
    assert http.get("/api/camera/frame.jpg", headers=headers).status_code == 403
    address = "ws://127.0.0.1:8765/api/live"
    with pytest.raises(WebSocketDisconnect) as closed, http.websocket_connect(address, headers=dict(headers)):
        pass
    assert closed.value.code == 1008
    assert table.screen.view()["draws"] == []


def test_our_own_page_and_a_link_to_it_are_let_in(table):
    link = {"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate"}
    assert "default-src 'self'" in table.screen.http.get("/", headers=link).headers["content-security-policy"]
    own = {"host": "localhost:8765", "origin": "http://localhost:8765"}
    ok(table.screen.http.post("/api/commands", json={"kind": "virtual"}, headers=own))


def test_guessing_is_limited_for_that_address_alone(table):
    def check(client, code):
        return client.post("/api/join/check", json={"code": code}).status_code

    guesser, code = table.stranger("192.168.1.66"), table.room.devices.join_code
    assert [check(guesser, code) for _ in range(12)] == [200] * 12
    assert [check(guesser, "WRONG") for _ in range(devices.GUESSES)] == [403] * devices.GUESSES
    assert check(guesser, code) == 429
    assert check(table.stranger(), f" {code[:3].lower()}-{code[3:]}") == 200


def test_a_throttle_refills_with_time():
    now = [0]
    throttle = Throttle(2, 0.5, lambda: now[0])
    assert [throttle.take("a") for _ in range(3)] == [True, True, False]
    now[0] = 2
    assert [throttle.take("a") for _ in range(2)] == [True, False]


def test_the_qr_codes_link_joins_at_once(table):
    tablet = table.stranger()
    assert tablet.get("/join?code=WRONG&role=table").status_code == 200
    link = f"{table.screen.get('/api/codes')['join']['url']}&role=table".removeprefix("http://127.0.0.1:8765")
    assert tablet.get(link).headers["location"] == "/"
    assert ok(tablet.get("/api/view"))["you"]["role"] == "table"
    assert tablet.get("/api/codes/join.svg").headers["content-type"] == "image/svg+xml"


def test_revoking_closes_a_device_out_and_changes_the_code(table):
    phone, code = table.player("Ana"), table.room.devices.join_code
    with phone.live() as socket:
        device = socket.receive_json()["you"]["device"]
        assert table.screen.http.delete(f"/api/devices/{device}").status_code == 403
        assert {
            "id": device,
            "name": "Ana",
            "role": "player",
            "player": "p1",
            "waiting": False,
            "online": True,
        } in table.gm.view()["devices"]
        ok(table.gm.http.delete(f"/api/devices/{device}"))
        with pytest.raises(WebSocketDisconnect) as closed:
            socket.receive_text()
    assert (closed.value.code, phone.http.get("/api/view").status_code) == (4401, 401)
    assert phone.http.post("/api/join", json={"code": code}).status_code == 403


def test_a_token_outlives_a_restart_and_can_act_as_less(toy, table):
    token = ok(table.stranger().post("/api/join", json={"code": table.room.devices.gm_code}))["token"]
    assert token not in (table.room.shelf.data / "devices.json").read_text()
    table.close()
    http, bearer = toy(table.room.shelf.data).stranger(), {"authorization": f"Bearer {token}"}
    roles = [ok(http.get(f"/api/view{query}", headers=bearer))["you"]["role"] for query in ("", "?as=table")]
    assert roles == ["gm", "table"]


def test_a_phone_finds_its_player_by_name_at_another_table(table):
    phone = table.player("Bo")
    ok(table.screen.http.post("/api/tables", json={"game": "fate", "players": ["Bo", "Cy"]}))
    assert phone.view()["you"]["player"] == "p1"
    assert phone.http.get("/api/view?as=table").status_code == 403


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "empty"),
        (b"{nope", 400, "line 1, column 2"),
        (b"[1]", 400, "object"),
        (b"\xff\xfa{}", 400, "UTF-8"),
        (b'{"a": NaN}', 400, "NaN"),
        (b'{"a": 1e999}', 400, "1e999"),
        (b'{"a": ' + b"9" * 5000 + b"}", 400, "too large"),
        (b'{"a": "\\ud800"}', 400, "half of a character"),
        (b'{"a":' * 40 + b"1" + b"}" * 40, 400, "nested"),
        (b"[" * 200_000, 400, "nested"),
        (b" " * (bodies.LARGEST_JSON + 1), 413, "1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_is_refused_with_its_cause(table, body, status, cause):
    for content in (body, iter([body])):
        response = table.screen.http.post("/api/resolve", content=content)
        assert (response.status_code, cause in response.json()["error"]) == (status, True), response.text
