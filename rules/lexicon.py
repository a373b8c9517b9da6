"""Which cards some words could mean. `names` chooses among them, or says why it can't."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache

from deckseer.rules import aliases
from deckseer.rules.cards import (
    JOKERS,
    MAJORS,
    PLAYING_DECK,
    PLAYING_RANKS,
    PLAYING_SUITS,
    TAROT_DECK,
    TAROT_RANKS,
    Card,
    DeckKind,
    Numbering,
)

CARDS = {each.id: each for each in TAROT_DECK + PLAYING_DECK}
_NUMERALS = {numeral: n for n, numeral in enumerate(aliases.ROMAN_NUMERALS)} | aliases.LONG_NUMERALS
_SIGNS = str.maketrans({sign: f" {suit} " for sign, suit in aliases.SUIT_SIGNS.items()} | {"œ": "oe"})
_LONGEST_RUN = 8
_KNOWN = [*aliases.MAJOR_WORDS, *aliases.SUIT_WORDS, *aliases.RANK_WORDS, "the", "of", "joker"]


@dataclass(frozen=True)
class Naming:
    """A deck's own ways: its numbering, and its names by suit (`swords`) and by card id."""

    numbering: Numbering = "rider-waite-smith"
    suit_names: Mapping[str, str] = field(default_factory=dict)
    card_names: Mapping[str, str] = field(default_factory=dict)


USUAL = Naming()


def words_of(text: str) -> list[str]:
    """Runs of letters and of digits, in lower case, without accents or leading zeros."""
    spelled = "".join(_spelled(letter) for letter in text).casefold().translate(_SIGNS)
    plain = "".join(c for c in unicodedata.normalize("NFKD", spelled) if not unicodedata.combining(c))
    runs = re.findall(r"\d+|[^\W\d_]+", plain.casefold())
    return [str(int(run)) if run.isdecimal() else run for run in runs]


def _spelled(letter: str) -> str:
    """Unicode's playing cards, such as 🂡, by their names."""
    return unicodedata.name(letter, "").removeprefix("PLAYING CARD") if "🂡" <= letter <= "🃟" else letter


def _key(words: Sequence[str]) -> str:
    """Words run together. Two numbers stay apart, and so do `cup six` and `cups ix`."""
    return re.sub(r"(?<!\d) | (?!\d)", "", re.sub(r" six\b", " 6", " ".join(words)))


def extra(text: str) -> set[str]:
    first, *rest = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text.lower())) or [""]
    return {"-".join([first, *rest])} if first == "extra" and rest else set()


def meanings(words: Sequence[str], naming: Naming) -> set[str]:
    """The ids of all the cards that these words, and no fewer, could mean."""
    key = _key(words)
    return _named(key, naming) or _numbered(key, naming.numbering) or _numbered_and_named(words, naming)


def named_within(words: Sequence[str], naming: Naming, at_least: int = 1) -> set[str]:
    """The cards named by the longest run of these words that names any."""
    for length in range(min(len(words), _LONGEST_RUN), at_least - 1, -1):
        runs = [_key(words[start : start + length]) for start in range(len(words) - length + 1)]
        if length < len(words):
            # Among other words these are more often not the card: `art_16_tower`, `scan_as_is`.
            runs = [run for run in runs if run not in ("art", "as")] or runs
        if found := {each for run in runs for each in _named(run, naming)}:
            return found
    return set()


def _named(key: str, naming: Naming) -> set[str]:
    keys = [key.removeprefix(article) for article in aliases.ARTICLES if key.startswith(article)]
    own = {each for each, name in naming.card_names.items() if _bare(name) in keys}
    if own and key:
        return own
    suits = {_bare(name): suit for suit, name in naming.suit_names.items()}
    for each in keys:
        if each in aliases.MAJOR_WORDS:
            return {aliases.MAJOR_WORDS[each]}
        if each in aliases.JOKER_WORDS:
            return {aliases.JOKER_WORDS[each]}
        if each == "joker":
            return set(JOKERS)
    return _coded(key) or _suited(key.removeprefix("the"), aliases.SUIT_WORDS | suits)


@lru_cache(maxsize=1024)
def _bare(name: str) -> str:
    words = words_of(name)
    return _key(words[1:] if words[1:] and words[0] in aliases.ARTICLES else words)


def _coded(key: str) -> set[str]:
    """Short forms: `qh`, `10s`, `c14`, `swkn`."""
    if suit := aliases.SUIT_PAIRS.get(key[:2]):
        rank = key[2:]
        ranks = [aliases.RANK_PAIRS[rank]] if rank in aliases.RANK_PAIRS else _by_number(rank, suit)
        if ranks:
            return {f"{each}-of-{suit}" for each in ranks}
    found = {
        f"{each}-of-{suit}"
        for rank, letter in ((key[:-1].removesuffix("of"), key[-1:]), (key[1:], key[:1]))
        for suit in aliases.SUIT_LETTERS.get(letter, ())
        for each in aliases.RANK_LETTERS.get(rank) or _by_number(rank, suit) or [rank]
    }
    return found & CARDS.keys()


def _suited(key: str, suits: Mapping[str, str]) -> set[str]:
    """A rank and a suit, in either order."""
    found = set()
    for word, suit in suits.items():
        if word and word in key:
            for rank in _beside(key, word):
                found |= {f"{each}-of-{suit}" for each in _ranks(rank, suit)}
    if key.endswith("dispade"):
        found = {each for each in found if each.endswith("swords")}
    return found & CARDS.keys()


def _beside(key: str, suit: str) -> Iterator[str]:
    if key.startswith(suit) and key != f"{suit}six":
        yield key.removeprefix(suit)
    for connector in aliases.CONNECTORS:
        if key.endswith(connector + suit):
            yield key.removesuffix(connector + suit)


def _ranks(word: str, suit: str) -> Sequence[str]:
    playing = suit in PLAYING_SUITS
    if rank := aliases.RANK_WORDS.get(word):
        if playing and word in aliases.TAROT_ONLY:
            return []
        return ["jack" if playing and rank == "page" else rank]
    return aliases.RANK_LETTERS.get(word) or _by_number(str(_NUMERALS.get(word, word)), suit)


def _by_number(digits: str, suit: str) -> list[str]:
    ranks = PLAYING_RANKS if suit in PLAYING_SUITS else TAROT_RANKS
    return [rank for number, rank in enumerate(ranks, 1) if str(number) == digits]


def _numbered(key: str, numbering: Numbering) -> set[str]:
    """A Major by its number alone: `16`, `xvi`, `trump16`."""
    rests = [key.removeprefix(prefix) for prefix in aliases.MAJOR_PREFIXES if key.startswith(prefix)]
    numbers = {int(rest) if rest.isdecimal() else _NUMERALS.get(rest) for rest in rests}
    return {major for major in MAJORS if CARDS[major].number(numbering) in numbers}


def _numbered_and_named(words: Sequence[str], naming: Naming) -> set[str]:
    """A Major by both, as in "XVI The Tower". If they disagree in every numbering, it could be either."""
    for number, name in ((words[:1], words[1:]), (words[-1:], words[:-1])):
        named = _named(_key(name), naming).intersection(MAJORS)
        numbered = _numbered(_key(number), "rider-waite-smith") | _numbered(_key(number), "marseille")
        if named and numbered:
            return named & numbered or named | numbered
    return set()


def near(words: Sequence[str], kind: DeckKind | None) -> list[Card]:
    """The cards that a slip of the finger away from these words would name."""
    if len(words) > _LONGEST_RUN:
        return []
    deck = [each for each in CARDS.values() if kind in (None, each.kind)]
    meant = meanings([_mended(word) for word in words], USUAL)
    by_key = {_bare(each.name): each for each in deck}
    close = get_close_matches(_bare(" ".join(words)), by_key, 1, 0.7)
    return [each for each in deck if each.id in meant] or [by_key[key] for key in close]


def _mended(word: str) -> str:
    """Of the closest known words, the one with most nearly its letters: `emporer` is no Empress."""
    close = get_close_matches(word, _KNOWN, 3, 0.7)
    return max(close, key=lambda each: SequenceMatcher(None, word, each).quick_ratio(), default=word)
