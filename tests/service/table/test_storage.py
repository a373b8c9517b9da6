import json
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath
from random import Random
from urllib.parse import unquote, urlsplit

import pytest

from datasets.benchmarks.kills import kill_once
from deckseer.rules.errors import InvalidError
from deckseer.rules.game import Viewer
from deckseer.rules.registry import GAMES
from deckseer.service.table.errors import StorageError
from deckseer.service.table.exports import export_table
from deckseer.service.table.log import sqlite_uri
from deckseer.service.table.orders import Order
from deckseer.service.table.recap import recap
from deckseer.service.table.shelf import Shelf

GM = Viewer("gm")


@pytest.fixture
def shelf(tmp_path):
    shelf = Shelf(tmp_path, GAMES, chance=Random(0))
    with closing(shelf.open(shelf.create({"game": "fate", "name": "Old", "players": ["Ana"]}))) as table:
        for _ in range(5):
            table.submit(Order.read({"kind": "virtual"}, GM))
        table.submit(Order.read({"kind": "players", "args": {"players": ["Bo"]}}, GM))
    return shelf


def test_a_killed_server_loses_no_acknowledged_command(tmp_path):
    acknowledged = []
    for seconds in (0.01, 0.1):
        assert kill_once(tmp_path, acknowledged, seconds) == []
    assert len(acknowledged) >= 2


def test_a_full_disk_refuses_the_command_and_play_goes_on_afterwards(table):
    table.screen.tap("5 cups")
    db = table.room.table._log._db
    db.execute("PRAGMA max_page_count = 1")
    refusal = table.screen.send("whisper", {"text": "x", "padding": "x" * 20_000}, id="big")
    assert (refusal.status_code, "disk is full" in refusal.json()["error"]) == (507, True)
    view = table.gm.view()
    assert (len(view["history"]), view["notice"]) == (1, refusal.json()["error"])
    db.execute("PRAGMA max_page_count = 100000")
    answer = table.screen.do("card", card="2 cups", id="big")
    assert (answer["view"]["game"]["total"], answer["view"]["notice"]) == (7, None)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"gives", b"gIves"),
        lambda data: data[:4096] + bytes(len(data) - 4096),
    ],
)
def test_a_damaged_file_is_reported_and_left_as_it_is(shelf, serve, damage):
    path = shelf.data / "tables" / "old.table"
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    served = serve(data=shelf.data)
    assert "old.table is damaged" in served.screen.view()["notice"]
    assert served.screen.http.post("/api/tables/old/open").status_code == 507
    assert "damaged" in served.screen.get("/api/tables")["tables"][-1]["problem"]
    assert served.screen.tap("10 wands")["view"]["result"]
    assert path.read_bytes() == damaged


def test_a_file_from_a_newer_release_is_refused(shelf):
    with closing(sqlite3.connect(shelf.data / "tables" / "old.table")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(StorageError, match="newer"):
        shelf.open("old")


def test_a_second_server_is_refused_until_the_first_stops(shelf):
    with shelf.claimed(), pytest.raises(StorageError, match="Another deckseer"), shelf.claimed():
        pass
    with shelf.claimed():
        assert shelf.ids() == ["old"]


def test_a_data_folder_that_cannot_be_written_says_what_to_do(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="DECKSEER_DATA"), Shelf(tmp_path / "file", GAMES).claimed():
        pass


def test_sqlite_is_given_any_path_whole(tmp_path):
    shelf = Shelf(tmp_path / "50% #1 é", GAMES)
    shelf.open(shelf.create({"game": "fate"})).close()
    uri = urlsplit(sqlite_uri(PureWindowsPath(r"\\nas\home\fate.table")))
    assert (uri.netloc, unquote(uri.path)) == ("", r"\\nas\home\fate.table")


def exported(shelf):
    with closing(shelf.open("old")) as table:
        return export_table(table)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True).encode(),
    ],
)
def test_an_export_imports_however_an_editor_saved_it(shelf, resave):
    with (
        closing(shelf.open(shelf.add_export(resave(exported(shelf).decode())))) as new,
        closing(shelf.open("old")) as old,
    ):
        assert new.view(GM)["history"] == old.view(GM)["history"]


def test_a_change_that_does_not_fit_is_quoted(shelf):
    with pytest.raises(InvalidError, match=r'records.0: the change \["\w+", \["Game", '):
        shelf.add_export(exported(shelf).replace(b'["game",', b'["Game",'))


def test_a_mangled_export_is_refused_in_a_line_or_gives_a_table_that_works(shelf):
    def places(tree):
        for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield tree, key
            if isinstance(value, dict | list):
                yield from places(value)

    chance, original, refused = Random(1), exported(shelf), 0
    for _ in range(150):
        tree = json.loads(original)
        parent, key = chance.choice(list(places(tree)))
        parent[key] = chance.choice([None, "x", -1, 10**12, 1.5, True, [], {}, [[]], "x" * 500])
        if chance.random() < 0.2:
            del parent[key]
        try:
            table_id = shelf.add_export(json.dumps(tree).encode())
        except InvalidError as error:
            assert "\n" not in str(error)
            refused += 1
            continue
        with closing(shelf.open(table_id)) as table:
            assert table.view(GM)["history"]
            assert recap(table, GM)
    assert refused > 75
    assert len(shelf.ids()) == 151 - refused
