import pytest

from deckseer.rules.errors import IllegalError, InvalidError
from deckseer.rules.fortuna.game import Fortuna
from deckseer.rules.game import Place
from tests.rules.sitting import GM, Sitting, phone

DISCARDS = Place("discards")


def begun(*names, **options):
    table = Sitting(Fortuna(), *(names or ("Ann", "Bob")), **options)
    table.tap("king coins")
    return table


def hands(table):
    return [each["hand"] for each in table.view()["players"]]


def holders(table):
    return [each["holder"] for each in table.view()["items"]]


def test_a_turn_draws_melds_takes_and_discards():
    table = begun()
    table.tap("3 cups", "5 cups", "4 cups")
    assert table.result.headline == "Ann lays a Run"
    table.do("take", item="i2")
    assert table.result.headline == "Ann takes Bob's stake"
    table.tap("9 wands", place=DISCARDS)
    assert (hands(table), table.state.turn, table.state.deck) == ([4, 7], "bob", 62)


def test_each_new_meld_takes_one_item_and_may_steal():
    table = begun()
    table.tap("3 cups", "4 cups", "5 cups", "6 cups")
    table.do("take", item="i1")
    with pytest.raises(IllegalError, match="only one"):
        table.do("take", item="i2")
    table.tap("9 wands", place=DISCARDS)
    table.tap("sun", "moon", "2 wands", "2 swords", "2 coins")
    table.do("take", item="i1")
    assert table.result.headline == "Bob steals Ann's stake"
    with pytest.raises(InvalidError, match="already holds"):
        table.do("take", item="i1")
    table.do("take", item="i2")
    assert holders(table) == ["bob", "bob"]


def test_anyone_extends_from_their_own_side_and_takes_nothing():
    table = begun()
    table.tap("3 cups", "4 cups", "5 cups")
    table.tap("9 wands", place=DISCARDS)
    table.tap("7 cups", "6 cups")
    (meld,) = table.view()["melds"]
    assert [each["owner"] for each in meld["cards"]] == ["ann"] * 3 + ["bob"] * 2
    with pytest.raises(InvalidError, match="no meld"):
        table.do("take", item="i1")
    with pytest.raises(IllegalError):
        table.do("take", item="i1", meld=meld["id"])


def test_one_triumph_a_meld_counts_extensions_and_pairs_take_none():
    table = begun()
    table.tap("3 cups", "4 cups", "hierophant", "sun", "moon")
    table.tap("9 wands", place=DISCARDS)
    table.tap("lovers")
    with pytest.raises(IllegalError, match="extends no meld"):
        table.tap("8 wands", place=DISCARDS)


def test_a_card_that_fits_two_melds_asks():
    table = begun()
    table.tap("3 cups", "4 cups", "5 cups", "6 wands", "6 swords", "6 coins")
    table.tap("9 wands", place=DISCARDS)
    table.tap("6 cups")
    (question,) = table.view()["questions"]
    table.tap("8 wands", place=DISCARDS)
    table.do("choose", key=question["key"], meld=question["melds"][1])
    assert [len(each.cards) for each in table.state.melds] == [3, 4]
    assert not table.state.loose


def test_cards_are_regrouped_when_only_that_makes_them_legal():
    table = begun()
    table.tap("7 wands", "7 swords", "7 coins", "7 cups", "8 cups", "9 cups")
    assert [(each["kind"], len(each["cards"])) for each in table.view()["melds"]] == [("set", 3), ("run", 3)]


def test_an_illegal_meld_is_refused_at_the_discard_until_forced():
    table = begun()
    table.tap("3 cups", "4 cups", "6 cups")
    with pytest.raises(IllegalError, match="lack the 5"):
        table.tap("9 wands", place=DISCARDS)
    table.do("take", item="i1", force=True)
    assert (holders(table)[0], table.view()["melds"][0]["title"]) == ("ann", "Allowed")


def test_playing_the_top_discard_means_that_it_was_drawn():
    table = begun()
    table.tap("king coins", "king cups", "king wands")
    assert (table.state.deck, table.state.discard_count, hands(table)) == (63, 0, [5, 7])


def test_draw_two_takes_from_either_pile_and_bars_the_next_player_for_a_turn():
    table = begun()
    table.tap("tower", place=DISCARDS)
    with pytest.raises(InvalidError, match="which power"):
        table.tap("2 cups")
    with pytest.raises(InvalidError, match="beneath the Triumph"):
        table.do("power", power="draw-two", **{"from": ["discards", "discards"]})
    table.do("power", power="draw-two", **{"from": ["discards", "deck"]})
    assert (hands(table), [each.card for each in table.state.discards]) == ([9, 7], ["the-tower"])
    with pytest.raises(IllegalError, match="must draw from the deck"):
        table.do("draw", **{"from": "discards"})
    table.tap("2 cups", place=DISCARDS)
    table.do("draw", **{"from": "discards"})
    assert hands(table) == [10, 7]


@pytest.mark.parametrize(("switches", "deck", "discards"), [((), 62, 2), (("redraw-from-deck",), 64, 0)])
def test_redraw_keeps_the_hand_one_smaller(switches, deck, discards):
    table = begun(switches=switches)
    table.tap("tower", place=DISCARDS)
    table.do("power", power="redraw")
    table.do("shuffled")
    assert (hands(table), table.state.deck, table.state.discard_count) == ([7, 7], deck, discards)
    assert (table.state.turn, table.view()["discards"]["top"]) == ("bob", None)


def down_to_one(table):
    table.tap("3 cups", "4 cups", "5 cups", "6 cups", "9 wands", "9 swords", "9 coins")


def test_melding_the_last_card_ends_the_game_after_the_take():
    table = begun("Ann", "Bob", "Cy")
    down_to_one(table)
    table.tap("9 cups")
    assert table.state.phase == "take"
    table.do("take", item="i2")
    table.do("decline")
    assert table.result.headline == "Ann goes out"
    assert [each["winner"] for each in table.view()["items"]] == ["ann", "ann", "cy"]


@pytest.mark.parametrize(("power", "phase"), [("draw-two", "draw"), ("redraw", "take"), ("none", "take")])
def test_only_draw_two_keeps_the_game_going_after_the_last_card(power, phase):
    table = begun()
    down_to_one(table)
    table.tap("tower", place=DISCARDS)
    table.do("power", power=power)
    assert table.state.phase == phase


def test_an_empty_deck_is_refilled_from_all_but_the_top_discard():
    table = begun(*"ABCDEFGHIJK")
    assert (table.state.deck, table.view()["sitting_out"]) == (7, ["K"])
    table.tap(*(f"{rank} wands" for rank in range(2, 10)), place=DISCARDS)
    assert (table.state.deck, [each.card for each in table.state.discards]) == (
        6,
        ["8-of-wands", "9-of-wands"],
    )


def test_decision_mode_plays_for_the_choices():
    table = Sitting(Fortuna(), "Ann", "Bob")
    table.do("mode", mode="decision")
    table.do("stake", name="Pizza")
    table.do("stake", name="Curry")
    table.tap("king coins")
    down_to_one(table)
    table.do("take", item=table.state.items[1].id)
    table.tap("2 swords", place=DISCARDS)
    table.do("decline")
    assert table.result.headline == "Fortuna chooses Curry"


def test_the_reading_uses_a_players_own_cards_and_tops_up_from_the_deck():
    table = begun()
    table.tap("sun", "moon")
    with pytest.raises(IllegalError):
        table.do("reading", player="ann")
    table.do("end", force=True)
    table.do("reading", player="ann")
    reading = table.view()["reading"]
    assert reading["positions"] == ["Past", "Present", "Future"]
    assert {"the-sun", "the-moon"} < {each["card"] for each in reading["cards"]}
    table.do("reading", by=phone("bob"), question="Should I go?", private=True)
    assert (table.view()["reading"], table.view(phone("ann"))["reading"]) == (None, None)
    assert table.view(phone("bob"))["reading"] == table.view(GM)["reading"] is not None
    assert table.result.audience == ("bob",)


def test_a_reading_turned_by_hand_counts_reversals():
    table = begun()
    table.do("end", force=True)
    table.do("reading", player="ann", by_hand=True)
    table.see("sun", "star")
    table.see("tower", reversed=True)
    assert "Future, The Tower reversed: Propping up" in table.result.text
    table.do("invert", position=2)
    assert "Future, The Tower: What stood" in table.result.text


def test_a_phone_checks_a_hand_without_playing_it():
    table = begun()
    table.tap("3 cups", "4 cups", "5 cups")
    table.tap("9 wands", place=DISCARDS)
    answer = table.ask("meld", cards=["6 cups", "2 wands", "2 swords", "2 coins", "queen wands"])
    assert [each["meld"] for each in answer["within"]] == ["set"]
    assert [(each["card"], each["text"]) for each in answer["extends"]] == [("6-of-cups", "Ann's Run")]
    assert [each["meld"] for each in table.ask("melds", groups=[["sun", "moon"], []])["groups"]] == [
        "pair",
        None,
    ]


def test_a_phone_is_warned_out_of_turn():
    table = begun()
    with pytest.raises(IllegalError, match="Ann's turn"):
        table.tap("3 cups", by=phone("bob"))


def test_with_no_players_cards_are_only_checked():
    table = Sitting(Fortuna())
    table.tap("3 cups", "4 cups", "5 cups")
    assert table.result.headline == "Run"
    table.tap("sun")
    assert table.result.headline == "No meld"
    table.do("clear")
    assert table.view()["loose"] == []


def test_players_come_and_go_in_the_middle_of_a_game():
    table = begun("Ann", "Bob", "Cy")
    table.tap("sun", "moon")
    table.do("take", item="i2")
    table.seat("Bob", "Cy", "Di")
    assert (table.state.turn, hands(table), holders(table)) == ("bob", [7, 7, 7], [None] * 4)
    assert table.state.deck == 78 - 21 - 2 - 1


def test_the_deal_passes_left_and_keeps_the_items():
    table = begun()
    table.do("stake", item="i1", name="A boat")
    with pytest.raises(IllegalError, match="isn't over"):
        table.do("deal")
    table.do("deal", force=True)
    assert (table.state.turn, table.view()["items"][0]["name"]) == ("bob", "A boat")


def test_the_checker_offers_to_extend_a_play_that_is_not_yet_judged():
    table = Sitting(Fortuna(), "Ann", "Bob")
    table.tap("QP", "3C", "4C", "5C")
    table.do("take", item="i1")
    table.tap("6C")
    assert [each["text"] for each in table.ask("meld", cards=["7C"])["extends"]] == ["Ann's Run"]
