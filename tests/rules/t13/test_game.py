import json
from contextlib import suppress
from random import Random

import pytest

from deckseer.rules.errors import DeckseerError, ForbiddenError, IllegalError, InvalidError
from deckseer.rules.game import Command, Place, Viewer
from deckseer.rules.t13.game import T13
from tests.rules.sitting import GM, TABLE, Sitting, phone
from tests.rules.t13.test_packs import HOUSE

ANN, BOB = "m1", "m2"
ON_ANN, ON_BOB = Place("spot", ANN), Place("spot", BOB)


@pytest.fixture
def table():
    return Sitting(T13(), "Ann", "Bob")


def pile(table, spot=ANN):
    return [each.card for each in table.state.spot(spot).pile.cards]


def counts(table, member=ANN):
    return table.state.member(member).hand, table.state.member(member).pool


def test_a_court_stays_is_covered_and_returns(table):
    table.see("KS", "QH", place=ON_ANN)
    assert (table.result.headline, table.result.tone) == ("Double Score on Ann", "event")
    table.see("3D", place=ON_ANN)
    assert "Double Score (the Queen of Hearts) works again" in table.result.text
    table.do("discard", spot=ANN)
    assert (table.result.headline, pile(table)) == ("Fear returns to Ann", ["king-of-spades"])


def test_a_court_stays_out_of_view_and_is_no_new_play_when_it_comes_back(table):
    table.see("KS", place=ON_ANN)
    table.lift("KS")
    table.see("KS", place=ON_ANN)
    assert pile(table) == ["king-of-spades"]
    table.see("KS", place=ON_ANN)
    assert (len(pile(table)), table.warnings) == (2, [])
    with pytest.raises(IllegalError, match="already on the table"):
        table.tap("KS", spot=BOB)
    table.do("decks", count=3)
    table.tap("KS", spot=BOB)


def test_without_zones_a_card_asks_for_its_target_unless_it_lies_on_a_pile(table):
    table.see("KS")
    table.do("aim", key=table.key("KS"), spot=BOB)
    table.see("QH", on=["KS"])
    table.see("5C")
    assert (pile(table, BOB), len(table.state.waiting)) == (["king-of-spades", "queen-of-hearts"], 1)
    table.lift("5C")
    assert table.state.waiting == ()


def test_sliding_moves_a_card_to_another_spot_or_discards_it(table):
    table.see("KS")
    table.slide("KS", ON_ANN)
    table.slide("KS", ON_BOB)
    assert (pile(table), pile(table, BOB)) == ([], ["king-of-spades"])
    table.slide("KS", Place("discards"))
    assert pile(table, BOB) == []


def test_the_ace_can_be_a_number_card():
    table = Sitting(T13(), "Ann", switches=["ace-not-court"])
    table.tap("AS", spot=ANN)
    assert pile(table) == []


def test_sideways_suggests_crossed_and_one_tap_corrects_it(table):
    table.see("AD", place=ON_ANN, sideways=True)
    assert "+2 Failure Levels" in table.result.text
    table.do("cross", key=table.key("AD"))
    assert "+2 Success Levels" in table.result.text


def test_a_face_down_card_silences_the_court_and_turns_when_the_target_acts(table):
    table.see("KS", "face-down", place=ON_ANN)
    table.do("act", member=BOB)
    assert table.state.spot(ANN).pile.working is None
    table.do("act", member=ANN)
    assert table.result.headline == "Turn the card"
    table.flip("face-down", "4H")
    assert table.state.spot(ANN).pile.working.card == "king-of-spades"


def test_a_card_turned_late_still_counts_towards_the_action_that_turned_it(table):
    table.see("face-down", place=ON_ANN)
    table.do("action", member=ANN, purpose="attack")
    table.see("5H")
    table.flip("face-down", "AS")
    assert table.result.headline == "26 Pips"


def test_a_hidden_face_is_known_only_to_the_referee_and_whoever_played_it(table):
    step = table.tap("QH", spot=ANN, face_down=True, by=phone("bob"))
    assert "queen" not in str(step.notes).lower()
    for viewer in (TABLE, Viewer("overlay"), phone("ann")):
        assert "queen" not in json.dumps(table.view(viewer)).lower()
    assert all("queen-of-hearts" in json.dumps(table.view(each)) for each in (GM, phone("bob")))
    table.do("act", member=ANN)
    assert table.result.headline == "Double Score on Ann"


def test_a_joker_copies_a_number_card_by_its_colour(table):
    table.do("pack", text=HOUSE)
    table.tap("black joker", spot=ANN)
    with pytest.raises(IllegalError, match="court"):
        table.do("copy", key=table.key("black joker"), card="KS")
    table.do("copy", key=table.key("black joker"), card="2S")
    assert "as the 2 of Spades, Crossed. The target stumbles." in table.result.text
    table.tap("red joker", spot=ANN, sideways=True, copies="2S")
    assert (table.result.headline, pile(table)) == ("Trip on Ann", [])


def test_double_bluff_gives_another_pile_while_it_works(table):
    table.tap("JH", spot=ANN)
    table.tap("KS", spot="m1+")
    table.do("discard", spot=ANN)
    with pytest.raises(IllegalError, match="no longer works"):
        table.tap("QS", spot="m1+")
    table.do("discard", spot="m1+")
    assert [each.id for each in table.state.spots] == [ANN, BOB]


def test_crossed_double_bluff_locks_until_a_crisis_and_can_be_uncrossed(table):
    table.tap("KS", "JH", spot=ANN)
    table.do("cross", key=table.key("JH"))
    assert (pile(table), len(table.state.spots)) == (["jack-of-hearts"], 2)
    with pytest.raises(IllegalError, match="locked"):
        table.tap("QS", spot=ANN)
    table.see("QS", place=ON_ANN)
    assert (pile(table), len(table.state.waiting)) == (["jack-of-hearts"], 1)
    table.do("cross", key=table.key("JH"))
    assert pile(table) == ["king-of-spades", "jack-of-hearts"]
    table.do("cross", key=table.key("JH"))
    table.do("crisis")
    table.do("aim", key=table.key("QS"), spot=ANN)
    assert pile(table) == ["jack-of-hearts", "queen-of-spades"]


def test_the_hand_that_paid_is_recorded_and_can_be_corrected(table):
    table.see("KS", place=ON_ANN)
    assert table.view()["recent"][0]["payer"] is None
    table.do("pay", key=table.key("KS"), member=ANN)
    table.do("pay", key=table.key("KS"), member=BOB)
    table.tap("2C", spot=ANN, by=phone("bob"))
    assert (counts(table), counts(table, BOB)) == ((5, 0), (3, 0))


def test_a_wyrd_card_needs_a_hand_to_come_from_and_a_target_in_reach(table):
    table.do("edit", member=BOB, out_of_reach=True)
    with pytest.raises(IllegalError, match="out of reach"):
        table.tap("2C", spot=BOB, payer=ANN)
    table.do("edit", member=ANN, chi=1)
    table.do("refill", member=ANN)
    with pytest.raises(IllegalError, match="hand is empty"):
        table.tap("2C", spot=ANN, payer=ANN)


@pytest.mark.parametrize(
    ("tier", "purpose", "cards", "pips"),
    [
        ("facet", None, "AS", 14),
        ("skill", "perception", "AS", 16),
        ("talent", "healing", "JH QS", 25),
        ("power", "control", "KC 2C red-joker", 34),
        ("super-skill", "preparation", "2D 3D 4S 10H", 23),
        ("super-annex", "deception", "2H 2S 2C 2D black-joker", 25),
    ],
)
def test_an_action_claims_its_tiers_cards_and_totals_their_pips(table, tier, purpose, cards, pips):
    table.do("action", member=ANN, tier=tier, purpose=purpose)
    table.see(*cards.split())
    assert (table.result.headline, table.state.open_action) == (f"{pips} Pips", None)


def test_an_action_claims_waiting_cards_but_not_those_of_a_spot_or_another_lane(table):
    table.see("9S")
    table.see("8S", place=Place("lane", "bob"))
    table.do("action", member=ANN, tier="talent")
    table.see("AS", place=ON_ANN)
    table.see("2S", place=Place("lane", "ann"))
    assert table.result.headline == "11 Pips"
    table.do("purpose", purpose="attack")
    assert table.result.headline == "36 Pips"


def test_the_draw_fills_the_pool_and_the_end_of_the_turn_trims_it(table):
    table.do("edit", member=ANN, scale=1, active_hitches=1, annexes=[{"name": "Brawl", "draw": 5}])
    table.do("action", member=ANN, annex="Brawl")
    table.tap("9S")
    assert counts(table) == (5, 4)
    table.do("end-turn", member=ANN)
    assert (table.result.headline, counts(table)) == ("Ann discards 2", (5, 2))


def test_a_yarn_is_logged_for_the_referee_and_a_veto_returns_its_cards(table):
    with pytest.raises(IllegalError, match="Solos and Plots"):
        table.do("yarn", member=ANN)
    table.do("edit", member=ANN, tier="solo", hand=1, pool=2)
    table.do("yarn", member=ANN, text="The bridge was never there")
    table.see("KS", "4D")
    table.do("yarn-offer")
    assert (counts(table), pile(table)) == ((0, 1), [])
    with pytest.raises(ForbiddenError):
        table.do("yarn-rule", allow=True, by=phone("ann"))
    table.do("yarn-rule", allow=False, by=GM)
    assert (table.result.headline, counts(table)) == ("Yarn vetoed", (1, 2))


def test_descendants_and_pacts_have_spots_and_plots_have_cards(table):
    for kind in ("descendant", "pact", "plot"):
        table.do("add", name=kind.title(), kind=kind)
    assert [each["name"] for each in table.view()["spots"]] == ["Ann", "Bob", "Descendant", "Pact"]
    assert counts(table, "m5") == (10, 0)
    with pytest.raises(InvalidError, match="no hand"):
        table.do("action", member="m3")


def test_grunts_hold_a_card_only_if_the_referee_allows():
    for switches, limit in (((), 1), (("grunt-wyrd",), 0)):
        table = Sitting(T13(), "Ann", switches=switches)
        table.do("edit", member=ANN, tier="grunt")
        assert table.view()["cast"][0]["hand_limit"] == limit


def test_a_leavers_character_passes_to_the_referee_with_its_spot(table):
    table.tap("KS", spot=BOB)
    table.seat("Ann", "Cy")
    assert [(each.name, each.player) for each in table.state.cast] == [
        ("Ann", "ann"),
        ("Bob", None),
        ("Cy", "cy"),
    ]
    assert pile(table, BOB) == ["king-of-spades"]


def test_the_virtual_deck_lacks_what_is_on_the_table(table):
    def deck(**args):
        return table.game.drawable(table.state, Command("card", TABLE, args), table.setup)

    table.tap("KS", spot=BOB, payer=ANN)
    assert (len(deck()), deck().count("king-of-spades")) == (107, 1)
    table.do("decks", each=True)
    assert (len(deck(payer=ANN)), len(deck(payer=BOB))) == (53, 54)


@pytest.mark.parametrize("seed", range(15))
def test_nothing_that_the_camera_sees_is_refused_whatever_is_tapped_meanwhile(table, seed):
    chance = Random(seed)
    faces = ["JH", "JH", "AS", "2S", "KD", "red-joker", "face-down"]
    places = [
        None,
        None,
        ON_ANN,
        ON_ANN,
        ON_BOB,
        Place("spot", "m1+"),
        Place("discards"),
        Place("lane", "bob"),
    ]
    kinds = "aim dismiss cross cross copy pay discard act crisis action purpose close end-turn refill yarn "
    kinds += "yarn-source yarn-offer yarn-withdraw yarn-rule add retire"
    table.see("face-down")
    for _ in range(200):
        name, roll = chance.choice(list(table.draws)), chance.random()
        if roll < 0.3:
            table.see(
                chance.choice(faces), place=chance.choice(places), sideways=chance.random() < 0.3, on=[name]
            )
        elif roll < 0.4:
            table.lift(name)
        elif roll < 0.47:
            table.slide(name, chance.choice(places))
        elif roll < 0.52:
            table.flip("face-down", chance.choice(faces[:-1]))
        else:
            spot = chance.choice([ANN, BOB, "m1+", "m3"])
            given = {"key": table.key(name), "spot": spot, "member": spot, "card": "2S", "allow": roll < 0.8}
            with suppress(DeckseerError):
                table.do(chance.choice(kinds.split()), by=GM, force=chance.random() < 0.5, name="X", **given)
        assert all(min(each["hand"], each["pool"]) >= 0 for each in table.view()["cast"])


def test_a_court_gives_its_levels_to_an_action_with_its_purpose(table):
    table.see("KD", place=ON_ANN, sideways=True)
    table.do("action", member=ANN, purpose="attack")
    table.see("5C")
    assert table.view()["action"]["extras"] == []
    table.do("purpose", purpose="movement")
    assert (table.result.headline, table.view()["action"]["extras"]) == ("5 Pips", ["+2 Failure Levels"])


def test_people_say_whether_a_court_with_a_condition_applies(table):
    table.see("JH", place=ON_ANN)
    table.see("JS", place=Place("spot", f"{ANN}+"))
    table.do("action", member=ANN, purpose="attack")
    table.see("5C")
    [gun] = table.view()["action"]["effects"]
    assert (gun["when"], gun["applies"]) == ("at range", False)
    table.do("applies", key=gun["key"])
    assert "Gun gives +1 Success Level and Stakes up." in table.result.text
    with pytest.raises(InvalidError, match="no bearing"):
        table.do("applies", key=table.key("JH"))
