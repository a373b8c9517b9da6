"""When to believe in a joker, which has no rank or suit to vouch for it."""

from deckseer.recognizer.reading.crops import FACE_RANKS
from deckseer.recognizer.reading.playing_card import SURE, PlayingCard
from deckseer.rules.cards import JOKERS

_MOST_JOKER_MARKS = 8  # Two in each corner. More are a pattern.


def is_likely_joker(card: PlayingCard, cards: list[PlayingCard]) -> bool:
    """Any star or lettering looks like a joker's mark, so it needs a joker's face or other cards by it."""
    if len(card.indices) > _MOST_JOKER_MARKS:
        return False
    if _has_a_jokers_face(card):
        return True
    sure = [each for each in cards if each.confidence >= SURE]
    if _clear_marks(card) >= 2 and any(each.id in JOKERS and _has_a_jokers_face(each) for each in sure):
        return True
    return any(each.id not in JOKERS for each in sure) and any(index.heat > 0.5 for index in card.indices)


def _clear_marks(card: PlayingCard) -> int:
    return sum(index.merit > 0.9 and index.heat > 0.25 for index in card.indices)


def _has_a_jokers_face(card: PlayingCard) -> bool:
    """The more clear marks it has, the less a face needs to look like a joker's."""
    face, marks = card.face, _clear_marks(card)
    if not face or face.outline.visible < 0.6 or face.outline.doubt > 0.45 or face.chance("nothing") > 0.15:
        return False
    playing, joker = face.chance("playing"), float(face.ranks[FACE_RANKS.index("joker")])
    if marks >= 2:
        return playing * joker > 0.15 or (playing > 0.95 and face.clear)
    if face.clear and len(card.indices) >= 2:
        return playing * joker > 0.4
    if face.clear and min(playing * joker, face.outline.chance("playing")) > 0.93:
        return bool(card.indices)
    return marks == 1 and playing * joker > 0.7
