"""What a table of Delta Green keeps. Each draw carries the house rules under which it was declared."""

from dataclasses import dataclass, field, replace
from typing import Literal

from deckseer.rules.delta_green import checks, opposed, sanity
from deckseer.rules.delta_green.agents import Agent
from deckseer.rules.delta_green.arcana import FULL_DECK, KILLERS
from deckseer.rules.delta_green.dice import Dice, Faces, Rolled, roll

#: A result is `pending` while a token could change it, and `fatal` until a person confirms the death.
Status = Literal["drawing", "pending", "fatal", "final"]
Purpose = Literal["plain", "damage", "lethal", "wp", "san"]


@dataclass(frozen=True)
class Laid:
    """A card on the table. `lane` is the player in whose lane it lies."""

    key: str
    card: str
    lane: str | None = None


def faces_of(cards: tuple[Laid, ...]) -> list[str]:
    return [each.card for each in cards]


@dataclass(frozen=True)
class Hand:
    """Someone's cards for a check. With no `agent`, the Handler draws for someone of that `name`."""

    agent: str | None
    name: str
    skill: str
    rating: int
    pool: str | None = None
    difficulty: int = 0
    speciality: int = 0
    penalty: int = 0
    tokens: int = 0
    deck_size: int = len(FULL_DECK)
    cards: tuple[Laid, ...] = ()

    @property
    def draw(self) -> int:
        """The cards due, which may be zero or fewer. A short deck draws what it has."""
        return min(
            self.rating + self.difficulty + self.tokens - self.penalty - self.speciality, self.deck_size
        )


@dataclass(frozen=True)
class Check:
    """A skill or stat check or, if it has a `loss`, a SAN check."""

    hand: Hand
    loss: sanity.Loss | None = None
    fumble_ends: bool = False
    extremes: bool = False
    added: int = 0
    #: The percentage at which it succeeded without a card.
    automatic: int | None = None
    status: Status = "drawing"

    @property
    def verdict(self) -> checks.Verdict:
        cards = faces_of(self.hand.cards)
        if self.automatic is not None:
            text = f"A rating of {self.hand.rating} covers {self.automatic}%: an automatic success."
            return checks.Verdict("success", text, 0)
        if self.loss:
            return checks.judge_san(cards)
        return checks.judge_check(cards, self.hand.draw, added=self.added, fumble_ends=self.fumble_ends)


@dataclass(frozen=True)
class Roll:
    """Dice rolled by an agent, or against one. `deck` is whose cards are drawn; None is the Handler's."""

    purpose: Purpose
    dice: Dice
    faces: Faces
    by: str | None = None
    target: str | None = None
    deck: str | None = None
    killers: tuple[str, ...] = ()
    cards: tuple[Laid, ...] = ()
    typed: int | None = None
    redrawn: bool = False
    status: Status = "drawing"

    @property
    def deadly(self) -> frozenset[str]:
        return KILLERS.union(self.killers) if self.purpose == "lethal" else frozenset()

    @property
    def rolled(self) -> Rolled:
        if self.typed is not None:
            return Rolled(f"Real dice show {self.typed} on {self.dice}.", total=self.typed)
        return roll(faces_of(self.cards), self.dice, self.faces, self.deadly)


@dataclass(frozen=True)
class Side:
    """One side of a contest, with the strength of its hand in each round that it has drawn.

    The last `added` cards of its hand were bought after it lost. While it is `drawing`, one is to come.
    """

    hand: Hand
    strengths: tuple[int, ...] = ()
    drawing: bool = True
    added: int = 0


@dataclass(frozen=True)
class Contest:
    """An opposed check, or initiative."""

    sides: tuple[Side, ...]
    ranking: opposed.Ranking
    initiative: bool = False
    status: Status = "drawing"
    text: str = ""
    winner: int | None = None


@dataclass(frozen=True)
class Order:
    """Who acts when, after initiative."""

    names: tuple[str, ...]
    turn: int = 0
    round: int = 1


@dataclass(frozen=True)
class Desk:
    """The Handler has an agent's deck behind the screen, and has shown these cards from it."""

    agent: str
    cards: tuple[str, ...] = ()
    #: Shuffles the suggestions.
    seed: int = 0


@dataclass(frozen=True)
class State:
    """One check, roll or contest is in play at a time, but a SAN check stays beside the roll for its loss.

    It is `open`, and takes every card, until it is settled and its cards `lying` in view are swept away. At
    other times a card is `held` for the next declaration. `hidden` has the keys of the desk's cards in view.
    """

    agents: dict[str, Agent] = field(default_factory=dict)
    check: Check | None = None
    roll: Roll | None = None
    contest: Contest | None = None
    open: bool = False
    lying: tuple[str, ...] = ()
    held: tuple[Laid, ...] = ()
    deaths: tuple[Roll, ...] = ()
    order: Order | None = None
    desk: Desk | None = None
    hidden: tuple[str, ...] = ()

    @property
    def action(self) -> Check | Roll | Contest | None:
        return self.contest or self.roll or self.check

    @property
    def concealed(self) -> bool:
        return self.desk is not None or bool(self.hidden)

    def with_agent(self, agent: Agent) -> "State":
        return replace(self, agents=self.agents | {agent.id: agent})

    def deck_of(self, agent: str | None) -> tuple[str, ...]:
        """The true cards of an agent's deck, which only the Handler may learn of."""
        return sanity.remaining(self.agents[agent].removed) if agent else FULL_DECK
