import errno
import io
import json
import re
import signal
import socket
import ssl
import sys
import urllib.request
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from datasets.benchmarks.serving import running
from deckseer.recognizer.sources.devices import CameraInfo
from deckseer.rules.registry import GAMES
from deckseer.service.cli.main import main
from deckseer.service.table.shelf import Shelf
from deckseer.service.web.server import Server


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKSEER_DATA", str(tmp_path))
    return tmp_path


def failure(capsys, *arguments):
    try:
        status = main(arguments)
    except SystemExit as stop:
        status = stop.code
    (line,) = capsys.readouterr().err.splitlines()
    assert status
    return line


def test_https_serves_with_its_own_certificate_and_ctrl_c_stops_cleanly(data):
    with running(data, "--https") as server:
        trust = ssl.create_default_context(cafile=data / "https.pem")
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trust)
        )
        with opener.open(f"https://127.0.0.1:{server.port}/api/health") as response:
            assert json.load(response)["ok"]
        assert f"/join?code={server.join_code}" in server.greeting
        assert "█" in server.greeting
        if sys.platform != "win32":
            server.process.send_signal(signal.SIGINT)
            assert server.process.communicate(timeout=60)[0] == "Stopped. The table is saved.\n"
            assert server.process.returncode == 0


def test_a_port_in_use(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert "--port" in failure(capsys, "serve", "--no-camera", "--host", "127.0.0.1", "--port", port)


def denied(*_, **__):
    raise PermissionError(errno.EACCES, "Permission denied")


def test_a_port_that_is_not_allowed(capsys, monkeypatch):
    monkeypatch.setattr(socket.socket, "bind", denied)
    assert "Try a --port" in failure(capsys, "serve", "--no-camera", "--host", "127.0.0.1", "--port", "80")


def test_a_read_only_data_folder(capsys, monkeypatch):
    monkeypatch.setattr(Path, "touch", denied)
    assert "DECKSEER_DATA" in failure(capsys, "serve", "--no-camera", "--host", "127.0.0.1", "--port", "0")


@pytest.mark.parametrize(
    ("cameras", "advice"),
    [([], "Plug one in"), ([CameraInfo(0, "Lid")], "video group|allow the camera")],
    ids=["absent", "denied"],
)
def test_with_no_usable_camera_the_table_starts_and_says_what_to_do(capsys, monkeypatch, cameras, advice):
    monkeypatch.setattr("cv2.VideoCapture", lambda *_: Mock(isOpened=lambda: False))
    monkeypatch.setattr("deckseer.recognizer.sources.devices.list_cameras", lambda: cameras)
    monkeypatch.setattr("deckseer.recognizer.sources.camera.Path", Mock())  # The device is there.
    monkeypatch.setattr(
        "deckseer.recognizer.sources.camera.os", Mock(R_OK=4, W_OK=2, access=lambda *_: False)
    )
    monkeypatch.setattr(Server, "serve_until_stopped", lambda _: None)
    assert main(["serve", "--host", "127.0.0.1", "--port", "0"]) == 0
    assert re.search(f"({advice}).*Tap cards in", capsys.readouterr().out)


def test_a_windows_code_page_still_gets_a_qr_code_and_any_name(data, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "cp1252")
    table = Shelf(data, GAMES).create({"game": "t13", "name": "塔 ♠"})
    monkeypatch.setattr(sys, "stdout", console)
    monkeypatch.setattr(Server, "serve_until_stopped", lambda _: None)
    assert main(["serve", "--no-camera", "--table", table, "--host", "127.0.0.1", "--port", "0"]) == 0
    shown = console.buffer.getvalue().decode("cp1252")
    assert r"\u5854 \u2660" in shown
    assert "#" * 40 in shown


@pytest.mark.parametrize(
    ("cause", "advice"),
    [("libGL.so.1: cannot open", "libgl1"), ("DLL load failed", "Visual C++"), ("No module", "Reinstall")],
)
def test_a_library_that_will_not_load(capsys, monkeypatch, cause, advice):
    monkeypatch.setattr(
        "deckseer.recognizer.sources.devices.list_cameras", Mock(side_effect=ImportError(cause))
    )
    assert advice in failure(capsys, "cameras")


def test_other_trouble_at_the_start_is_one_line(capsys, serve, data):
    here = ("serve", "--host", "127.0.0.1", "--port", "0")
    assert "65535" in failure(capsys, "serve", "--port", "70000")
    assert "no video file" in failure(capsys, *here, "--camera", str(data / "none.mp4"))
    assert "no table" in failure(capsys, *here, "--no-camera", "--table", "none")
    serve(data=data)
    assert "Another deckseer" in failure(capsys, *here, "--no-camera")


def test_without_display_libraries_taps_still_play_and_a_camera_names_the_packages(data, monkeypatch):
    (data / "cv2.py").write_text('raise ImportError("libGL.so.1: cannot open shared object file")')
    monkeypatch.setenv("PYTHONPATH", str(data))
    with running(data) as server, closing(server.connection):
        assert server.post("/api/commands", {"kind": "card", "card": "10 wands"})["view"]["result"]
        server.connection.request("PUT", "/api/camera", '{"source": "phone"}')
        assert "libgl1" in json.load(server.connection.getresponse())["error"]


def test_tables_are_listed_exported_and_imported_beside_a_running_server(capsys, serve, data):
    serve("fate", ["Ana"], data=data).screen.tap("10 of wands")
    file = str(data / "export.json")
    assert main(["table", "export", "TEST", "-o", file]) == main(["table", "import", file]) == 0
    assert main(["table", "list"]) == main(["table", "recap", "test-2"]) == 0
    out = capsys.readouterr().out
    assert out.count("Test (fate), with Ana") == 2
    assert "**+1**" in out
    assert "Several tables" in failure(capsys, "table", "export", "Test")
    assert "none.json" in failure(capsys, "table", "import", str(data / "none.json"))
    assert "not an exported table" in failure(capsys, "table", "import", str(data / "devices.json"))


def test_doctor_tries_the_models_and_fails_on_a_camera_that_was_asked_for(capsys, data, monkeypatch):
    monkeypatch.setattr("deckseer.service.web.addresses.network_address", lambda: "192.168.1.2")
    assert main(["doctor", "--camera", str(data / "none.mp4"), "--port", "0"]) == 1
    verdicts = {line.split()[1]: line.split()[0] for line in capsys.readouterr().out.splitlines()}
    assert verdicts.pop("speed") in ("ok", "warn")
    assert verdicts == {"data": "ok", "models": "ok", "camera": "FAIL", "address": "ok"}


def test_ctrl_break_interrupts_any_command_as_ctrl_c_does(monkeypatch):
    stand_in = getattr(signal, "SIGBREAK", signal.SIGTERM)
    monkeypatch.setattr(signal, "SIGBREAK", stand_in, raising=False)
    monkeypatch.setattr("deckseer.rules.asks.resolve", lambda _: signal.raise_signal(stand_in))
    before = signal.signal(stand_in, signal.SIG_IGN)
    try:
        assert main(["resolve", "fate", "3W"]) == 130
    finally:
        signal.signal(stand_in, before)
