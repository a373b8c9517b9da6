from deckseer.recognizer.decks.sheet import captions
from deckseer.rules.names import Naming


def test_a_caption_has_the_decks_own_name_too_where_it_can_be_spelt():
    naming = Naming(suit_names={"cups": "Água"}, card_names={"the-tower": "塔"})
    assert [captions(each, naming) for each in ("2-of-cups", "the-tower", "death", "face-down")] == [
        ["2 of Cups", "2 of Agua"],
        ["The Tower"],
        ["Death"],
        ["Back"],
    ]
