"""Seeded random evenings: what is on disk is what was live, and undo restores."""

from contextlib import closing
from random import Random

import pytest

from deckseer.rules.cards import PLAYING_DECK, TAROT_DECK
from deckseer.rules.errors import DeckseerError
from deckseer.rules.game import Command, Draw, Place, Viewer
from deckseer.rules.registry import GAMES
from deckseer.service.table import chain
from deckseer.service.table.exports import export_table
from deckseer.service.table.orders import Order
from deckseer.service.table.shelf import Shelf
from deckseer.service.table.table import Seen
from tests.service.toy import Toy

ALL = {**GAMES, "toy": Toy()}
GM, SCREEN = Viewer("gm"), Viewer("table")
VIEWERS = (GM, SCREEN, Viewer("player", "p1"))


def random_step(table, chance):
    deck = TAROT_DECK if table.game.kind == "tarot" else PLAYING_DECK
    by, card = chance.choice(VIEWERS), chance.choice(deck).id
    keys = [draw["key"] for draw in table.view(by)["draws"]] or ["none"]
    key = chance.choice(keys)
    if chance.random() < 0.35:
        kind = chance.choice(["card", "card", "card", "remove", "remove", "flip", "move"])
        face = chance.choice([card] * 6 + ["unknown", "face-down"])
        place = chance.choice([Place("lane", "p2"), Place("discards")]) if kind == "move" else None
        draw = Draw(str(chance.random()) if kind == "card" else key, face, "camera", place=place)
        return table.observe(str(chance.random()), [Seen(Command(kind, SCREEN, draw=draw))], SCREEN)
    question = table.view(by)["question"] or {"key": key}
    body = chance.choice([
        {"kind": "card", "card": card, "force": True},
        {"kind": "virtual"},
        {"kind": "correct", "key": key, "card": card},
        {"kind": "answer", "key": question["key"], "card": chance.choice([card, None])},
        {"kind": "answer", "key": question["key"], "card": card},
        {"kind": "insert", "card": card, chance.choice(["before", "after"]): key},
        {"kind": "delete", "key": key},
        {"kind": "swap", "keys": [key, chance.choice(keys)]},
        {"kind": "switches", "args": {chance.choice(table.game.switches).id: chance.random() < 0.5}},
        {"kind": "private", "args": {"on": chance.random() < 0.4, "camera": chance.random() < 0.5}},
        {"kind": chance.choice(["roll", "desk"])},
        {"kind": "undo"},
        {"kind": "redo"},
    ])  # fmt: skip
    return table.submit(Order.read(body, by))


def views(table, *, without=()):
    return [{k: v for k, v in table.view(viewer).items() if k not in without} for viewer in VIEWERS]


@pytest.mark.parametrize(("game", "seed"), [*((game, 0) for game in GAMES), *(("toy", n) for n in range(4))])
def test_replay_equals_live_and_undo_restores(tmp_path, monkeypatch, game, seed):
    monkeypatch.setattr(chain, "SNAPSHOT_EVERY", 7)
    chance = Random(seed)
    shelf = Shelf(tmp_path, ALL, chance=Random(seed))
    table_id = shelf.create({"game": game, "players": ["Ana", "Bo"]})
    undone = 0
    with closing(shelf.open(table_id)) as table:
        for number in range(120 if game == "toy" else 60):
            before, state = views(table, without=("undo", "redo")), table.state
            offered = table.view(GM)
            try:
                random_step(table, chance)
            except DeckseerError:
                assert (table.state, table.view(GM)) == (state, offered)
                continue
            after = table.view(GM)
            loaded, setup = table.rules.load(table.state), table.rules.setup(table.state)
            for viewer in (Viewer("overlay"), Viewer("player", "p1")):  # These may be given the screen's.
                assert table.view(viewer)["game"] == table.game.view(loaded, viewer, setup)
            if after["undo"] and after["undo"] != offered["undo"] and after["redo"] is None and number % 2:
                table.submit(Order.read({"kind": "undo"}, GM))
                if after["undo"] != offered["redo"]:
                    assert (table.state, views(table, without=("undo", "redo"))) == (state, before)
                    undone += 1
                table.submit(Order.read({"kind": "redo"}, GM))
                assert table.view(GM) == after
            if number % 20 == 19:
                with closing(shelf.open(table_id, read_only=True)) as replayed:
                    assert (replayed.state, views(replayed)) == (table.state, views(table))
        with closing(shelf.open(shelf.add_export(export_table(table)))) as imported:
            assert views(imported, without=("undo", "redo")) == views(table, without=("undo", "redo"))
            assert export_table(imported) == export_table(table)
    assert undone > 3
