import io
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from deckseer.recognizer.live import watch
from deckseer.recognizer.sources import SourceError, open_source
from deckseer.recognizer.sources.stream import MjpegFeed, open_stream
from tests.recognizer.sources.mjpeg_server import MjpegServer
from tests.recognizer.sources.waiting import QUICK, until


@pytest.fixture
def server():
    server = MjpegServer()
    yield server
    server.die()


@pytest.fixture
def source(server):
    with open_stream(server.url, QUICK) as source:
        until(source.read)
        yield source


def recovers(source):
    then = source.now
    return until(lambda: source.newest.t > then and not source.fault)


@pytest.mark.parametrize(
    ("mode", "words"), [("stall", "stream"), ("freeze", "frozen"), ("garbage", "stream")]
)
def test_a_fault_is_reported_and_passes(server, source, mode, words):
    server.mode = mode
    until(lambda: words in (source.fault or ""))
    server.mode = "run"
    assert recovers(source)


def test_a_long_stall_gets_a_new_connection(server, source):
    server.mode, before = "stall", len(server.logins)
    until(lambda: len(server.logins) > before)
    server.mode = "run"
    assert recovers(source)


def test_a_server_dies_and_returns(server, source):
    server.die()
    until(lambda: "does not answer" in (source.fault or ""))
    server.start()
    assert recovers(source)


def test_the_picture_may_change_size(server, source):
    server.size = 200, 100
    assert until(lambda: source.newest.size == (200, 100))


def test_a_slow_reader_gets_the_newest_frame(source):
    first = source.newest
    later = until(lambda: source.newest.t > first.t + 0.3 and source.newest)
    assert until(source.read).t >= later.t


def test_a_password_is_sent_and_never_shown(server):
    with open_stream(server.url.replace("//", "//ann:se%40cret@"), QUICK) as source:
        until(source.read)
    assert server.logins[0] == "Basic YW5uOnNlQGNyZXQ="
    assert source.name == f"The stream at 127.0.0.1:{server.port}"


@pytest.mark.parametrize(("status", "content", "words"), [(404, "", "404"), (200, "text/html", "web page")])
def test_a_wrong_address_says_what_it_is(server, status, content, words):
    server.status, server.content = status, content
    with open_stream(server.url, QUICK) as source:
        assert until(lambda: words in (source.fault or ""))


def test_watching_a_stream_that_never_answers_is_an_error(server):
    server.die()
    with pytest.raises(SourceError, match="The stream at"):
        list(watch(open_stream(server.url, QUICK), recognizer=object()))


@pytest.mark.parametrize("address", ["ftp://camera/video", "http://", "http://camera:port/"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(SourceError, match="address"):
        open_source(address)


def test_a_thumbnail_inside_a_frame_does_not_end_it():
    whole, thumbnail = (cv2.imencode(".jpg", np.zeros((n, n, 3), np.uint8))[1].tobytes() for n in (96, 8))
    frame = whole[:2] + b"\xff\xe5" + (len(thumbnail) + 2).to_bytes(2) + thumbnail + whole[2:]
    wire = io.BytesIO(b"--x\r\n\r\n" + frame + b"\r\n--x\r\n\r\n" + whole)
    with closing(MjpegFeed(lambda _: wire.read(7), wire.close, "It")) as feed:
        for _ in range(2):
            feed.grab()
            assert feed.picture().shape == (96, 96, 3)
        with pytest.raises(SourceError, match="closed"):
            feed.grab()


def test_rtsp_goes_through_ffmpeg_with_time_limits_and_is_opened_again(monkeypatch):
    opened, chance = [], np.random.default_rng(0)

    def capture(*given):
        opened.append(given)
        left = iter(range(3))
        return SimpleNamespace(
            isOpened=lambda: True,
            grab=lambda: next(left, None) is not None,
            retrieve=lambda: (True, chance.integers(0, 255, (72, 128, 3), np.uint8)),
            release=lambda: None,
        )

    monkeypatch.setattr(cv2, "VideoCapture", capture)
    with open_stream("rtsp://ann:secret@127.0.0.1/table", QUICK) as source:
        assert until(source.read).size == (128, 72)
        until(lambda: len(opened) > 1)
    address, back_end, settings = opened[0]
    assert (address, back_end) == ("rtsp://ann:secret@127.0.0.1/table", cv2.CAP_FFMPEG)
    assert settings[::2] == [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, cv2.CAP_PROP_READ_TIMEOUT_MSEC]
    assert "secret" not in source.name
