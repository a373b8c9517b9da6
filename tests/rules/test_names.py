import random
import string

import pytest

from deckseer.rules import aliases
from deckseer.rules.cards import PLAYING_DECK, TAROT_DECK, Card
from deckseer.rules.errors import AmbiguousError, InvalidError
from deckseer.rules.names import Naming, parse_card, parse_file_name

TYPED = {
    "9-of-swords": ["Nine of Swords", "9 swords", "IX of Swords", "swords 9", "nineofswords", " 9, swords! "],
    "king-of-pentacles": ["KING OF COINS", "king_of_discs", "King P", "14 of pentacles", "Roi de Deniers"],
    "ace-of-pentacles": ["Ace of Disks", "1 pentacles", "the ace of pents", "AP", "asso di denari"],
    "3-of-wands": ["3 of Rods", "three of staves", "III Batons", "3W", "3 of Fire"],
    "page-of-cups": ["Princess of Cups", "Knave of Chalices", "Jack of Cups", "PC", "XI of cups"],
    "knight-of-swords": ["Prince of Swords", "KnS", "Cavalier d'Épée", "cavallo di spade"],
    "the-tower": ["Tower", "XVI", "xvi.", "16", "XVI - The Tower", "Tower (16)", "Ⅹ Ⅵ", "Tower reversed"],
    "judgement": ["Judgment", "The Judgement", "The Aeon", "XX", "Trump 20", "Aeon, The", "judgement card"],
    "6-of-cups": ["cup six", "six of cups", "cups six", "cups vi", "6 of Cauldrons"],
    "the-fool": ["0", "fool", "Le Mat", "0 The Fool"],
    "wheel-of-fortune": ["The Wheel of Fortune", "wheel", "X", "La Roue de Fortune"],
    "strength": ["VIII", "Lust", "XI Strength", "La Force"],
    "the-hermit": ["VIIII", "L'Hermite"],
    "queen-of-hearts": ["QH", "qh", "Q♥", "♥️Q", "Q of hearts", "Q of H", "🂽", "Dame de Cœur"],
    "10-of-spades": ["10♠", "T♠", "ten of spade", "１０♠"],
    "jack-of-diamonds": ["JD", "Knave of Diamonds", "11 diamonds"],
    "red-joker": ["Red Joker", "joker (red)"],
    "extra-master": ["extra-master", "Extra Master"],
    "ace-of-cups": ["Cups01.jpg"],
    "the-high-priestess": ["02_the_high_priestess.PNG", "Priestess", "II"],
}
FILES = {
    "the-tower": [
        "16_the_tower.png",
        "major_arcana/16.jpg",
        "ar16.gif",
        "art_tower.png",
        "deck_major_16.jpg",
    ],
    "the-fool": ["RWS_Tarot_00_Fool", "m00", "00-TheFool.png", "tarot_00.jpg", "0.jpg", "22_fool.jpg"],
    "king-of-cups": ["c14", "cuki.jpg", "Cups14 (1).jpg", "49_king_of_cups.webp", "KingOfCups copy.jpeg"],
    "page-of-cups": ["cupa.jpg", "cups/11.jpg"],
    "ace-of-wands": ["h1200/minor_arcana/wands/ace.jpg", "Wands\\01.jpg", "wa01.jpg"],
    "3-of-swords": ["Spade03.jpg", "tre_di_spade.jpg", "s03.jpg"],
    "justice": ["08_justice.jpg", "VIII-La-Justice.png"],
    "temperance": ["14 Art.jpg"],
    "extra-the-master": ["extra-the-master.jpg"],
}


def pairs(table):
    return [(text, card_id) for card_id, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "card_id"), pairs(TYPED))
def test_typed(text, card_id):
    assert parse_card(text).id == card_id


@pytest.mark.parametrize(("name", "card_id"), pairs(FILES))
def test_tarot_files(name, card_id):
    assert parse_file_name(name, "tarot").id == card_id


@pytest.mark.parametrize(
    ("name", "card_id"),
    [("queen_of_hearts2.png", "queen-of-hearts"), ("spade_1.svg", "ace-of-spades"), ("c14", "king-of-cups")],
)
def test_files_of_any_kind(name, card_id):
    assert parse_file_name(name).id == card_id


@pytest.mark.parametrize("name", ["IMG_0012.jpg", "back.jpg", "cups.jpg", "45.jpg", "DSC 7.jpg", ".jpg", ""])
def test_files_that_name_no_card(name):
    with pytest.raises(InvalidError, match="not a card"):
        parse_file_name(name)


def test_every_card_by_its_id_and_its_name():
    for each in TAROT_DECK + PLAYING_DECK:
        assert parse_card(each.id) == parse_card(each.name.upper()) == parse_card(f"{each.id}.jpg") == each


def test_no_two_aliases_collide():
    for suit_word, suit in aliases.SUIT_WORDS.items():
        for word in ("ace", "ix", "queen", "re"):
            assert parse_card(f"{word} of {suit_word}").id == f"{aliases.RANK_WORDS[word]}-of-{suit}"
    for word, rank in aliases.RANK_WORDS.items():
        assert parse_card(f"{word} of cups") == parse_card(f"cups {word}") == parse_card(f"{rank}-of-cups")


@pytest.mark.parametrize(
    ("text", "kind", "candidates"),
    [
        ("KC", None, ("knight-of-cups", "king-of-cups", "king-of-clubs")),
        ("KC", "tarot", ("knight-of-cups", "king-of-cups")),
        ("joker", "playing", ("red-joker", "black-joker")),
        ("V The Tower", "tarot", ("the-hierophant", "the-tower")),
    ],
)
def test_ambiguity_names_the_candidates(text, kind, candidates):
    with pytest.raises(AmbiguousError) as refusal:
        parse_card(text, kind)
    assert refusal.value.candidates == candidates
    assert all(each in str(refusal.value) for each in candidates)


def test_the_game_settles_what_it_can():
    assert parse_card("KC", "playing").id == "king-of-clubs"
    assert parse_card("9S", "playing").id == "9-of-spades"
    assert parse_card("9S", "tarot").id == "9-of-swords"


@pytest.mark.parametrize(("text", "kind"), [("QH", "tarot"), ("the-sun", "playing"), ("extra-x", "playing")])
def test_the_other_kind_is_refused(text, kind):
    with pytest.raises(InvalidError, match=f"takes {kind} cards"):
        parse_card(text, kind)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("The Towr", "The Tower"),
        ("nine of sords", "9 of Swords"),
        ("Heirophant", "The Hierophant"),
        ("quen of harts", "Queen of Hearts"),
        ("hanged men", "The Hanged Man"),
    ],
)
def test_a_near_miss_gets_a_suggestion(text, meant):
    with pytest.raises(InvalidError, match=f"did you mean {meant}"):
        parse_card(text)


@pytest.mark.parametrize(
    "text",
    ["", "?", "cup", "15 of cups", "0 of cups", "XXII", "1.5", "knight of hearts", "face-down", "x" * 999],
)
def test_what_is_no_card_is_refused(text):
    with pytest.raises(InvalidError):
        parse_card(text)


def test_a_decks_own_names_and_numbering():
    own = {"the-tower": "Thunderbolt", "extra-master": "The Master", "king-of-cups": "Knight of Cups"}
    naming = Naming("marseille", {"pentacles": "Камни"}, own)
    names = ["VIII.jpg", "16 thunderbolt.jpg", "master.png", "Камни 4.jpg", "knight_of_cups.jpg"]
    assert [parse_file_name(name, "tarot", naming).id for name in names] == [
        "justice", "the-tower", "extra-master", "4-of-pentacles", "king-of-cups",
    ]  # fmt: skip


def test_fuzz_gives_a_card_or_one_line():
    chance = random.Random(1)
    pieces = [*aliases.SUIT_WORDS, *aliases.RANK_WORDS, *string.printable, *"♠🂡🃟²٣İßǅ½\0\ud800\u2028"]
    pieces += ["extra-", ".jpg", "of", "the", "/", "9" * 40] * 20
    for _ in range(600):
        text = chance.choice(["", " ", "_"]).join(chance.choices(pieces, k=chance.randrange(5)))
        try:
            found = chance.choice([parse_card, parse_file_name])(text)
        except InvalidError as refusal:
            assert len(str(refusal).encode().decode().splitlines()) == 1
        else:
            assert isinstance(found, Card)
            assert parse_card(found.id) == found
