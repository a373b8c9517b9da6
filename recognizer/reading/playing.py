"""Puts indices and outlines together into playing cards: one card's corners are one card, twins are two."""

import numpy as np

from deckseer.recognizer.geometry import Array, homography_between, overlap, project, rectangle
from deckseer.recognizer.reading.crops import FACE_RANKS, LETTER_RANKS, LETTERS, SUITS
from deckseer.recognizer.reading.faces import Face
from deckseer.recognizer.reading.finder import Outline
from deckseer.recognizer.reading.indices import Index
from deckseer.recognizer.reading.jokers import is_likely_joker
from deckseer.recognizer.reading.playing_card import IDS, SURE, PlayingCard
from deckseer.rules.cards import JOKERS, PLAYING_DECK

_RANK_OF = np.array([FACE_RANKS.index(each.rank or "joker") for each in PLAYING_DECK])
_SUIT_OF = np.array([SUITS.index(each.suit or each.id) for each in PLAYING_DECK])
_LETTER_TO_RANK = np.array(
    [[LETTER_RANKS[letter] == rank for rank in FACE_RANKS] for letter in LETTERS], float
)
_COURTS = [FACE_RANKS.index(rank) for rank in ("jack", "queen", "king")]


def _letter_table(indices: list[Index]) -> Array:
    """Letters to ranks. The other letters in view say whether a V is a French Jack or a Dutch Queen."""
    seen = sum((each.letters * each.merit for each in indices), np.zeros(len(LETTERS)))
    french, dutch = (sum(seen[LETTERS.index(letter)] for letter in own) for own in ("1DR", "BH"))
    table = _LETTER_TO_RANK.copy()
    jack = (french + 0.02) / (french + dutch + 0.04)
    table[LETTERS.index("V"), _COURTS[:2]] = jack, 1 - jack
    return table


def _index_chances(index: Index, table: Array) -> Array:
    return np.asarray((index.letters @ table)[_RANK_OF] * index.suits[_SUIT_OF])


def _corner_miss(index: Index, face: Face) -> float:
    """How far the index is from a corner of this outline, where 1 is too far to belong to it."""
    centre, top = project(
        np.array([index.centre, index.centre + index.up]), homography_between(face.corners, rectangle(0.7, 1))
    )
    if centre[1] > 0.5:
        centre, top = (0.7, 1) - centre, (0.7, 1) - top
    up = top - centre
    lean = abs(np.arctan2(up[0], -up[1]))
    size = float(np.hypot(*up))
    across = min(centre[0], 0.7 - centre[0]) - (0.03 + 0.42 * size)
    return max(lean / 0.4, abs(across) / 0.07, abs(centre[1] - 0.04 - size) / 0.09, size / 0.28, 0.035 / size)


def _could_share_a_card(first: Index, second: Index) -> bool:
    """Whether two indices lie as two corners of one card do, seen from any fair angle."""
    size = (first.size + second.size) / 2
    cosine = first.up @ second.up / (first.size * second.size)
    up = first.up / first.size + np.sign(cosine) * second.up / second.size
    up /= np.hypot(*up) + 1e-6
    across, down = np.array([[-up[1], up[0]], -up]) @ (second.centre - first.centre) / size
    if cosine < -0.6:
        return bool(0.3 < down < 18 and abs(across) < 16)
    return bool(cosine > 0.7 and abs(down) < abs(across) and 2.2 < abs(across) < 14)


def _weigh(card: PlayingCard, table: Array) -> None:
    """Each index is a witness, and so are the pips when the whole card shows."""
    evidence, real = np.zeros(len(IDS)), 0.0
    for index in card.indices:
        chances = _index_chances(index, table)
        # The finder saw the corner that the index lies in, and the reader only the index.
        whole = index.whole * float(chances.sum()) ** 0.5 * min(1.0, 0.5 + 1.8 * index.heat)
        evidence += whole * np.log(chances + 1e-4)
        real += (1 - real) * whole
    if card.face:
        face = card.face
        shown = float(np.clip((face.outline.visible - 0.55) / 0.3, 0, 1))
        chances = face.ranks[_RANK_OF] * face.suits[_SUIT_OF]
        evidence += shown * 0.8 * np.log(chances + 2e-3)
        agreed = float(chances[evidence.argmax()])
        real += (1 - real) * face.chance("playing") * max(shown * agreed, 0.7 * bool(card.indices))
    chances = np.exp(evidence - evidence.max())
    card.chances = real * chances / chances.sum()


def _is_firm(card: PlayingCard) -> bool:
    face = card.face
    return face is not None and (face.clear or (face.outline.visible > 0.6 and face.outline.doubt < 0.25))


def _has_both_ends(card: PlayingCard) -> bool:
    return any(index.up @ card.indices[0].up < 0 for index in card.indices)


def _belongs(part: PlayingCard, card: PlayingCard) -> bool:
    """Whether two groups that read alike are one card. Twins are rare, so in doubt they are."""
    if part.face and card.face and _claim_the_same_cells(part.face.outline, card.face.outline):
        return True
    if not part.indices or not card.indices:
        return overlap(part.corners(), card.corners()) > 0.25
    if _is_firm(part) and _is_firm(card):
        return overlap(part.corners(), card.corners()) > 0.5
    if card.face and _is_firm(card) and card.face.outline.visible > 0.85:
        places = _places(part.indices, card.face)
        # An outline with indices at one end only may have stopped short of the other.
        if (places > ((0.68, 0.62) if _has_both_ends(card) else (1, 1))).any(1).all():
            return False
        if (places < (0.52, 0.52)).all():
            return True
    pairs = [(a, b) for a in part.indices for b in card.indices]
    return any(_could_share_a_card(a, b) or np.hypot(*(a.centre - b.centre)) < 0.8 * a.size for a, b in pairs)


def _claim_the_same_cells(first: Outline, second: Outline) -> bool:
    """Looks at two scales may outline one card differently, but two cards can't both show in one place."""
    few, many = sorted((first, second), key=lambda each: len(each.cells) * each.step**2)
    gaps = np.abs(few.cells[:: 1 + len(few.cells) // 40, None] - many.cells).max(2).min(1)
    return bool((gaps < 0.55 * many.step).mean() > 0.5)


def _places(indices: list[Index], face: Face) -> Array:
    """How far each index is from the outline's middle, across and along it. Its edges are at a half."""
    centres = np.array([index.centre for index in indices]).reshape(-1, 2)
    return np.asarray(np.abs(project(centres, homography_between(face.corners, rectangle(1, 1))) - 0.5))


def _by_outline(indices: list[Index], faces: list[Face], table: Array) -> list[PlayingCard]:
    cards = {face: PlayingCard(face=face) for face in faces}
    loose = []
    for index in indices:
        near = [f for f in faces if np.abs(f.outline.cells - index.centre).max(1).min() < 2.5 * index.size]
        owner = min(near, key=lambda face: _corner_miss(index, face), default=None)
        if (
            owner
            and _corner_miss(index, owner) < 1
            and all(_agree(index, o, table) for o in cards[owner].indices)
        ):
            cards[owner].indices.append(index)
        else:
            loose.append(PlayingCard([index]))
    return [*cards.values(), *loose]


def _agree(index: Index, better: Index, table: Array) -> bool:
    """Whether both can be of one card. Two clear readings that differ are two cards, whatever the outline."""
    alike = _index_chances(index, table) @ _index_chances(better, table) > 0.01
    return _could_share_a_card(index, better) and bool(alike or index.merit < 0.93)


def playing_cards(indices: list[Index], faces: list[Face]) -> list[PlayingCard]:
    """Every card that these indices and outlines give a fair reason to see, surest first."""
    table = _letter_table(indices)
    parts = _by_outline(indices, faces, table)
    for part in parts:
        _weigh(part, table)
    cards: list[PlayingCard] = []
    for part in sorted(parts, key=lambda each: (not _is_firm(each), -each.confidence)):
        if not part.indices and part.confidence < 0.3:
            continue
        alike = (each for each in cards if part.chances[IDS.index(each.id)] > 0.2 * part.confidence)
        if card := next((each for each in alike if _belongs(part, each)), None):
            card.indices += part.indices
            card.face = card.face or part.face
            _weigh(card, table)
        else:
            cards.append(part)
    cards.sort(key=lambda each: -each.confidence)
    for card in cards:
        if not _is_firm(card) and any(_hides(other, card) for other in cards if other is not card):
            card.chances *= 0.2
        if not (is_likely_joker(card, cards) if card.id in JOKERS else _has_a_good_witness(card)):
            card.chances *= 0.85 if card.face or any(index.heat > 0.4 for index in card.indices) else 0.55
    return [
        each for each in cards if each.confidence > (0.25 if each.face or each.indices[0].heat > 0.5 else 0.6)
    ]


def _has_a_good_witness(card: PlayingCard) -> bool:
    """A patterned cloth repeats its accidents, so poor indices with no outline never add up to a card."""
    return _is_firm(card) or any(index.merit > 0.94 for index in card.indices)


def _hides(top: PlayingCard, card: PlayingCard) -> bool:
    """Whether the card's only indices are faint and lie in the midst of a card that shows whole."""
    if not (top.face and _is_firm(top) and top.face.outline.visible > 0.85 and top.confidence > SURE):
        return False
    faint = all(index.heat < 0.5 for index in card.indices)
    return faint and bool(card.indices) and bool((_places(card.indices, top.face) < (0.3, 0.44)).all())
