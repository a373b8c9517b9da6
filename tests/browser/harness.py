"""A real server, and devices that use it through Chromium. The fixtures in conftest.py make them."""

import os
import re
import socket
import subprocess
import sys
import threading
import uuid
from contextlib import suppress

import httpx2
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from deckseer.service.web import server
from tests.serving import Served

TABLET, PORTRAIT, PHONE = (1180, 820), (820, 1180), (390, 844)
_MAIN = "import sys; from deckseer.service.cli.main import main; sys.exit(main())"


class _Reachable:
    """A server at `url`. `http` is a client with the GM's role."""

    def __init__(self, url, gm_code):
        self.url, self.gm_code = url, gm_code
        self.http = httpx2.Client(base_url=self.url, timeout=60, trust_env=False)
        self.post("/api/join", code=self.gm_code, role="gm")

    def post(self, path, **body):
        response = self.http.post(path, json=body)
        assert response.is_success, response.text
        return response.json()

    def new_table(self, game, *players):
        """Opens a new table, and answers its players' ids by name."""
        self.post("/api/tables", game=game, players=players)
        return {player["name"]: player["id"] for player in self.view()["players"]}

    def command(self, kind, args=None, **fields):
        return self.post("/api/commands", id=uuid.uuid4().hex, kind=kind, args=args or {}, **fields)

    def play(self, *cards):
        for card in cards:
            self.command("card", card=card)

    def view(self):
        return self.http.get("/api/view").json()

    def join_code(self):
        return self.http.get("/api/codes").json()["join"]["code"]


class Server(_Reachable):
    """The `deckseer` command, in a process of its own."""

    def __init__(self, data, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-c", _MAIN, *map(str, arguments), "--host", "127.0.0.1", "--port", "0"],
            env={**os.environ, "DECKSEER_DATA": str(data), "PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        links = (re.search(r"(http://\S+)/join\?code=([^&]+)&role=gm", line) for line in self.process.stdout)
        link = next(filter(None, links), None)
        assert link, "the server stopped before it printed the GM's address"
        super().__init__(*link.groups())

    def stop(self):
        self.http.close()
        self.process.terminate()
        self.process.communicate(timeout=30)


class StagedServer(_Reachable):
    """A server in this process. A test plays its `camera`, as tests/serving.py describes."""

    def __init__(self, data):
        self.camera = Served(data)
        self._server = server.Server(self.camera.room, server.listen("127.0.0.1", 0))
        self._thread = threading.Thread(target=self._server.serve_until_stopped, daemon=True)
        self._thread.start()
        super().__init__(self._server.local_url, self.camera.room.devices.gm_code)

    def stop(self):
        self.http.close()
        self._server.should_exit = True
        self._thread.join()
        self.camera.close()


class WiFi:
    """A relay to the server, at `url`, that can drop every connection or lose the answers."""

    def __init__(self, url):
        self._target = ("127.0.0.1", httpx2.URL(url).port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._links = []
        self._up = True
        self.loses_answers = False
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def drop(self):
        self._up = False
        while self._links:
            with suppress(OSError):
                self._links.pop().shutdown(socket.SHUT_RDWR)

    def restore(self):
        self._up, self.loses_answers = True, False

    def close(self):
        self.drop()
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self._up:
                    near.close()
                    continue
                far = socket.create_connection(self._target)
                self._links += [near, far]
                for ends in ((near, far, False), (far, near, True)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, answers):
        with suppress(OSError), source:
            while data := source.recv(65536):
                if not (answers and self.loses_answers):
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)


class Device:
    """A browser page that counts its `taps`, and notes script errors and loads from elsewhere as `faults`."""

    def __init__(self, context, origin):
        self.page = context.new_page()
        self.taps = 0
        self.faults = []
        own = (origin, "blob:", "data:")
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        self.page.on(
            "request", lambda request: request.url.startswith(own) or self.faults.append(request.url)
        )
        self.page.on(
            "console", lambda line: "Content Security" in line.text and self.faults.append(line.text)
        )

    @property
    def top(self):
        """The open dialog, or else the page."""
        return self.page.locator("body, dialog[open]").last

    @property
    def headline(self):
        return self.page.locator(".banner .headline")

    def button(self, name, within=None):
        """The button with exactly this name, or one that matches a pattern."""
        return (within or self.top).get_by_role("button", name=name, exact=True).first

    def tap(self, target, within=None):
        """Taps a locator, or the button so named."""
        (self.button(target, within) if isinstance(target, str | re.Pattern) else target).tap()
        self.taps += 1

    def pick(self, card):
        """Taps a card, by its id, in the open picker."""
        self.tap(self.page.locator(f"dialog[open] .picker [data-card='{card}']").first)

    def play(self, *cards):
        for card in cards:
            self.tap("Pick card", self.page.locator(".dock"))
            with self.page.expect_response("**/api/commands*"):
                self.pick(card)

    def shows(self, headline, **options):
        expect(self.headline).to_have_text(headline, **options)

    def check_accessibility(self):
        """Fails on what axe calls a serious or critical fault."""
        # To preload imported CSS, axe would add inline styles, which the page's policy refuses.
        options = {"resultTypes": ["violations"], "preload": False}
        violations = Axe().run(self.page, options=options).response["violations"]
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert not [(each["id"], [node["html"] for node in each["nodes"]][:3]) for each in serious]
