import pytest

from deckseer.rules.errors import IllegalError, InvalidError
from tests.rules.delta_green.evening import Evening

CULTIST = {"name": "Cultist", "rating": 2}


def opposing(*switches, bo="STR", **options):
    table = Evening(*switches, **options)
    table.do("opposed", sides=[{"agent": "bo", "skill": bo}, CULTIST])
    return table


def test_sides_draw_in_turn_and_a_tie_redraws():
    table = opposing()
    table.lay("NW", "2C", "NC")
    table.lay("3C", "2C", "4C")
    assert table.headlines == ["A tie", "Cultist wins"]


def test_lanes_let_sides_draw_in_any_order():
    table = Evening()
    table.do("opposed", sides=[{"agent": "ada", "skill": "STR"}, {"agent": "bo", "skill": "STR"}])
    table.lay("2C", lane="bo")
    table.lay("9S", lane="ada")
    table.do("stand", side=0)
    assert table.headlines == ["Bo wins"]


def test_nobody_wins_if_all_fumble():
    table = opposing()
    table.lay("moon", "tower", "world")
    assert table.headlines == ["Nobody wins"]


def test_at_zero_cards_only_a_critical_counts():
    for name, winner in (("world", "Cultist wins"), ("fool", "Bo wins")):
        table = opposing(bo="Law")
        table.lay(name, "AC", "2C")
        assert table.headlines == [winner]


def test_the_switch_for_duds_and_the_decks_numbering():
    ranked, marseille = opposing("duds-rank"), opposing(numbering="marseille")
    ranked.lay("death", "2C", "tower")
    marseille.lay("hermit", "2C", "strength")
    assert ranked.headlines == marseille.headlines == ["Cultist wins"]


def test_a_side_can_buy_a_card_and_sees_its_odds_rise():
    table = opposing()
    before = table.view()["contest"]["sides"][0]["chance"]["chance"]
    table.do("adjust", side=0, tokens=1)
    side = table.view()["contest"]["sides"][0]
    assert (side["left"], side["chance"]["chance"] > before, table.bo.tokens("ENDURE")) == (2, True, 0)


def test_initiative_ranks_everyone_and_a_redraw_settles_only_the_tied_places():
    table = Evening()
    table.do("initiative", sides=[{"agent": "bo"}, *({"name": name, "rating": 1} for name in "XYZ")])
    table.lay("5C", "tower", "5W", "star")
    table.lay("moon", "sun")
    assert table.view()["order"]["names"] == ["Z", "Y", "Bo", "X"]
    for _ in range(5):
        table.do("next-turn")
    assert table.notes[-1].text == "Round 2: Y acts."
    table.do("end-combat")
    assert table.view()["order"] is None


def test_initiative_is_by_default_every_agents_dex():
    table = Evening()
    table.do("initiative")
    assert [side["left"] for side in table.view()["contest"]["sides"]] == [3, 1]


def ada_against_the_cultist(*cards):
    table = Evening()
    table.do("opposed", sides=[{"agent": "ada", "skill": "Search"}, CULTIST])
    table.lay(*cards)
    return table


def test_two_tokens_add_a_card_to_a_lost_check():
    table = ada_against_the_cultist("2C", "3C", "4C", "star", "5C")
    contest = table.view()["contest"]
    # The Sun, Judgement and the World beat the Star; the Moon is a dud.
    assert (contest["status"], contest["sides"][0]["chance"]["exactly"]) == ("pending", "1/25")
    table.sweep()
    table.do("buy")
    assert table.view()["contest"]["sides"][0]["left"] == 1
    table.lay("world")
    assert (table.headlines, table.ada.tokens("EXAMINE")) == (["Cultist wins", "Ada wins"], 1)


def test_an_added_card_does_not_crit_and_a_tie_redraws_without_it():
    table = ada_against_the_cultist("2C", "3C", "4C", "star", "5C")
    table.do("buy")
    table.lay("fool")
    assert (table.headlines[-1], table.view()["contest"]["status"]) == ("Cultist wins", "final")
    table = ada_against_the_cultist("2C", "3C", "4C", "star", "5C")
    table.do("buy")
    table.lay("star")
    assert [side["left"] for side in table.view()["contest"]["sides"]] == [3, 2]


@pytest.mark.parametrize("cards", ["tower 3C 4C 2W 5C", "2C 3C 4C sun 5C"])
def test_no_card_is_sold_after_a_fumble_or_against_a_critical(cards):
    table = ada_against_the_cultist(*cards.split())
    assert table.view()["contest"]["status"] == "final"
    with pytest.raises(InvalidError, match="no added card could change"):
        table.do("buy", side=0)


def test_a_loss_that_is_let_stand_is_final():
    table = ada_against_the_cultist("2C", "3C", "4C", "star", "5C")
    table.do("accept")
    with pytest.raises(IllegalError, match="already final"):
        table.do("buy")
