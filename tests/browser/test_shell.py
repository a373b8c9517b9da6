"""What every game has: tables, the camera, zones, and the sheets that are always at hand."""

import json
import re
from itertools import combinations

import cv2
import pytest
from playwright.sync_api import expect

from deckseer.recognizer.simulator import Footage, Script
from tests.browser.harness import PHONE

MARKUP = "<img src=x><b>Ana</b>"


def menu(device, item):
    device.tap("Menu")
    device.tap(re.compile(f"^{item}"))


def test_typed_names_stay_text_and_survive_pushes(server, device):
    server.new_table("fate", MARKUP)
    tablet = device(server)
    expect(tablet.page.locator(".fate-sheet h2")).to_have_text(MARKUP)
    tablet.tap(f"Edit {MARKUP}")
    aspect = tablet.top.get_by_label("Aspect 1")
    aspect.press_sequentially("<i>Sly")
    server.play("5-of-cups")
    tablet.shows("−1")
    tablet.page.keyboard.type("</i>")
    expect(aspect).to_have_value("<i>Sly</i>")
    tablet.tap("Save")
    expect(tablet.page.locator(".fate-aspect")).to_have_text("<i>Sly</i>")
    tablet.tap("History")
    expect(tablet.top).to_contain_text(MARKUP)
    expect(tablet.page.locator("img[src=x], i")).to_have_count(0)


def test_a_table_is_exported_imported_and_resumed(server, device, tmp_path):
    server.post("/api/tables", game="fate", name="Amber Court")
    server.play("queen-of-cups")
    gm = device(server, "gm")
    gm.tap("Amber Court")
    with gm.page.expect_download() as download:
        gm.tap(gm.top.get_by_role("link", name="Export"))
    download.value.save_as(tmp_path / "table.json")

    server.post("/api/tables", game="fate", name="One-shot")
    gm.tap("One-shot")
    with gm.page.expect_file_chooser() as chooser:
        gm.tap("Import")
    chooser.value.set_files(tmp_path / "table.json")
    gm.shows("+2")

    gm.tap(re.compile("^Amber Court"))
    gm.tap(re.compile("^One-shot"))
    gm.shows("Draw a card")


def test_a_house_rule_is_switched(server, device):
    server.new_table("fate")
    tablet = device(server)
    menu(tablet, "House rules")
    tablet.tap(tablet.top.get_by_role("switch"))
    expect(tablet.top.get_by_role("switch")).to_be_checked()
    assert server.view()["switches"][0]["on"]


def test_this_device_films_and_a_zone_is_drawn_on_its_picture(serve, device):
    server = serve()
    ana = server.new_table("fate", "Ana")["Ana"]
    tablet = device(server)
    tablet.tap("Add a camera")
    tablet.tap("This device’s camera")
    expect(tablet.top.locator("canvas")).to_be_visible()
    tablet.tap("Zones")

    area = tablet.top.locator(".camera:has(canvas)").bounding_box()
    mouse = tablet.page.mouse
    mouse.move(area["x"] + 0.1 * area["width"], area["y"] + 0.6 * area["height"])
    mouse.down()
    mouse.move(area["x"] + 0.5 * area["width"], area["y"] + 0.9 * area["height"])
    with tablet.page.expect_response("**/api/settings"):
        mouse.up()
    with tablet.page.expect_response("**/api/settings"):
        tablet.tap("Left")
    [zone] = server.view()["zones"]
    assert (zone["kind"], zone["owner"], zone["facing"]) == ("lane", ana, 90)
    assert zone["box"] == pytest.approx([0.1, 0.6, 0.5, 0.9], abs=0.01)
    tablet.check_accessibility()


def test_every_sheet_is_accessible_and_fits_a_phone(server, device):
    server.new_table("fate", "Ana")
    server.play("the-sun", "5-of-cups")
    gm = device(server, "gm", size=PHONE)

    def check():
        gm.check_accessibility()
        assert gm.top.locator(".sheet-body").evaluate("body => body.scrollWidth <= body.clientWidth")
        gm.tap("Close")

    for tool in ("Pick card", "History", "Edit Ana", "Menu"):
        gm.tap(tool)
        check()
    for item in ("New table", "Tables", "Players", "Devices", "Chart", "Reference"):
        menu(gm, item)
        check()


def test_a_photo_taken_on_the_tablet_is_played(server, device, tmp_path):
    script = Script("tarot", size=(960, 540), card_length=0.5)
    script.already("queen-of-swords")
    cv2.imwrite(str(tmp_path / "photo.jpg"), Footage(script).read().image)
    server.new_table("fate")
    room = server.camera.room
    room.readers.for_table(room.table)  # On a busy machine, building one can outlast the page's patience.
    tablet = device(server)
    with tablet.page.expect_file_chooser() as chooser:
        tablet.tap("Photo")
    with tablet.page.expect_response("**/api/photo?*", timeout=120_000) as sent:
        chooser.value.set_files(tmp_path / "photo.jpg")
    assert sent.value.status == 200
    assert [each["card"] for each in server.view()["draws"]] == ["queen-of-swords"]
    tablet.shows("+2")


def test_labels_on_the_camera_view_do_not_cover_each_other(server, device):
    server.new_table("fate")
    view = server.view()
    cards = [
        {
            "card": f"{rank}-of-pentacles",
            "sure": True,
            "corners": [[x, 0.5], [x + 0.1, 0.5], [x + 0.1, 1], [x, 1]],
        }
        for rank, x in zip(range(2, 7), (0.7, 0.75, 0.8, 0.85, 0.9), strict=True)
    ]
    view["camera"] |= {"status": "live", "picture": True, "size": [1280, 720], "cards": cards}
    phone = device(server, size=PHONE)
    phone.page.route_web_socket("**/api/live*", lambda socket: socket.send(json.dumps(view)))
    phone.page.reload()
    labels = phone.page.locator(".camera-name:visible")
    expect(labels).to_have_count(5)
    picture = phone.page.locator(".camera").bounding_box()
    boxes = sorted((each.bounding_box() for each in labels.all()), key=lambda box: box["y"])
    assert all(box["x"] + box["width"] <= picture["x"] + picture["width"] + 1 for box in boxes)
    for a, b in combinations(boxes, 2):
        assert a["y"] + a["height"] <= b["y"] or abs(a["x"] - b["x"]) >= min(a["width"], b["width"])
