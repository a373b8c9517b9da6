"""What each release stored still opens whole. `record.py` makes a release's zip, which then never changes."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from deckseer.recognizer import Recognizer
from deckseer.recognizer.decks.library import DeckLibrary
from deckseer.recognizer.reading import networks
from deckseer.rules.game import Viewer
from deckseer.rules.registry import GAMES
from deckseer.service.table.shelf import Shelf
from tests.recognizer.decks.props import photo
from tests.serving import Client, ok

#: The parts of a view that tell what was played.
PLAYED = ("players", "switches", "private", "result", "history", "draws", "zones", "facings", "numbering")
each_game = pytest.mark.parametrize("game", ["fate", "delta-green", "fortuna", "t13"])


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.zip")), ids=lambda path: path.stem)
def stored(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path)
    return tmp_path


@pytest.fixture
def shown(stored):
    return json.loads((stored / "shown.json").read_bytes())


def within(old, new):
    """`new`, less the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: within(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


@each_game
def test_each_saved_device_sees_its_table_as_it_was_and_play_goes_on(serve, stored, shown, game):
    table, devices = serve(data=stored / "data"), {}
    ok(table.screen.http.post(f"/api/tables/{game}/open"))
    for name, then in shown["views"][game].items():
        devices[name] = Client(table.stranger(), 10**9)
        devices[name].http.headers["authorization"] = f"Bearer {shown['tokens'][name]}"
        now = devices[name].view()
        assert then.keys() <= now.keys()
        then = {key: then[key] for key in (*PLAYED, "you", "table", "question", "undo", "redo", "notice")}
        assert within(then, now) == then
    gm = devices["gm"]
    assert within(shown["codes"], gm.get("/api/codes")) == shown["codes"]
    assert gm.do("redo")["view"]["players"][-1]["name"] == "Cy"
    first = [draw for draw in gm.view()["draws"] if draw["source"] != "virtual"][-1]
    other = "jack-of-clubs" if game == "t13" else "the-world"
    corrected = gm.do("correct", key=first["key"], card=other, force=True)["view"]["draws"]
    assert [draw["card"] for draw in corrected if draw["key"] == first["key"]] == [other]


@each_game
def test_an_export_imports_and_the_game_drops_nothing_from_its_state(stored, shown, game):
    shelf = Shelf(stored / "other", GAMES)
    with closing(shelf.open(shelf.add_export((stored / f"{game}.json").read_bytes()))) as table:
        then = {key: shown["views"][game]["gm"][key] for key in PLAYED}
        assert within(then, table.view(Viewer("gm"))) == then
        saved = table.state["game"]
        assert within(saved, table.rules._dump(table.rules.load(table.state))) == saved


def test_a_deck_keeps_its_names_and_pictures(serve, stored, shown):
    http = serve(data=stored / "data").screen.http
    assert within(shown["deck"], ok(http.get("/api/decks/meu baralho"))) == shown["deck"]
    pictures = [each["picture"] for each in shown["deck"]["cards"] if each["picture"]]
    assert [http.get(each).status_code for each in pictures] == [200] * 4


def test_a_deck_is_read_with_other_weights_than_it_was_enrolled_with(stored, monkeypatch):
    weights = shutil.copytree(networks.WEIGHTS, stored / "weights")
    for model in weights.glob("*.onnx"):
        model.write_bytes(model.read_bytes() + b"\x32\x05later")  # Another `doc_string`.
    monkeypatch.setattr(networks, "WEIGHTS", weights)
    deck = DeckLibrary(stored / "data" / "decks").get("Meu Baralho")
    before = (deck.cache / "descriptors.npz").read_bytes()
    networks.network.cache_clear()
    try:
        seen = Recognizer([deck], playing=False).read(photo([("9-of-wands", 320, 240, 20, 300)])[:, ::-1])
    finally:
        networks.network.cache_clear()
    assert [(each.id, each.sure) for each in seen] == [("the-tower", True)]
    assert (deck.cache / "descriptors.npz").read_bytes() != before
