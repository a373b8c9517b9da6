"""Records what this version stores, for later versions to open: `python -m tests.released.record 0.2.0.zip`.

The zip has a data folder, an export of each table, and what each device was shown of them.
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from deckseer.recognizer.decks.library import DeckLibrary
from deckseer.service.cli.main import main
from tests.recognizer.decks.props import scan, write
from tests.serving import Served, ok

PACK = 'format = 1\nname = "Alley Rules"\n[cards.2S]\nname = "Trip"\nnormal = "The foe stumbles."\n'
DESCRIPTION = """numbering = "marseille"
extras = ["The Master"]
suits = { cups = "Água" }
cards = { tower = "Thunderbolt" }
"""
#: Each card of the deck is a built-in picture in a mirror, which makes it a strange one.
MIRRORED = {"the-tower": "9-of-wands", "ace-of-cups": "5-of-swords", "extra-master": "the-hermit"}


def fate(table):
    table.screen.do("edit-character", {"character": "p1", "skills": {"Lore": 3}, "aspects": ["Öld scholar"]})
    table.screen.do("consequence", {"character": "p1", "severity": "mild", "aspect": "Singed"})
    table.screen.do("declare", {"character": "p1", "skill": "Lore", "rating": 3, "opposition": 2})
    table.lay("the-moon")
    table.screen.do("correct", key=table.lay("9-of-swords", reversed=True), card="4 cups")
    table.sweep()
    table.gm.do("private", {"on": True})
    table.gm.do("virtual")
    table.lay("unknown", candidates=("the-tower", "the-sun"))


def delta_green(table):
    stats = {"STR": 2, "CON": 3, "DEX": 3, "INT": 3, "POW": 2, "CHA": 2}
    table.screen.do("agent", {"agent": "p1", "name": "Reyes", "stats": stats, "skills": {"Occult": 2}})
    table.screen.do("check", {"agent": "p1", "skill": "Occult"})
    table.screen.tap("4 cups", "star")
    table.screen.do("roll", {"dice": "1d10"})
    table.screen.tap("7 coins")
    table.gm.do("pull", {"agent": "p1", "cards": ["the sun"]})
    table.screen.do("san", {"agent": "p2", "loss": "0/1"})


def fortuna(table):
    table.screen.do("deal", {"dealer": "p2"})
    table.screen.tap("2 swords", "3 cups", "4 cups", "5 cups")
    table.screen.do("end", force=True)
    table.player("Ana").do("reading", {"player": "p1", "private": True}, force=True)


def t13(table):
    table.gm.do("pack", {"text": PACK})
    table.screen.do("edit", {"member": "m1", "tier": "solo", "chi": 10, "max_chi": 10, "hand": 10})
    table.lay("queen-of-spades", ("spot", "m1"), sideways=True)
    table.player("Ana").do("card", {"spot": "m1", "face_down": True}, card="KH", force=True)
    table.screen.do("action", {"member": "m1", "tier": "talent", "purpose": "attack"})
    table.screen.tap("9 spades", force=True)


def record(folder):
    os.environ["DECKSEER_DATA"] = str(folder / "data")
    with tempfile.TemporaryDirectory() as scans:
        files = {f"{name}.jpg": scan(art)[:, ::-1] for name, art in {**MIRRORED, "back": "the-sun"}.items()}
        main(["deck", "add", "Meu Baralho", str(write(Path(scans), {**files, "deck.toml": DESCRIPTION}))])
    DeckLibrary().contact_sheet("Meu Baralho").unlink()
    table, shown, tokens = Served(folder / "data"), {}, {}
    for play in (fate, delta_green, fortuna, t13):
        game = play.__name__.replace("_", "-")
        ok(table.screen.http.post("/api/tables", json={"game": game, "name": game, "players": ["Ana", "Bo"]}))
        settings = {"zones": [{"kind": "ignore", "box": [0, 0, 0.2, 1]}], "facings": {"p2": 180}}
        ok(table.screen.http.patch("/api/settings", json=settings))
        devices = {"gm": table.gm, "ana": table.player("Ana"), "overlay": table.overlay}
        play(table)
        table.screen.do("players", {"players": [*table.screen.view()["players"], "Cy"]})
        table.screen.do("undo")
        shown[game] = {name: device.view() for name, device in devices.items()}
        tokens = {name: next(iter(device.http.cookies.values())) for name, device in devices.items()}
        (folder / f"{game}.json").write_bytes(table.gm.http.get(f"/api/tables/{game}/export").content)
    facts = {"tokens": tokens, "codes": table.gm.get("/api/codes"), "views": shown}
    facts["deck"] = table.gm.get("/api/decks/Meu Baralho")
    table.close()
    (folder / "shown.json").write_text(json.dumps(facts))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as made:
        record(Path(made))
        shutil.make_archive(str(Path(__file__).with_name(sys.argv[1]).with_suffix("")), "zip", made)
