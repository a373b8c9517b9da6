"""A game of Fortuna as the table knows it. Real hands are private, so they are only counts."""

from dataclasses import dataclass, field
from typing import Literal

from deckseer.rules.fortuna.melds import HouseRules, MeldKind
from deckseer.rules.game import Draw, Setup, Switch

DECK_SIZE = 78
HAND_SIZE = 7
FEWEST_PLAYERS, MOST_PLAYERS = 2, 10

FULLY_WILD = Switch("fully-wild", "Triumphs are fully wild: any suit and any rank")
SEVERAL_TRIUMPHS = Switch("several-triumphs", "A Run or Set may hold several Triumphs")
ACE_HIGH = Switch("ace-high", "An Ace may also follow the King")
REDRAW_FROM_DECK = Switch("redraw-from-deck", "Redraw shuffles the discards into the deck")

#: Items are wagers, or the choices of a decision; `check` is no game, and only judges what is laid.
Mode = Literal["wager", "decision", "check"]
#: `power` asks what a discarded Triumph does, `shuffle` waits out a Redraw, and `take` is the last Take.
Phase = Literal["deal", "draw", "play", "power", "shuffle", "take", "over"]


@dataclass(frozen=True)
class Laid:
    """A face-up card and the player on whose side it lies. `seen` means that the camera follows it."""

    key: str
    card: str
    owner: str = ""
    seen: bool = False
    #: Loose cards with the same row were laid as one play.
    row: str = ""
    #: The meld that a loose card is meant to extend, if anyone has said.
    onto: str | None = None


@dataclass(frozen=True)
class Meld:
    """A Run, Set or Pair with its extensions. `kind` is None for cards allowed against the rules."""

    id: str
    owner: str
    kind: MeldKind | None
    cards: tuple[Laid, ...]
    may_take: bool = False

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(each.card for each in self.cards)


@dataclass(frozen=True)
class Item:
    """A wager or a choice. One with no name is its owner's stake, whatever that is."""

    id: str
    name: str = ""
    owner: str | None = None
    #: The meld that it lies on, once taken.
    meld: str | None = None


@dataclass(frozen=True)
class Reading:
    """Up to three cards, read for a player. It is unfinished while real cards are still to be turned."""

    player: str
    question: str = ""
    private: bool = False
    cards: tuple[str, ...] = ()
    reversals: tuple[bool, ...] = ()
    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Virtual:
    """The cards that nobody can see, in a game that the table dealt. The top of `stock` comes first."""

    hands: dict[str, tuple[str, ...]]
    stock: tuple[str, ...]
    #: Whether the players share the table screen, which may then ask for the hand whose turn it is.
    passed_round: bool = False


@dataclass(frozen=True)
class FortunaState:
    mode: Mode = "wager"
    phase: Phase = "deal"
    #: Players, clockwise.
    seats: tuple[str, ...] = ()
    dealer: str = ""
    turn: str = ""
    hands: dict[str, int] = field(default_factory=dict)
    deck: int = DECK_SIZE
    #: The known discards, bottom first, lying on `unseen_discards` that nobody has shown.
    discards: tuple[Laid, ...] = ()
    unseen_discards: int = 0
    #: The discard that the player to move has picked up.
    picked_up: Laid | None = None
    #: The player whom a Draw-two keeps from the discards.
    barred: str | None = None
    #: Cards laid and not yet judged.
    loose: tuple[Laid, ...] = ()
    #: Cards that the camera saw while a Triumph's power was unresolved.
    held: tuple[Draw, ...] = ()
    melds: tuple[Meld, ...] = ()
    items: tuple[Item, ...] = ()
    went_out: str | None = None
    reading: Reading | None = None
    serial: int = 0
    virtual: Virtual | None = None

    @property
    def checking(self) -> bool:
        """Whether cards are only judged, as they are until there are players enough for a game."""
        return self.mode == "check" or len(self.seats) < FEWEST_PLAYERS

    @property
    def discard_count(self) -> int:
        return len(self.discards) + self.unseen_discards

    @property
    def played(self) -> tuple[Laid, ...]:
        return (*(each for meld in self.melds for each in meld.cards), *self.loose)

    def after(self, player: str) -> str:
        """The next player clockwise."""
        return self.seats[(self.seats.index(player) + 1) % len(self.seats)]

    def loose_of(self, player: str) -> tuple[Laid, ...]:
        return tuple(each for each in self.loose if each.owner == player)

    def holder(self, item: Item) -> str | None:
        """The player on whose side an Item lies."""
        return next((meld.owner for meld in self.melds if meld.id == item.meld), None)


def house_rules(setup: Setup) -> HouseRules:
    wild, several, high = (setup.switches.get(s.id, False) for s in (FULLY_WILD, SEVERAL_TRIUMPHS, ACE_HIGH))
    return HouseRules(wild, several, high, setup.numbering)


def name_of(player: str | None, setup: Setup) -> str:
    return next((each.name for each in setup.players if each.id == player), "A former player")
