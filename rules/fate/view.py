"""The state as the FATE screen shows it."""

from dataclasses import asdict

from deckseer.rules.fate import telling
from deckseer.rules.fate.chart import LADDER, outcome, read, value
from deckseer.rules.fate.drawing import remaining
from deckseer.rules.fate.odds import modifier_odds
from deckseer.rules.fate.state import Character, Check, FateState, Laid, Play, Roll
from deckseer.rules.game import Json, Setup


def view(state: FateState, setup: Setup) -> Json:
    play = state.play
    seated = {each.id: state.characters[each.id] for each in setup.players if each.id in state.characters}
    return {
        "characters": [_sheet(each) for each in (seated | state.characters).values()],
        "scene_aspects": list(state.scene_aspects),
        "ladder": [{"value": number, "name": name} for number, name in LADDER.items()],
        "check": play.check and _check(play.check, state, setup),
        "waiting": [telling.who(each.rolls[0], state.characters) or "A free roll" for each in play.waiting],
        "returned": _returned(play, setup),
        "omens": [_laid(each, setup) for each in play.omens],
        "deck": _deck(play, setup),
    }


def _sheet(character: Character) -> Json:
    """A shallow copy, since `asdict` on every sheet for every device is a large part of a push."""
    return {**vars(character), "physical": vars(character.physical), "mental": vars(character.mental)}


def _laid(laid: Laid, setup: Setup) -> Json:
    return {**asdict(laid), "value": value(laid.card, setup.numbering)}


def _roll(roll: Roll, setup: Setup) -> Json:
    return {
        **asdict(roll),
        "cards": [_laid(each, setup) for each in roll.cards],
        "critical": roll.modifier in (-4, 4),
        "total": roll.total,
    }


def _check(check: Check, state: FateState, setup: Setup) -> Json:
    shifts = telling.shifts(check)
    return {
        "rolls": [_roll(roll, setup) for roll in check.rolls],
        "done": check.done,
        "opposition": check.opposition,
        "against": check.against,
        "shifts": shifts,
        "outcome": None if shifts is None else outcome(shifts),
        "tone": telling.tone(check, 0),
        "text": telling.summary(check, state.characters, setup.numbering),
    }


def _returned(play: Play, setup: Setup) -> Json | None:
    if not play.returned:
        return None
    return {
        "cards": [_laid(each, setup) for each in play.returned],
        "modifier": read((each.card for each in play.returned), setup.numbering).modifier,
    }


def _deck(play: Play, setup: Setup) -> Json:
    """The running deck, and the odds of the roll under way or else of the next."""
    deck = remaining(play)
    roll = next((each for each in play.check.rolls if each.modifier is None), None) if play.check else None
    values = [value(laid.card, setup.numbering) for laid in roll.cards] if roll else []
    odds = modifier_odds(deck, setup.numbering, first=next(filter(None, values), None))
    success = None
    if play.check and roll is play.check.rolls[0] and play.check.against is not None:
        need = play.check.against - (roll.rating or 0) - roll.bonus
        success = float(sum(chance for result, chance in odds.items() if result > need))
    return {
        "left": len(deck),
        "out": list(play.out),
        "odds": [{"modifier": key, "chance": float(each), "exact": str(each)} for key, each in odds.items()],
        "success": success,
    }
