"""One deck on disk.

It is a folder with `deck.json` and `pictures/`. A picture is named for its content and never
changes, so a deck is edited by writing new pictures and then replacing `deck.json` in one step: a reader,
or a crash, sees the old deck or the new one.
"""

import hashlib
import json
import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

from deckseer.recognizer.decks.deck import RIDER_WAITE_SMITH, Deck
from deckseer.recognizer.folders import replace_file
from deckseer.rules.cards import Numbering, card
from deckseer.rules.errors import DeckseerError, InvalidError

FORMAT = 1
MAX_NAME = 60

_RESERVED = (RIDER_WAITE_SMITH.name, "playing")
_PICTURE = re.compile(r"[0-9a-f]{20}\.jpg")


def check_name(name: str) -> str:
    """The deck name as it is stored, or an error that says what is wrong with it."""
    if len(name) > MAX_NAME:
        raise InvalidError(f"a deck's name may have at most {MAX_NAME} characters")
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not name.strip(". "):
        raise InvalidError("a deck needs a name")
    if any(letter in "/\\" or unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise InvalidError(f"a deck's name can't hold slashes or control characters: {name!r}")
    if name.casefold() in _RESERVED:
        raise InvalidError(f"{name!r} is built in; give your own deck another name, such as 'my {name}'")
    return name


def picture_name(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20] + ".jpg"


def write_whole(path: Path, data: bytes) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    replace_file(partial, path)


def commit(home: Path, deck: Deck) -> Deck:
    manifest = {
        "format": FORMAT,
        "name": deck.name,
        "numbering": deck.numbering,
        "suit_names": dict(deck.suit_names),
        "card_names": dict(deck.card_names),
        "back": deck.back and deck.back.name,
        "pictures": {card_id: path.name for card_id, path in deck.pictures.items()},
    }
    write_whole(home / "deck.json", json.dumps(manifest, indent=1).encode())
    for unused in set((home / "pictures").glob("*")) - {deck.back, *deck.pictures.values()}:
        with suppress(OSError):
            unused.unlink()
    return load(home)


def load(home: Path) -> Deck:
    path = home / "deck.json"
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] > FORMAT:
            raise DeckseerError(f"the deck in {home} was made by a newer deckseer: upgrade to use it")
        return _from_manifest(home, manifest)
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise DeckseerError(
            f"the deck in {home} is damaged ({error}): enrol it again with --replace, or remove it"
        ) from None


def _from_manifest(home: Path, manifest: dict[str, Any]) -> Deck:
    def picture(name: str) -> Path:
        if not _PICTURE.fullmatch(name) or not (home / "pictures" / name).is_file():
            raise ValueError(f"the picture {name!r} is missing")
        return home / "pictures" / name

    if manifest["numbering"] not in get_args(Numbering):
        raise ValueError("unknown numbering")
    return Deck(
        name=check_name(manifest["name"]),
        pictures={card(card_id).id: picture(name) for card_id, name in manifest["pictures"].items()},
        back=picture(manifest["back"]) if manifest["back"] else None,
        numbering=manifest["numbering"],
        suit_names={suit: str(name) for suit, name in manifest["suit_names"].items()},
        card_names={card_id: str(name) for card_id, name in manifest["card_names"].items()},
        cache=home / "cache",
    )
