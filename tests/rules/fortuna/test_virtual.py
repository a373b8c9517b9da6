"""Games that the table deals, with no real cards."""

import json
from random import Random

import pytest

from deckseer.rules.cards import TAROT_DECK
from deckseer.rules.errors import ForbiddenError, InvalidError
from deckseer.rules.fortuna.game import Fortuna
from deckseer.rules.game import Viewer
from tests.rules.sitting import GM, TABLE, Sitting, phone

DECK = sorted(each.id for each in TAROT_DECK)


def dealt(cards="phones", names="AB", **options):
    table = Sitting(Fortuna(), *names, **options)
    table.do("deal", cards=cards)
    return table


def play_a_turn(table, chance):
    player = table.state.turn
    by = phone(player)

    def hand():
        return table.view(by)["hand"]

    top = table.view()["discards"]["top"]
    if top and table.state.barred != player and chance.random() < 0.3:
        table.do("draw", by, **{"from": "discards"})
        assert hand()[-1] == top["card"]
    else:
        table.do("draw", by)
    found = table.ask("meld", cards=hand())
    if meld := hand() if found["meld"] else next((each["cards"] for each in found["within"]), None):
        told = len(table.notes)
        table.do("lay-from-hand", by, cards=meld)
        assert set(table.notes[told].cards) >= set(meld), "a meld is told once, whole"
        table.do("decline", by)
    elif found["extends"]:
        table.do("lay-from-hand", by, cards=[found["extends"][0]["card"]])
        for asked in table.view()["questions"]:
            table.do("choose", by, key=asked["key"], meld=asked["melds"][0])
    if table.state.phase == "play":
        table.do("discard-from-hand", by, card=chance.choice(hand()))
    if table.state.phase == "power":
        beneath = table.state.discards[-2:-1] if table.state.barred != player else ()
        power = chance.choice(["draw-two", "redraw", "none"])
        table.do("power", by, power=power, **{"from": ["discards" if beneath else "deck", "deck"]})
        assert power != "draw-two" or all(each.card in hand() for each in beneath)


@pytest.mark.parametrize("seed", range(10))
def test_every_card_is_in_one_place_and_only_its_holder_is_told(seed):
    chance = Random(seed)
    names = "ABCDEFGHI"[: chance.randint(3, 9)]
    table = dealt(names=names, switches=["redraw-from-deck"] * (seed % 2), seed=seed)
    for turn in range(60):
        if turn == 5:
            table.seat(*names[1:], "Z")
        play_a_turn(table, chance)
        state = table.state
        held = [each for hand in state.virtual.hands.values() for each in hand]
        face_up = [each.card for each in (*state.played, *state.discards)]
        assert sorted([*held, *state.virtual.stock, *face_up]) == DECK
        assert {player: len(hand) for player, hand in state.virtual.hands.items()} == state.hands
        assert (state.deck, state.unseen_discards) == (len(state.virtual.stock), 0)
        for viewer in (TABLE, Viewer("overlay"), phone(state.turn)):
            told, own = json.dumps(table.view(viewer)), state.virtual.hands.get(viewer.player, ())
            assert {each for each in (*held, *state.virtual.stock) if f'"{each}"' in told} == set(own)
        if state.phase == "over":
            break
    assert table.state.melds
    assert not [note for note in table.notes if note.draws]


def test_a_hand_is_played_only_by_a_device_that_may_see_it():
    table = dealt()
    [held, *_] = table.view(phone("a"))["hand"]
    with pytest.raises(InvalidError, match="Draw a card first"):
        table.do("discard-from-hand", phone("a"), card=held)
    table.do("draw")
    for other in (TABLE, phone("b")):
        with pytest.raises(ForbiddenError):
            table.do("discard-from-hand", other, card=held)
    with pytest.raises(InvalidError, match="in A's hand"):
        table.do("lay-from-hand", phone("a"), cards=table.view(phone("b"))["hand"][:1])
    with pytest.raises(InvalidError, match="The table dealt this game"):
        table.tap(held)
    before = table.state
    assert table.see(held).state == before
    table.do("discard-from-hand", GM, card=held)
    assert table.view()["discards"]["top"]["card"] == held


def test_a_screen_that_is_passed_round_may_ask_for_the_hand_to_move():
    with pytest.raises(ForbiddenError):
        dealt().ask("hand")
    table = dealt("passed-round")
    assert table.ask("hand")["cards"] == table.view(phone("a"))["hand"]
    with pytest.raises(ForbiddenError):
        table.ask("hand", player="b")


def test_the_next_deal_keeps_the_cards_until_real_ones_are_asked_for():
    table = dealt()
    table.do("deal", force=True)
    assert table.view()["cards"] == "phones"
    table.do("deal", force=True, cards="real")
    assert (table.view()["phase"], table.state.virtual) == ("deal", None)
