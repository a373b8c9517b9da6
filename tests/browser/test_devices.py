"""Joining, roles, and keeping in step."""

import re

from playwright.sync_api import expect

from tests.browser.harness import PHONE


def test_a_gm_and_a_player_keep_in_step_through_a_dropped_connection(server, wifi, device):
    ana = server.new_table("fate", "Ana")["Ana"]
    gm, phone = device(server, "gm"), device(server, "player", player=ana, size=PHONE, via=wifi)
    gm.play("5-of-cups")
    phone.shows("−1")

    wifi.drop()
    expect(phone.page.get_by_role("alert")).to_contain_text("The connection is lost")
    gm.play("queen-of-cups")
    gm.shows("+2")
    phone.shows("−1")
    wifi.restore()
    phone.shows("+2")
    expect(phone.page.get_by_role("alert")).to_be_hidden()

    # The tap arrives but its answer is lost, so the phone sends it again.
    wifi.loses_answers = True
    phone.tap("Raise Fate points")
    expect(gm.page.locator(".fate-points .stepper-value")).to_have_text("4")
    with phone.page.expect_event("requestfailed", lambda request: request.url.endswith("/commands")):
        wifi.drop()
    with phone.page.expect_response("**/api/commands") as retried:
        wifi.restore()
    assert retried.value.json()["repeated"]
    expect(phone.page.locator(".fate-points .stepper-value")).to_have_text("4")


def test_a_page_that_is_refused_a_socket_polls(server, device):
    server.new_table("fate")
    tablet = device(server)
    tablet.page.route_web_socket("**/api/live*", lambda socket: socket.close())
    with tablet.page.expect_request("**/api/view?after=*"):
        tablet.page.reload()
    server.play("queen-of-cups")
    tablet.shows("+2")


def test_a_phone_joins_by_code_and_the_gm_revokes_it(server, device):
    server.new_table("fate", "Ana")
    gm, phone = device(server, "gm"), device(server, size=PHONE, path="/join")
    phone.page.get_by_label("Type the code").fill("WRONG1")
    phone.tap("Join")
    expect(phone.page.get_by_role("alert")).not_to_be_empty()
    phone.page.get_by_label("Type the code").fill(server.join_code().lower())
    phone.tap("Join")
    phone.page.get_by_label("Your name").fill("Cleo")
    phone.check_accessibility()
    phone.tap("Sit down")
    expect(phone.page.locator(".top-bar .badge")).to_have_text("Cleo")
    expect(gm.page.locator(".fate-sheet h2")).to_have_text(["Ana", "Cleo"])

    gm.tap("Invite")
    gm.tap("Revoke Cleo")
    gm.tap("Revoke")
    expect(phone.page.get_by_role("heading", name="Join the table")).to_be_visible()


def test_a_second_device_for_a_seat_waits_until_it_is_let_in(server, device):
    ana = server.new_table("fate", "Ana")["Ana"]
    laptop, first = device(server), device(server, "player", player=ana, size=PHONE)
    second = device(server, size=PHONE, path=f"/join?code={server.join_code()}", remote=True)
    second.tap(re.compile("^Ana.*has a device"))
    expect(second.page.get_by_role("heading", name="Waiting for Ana’s seat")).to_be_visible()
    second.check_accessibility()

    laptop.tap("Refuse")
    expect(second.page.get_by_role("status")).to_contain_text("not let into that seat")
    second.tap(re.compile("^Ana"))
    first.tap("Let in")
    expect(second.page.locator(".top-bar .badge")).to_have_text("Ana")
    expect(laptop.button("Let in")).to_be_hidden()
    assert (laptop.taps, first.taps) == (1, 1)


def test_a_private_draw_reaches_neither_the_table_nor_the_overlay(server, device):
    server.new_table("fate")
    server.play("5-of-cups")
    gm, overlay = device(server, "gm"), device(server, "overlay")
    gm.tap("Private")
    gm.play("queen-of-cups")
    gm.shows("+2")
    overlay.page.reload()
    overlay.shows("−1")
    assert "queen" not in overlay.page.content().lower()
    expect(overlay.page.locator("html")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(overlay.page.get_by_role("button")).to_have_count(0)
    overlay.page.goto(f"{server.url}/#tv")
    expect(overlay.page.locator("html")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    overlay.shows("−1")
    gm.tap("End")
    gm.shows("−1")
