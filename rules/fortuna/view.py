"""What Fortuna's screen is told. A private reading, and a hand that the table dealt, go to few."""

from collections.abc import Sequence

from deckseer.rules.fortuna import dealing, ending, items
from deckseer.rules.fortuna.advice import check
from deckseer.rules.fortuna.arrange import Row, arrange, faces, rows
from deckseer.rules.fortuna.meanings import meaning
from deckseer.rules.fortuna.melds import MELD_NAMES, HouseRules, could_grow, judge
from deckseer.rules.fortuna.reading import positions
from deckseer.rules.fortuna.state import FortunaState, Laid, Meld, Reading, house_rules, name_of
from deckseer.rules.game import Json, Setup, Viewer


def view(state: FortunaState, viewer: Viewer, setup: Setup) -> Json:
    rules = house_rules(setup)
    melds = state.melds
    faults: list[Row] = []
    questions: list[Json] = []
    if state.checking:
        faults = rows(state.loose)
    else:
        for player in state.seats:
            found = arrange(state.loose_of(player), melds, rules)
            melds = found.melds
            faults += found.faults
            questions += [{**_card(laid), "melds": list(ids)} for laid, ids in found.questions]
    played = {each.card for each in state.played}
    return {
        "mode": state.mode,
        "phase": "check" if state.checking else state.phase,
        "turn": state.turn,
        "dealer": state.dealer,
        "barred": state.barred,
        "went_out": state.went_out,
        "players": [{"id": p, "name": name_of(p, setup), "hand": state.hands[p]} for p in state.seats],
        "sitting_out": [each.name for each in setup.players if each.id not in state.seats],
        "deck": state.deck,
        "discards": {
            "top": _card(state.discards[-1]) if state.discards else None,
            "count": state.discard_count,
        },
        "melds": [_meld(each, state, rules) for each in melds],
        "loose": [_row(row, rules, played) for row in faults],
        "unjudged": [each.key for each in state.loose],
        "questions": questions,
        "items": [
            {
                "id": each.id,
                "name": items.label(each, setup),
                "owner": each.owner,
                "holder": state.holder(each),
                "meld": each.meld,
                "winner": ending.winner(state, each) if state.phase == "over" else None,
                "chosen": state.phase == "over"
                and state.mode == "decision"
                and each in ending.decided(state),
            }
            for each in state.items
        ],
        "reading": _reading(state.reading, viewer),
        "cards": dealing.cards_in_use(state),
        "hand": list(state.virtual.hands.get(viewer.player or "", ())) if state.virtual else [],
    }


def _card(laid: Laid) -> Json:
    return {"key": laid.key, "card": laid.card, "owner": laid.owner}


def _meld(meld: Meld, state: FortunaState, rules: HouseRules) -> Json:
    verdict = judge(meld.ids, rules)
    return {
        "id": meld.id,
        "owner": meld.owner,
        "kind": meld.kind,
        "title": MELD_NAMES[meld.kind] if meld.kind else "Allowed",
        "caption": verdict.caption or "Allowed",
        "text": verdict.text if verdict.kind else "It stands as it was played.",
        "cards": [_card(each) for each in meld.cards],
        "may_take": meld.may_take and bool(items.takeable(state, meld.owner)),
    }


def _row(row: Sequence[Laid], rules: HouseRules, played: set[str]) -> Json:
    found = check(faces(row), rules, played)
    growing = not found["meld"] and len(row) < 3 and could_grow(faces(row), rules)
    return {
        **found,
        "title": MELD_NAMES.get(found["meld"], "No meld yet" if growing else "No meld"),
        "growing": growing,
        "owner": row[0].owner,
        "cards": [_card(each) for each in row],
    }


def _reading(reading: Reading | None, viewer: Viewer) -> Json | None:
    if reading is None or (reading.private and viewer.role != "gm" and viewer.player != reading.player):
        return None
    return {
        "player": reading.player,
        "question": reading.question,
        "private": reading.private,
        "positions": list(positions(reading)),
        "cards": [
            {"card": face, "reversed": is_reversed, "meaning": meaning(face, is_reversed)}
            for face, is_reversed in zip(reading.cards, reading.reversals, strict=True)
        ],
    }
