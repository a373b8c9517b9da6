"""`deckseer deck`: enrols, lists, checks and removes your own decks."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deckseer.recognizer.decks.deck import RIDER_WAITE_SMITH, Deck
from deckseer.recognizer.decks.library import DeckLibrary, naming_of
from deckseer.recognizer.decks.order import parse_card_or_back, shown_name, whole_deck
from deckseer.rules.cards import FACE_DOWN, TAROT_SUITS
from deckseer.rules.errors import DeckseerError, InvalidError

if TYPE_CHECKING:
    from deckseer.recognizer import Recognizer
    from deckseer.recognizer.decks.enrolment import Options, Report


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    deck = commands.add_parser("deck", help="enrol your own deck, and list or remove decks")
    actions = deck.add_subparsers(dest="action", required=True, metavar="ACTION")

    def action(name: str, run: Any, summary: str) -> argparse.ArgumentParser:
        parser = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        parser.set_defaults(run=run)
        if name != "list":
            parser.add_argument("name", metavar="NAME", help="the deck's name")
        return parser

    _add_arguments(action("add", _add, "enrol a deck from scans or photos, or add cards to one"))
    action("list", _list, "list the decks").add_argument("--json", action="store_true", help="a line a deck")
    action("show", _show, "say what a deck lacks, and write its contact sheet")
    turn = action("turn", _turn, "turn pictures that were enrolled upside down")
    turn.add_argument("cards", nargs="*", metavar="CARD", help="default: every card")
    remove = action("remove", _remove, "delete a deck and its pictures")
    remove.add_argument("--card", help="delete only this card's picture")


def _add_arguments(add: argparse.ArgumentParser) -> None:
    add.add_argument("paths", nargs="+", metavar="FOLDER", help="folders, zips or pictures")
    layout = add.add_argument_group(
        "if the files are not named for their cards"
    ).add_mutually_exclusive_group()
    layout.add_argument("--card", help="the one picture shows this card, or the 'back'")
    layout.add_argument("--in-order", action="store_true", help="one card a picture, in order of file name")
    layout.add_argument(
        "--rows", action="store_true", help="each photo shows cards laid out in rows, in order"
    )
    add.add_argument("--from", dest="first", metavar="CARD", help="the first card shown (default: The Fool)")
    add.add_argument("--to", dest="last", metavar="CARD", help="the last card shown (default: the last King)")
    add.add_argument("--suits", default=",".join(TAROT_SUITS), help="their order (default: %(default)s)")
    add.add_argument("--numbering", help="rider-waite-smith (Strength is 8) or marseille (Justice is 8)")
    add.add_argument("--top", choices=("up", "right", "down", "left"), help="where the cards' tops point")
    add.add_argument("--replace", action="store_true", help="drop the cards that the deck has now")


def _options(args: argparse.Namespace) -> Options:
    from deckseer.recognizer.decks.description import parse_numbering
    from deckseer.recognizer.decks.enrolment import Options

    if (args.first or args.last) and not (args.rows or args.in_order):
        raise InvalidError("--from and --to go with --rows or --in-order")
    return Options(
        layout="rows" if args.rows else "in-order" if args.in_order or args.card else "named",
        first=args.card or args.first,
        last=args.card or args.last,
        numbering=parse_numbering(args.numbering) if args.numbering else None,
        suits=args.suits,
        top=args.top,
        fresh=args.replace,
    )


def _add(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from deckseer.recognizer.decks.descriptors import store_descriptors
    from deckseer.recognizer.decks.enrolment import enrol
    from deckseer.recognizer.photo_files import wildcard_matches

    @cache
    def finder() -> Recognizer:
        from deckseer.recognizer import Recognizer

        return Recognizer((), playing=False)

    def progress(items: Sequence[str]) -> Iterable[str]:
        return tqdm(items, desc="Reading pictures", unit="", leave=False, disable=None)

    library = DeckLibrary()
    paths = [Path(name) for given in args.paths for name in wildcard_matches(given) or [given]]
    deck, report = enrol(
        library, args.name, paths, lambda image: finder().outlines(image), _options(args), progress
    )
    faces = len(report.cuts.keys() - {FACE_DOWN})
    print(f"Enrolled {_count(faces)}{' and the back' if FACE_DOWN in report.cuts else ''}.")
    for line in _findings(report, deck):
        print(line)
    _summarise(library, deck)
    store_descriptors(deck)
    return 0


def _findings(report: Report, deck: Deck) -> Iterable[str]:
    naming = naming_of(deck)
    yield from report.notes
    for name, cause in report.skipped.items():
        yield f"Not used: {name}: {cause}"
    for card_id, (used, *others) in report.doubled.items():
        yield f"Doubled: {card_id}: used {used}, not {', '.join(others)}"
    for first, second in report.alike:
        yield f"Doubled? {shown_name(first, naming)} and {shown_name(second, naming)} look like the same card"
    if sideways := [card_id for card_id, cut in report.cuts.items() if cut.sideways]:
        which = ", ".join(sideways) if len(sideways) <= 10 else _count(len(sideways))
        yield f"Sideways: {which}. If any is upside down on the contact sheet, use --top or `deck turn`."


def _summarise(library: DeckLibrary, deck: Deck) -> None:
    from deckseer.recognizer.decks.sheet import contact_sheet

    print(_in_words(deck))
    if missing := _missing(deck):
        print(f"Missing {_count(len(missing))}: {', '.join(missing)}")
    sheet = library.contact_sheet(deck.name)
    try:
        sheet.write_bytes(contact_sheet(deck))
    except OSError as error:
        raise DeckseerError(f"can't write the contact sheet {sheet}: {error.strerror}") from None
    print(f"Check the contact sheet: {sheet}")


def _list(args: argparse.Namespace) -> int:
    for deck in (RIDER_WAITE_SMITH, *DeckLibrary().decks()):
        facts = {
            "name": deck.name,
            "built_in": deck is RIDER_WAITE_SMITH,
            "cards": len(deck.pictures),
            "missing": _missing(deck),
            "back": deck.back is not None,
            "numbering": deck.numbering,
        }
        print(json.dumps(facts) if args.json else _in_words(deck))
    return 0


def _show(args: argparse.Namespace) -> int:
    library = DeckLibrary()
    _summarise(library, library.get(args.name))
    return 0


def _turn(args: argparse.Namespace) -> int:
    from deckseer.recognizer.decks.descriptors import store_descriptors

    library = DeckLibrary()
    deck = library.get(args.name)
    cards = {parse_card_or_back(each, naming_of(deck)) for each in args.cards} or set(deck.pictures)
    deck = library.turn(args.name, cards)
    print(f"Turned {_count(len(cards))}.")
    _summarise(library, deck)
    store_descriptors(deck)
    return 0


def _remove(args: argparse.Namespace) -> int:
    library = DeckLibrary()
    if args.card is None:
        library.remove(args.name)
        print(f"Removed {args.name}.")
    else:
        card_id = parse_card_or_back(args.card, naming_of(library.get(args.name)))
        print(f"Removed {card_id}.", _in_words(library.forget(args.name, card_id)))
    return 0


def _missing(deck: Deck) -> list[str]:
    return [each for each in whole_deck(list(deck.pictures), naming_of(deck)) if each not in deck.pictures]


def _in_words(deck: Deck) -> str:
    facts = [
        _count(len(deck.pictures)) + (" and a back" if deck.back else ""),
        *(["Marseille numbering"] if deck.numbering == "marseille" else []),
        *(["built in"] if deck is RIDER_WAITE_SMITH else []),
    ]
    return f"{deck.name}: {', '.join(facts)}"


def _count(cards: int) -> str:
    return "1 card" if cards == 1 else f"{cards} cards"
