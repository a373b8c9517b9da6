"""Fixtures for tests in a real browser.

def test_a_draw(server, device):
    server.new_table("fate", "Ana")
    tablet = device(server)
    tablet.play("9-of-swords")
    tablet.shows("0")
    assert tablet.taps == 2
"""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import TABLET, Device, Server, StagedServer, WiFi

PATIENCE = 30_000  # Milliseconds: these tests judge what happens, and not how fast.


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome")
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            pytest.skip("Chromium is not installed: run `playwright install chromium`")
        expect.set_options(timeout=PATIENCE)
        fakes = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
        yield playwright.chromium.launch(executable_path=path, args=fakes)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A server that all tests share: begin with `server.new_table(game, *players)`."""
    shared = StagedServer(tmp_path_factory.mktemp("data"))
    yield shared
    shared.stop()


@pytest.fixture
def serve(tmp_path):
    """Starts a new server with no data: `serve()`, or `serve(video)`, which plays once a page connects."""
    started = []

    def start(camera=None):
        arguments = ["--camera", camera] if camera else ["--no-camera"]
        started.append(Server(tmp_path / f"data-{len(started)}", "serve", *arguments))
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture
def wifi(server):
    relay = WiFi(server.url)
    yield relay
    relay.close()


@pytest.fixture
def device(browser):
    """Opens a page: `device(server)`, `device(server, "gm")` or `device(server, "player", player=id)`.

    `via` is the `wifi` fixture, for a device that is to lose its connection. A `remote` one is taken for
    another machine, as any request through a proxy is.
    """
    opened = []

    def open_page(server, role="table", *, player=None, size=TABLET, via=None, path="/", remote=False):
        origin = (via or server).url
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, has_touch=True, reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE)
        if remote:
            context.set_extra_http_headers({"X-Forwarded-For": "127.0.0.1"})
        opened.append(Device(context, origin))
        if role != "table":
            code = server.gm_code if role == "gm" else server.join_code()
            joined = context.request.post(
                f"{origin}/api/join", data={"code": code, "role": role, "player": player}
            )
            assert joined.ok, joined.text()
        opened[-1].page.goto(origin + path)
        opened[-1].page.locator("main:not(.waiting)").wait_for(state="attached")
        return opened[-1]

    yield open_page
    for each in opened:
        each.page.context.close()
    assert not [fault for each in opened for fault in each.faults]


@pytest.fixture
def video(tmp_path):
    """Films a simulator `Script`, or lays card ids left to right, and answers the file's path."""
    from deckseer.recognizer.simulator import Script, write_video
    from deckseer.rules.cards import card

    def film(*cards, script=None):
        if script is None:
            script = Script(card(cards[0]).kind, size=(960, 540), card_length=0.4)
            for place, card_id in enumerate(cards):
                script.lay(card_id, ((place + 1) / (len(cards) + 1), 0.45))
        script.wait(1)
        return write_video(script, tmp_path / "table.mp4")

    return film
