import pytest

from deckseer.recognizer.decks.filenames import label_files, numbering_in
from deckseer.recognizer.decks.order import tarot_order
from deckseer.rules.aliases import ROMAN_NUMERALS
from deckseer.rules.cards import MAJORS, PLAYING_DECK, TAROT_DECK
from deckseer.rules.names import Naming


def labels(names, naming=None, ranks=None):
    return label_files(list(names), naming or Naming(), ranks or {})


def thoth(card):
    return card.name.replace("Knight", "Prince").replace("King", "Knight").replace("Page", "Princess")


#: How a Major and a suit card are named, given the card, its number and its place in the deck.
SCHEMES = {
    "ids": (lambda c, n, i: c.id,) * 2,
    "names": (lambda c, n, i: c.name.upper(),) * 2,
    "run together": (lambda c, n, i: c.name.replace(" ", ""),) * 2,
    "from 0": (lambda c, n, i: f"{i:02}",) * 2,
    "from 1": (lambda c, n, i: f"card_{i + 1}",) * 2,
    "numbered and named": (lambda c, n, i: f"{i + 1:02}_{c.id}",) * 2,
    "a title like a card": (lambda c, n, i: f"Sun and Moon Tarot 2024 - {i}",) * 2,
    "a title before names": (lambda c, n, i: f"Star Deck {c.name} 300dpi",) * 2,
    "a letter like a suit": (lambda c, n, i: f"p{i:02}",) * 2,
    "commons": (lambda c, n, i: f"RWS_Tarot_{n:02}_{c.name}", lambda c, n, i: f"{c.suit.title()}{n:02}"),
    "letters": (lambda c, n, i: f"m{n:02}", lambda c, n, i: f"{c.suit[0]}{n:02}"),
    "pairs": (lambda c, n, i: f"ar{n:02}", lambda c, n, i: c.suit[:2] + c.rank[:2].zfill(2)),
    "folders": (lambda c, n, i: f"Major Arcana/{n}", lambda c, n, i: f"Suit of {c.suit}/{n:02}"),
    "folders of words": (lambda c, n, i: f"Trumps/{ROMAN_NUMERALS[n]}", lambda c, n, i: f"{c.suit}/{c.rank}"),
    "folders from 0": (lambda c, n, i: f"0 majors/{n}", lambda c, n, i: f"1 {c.suit}/card {n - 1}"),
    "folders numbered on": (lambda c, n, i: f"major/{i}", lambda c, n, i: f"{c.suit}/{i}"),
    "two folders": (lambda c, n, i: f"major/{n}", lambda c, n, i: f"minor/{i - 21}"),
    "renamed in bulk": (lambda c, n, i: f"Major ({n + 1})", lambda c, n, i: f"{c.suit} ({n})"),
    "own titles": (lambda c, n, i: f"major-{n:02}-panfilio", lambda c, n, i: f"{c.suit}-{n:02}"),
    "titled pips": (lambda c, n, i: f"{n:02} Existence", lambda c, n, i: f"{c.suit}/{n:02} Sharing"),
    "a pip titled like a Major": (
        lambda c, n, i: f"{n:02} {c.name}",
        lambda c, n, i: f"{c.suit}/{n:02} {'Strength' if n == 9 else 'Valour'}",
    ),
    "saved from the web": (lambda c, n, i: c.name.replace(" ", "%20"),) * 2,
    "thoth": (lambda c, n, i: thoth(c),) * 2,
}  # fmt: skip


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_whole_deck(scheme):
    major, minor = SCHEMES[scheme]
    files = {
        f"Earth Magic/{(major if each.is_major else minor)(each, each.number(), place)}.JPG": each.id
        for place, each in enumerate(TAROT_DECK)
    }
    files["Earth Magic/CardBack.png"] = "face-down"
    assert labels(files).cards == files


@pytest.mark.parametrize(
    "files",
    [
        {"d/16.jpg": "the-tower", "d/3.jpg": "the-empress"},
        {
            "d/XVI.png": "the-tower",
            "d/Cups01.jpg": "ace-of-cups",
            "d/KING OF COINS.webp": "king-of-pentacles",
        },
        {"d/16 (1).jpg": "the-tower", "d/tower copy.jpg": "the-tower", "d/3 of cups (2).jpg": "3-of-cups"},
        {"cups/03.jpg": "3-of-cups"},
        {"d/extra-master.jpg": "extra-master", "d/extras/Happy Squirrel.jpg": "extra-happy-squirrel"},
        {"d/back1.jpg": "face-down", "d/00_back.jpg": "face-down", "d/the sun back lit.jpg": "the-sun"},
        {"d/01 Башня tower.jpg": "the-tower", "d/05.jpg": "the-hierophant", "d/sun.jpg": "the-sun"},
        {f"d/{each.id}.png": each.id for each in PLAYING_DECK},
    ],
)
def test_part_of_a_deck(files):
    assert labels(files).cards == files


@pytest.mark.parametrize(
    "names",
    [
        [f"d/IMG_{n:04}.jpg" for n in range(1, 23)],
        [f"d/{suit}/{n}.jpg" for suit in ("Torches", "Stones") for n in range(1, 15)],
        [f"d/{n} of torches.jpg" for n in range(2, 11)],
        [f"d/torches{n}.jpg" for n in range(1, 15)],
        ["d/box.jpg", "d/holiday 3.jpg", "d/20240101_120000.jpg", "d/99.jpg", "d/-.jpg"],
    ],
)
def test_names_that_say_no_card_are_not_guessed(names):
    assert labels(names).unnamed.keys() == set(names)


def test_a_guessed_order_is_stated():
    [note] = labels(f"d/{n}.jpg" for n in range(78)).notes
    assert "0 for The Fool, 22 for Ace of Wands, 36 for Ace of Cups" in note


def test_a_near_miss_gets_a_suggestion():
    assert "The Tower" in labels(["d/the towr.jpg"]).unnamed["d/the towr.jpg"]


def test_numbers_follow_the_decks_numbering():
    marseille = Naming("marseille")
    assert (
        list(labels([f"d/{n}.jpg" for n in range(22)], marseille).cards.values())
        == tarot_order("marseille")[:22]
    )
    assert labels([f"d/{n}.jpg" for n in range(1, 23)], marseille).cards["d/22.jpg"] == MAJORS[0]
    assert numbering_in(["d/07_chariot.jpg", "d/VIII La Justice.jpg"]) == "marseille"
    assert numbering_in(["d/11_justice.jpg"]) == "rider-waite-smith"
    assert numbering_in(["d/8 of cups.jpg", "d/justice.jpg"]) is None


def test_a_decks_own_words():
    naming = Naming(
        suit_names={"wands": "Torches"}, card_names={"extra-master": "The Master", "death": "Change"}
    )
    files = {
        "d/Torches/02.jpg": "2-of-wands",
        "d/student of torches.jpg": "page-of-wands",
        "d/master.jpg": "extra-master",
        "d/change.jpg": "death",
    }
    assert labels(files, naming, {"page": "Student"}).cards == files
