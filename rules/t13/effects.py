"""What a Wyrd card does, Normal and Crossed. The court cards are built in; a pack adds to them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from deckseer.rules.cards import card

PileChange = Literal["extra", "lock"]
ReserveChange = Literal["open", "discard", "take-hand"]

#: What an action is for, and the suit that is trumps for it.
PURPOSES = {
    "attack": "spades",
    "perception": "spades",
    "healing": "hearts",
    "deception": "hearts",
    "defence": "clubs",
    "control": "clubs",
    "movement": "diamonds",
    "preparation": "diamonds",
}


@dataclass(frozen=True)
class Side:
    """One way of playing a card.

    The table adds `pips`, and `success` and `failure` Levels, to the target's Ordeal plays: all of them,
    those with this `purpose`, or those for which someone says that `when` holds. It gives the target an extra
    pile or locks this one. What else `text` says is for people to apply.
    """

    text: str
    pips: int = 0
    purpose: str | None = None
    pile: PileChange | None = None
    success: int = 0
    failure: int = 0
    when: str | None = None
    stakes: str | None = None
    #: What it does to the target's Reserve, which one tap carries out.
    reserve: ReserveChange | None = None

    @property
    def bears_on_actions(self) -> bool:
        return bool(self.pips or self.success or self.failure or self.stakes)


@dataclass(frozen=True)
class Effect:
    name: str
    normal: Side
    crossed: Side

    def side(self, crossed: bool) -> Side:
        return self.crossed if crossed else self.normal


#: A table's own effects, by card id.
Effects = Mapping[str, Effect]


def _levels(name: str, doing: str, purpose: str | None = None, when: str | None = None) -> Effect:
    return Effect(
        name,
        Side(f"+2 Success Levels {doing}.", success=2, purpose=purpose, when=when),
        Side(f"+2 Failure Levels {doing}.", failure=2, purpose=purpose, when=when),
    )


COURT_EFFECTS: Effects = {
    "jack-of-diamonds": Effect(
        "Hitch", Side("Hitches give twice the Chi."), Side("Triggered Hitches may be ignored.")
    ),
    "queen-of-diamonds": _levels("Smith", "when making or mending", when="making or mending"),
    "king-of-diamonds": _levels("Escape", "when moving", "movement"),
    "ace-of-diamonds": _levels("Success", "at anything"),
    "jack-of-hearts": Effect(
        "Double Bluff",
        Side("The target gains another pile.", pile="extra"),
        Side("What lies beneath is discarded, and the pile is locked until a Crisis.", pile="lock"),
    ),
    "queen-of-hearts": Effect(
        "Double Score", Side("Add a further rolled Score."), Side("Scores are halved.")
    ),
    "king-of-hearts": _levels("Heal Wounds", "when treating wounds", "healing"),
    "ace-of-hearts": Effect(
        "Ignore Wounds", Side("Wounds have no effect."), Side("Wounds act a level worse.")
    ),
    "jack-of-clubs": Effect(
        "Charm",
        Side(
            "+2 Success Levels in social actions, and a Reserve opens.",
            success=2,
            when="social",
            reserve="open",
        ),
        Side("+2 Failure Levels in social actions, and the Reserve closes.", failure=2, when="social"),
    ),
    "queen-of-clubs": Effect(
        "Plan",
        Side(
            "+1 Success Level for those on the plan, and the team has a Reserve.",
            success=1,
            when="on the plan",
            reserve="open",
        ),
        Side(
            "+2 Success Levels when acting alone; the Hand becomes a Reserve and is redrawn.",
            success=2,
            when="alone",
            reserve="take-hand",
        ),
    ),
    "king-of-clubs": Effect(
        "Mage",
        Side("+2 Success Levels at magic, and a Reserve opens.", success=2, when="magic", reserve="open"),
        Side(
            "+2 Failure Levels at magic, and the Reserve is discarded.",
            failure=2,
            when="magic",
            reserve="discard",
        ),
    ),
    "ace-of-clubs": Effect(
        "Trap",
        Side("+2 Success Levels when setting traps.", success=2, when="setting a trap"),
        Side("+2 Failure Levels when coping with traps.", failure=2, when="coping with a trap"),
    ),
    "jack-of-spades": Effect(
        "Gun",
        Side(
            "No difficulty from range, and +1 Success Level at range; the Stakes go up.",
            success=1,
            when="at range",
            stakes="Stakes up",
        ),
        Side(
            "−2 Success Levels, and range costs more; the Stakes go down.",
            success=-2,
            when="at range",
            stakes="Stakes down",
        ),
    ),
    "queen-of-spades": Effect(
        "Spot Hidden",
        Side("+2 Success Levels when noticing.", success=2, purpose="perception"),
        Side("+2 Success Levels when hiding.", success=2, when="hiding"),
    ),
    "king-of-spades": Effect(
        "Fear",
        Side("More cards on psychological attacks."),
        Side("Fewer cards on psychological attacks against the target."),
    ),
    "ace-of-spades": Effect(
        "Death",
        Side(
            "+21 Pips when attacking, at Extreme Stakes.", pips=21, purpose="attack", stakes="Extreme Stakes"
        ),
        Side("+21 Pips when defending, at Low Stakes.", pips=21, purpose="defence", stakes="Low Stakes"),
    ),
}
UNLISTED = Side("The Referee says what it does.")


def is_court(card_id: str, aces: bool = True) -> bool:
    """Whether a card stays on a spot: a Jack, Queen or King, and the Ace unless the table says not."""
    rank = card(card_id).rank
    return rank in ("jack", "queen", "king") or (aces and rank == "ace")


def effect_of(card_id: str, pack: Effects) -> Effect:
    """A card's effect: the pack's, else the built-in one, else one that leaves it to the Referee."""
    return pack.get(card_id) or COURT_EFFECTS.get(card_id) or Effect(card(card_id).name, UNLISTED, UNLISTED)
