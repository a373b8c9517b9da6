"""Private questions about cards in view, in a photo or in a player's hand. They play nothing."""

from deckseer.rules import args
from deckseer.rules.errors import ForbiddenError, InvalidError
from deckseer.rules.fortuna import virtual
from deckseer.rules.fortuna.advice import check, melds_within
from deckseer.rules.fortuna.arrange import arrange, fits
from deckseer.rules.fortuna.melds import MELD_NAMES, judge
from deckseer.rules.fortuna.plays import title
from deckseer.rules.fortuna.state import FortunaState, house_rules, name_of
from deckseer.rules.game import Command, Json, Setup

MOST_CARDS = 30
MOST_GROUPS = 30
_MELDS_SHOWN = 8


def check_cards(state: FortunaState, question: args.Args, setup: Setup) -> Json:
    """Judges `cards` as one meld, and lists the melds among them and the ones that they would extend."""
    rules = house_rules(setup)
    ids = [each.id for each in args.cards(question, "cards", "tarot", most=MOST_CARDS)]
    melds = state.melds
    for player in state.seats:  # This turn's plays can be extended before they are judged.
        melds = arrange(state.loose_of(player), melds, rules).melds
    answer = check(ids, rules, {each.card for meld in melds for each in meld.cards})
    within = [] if answer["meld"] else melds_within(list(dict.fromkeys(ids)), rules)[:_MELDS_SHOWN]
    verdicts = [judge(each, rules) for each in within]
    return {
        **answer,
        "title": MELD_NAMES.get(answer["meld"], "No meld"),
        "within": [{"meld": each.kind, "cards": list(each.cards), "text": each.text} for each in verdicts],
        "extends": [
            {"card": each, "meld": meld.id, "text": f"{name_of(meld.owner, setup)}'s {title(meld)}"}
            for each in ids
            for meld in melds
            if fits(meld, each, rules)
        ],
    }


def check_groups(question: args.Args, setup: Setup) -> Json:
    """Judges each of `groups`, such as the rows of cards in view."""
    answers = []
    for group in args.items(question, "groups", most=MOST_GROUPS):
        ids = [each.id for each in args.cards({"groups": group}, "groups", "tarot", most=MOST_CARDS)]
        answer = check(ids, house_rules(setup))
        answers.append({**answer, "title": MELD_NAMES.get(answer["meld"], "No meld")})
    return {"groups": answers}


def show_hand(state: FortunaState, question: Command, setup: Setup) -> Json:
    """The cards that the table dealt to `player`, who is by default the one to move."""
    if state.virtual is None:
        raise InvalidError("These hands are real cards, which the table can't see.")
    player = args.choice(question.args, "player", state.seats, default=state.turn)
    if not virtual.may_see(state, question.by, player):
        raise ForbiddenError(f"{name_of(player, setup)}'s hand is theirs alone to see.")
    return {"player": player, "cards": list(state.virtual.hands[player])}
