"""Which card each file shows, judged from all the names in a folder together.

One name may be unclear where the set is not: `05.jpg` is The Hierophant among `00` to `77`, and the Five of
Cups in a folder of Cups.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import PurePosixPath
from urllib.parse import unquote

from deckseer.recognizer.decks.description import extra_id
from deckseer.recognizer.decks.order import shown_name, suit_named, tarot_order
from deckseer.recognizer.photo_files import SUFFIXES
from deckseer.rules.cards import (
    FACE_DOWN,
    MAJORS,
    PLAYING_SUITS,
    TAROT_RANKS,
    TAROT_SUITS,
    DeckKind,
    Numbering,
    card,
)
from deckseer.rules.errors import InvalidError
from deckseer.rules.names import Naming, parse_file_name

_BACK = re.compile(r"\b(card ?)?(backs?|backside|reverse|face down|dos|verso|dorso|retro|r(u|ü|ue)ckseite)\b")
_CAMERA = frozenset({"img", "dsc", "dscn", "dscf", "pxl", "photo", "image", "scan", "screenshot", "pic"})
_AROUND_A_SUIT = frozenset({"suit", "of", "the", "minor", "minors", "arcana", "card", "cards"})
_THOTH_COURTS = {"princess": "page", "prince": "knight", "knight": "king"}
_NOT_NAMED = "its name doesn't say which card it is"


@dataclass
class Labels:
    """`cards` maps a file to a card id or `face-down`; `unnamed` maps the others to why not."""

    cards: dict[str, str] = field(default_factory=dict)
    unnamed: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def distinct(self) -> int:
        return len(set(self.cards.values()))


@dataclass(frozen=True)
class _File:
    name: str
    folder: tuple[str, ...]
    words: tuple[str, ...]

    @property
    def numbers(self) -> list[int]:
        return [int(word) for word in self.words if word.isdecimal()]

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(word for word in self.words if not word.isdecimal())

    @property
    def prefix(self) -> tuple[str, ...]:
        """The words before the first number."""
        return self.words[: next((i for i, word in enumerate(self.words) if word.isdecimal()), None)]


def label_files(
    names: Sequence[str], naming: Naming, ranks: dict[str, str], suits: Sequence[str] = TAROT_SUITS
) -> Labels:
    """`ranks` has the deck's own words by rank; `suits` is the order of a deck numbered throughout."""
    files = _without_titles(_with_usual_ranks([_split(name) for name in names], ranks), naming)
    best = _label(files, "tarot", naming, suits)
    if best.distinct < len(files):
        best = max(best, _label(files, "playing", naming, suits), key=lambda labels: labels.distinct)
    if best.distinct < len(files) and (trimmed := _without_shared_words(files)) != files:
        other = _label(trimmed, "tarot", naming, suits)
        # What a few numbered files share may be a suit that we don't know.
        if other.distinct > max(best.distinct, 0 if all(f.letters for f in trimmed) else len(TAROT_RANKS)):
            best = other
    return best


def numbering_in(names: Sequence[str]) -> Numbering | None:
    """The numbering that names such as `08_justice.jpg` or `XI Strength.jpg` give away."""
    for file in map(_split, names):
        eight, eleven = {"8", "viii"} & {*file.words}, {"11", "xi"} & {*file.words}
        if eight or eleven:
            found = _parse(file.letters, "tarot", Naming())
            if found in ("justice", "strength"):
                return "marseille" if (found == "justice") == bool(eight) else "rider-waite-smith"
    return None


def _words(text: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", text[:255])).lower()
    return tuple(str(int(w)) if w.isdecimal() else w for w in re.findall(r"\d+|[^\W\d_]+|[♠-♧🂡-🃟]", spaced))


def _split(name: str) -> _File:
    path = PurePosixPath(name)
    while path.suffix.lower() in SUFFIXES:
        path = path.with_suffix("")
    stem = unquote(path.name[:255])  # A browser may have saved a space as %20.
    stem = re.sub(r"(?<=\d)(\D*?)( ?\(\d+\)| (- )?copy( \d+)?)$", r"\1", stem, flags=re.IGNORECASE)
    return _File(name, _words(path.parent.name), _words(stem))


def _with_usual_ranks(files: list[_File], ranks: dict[str, str]) -> list[_File]:
    """A deck with Princes and Knights but no Kings follows Thoth, where the Knight is the highest court."""
    usual = {" ".join(_words(word)): rank for rank, word in ranks.items()}
    seen = {word for file in files for word in file.words}
    if not usual and {"prince", "knight"} <= seen and "king" not in seen:
        usual = _THOTH_COURTS
    elif {"page", "king"} <= seen:  # The files go by the usual ranks, whatever the cards are called.
        usual = {}
    return [
        replace(file, words=tuple(usual.get(word, word) for word in file.words))
        if not ("high" in file.words and "priestess" in file.words)
        else file
        for file in files
    ]


def _without_titles(files: list[_File], naming: Naming) -> list[_File]:
    """In a suit's own folder, a Major's name is a pip's title, as in Thoth's `wands/09 Strength.jpg`."""
    folders = defaultdict(list)
    for file in files:
        folders[file.folder].append(file)
    titled = set()
    for folder, members in folders.items():
        if len(members) <= len(TAROT_RANKS) and _suit(folder, naming):
            majors = [file for file in members if _parse(file.letters, "tarot", naming) in MAJORS]
            if 2 * len(majors) < len(members):
                titled |= {file for file in majors if len(file.numbers) == 1}
    return [replace(file, words=(str(file.numbers[0]),)) if file in titled else file for file in files]


def _without_shared_words(files: list[_File]) -> list[_File]:
    """Drops what most names start or end with, which may sound like a card: `Moon Tarot 2024 - 05.jpg`."""
    if len(files) < 3:
        return files
    for step in (1, -1):
        ordered = sorted(file.words[::step] for file in files)
        spare = len(ordered) // 10
        pairs = zip(ordered[spare], ordered[-1 - spare], strict=False)
        shared = tuple(word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        files = [
            replace(file, words=file.words[::step][len(shared) :][::step])
            if file.words[::step][: len(shared)] == shared and not _CAMERA.intersection(shared)
            else file
            for file in files
        ]
    return files


def _parse(words: Sequence[str], kind: DeckKind, naming: Naming, folder: str = "") -> str | None:
    try:
        return parse_file_name(f"{folder}/{' '.join(words)}", kind, naming).id
    except InvalidError:
        return None


def _label(files: list[_File], kind: DeckKind, naming: Naming, suits: Sequence[str]) -> Labels:
    labels = Labels()
    series = defaultdict(list)
    for file in files:
        folder_suit = _suit(file.folder, naming) if kind == "tarot" else None
        folder = folder_suit or next((word for word in file.folder if word in PLAYING_SUITS), "")
        found = _parse(file.words, kind, naming, folder)
        if file.folder in (("extra",), ("extras",)) and file.words and len(" ".join(file.words)) < 60:
            labels.cards[file.name] = extra_id(" ".join(file.words))
        elif _is_back(file) and not (found and _parse(file.letters, kind, naming)):
            labels.cards[file.name] = FACE_DOWN
        elif kind == "tarot" and _is_only_numbered(file, found, folder_suit, naming):
            series[file.folder, file.prefix, _suit(file.letters, naming) or folder_suit].append(file)
        elif found:
            labels.cards[file.name] = found
        else:
            labels.unnamed[file.name] = _why_not(file, kind, naming)
    for (_, _, suit), members in series.items():
        numbers = {file.numbers[0] for file in members}
        first, cards = _sequence(members[0], numbers, suit, len(series) == 1, naming, suits)
        for file in members:
            if 0 <= file.numbers[0] - first < len(cards):
                labels.cards[file.name] = cards[file.numbers[0] - first]
            else:
                labels.unnamed[file.name] = _NOT_NAMED
        taken = [number for number in numbers if 0 <= number - first < len(cards)]
        if taken and not suit and (first or max(taken) >= len(MAJORS)):
            labels.notes.append(_explain(first, cards, numbers, naming))
    return labels


def _is_back(file: _File) -> bool:
    return bool(_BACK.search(" ".join(file.words)) or _BACK.fullmatch(" ".join(file.folder)))


def _is_only_numbered(file: _File, found: str | None, folder_suit: str | None, naming: Naming) -> bool:
    """Whether a number is all that tells this file from its neighbours."""
    if len(file.numbers) != 1 or _parse(file.letters, "tarot", naming, folder_suit or ""):
        return False
    if _suit(file.letters, naming):
        return True
    if "of" in file.words[len(file.prefix) + 1 :][:1]:
        return False
    return found is None or found in MAJORS or folder_suit is not None


def _suit(words: Sequence[str], naming: Naming) -> str | None:
    """The suit that these words name, if they say nothing else."""
    return suit_named(" ".join(w for w in words if w not in _AROUND_A_SUIT and not w.isdecimal()), naming)


def _sequence(
    sample: _File, numbers: set[int], suit: str | None, alone: bool, naming: Naming, suits: Sequence[str]
) -> tuple[int, list[str]]:
    """The cards that a series of numbered files runs through, and the number of the first."""
    low, high = min(numbers), max(numbers)
    deck = tarot_order(naming.numbering, suits)
    if suit and high - low < len(TAROT_RANKS):
        cards = [f"{rank}-of-{suit}" for rank in TAROT_RANKS]
        if low >= 1 and high <= len(cards):
            return 1, cards
        return low, cards if low == 0 or high - low == len(cards) - 1 else []
    if _CAMERA.intersection(sample.prefix):
        return 0, []
    context = (*sample.folder, *sample.prefix)
    if {"minor", "minors"} & {*context} and high > len(TAROT_RANKS):
        return (low, deck[len(MAJORS) :]) if low <= 1 or high - low == 55 else (0, [])
    says_majors = any(_parse([word, "1"], "tarot", Naming()) == "the-magician" for word in context)
    could_be_a_suit = low >= 1 and high <= len(TAROT_RANKS)
    plain = not sample.prefix and (alone or not could_be_a_suit)
    if not (plain or says_majors or len(numbers) > len(TAROT_RANKS)):
        return 0, []
    if low >= 1 and high == len(MAJORS) and naming.numbering == "marseille":
        return 1, [*deck[1 : len(MAJORS)], "the-fool"]
    return int(low == 1 and high in (len(MAJORS), len(deck), len(deck) + 1)), deck


def _explain(first: int, cards: list[str], numbers: set[int], naming: Naming) -> str:
    marks = [
        f"{number} for {shown_name(each, naming)}"
        for number, each in enumerate(cards, first)
        if number <= max(numbers) and (number == first or card(each).rank == "ace")
    ]
    return f"The files are only numbered, so this took {', '.join(marks)}."


def _why_not(file: _File, kind: DeckKind, naming: Naming) -> str:
    try:
        parse_file_name(" ".join(file.words), kind, naming)
    except InvalidError as error:
        if hint := re.search(r"(did you mean|could be) .*", str(error)):
            return f"{_NOT_NAMED} ({hint[0]})" if "could" in hint[1] else f"{_NOT_NAMED}: {hint[0]}"
    return _NOT_NAMED
