"""Reads `deck.toml`, in our short form or in versions 1 and 2 of the Arcana Land format."""

from collections.abc import Iterator
from difflib import get_close_matches

from deckseer.recognizer.decks.description import Description, extra_id, parse_numbering, slot
from deckseer.recognizer.decks.toml import Table, parse_toml, section, text_of
from deckseer.rules import aliases
from deckseer.rules.cards import TAROT_SUITS
from deckseer.rules.errors import InvalidError
from deckseer.rules.names import Naming, parse_card

MAX_NAMES = 300

_OWN_KEYS = ("format", "name", "numbering", "back", "extras", "suits", "ranks", "cards")


def read_description(data: bytes, name: str) -> Description:
    description = Description()
    try:
        _read_manifest(parse_toml(data), description)
    except InvalidError as error:
        raise InvalidError(f"{name}: {error}") from None
    return description


def read_names(data: bytes, name: str, into: Description) -> None:
    """Adds the names in an Arcana Land language file."""
    try:
        document = parse_toml(data)
        newer = section(document, "name")
        for cards in (document, section(newer, "card")):
            for parts, text in _leaves({key: cards.get(key) for key in ("major_arcana", "minor_arcana")}):
                if len(parts) == (2 if parts[0] == "major_arcana" else 3) and "alt_text" not in parts:
                    into.cards[slot(parts)] = text_of(text, ".".join(parts))
        _read_words(section(document, "suits") or section(newer, "suit"), "suit", into, strict=False)
        _read_words(section(document, "ranks") or section(newer, "rank"), "rank", into, strict=False)
        _check_count(into)
    except InvalidError as error:
        raise InvalidError(f"{name}: {error}") from None


def _read_manifest(document: Table, into: Description) -> None:
    document = {key.lower(): value for key, value in document.items()}
    deck = {key.lower(): value for key, value in section(document, "deck").items()}
    for heading in ("suits", "ranks", "cards"):
        if strays := sorted(section(document, heading).keys() & {"numbering", "back", "extras"}):
            raise InvalidError(f"move {strays[0]!r} above the first [heading]")
    own = {**deck, **document, **section(section(document, "app"), "deckseer")}
    foreign = "schema_version" in deck or "version" in deck
    schema = str(deck.get("schema_version", 1)).split(".")[0]
    if own.get("format", 1) not in (1, "1") or schema not in ("1", "2"):
        raise InvalidError("it is in a newer format than this deckseer reads")
    _read_arcana_land(document, into)
    into.language = str(deck.get("default_language", "en"))
    if "numbering" in own:
        into.numbering = parse_numbering(text_of(own["numbering"], "numbering"))
    if own.get("back", "") != "":
        into.back = text_of(own["back"], "back")
    _read_words(section(own, "suits"), "suit", into, strict=not foreign)
    _read_words(section(own, "ranks"), "rank", into, strict=not foreign)
    _read_cards(section(own, "cards"), into)
    extras = own.get("extras", [])
    for each in extras if isinstance(extras, list) else [extras]:
        into.cards[extra_id(text_of(each, "extras"))] = text_of(each, "extras")
    _check_count(into)
    for key in list(document)[:MAX_NAMES]:
        if key not in _OWN_KEYS and not foreign and (near := get_close_matches(key[:40], _OWN_KEYS, 1, 0.75)):
            raise InvalidError(f"{key[:40]!r} is not a setting: did you mean {near[0]!r}?")


def _read_arcana_land(document: Table, into: Description) -> None:
    _read_words(section(section(document, "aliases"), "suits"), "suit", into, strict=False)
    _read_words(section(section(document, "aliases"), "courts"), "rank", into, strict=False)
    for number, name in section(document, "remap_major_arcana").items():
        into.remap[slot(["major_arcana", number])] = text_of(name, "remap_major_arcana")
    custom = section(document, "custom_cards")
    for key, entry in section(custom, "major_arcana").items():
        _read_card(slot(["major_arcana", key]), entry, into)
    for suit in section(custom, "minor_arcana"):
        entries = section(custom["minor_arcana"], suit).get("cards")
        for entry in entries if isinstance(entries, list) else []:
            if isinstance(entry, dict) and "id" in entry:
                _read_card(slot(["minor_arcana", suit, str(entry["id"])]), entry, into)
    backs = section(document, "card_backs")
    if "default" in backs:
        default = text_of(backs["default"], "card_backs.default")
        design = section(section(backs, "variants") or section(backs, "designs"), default)
        into.back = text_of(design.get("image", f"card_backs/{default}"), "card_backs")


def _read_cards(cards: Table, into: Description) -> None:
    naming = Naming(into.numbering or "rider-waite-smith", into.suits)
    for key, entry in cards.items():
        if ":" in key:  # Another picture of a card that the deck already has.
            continue
        if key.startswith(("major_arcana", "minor_arcana")):
            _read_card(slot(key.split(".")), entry, into)
        elif key.isascii() and key.isdecimal():
            _read_card(slot(["major_arcana", key]), entry, into)
        else:
            _read_card(parse_card(key, "tarot", naming).id, entry, into)


def _read_card(key: str, entry: object, into: Description) -> None:
    fields = entry if isinstance(entry, dict) else {"name": entry}
    if "name" in fields:
        into.cards[key] = text_of(fields["name"], key)
    if isinstance(image := fields.get("image"), str):
        into.images[key] = image
    _check_count(into)


def _read_words(table: Table, what: str, into: Description, *, strict: bool) -> None:
    """A deck's own words for suits or ranks. Arcana Land decks may also have suits and ranks of their own."""
    known, words = (aliases.SUIT_WORDS, into.suits) if what == "suit" else (aliases.RANK_WORDS, into.ranks)
    for key, entry in table.items():
        meaning = known.get(key.strip().lower())
        name = entry.get("name") if isinstance(entry, dict) else entry
        if strict and (meaning is None or (what == "suit" and meaning not in TAROT_SUITS)):
            example = 'wands = "Fire"' if what == "suit" else 'page = "Princess"'
            raise InvalidError(
                f"{key[:40]!r} is not a tarot {what}: write the usual name first, as {example}"
            )
        if meaning and name is not None and (strict or meaning == key or what == "rank"):
            words[meaning] = text_of(name, key)


def _leaves(table: Table, path: tuple[str, ...] = ()) -> Iterator[tuple[list[str], str]]:
    for key, value in table.items():
        if isinstance(value, dict) and len(path) < 2:
            yield from _leaves(value, (*path, key))
        elif isinstance(value, str):
            yield [*path, key], value


def _check_count(description: Description) -> None:
    if len(description.cards) > MAX_NAMES:
        raise InvalidError(f"it names over {MAX_NAMES} cards")
