"""Devices share the parts of their views, and none gets a part that isn't its own."""

from deckseer.rules.game import Viewer

PLAYERS = ("Ana", "Bo", "Cy")


def each_phone_has_its_players_view(table):
    phones, opened = [table.player(name) for name in PLAYERS], table.room.table
    state, setup = opened.rules.load(opened.state), opened.rules.setup(opened.state)
    views = [phone.view() for phone in phones]
    for view in views:
        assert view["game"] == opened.game.view(state, Viewer("player", view["you"]["player"]), setup)
    return views


def test_a_face_down_card_is_shown_to_whoever_laid_it(serve):
    table = serve("t13", PLAYERS)
    table.player("Bo").do("card", {"spot": "m1", "face_down": True}, card="king of hearts")
    views = each_phone_has_its_players_view(table)
    assert ["king-of-hearts" in str(view) for view in views] == [False, True, False]


def test_a_private_reading_is_shown_to_whoever_it_is_for(serve):
    table = serve("fortuna", PLAYERS)
    table.screen.do("end", force=True)
    table.player("Bo").do("reading", {"player": "p2", "private": True}, force=True)
    views = each_phone_has_its_players_view(table)
    assert [view["game"]["reading"] is not None for view in views] == [False, True, False]
    assert [view["result"]["headline"] == "Bo's reading" for view in views] == [False, True, False]


def test_the_game_is_asked_for_two_views_however_many_players_follow(serve, monkeypatch):
    table = serve("fate", PLAYERS)
    phones = [table.gm, table.overlay, *map(table.player, PLAYERS)]
    game, asked = table.room.table.game, []
    view = game.view
    monkeypatch.setattr(game, "view", lambda *given: asked.append(given[1].role) or view(*given))
    table.screen.tap("9 of swords")
    assert len({phone.headline() for phone in phones}) == 1
    assert sorted(asked) == ["gm", "table"]
