"""Enrols a deck from its files, with no retraining. Nothing is stored until every picture has been cut."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from deckseer.recognizer.decks.bundle import Bundle, open_bundle
from deckseer.recognizer.decks.cutting import Cut, Cuts, Outliner, Top, cut_card
from deckseer.recognizer.decks.deck import Deck
from deckseer.recognizer.decks.library import MAX_CARDS, DeckLibrary, naming_of
from deckseer.recognizer.decks.order import parse_card_or_back, parse_suits, tarot_order
from deckseer.recognizer.decks.plan import Plan, Survey
from deckseer.recognizer.decks.rows import cut_rows
from deckseer.recognizer.decks.sheet import look_alikes
from deckseer.recognizer.decks.storage import check_name
from deckseer.recognizer.photo_files import natural_order
from deckseer.recognizer.photos import PhotoError, open_photo
from deckseer.rules.cards import FACE_DOWN, TAROT_SUITS, Numbering, card
from deckseer.rules.errors import InvalidError
from deckseer.rules.names import Naming

Progress = Callable[[Sequence[str]], Iterable[str]]

ONE_CARD_PIXELS = 3_300_000  # A quarter of a 12-megapixel photo, which a JPEG decodes to directly.


@dataclass(frozen=True)
class Options:
    """How the pictures are arranged.

    They are `named` for their cards, or are one card each `in-order` of file name, or show `rows` of cards.
    The last two run from the card `first` to the card `last`, by default the whole deck.
    """

    layout: Literal["named", "in-order", "rows"] = "named"
    first: str | None = None
    last: str | None = None
    numbering: Numbering | None = None
    suits: str = ",".join(TAROT_SUITS)
    top: Top | None = None
    fresh: bool = False


@dataclass
class Report:
    """`doubled` lists a card's files, the used one first. `skipped` has a cause for each file."""

    cuts: dict[str, Cut] = field(default_factory=dict)
    doubled: dict[str, list[str]] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    alike: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def enrol(
    library: DeckLibrary,
    name: str,
    paths: Sequence[Path],
    outliner: Outliner,
    options: Options | None = None,
    progress: Progress = iter,
) -> tuple[Deck, Report]:
    """Adds the cards in these folders, zips and pictures to the deck, starting it if it is new."""
    options = options or Options()
    check_name(name)
    before = None if options.fresh else library.find(name)
    with open_bundle(paths) as bundle:
        survey = Survey(bundle, naming_of(before), options.numbering)
        if not bundle.pictures and not (before and survey.described):
            raise InvalidError(_no_pictures(bundle, paths))
        report = _cut(survey, outliner, options, progress)
    if bundle.pictures and not report.cuts:
        raise InvalidError(_nothing_usable(report))
    pictures = {card_id: cut.jpeg for card_id, cut in report.cuts.items()}
    report.alike = look_alikes(pictures)
    return library.save(name, pictures, survey.naming, fresh=options.fresh), report


def _cut(survey: Survey, outliner: Outliner, options: Options, progress: Progress) -> Report:
    bundle, suits = survey.bundle, parse_suits(options.suits, survey.naming)
    if options.layout == "named":
        return _cut_planned(bundle, survey.by_name(suits), outliner, options.top, progress)
    stated = {card_id: [name] for card_id, name in survey.stated_pictures().items()}
    names = sorted((name for name in bundle.pictures if [name] not in stated.values()), key=natural_order)
    cards = _span(survey.naming, suits, options)
    if options.layout == "in-order":
        _check_count(len(names), cards, f"there are {len(names)} pictures")
        files = {card_id: [name] for card_id, name in zip(cards, names, strict=False)}
        return _cut_planned(bundle, Plan(stated | files), outliner, options.top, progress)
    photos = {
        name: cut_rows(open_photo(bundle.source(name), name).image, outliner, options.top)
        for name in progress(names)
    }
    cuts = [cut for rows in photos.values() for row in rows for cut in row]
    counts = [f"{name}: {'+'.join(str(len(row)) for row in rows) or 0}" for name, rows in photos.items()]
    _check_count(len(cuts), cards, f"{len(cuts)} cards were found (by row, {'; '.join(counts[:12])})")
    report = _cut_planned(bundle, Plan(stated), outliner, options.top, iter)
    report.cuts |= dict(zip(cards, cuts, strict=False))
    return report


def _span(naming: Naming, suits: Sequence[str], options: Options) -> list[str]:
    """The cards from `first` to `last`. With no `last`, the back may follow as one more."""
    first, last = (text and parse_card_or_back(text, naming) for text in (options.first, options.last))
    if first and first == last:
        return [first]
    extras = [each for each in naming.card_names if card(each).is_extra]
    cards = [*tarot_order(naming.numbering, suits), *extras, FACE_DOWN]
    for each in (first, last):
        if each and each not in cards:
            raise InvalidError(f"{each} has no place in the deck's order; add it alone, with --card")
    span = cards[cards.index(first) if first else 0 : cards.index(last) + 1 if last else None]
    if not span:
        raise InvalidError(f"{last} comes before {first} in the deck")
    return span


def _check_count(count: int, cards: list[str], found: str) -> None:
    """One card too few or too many would give every card after it the wrong name."""
    faces = [each for each in cards if each != FACE_DOWN] or cards
    if count not in (len(faces), len(cards)):
        expected = f"{faces[0]} to {faces[-1]} is {len(faces)} cards" if faces[1:] else "that is one card"
        raise InvalidError(f"{found}, but {expected}; for part of a deck, give --from and --to")


def _cut_planned(
    bundle: Bundle, plan: Plan, outliner: Outliner, top: Top | None, progress: Progress
) -> Report:
    if len(plan.files) > MAX_CARDS + 1:
        raise InvalidError(f"a deck may have at most {MAX_CARDS} cards")
    report = Report(skipped=dict(plan.unnamed), notes=plan.notes)
    read: dict[str, tuple[str, Cuts]] = {}
    for card_id in progress(list(plan.files)):
        for name in plan.files[card_id]:
            try:
                image = open_photo(bundle.source(name), name, ONE_CARD_PIXELS).image
                read[card_id] = name, cut_card(image, None if plan.cropped else outliner, top)
                break
            except InvalidError as error:
                report.skipped[name] = error.cause if isinstance(error, PhotoError) else str(error)
    everything = [cuts for _, cuts in read.values()]
    for card_id, (name, cuts) in read.items():
        if cut := cuts.choose(everything):
            report.cuts[card_id] = cut
        else:
            report.skipped[name] = "no card was found in it; show all four corners, on a contrasting ground"
        usable = [each for each in plan.files[card_id] if each not in report.skipped]
        if cut and len(usable) > 1 and not plan.cropped:
            report.doubled[card_id] = usable
    return report


def _no_pictures(bundle: Bundle, paths: Sequence[Path]) -> str:
    if any(name.lower().endswith((".svg", ".pdf")) for name in bundle.names):
        return "this deck has only SVG or PDF pictures: export them as PNG or JPEG first"
    return f"there are no pictures in {str(paths[0])!r}" if len(paths) == 1 else "none of these is a picture"


def _nothing_usable(report: Report) -> str:
    name, cause = next(iter(report.skipped.items()), ("these pictures", "none is a card"))
    more = f", and {len(report.skipped) - 1} more files can't be used" if len(report.skipped) > 1 else ""
    hint = "; name files like 'the tower.jpg', or use --card, --in-order or --rows" if "name" in cause else ""
    return f"nothing was enrolled: {name}: {cause}{more}{hint}"
