"""Opposed checks and initiative: every side draws, and the best hand wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from deckseer.rules.cards import TAROT_DECK, Numbering
from deckseer.rules.delta_green.arcana import CRITS, FUMBLES, listed, named

# A hand's strength is one number: what its first card makes it, plus the worth of its best card.
FUMBLED, PLAIN, CRITICAL = 0, 100, 200
DUD, _MAJOR = 0, 50


@dataclass(frozen=True)
class Ranking:
    """How cards rank at this table. With `duds_rank`, a later Tower or Moon is a Major like any other."""

    numbering: Numbering = "rider-waite-smith"
    duds_rank: bool = False

    def worth(self, card_id: str) -> int:
        """Majors over Minors, then the number. Suits have no order."""
        return _worths(self.numbering, self.duds_rank)[card_id]

    def strength(self, hand: Sequence[str], draw: int = 1) -> int:
        """At a `draw` of zero or fewer, the one card drawn counts only if it crits or fumbles."""
        if hand[0] in FUMBLES:
            return FUMBLED + max(map(self.worth, hand[1:]), default=DUD)
        if hand[0] in CRITS:
            return CRITICAL + max(map(self.worth, hand))
        return PLAIN + (max(map(self.worth, hand)) if draw > 0 else DUD)

    def improved(self, strength: int, added: str) -> int:
        """A card bought after losing counts for its worth alone: it can't crit, or undo a fumble."""
        return max(strength, PLAIN + self.worth(added)) if PLAIN <= strength < CRITICAL else strength

    def describe(self, hand: Sequence[str], draw: int = 1) -> str:
        """What a hand stands on, such as "a critical (The Sun)"."""
        best = max(hand, key=self.worth)
        if hand[0] in FUMBLES:
            return f"a fumble ({named(hand[0])})"
        if hand[0] in CRITS:
            return f"a critical ({named(hand[0])})" + ("" if best == hand[0] else f" and {named(best)}")
        return named(best) if draw > 0 else f"no critical at zero cards ({named(best)})"


@cache
def _worths(numbering: Numbering, duds_rank: bool) -> dict[str, int]:
    worths = {each.id: (each.number(numbering) or 0) + _MAJOR * each.is_major for each in TAROT_DECK}
    return worths if duds_rank else worths | {"the-tower": DUD, "the-moon": DUD}


def leaders(strengths: Sequence[int]) -> list[int]:
    """The sides with the best hand: one wins, several redraw, and none means that all fumbled."""
    best = max(strengths)
    return [side for side, strength in enumerate(strengths) if strength == best and best >= PLAIN]


def explain(names: Sequence[str], hands: Sequence[str], leading: Sequence[int]) -> str:
    """The result in a sentence, from each side's name and the description of its hand."""
    if not leading:
        return "Every side fumbled, so nobody wins."
    if leading[1:]:
        tied = listed(f"{names[side]} with {hands[side]}" for side in leading)
        return f"A tie between {tied}: they draw again."
    beaten = listed(hand for side, hand in enumerate(hands) if side != leading[0])
    return f"{names[leading[0]]} wins with {hands[leading[0]]}, over {beaten}."
