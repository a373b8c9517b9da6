"""Reads an effect pack: a table's own effects for the number cards, or in place of the built-in ones."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches

from deckseer.rules import args
from deckseer.rules.cards import Card
from deckseer.rules.errors import InvalidError
from deckseer.rules.names import parse_card
from deckseer.rules.t13.effects import PURPOSES, Effect, PileChange, Side, effect_of

FORMAT = 1
LONGEST_PACK = 64_000
LONGEST_EFFECT = 400
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)  # Around a pack that was copied from a chat.
_PILE_CHANGES: tuple[PileChange, ...] = ("extra", "lock")


@dataclass(frozen=True)
class Pack:
    name: str = ""
    effects: dict[str, Effect] = field(default_factory=dict)


def load_pack(text: str) -> Pack:
    """The pack in some TOML text, or `InvalidError` naming the entry at fault."""
    data = _parse(text)
    try:
        _check_format(data)
        _only(data, ("format", "name", "cards"))
        name = args.text(data, "name", default="House effects")
        entries = args.record(data, "cards")
    except InvalidError as error:
        raise InvalidError(f"effect pack: {error}") from None
    effects: dict[str, Effect] = {}
    for key in entries:
        try:
            face = parse_card(key, "playing")
            if face.id in effects:
                raise InvalidError(f"the {face.name} has two entries")
            effects[face.id] = _effect(face, args.record({"the entry": entries[key]}, "the entry"))
        except InvalidError as error:
            raise InvalidError(f"effect pack, card {key[:40]!r}: {error}") from None
    if not effects:
        raise InvalidError('effect pack: it has no cards; add one as [cards."2 of Spades"]')
    return Pack(name, effects)


def _parse(text: str) -> args.Args:
    if len(text) > LONGEST_PACK:
        raise InvalidError(f"effect pack: it is over {LONGEST_PACK:,} characters")
    if "\0" in text or "\ufffd" in text:
        raise InvalidError("effect pack: some characters can't be read; save the file as UTF-8")
    tidied = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    tidied = _FENCE.sub("", tidied)
    if any(line.count(".") > LONGEST_EFFECT for line in tidied.split("\n")):  # Dotted keys parse slowly.
        raise InvalidError("effect pack: it is nested too deeply")
    try:
        return tomllib.loads(tidied)
    except RecursionError:
        raise InvalidError("effect pack: it is nested too deeply") from None
    except ValueError as error:
        hint = ' Use straight quotes (") around text.' if "“" in text else ""
        raise InvalidError(f"effect pack: not valid TOML: {str(error)[:200]}.{hint}") from None


def _check_format(data: args.Args) -> None:
    if not args.given(data, "format"):
        raise InvalidError(f"its first line must be format = {FORMAT}")
    version = FORMAT if data["format"] == str(FORMAT) else args.integer(data, "format", low=1)
    if version > FORMAT:
        raise InvalidError(f"format {version} needs a newer deckseer; this one reads format {FORMAT}")


def _effect(face: Card, entry: args.Args) -> Effect:
    """What an entry leaves out stays as it was."""
    if face.is_joker:
        raise InvalidError("a joker copies another card, so it has no effect of its own")
    _only(entry, ("name", "normal", "crossed"))
    if not entry:
        raise InvalidError("give it a name, normal or crossed")
    before = effect_of(face.id, {})
    return Effect(
        args.text(entry, "name", default=before.name),
        _side(entry, "normal") if "normal" in entry else before.normal,
        _side(entry, "crossed") if "crossed" in entry else before.crossed,
    )


def _side(entry: args.Args, key: str) -> Side:
    if not isinstance(entry[key], dict):
        return Side(args.text(entry, key, longest=LONGEST_EFFECT))
    side = entry[key]
    _only(side, ("text", "pips", "purpose", "pile", "success", "failure", "when"))
    return Side(
        args.text(side, "text", longest=LONGEST_EFFECT),
        args.integer(side, "pips", low=-999, high=999, default=0),
        args.choice(side, "purpose", PURPOSES) if "purpose" in side else None,
        args.choice(side, "pile", _PILE_CHANGES) if "pile" in side else None,
        args.integer(side, "success", low=-99, high=99, default=0),
        args.integer(side, "failure", low=-99, high=99, default=0),
        args.text(side, "when") if "when" in side else None,
    )


def _only(table: args.Args, keys: Collection[str]) -> None:
    for key in table:
        if key not in keys:
            near = get_close_matches(key[:40].lower(), keys, 1)
            advice = f"did you mean {near[0]}?" if near else f"the keys here are {', '.join(keys)}"
            raise InvalidError(f"{key[:40]!r} is not a key; {advice}")
