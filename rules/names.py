"""Cards as people type them, and as they name the files that show them."""

import re
from collections.abc import Sequence

from deckseer.rules import aliases
from deckseer.rules.cards import FACE_DOWN, UNKNOWN, Card, DeckKind, card
from deckseer.rules.errors import AmbiguousError, InvalidError
from deckseer.rules.lexicon import CARDS, USUAL, Naming, extra, meanings, named_within, near, words_of

__all__ = ["LONGEST", "USUAL", "Naming", "find_card", "parse_card", "parse_file_name"]

LONGEST = 255

_EXTENSION = re.compile(r"(\.(jpe?g|jfif|png|webp|gif|bmp|tiff?|hei[cf]|avif|svg))+\s*$", re.IGNORECASE)
_ORIENTATIONS = ("reversed", "rev", "rx", "upright")
_TRAILING = ("the", "card")  # As in "Tower, The".
#: Words that leave a bare number in a file name meaning a Major. `IMG_0012` is no Hanged Man.
_FILLERS = frozenset({"tarot", "card", "rws", "rider", "waite", "smith", "marseille", "thoth"})


def parse_card(text: str, kind: DeckKind | None = None, naming: Naming = USUAL) -> Card:
    """The card that someone means by "Nine of Swords", "XVI", "QH", "10♠" or "Cups01.jpg".

    Raises `AmbiguousError` if `kind` doesn't settle which card is meant, and `InvalidError` for a card of
    the other kind or for no card, with a suggestion if one is near.
    """
    if text in CARDS and not naming.card_names:
        return _only({text}, text, kind)
    if _EXTENSION.search(_checked(text)):
        return parse_file_name(text, kind, naming)
    return _only(_typed(text, naming), text, kind)


def find_card(text: str, kind: DeckKind | None = None) -> Card | None:
    """As `parse_card`, but None in place of an error, and quick about it."""
    plain = len(text) <= LONGEST and not _EXTENSION.search(text)
    try:
        return parse_card(text, kind) if text in CARDS or not plain or _typed(text, USUAL) else None
    except InvalidError:
        return None


def parse_file_name(name: str, kind: DeckKind | None = None, naming: Naming = USUAL) -> Card:
    """The card in a file's name, among other words: `RWS_Tarot_00_Fool.jpg`, `queen_of_hearts2.png`.

    `name` may start with folders, of which the last is heard if need be, as in `wands/ace.jpg`. A card's name
    outweighs a number beside it. Raises as `parse_card` does.
    """
    *folders, stem = re.split(r"[/\\]", _EXTENSION.sub("", _checked(name)))
    words, folder = _file_words(stem, kind), _file_words("".join(folders[-1:]), kind)
    found = (
        extra(stem)
        or named_within(words, naming)
        or named_within(folder[-1:] + words, naming, at_least=2)
        or meanings([word for word in words if word not in _FILLERS], naming)
        or meanings(words[-2:] if words[-2:-1] and words[-2] in aliases.MAJOR_PREFIXES else [], naming)
    )
    return _only(found, name, kind)


def _checked(text: str) -> str:
    if len(text) > LONGEST:
        raise InvalidError(f"a card's name is at most {LONGEST} characters, and {_quoted(text)} is longer")
    return text


def _typed(text: str, naming: Naming) -> set[str]:
    words = words_of(text)
    if words[1:] and words[-1] in _ORIENTATIONS:
        words.pop()
    trimmed = words[:-1] if words[1:] and words[-1] in _TRAILING else []
    return extra(text) or meanings(words, naming) or (meanings(trimmed, naming) if trimmed else set())


def _file_words(stem: str, kind: DeckKind | None) -> list[str]:
    words = words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", stem))
    # Italian for Swords, where English has one Spade.
    return ["swords" if word == "spade" and kind == "tarot" else word for word in words]


def _only(ids: set[str], text: str, kind: DeckKind | None) -> Card:
    found = [each for each in CARDS.values() if each.id in ids] if ids.issubset(CARDS) else [card(*ids)]
    fitting = [each for each in found if kind in (None, each.kind)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        candidates = tuple(each.id for each in fitting)
        raise AmbiguousError(f"{_quoted(text)} could be {_either(fitting)}", candidates)
    if found:
        raise InvalidError(f"{_quoted(text)} is a {found[0].kind} card, and this takes {kind} cards")
    if "-".join(words_of(text)) in (FACE_DOWN, UNKNOWN):
        raise InvalidError(f"{_quoted(text)} says that the face wasn't read: name the card itself")
    close = near(words_of(_EXTENSION.sub("", text)), kind)
    suggestion = f": did you mean {_either(close)}?" if close else ""
    raise InvalidError(f"{_quoted(text)} is not a card{suggestion}")


def _either(cards: Sequence[Card]) -> str:
    *others, last = [f"{each.name} ({each.id})" for each in cards]
    return f"{', '.join(others)} or {last}" if others else last


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:60] + "…")
