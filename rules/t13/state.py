"""A T13 table: its cast, their spots, and the plays in progress. Hands and Pools are counts."""

from dataclasses import dataclass, field
from typing import Literal

from deckseer.rules.game import Draw, Setup, Switch
from deckseer.rules.t13.limits import pool_limit, wyrd_hand
from deckseer.rules.t13.packs import Pack
from deckseer.rules.t13.piles import Book, Pile, Wyrd

ACE_IS_NUMBER = Switch("ace-not-court", "The Ace is not a court card")
GRUNTS_PLAY = Switch("grunt-wyrd", "A Grunt with full Chi holds a Wyrd card", default=True)

#: Every kind but a Referee's Plot has a spot.
Kind = Literal["character", "descendant", "pact", "plot"]
Source = Literal["hand", "pool"]


@dataclass(frozen=True)
class Annex:
    """Something that a character can do. Using it adds `draw` cards to the Pool."""

    name: str
    tier: str = "skill"
    draw: int = 1
    #: What it is usually for, which gives its trump suit.
    purpose: str | None = None


@dataclass(frozen=True)
class Member:
    """A Character, Descendant, Pact or Plot. `player` is whose it is, or None for the Referee's."""

    id: str
    name: str
    kind: Kind = "character"
    player: str | None = None
    tier: str = "mercari"
    chi: int = 10
    max_chi: int = 10
    scale: int = 1
    active_hitches: int = 0
    hand: int = 0
    pool: int = 0
    reserve: int = 0
    annexes: tuple[Annex, ...] = ()
    #: Nobody else can touch or affect them just now, so nobody else may play a Wyrd card on them.
    out_of_reach: bool = False
    #: Whether the name is the player's, and so changes with it.
    follows_player: bool = False

    @property
    def holds_cards(self) -> bool:
        return self.kind in ("character", "plot")

    @property
    def may_yarn(self) -> bool:
        return self.kind == "plot" or (self.kind == "character" and self.tier == "solo")

    @property
    def pool_limit(self) -> int:
        return pool_limit(self.scale, self.active_hitches)

    def hand_limit(self, setup: Setup) -> int:
        return wyrd_hand(self.tier, self.chi, self.max_chi, setup.switches.get(GRUNTS_PLAY.id, True))


@dataclass(frozen=True)
class Spot:
    """A member's own spot has the member's id. An extra one adds a "+" to that of the spot that gave it."""

    id: str
    member: str
    pile: Pile = field(default_factory=Pile)


@dataclass(frozen=True)
class Play:
    """A recent Wyrd play, kept so that its payer, its way up or a joker's copy can still be given."""

    wyrd: Wyrd
    spot: str


@dataclass(frozen=True)
class Spent:
    """A card in an Ordeal or Yarn play, and where it came from."""

    key: str
    card: str
    source: Source = "pool"


@dataclass(frozen=True)
class Action:
    """An Ordeal action, which claims cards until it has as many as its tier plays."""

    member: str
    name: str
    tier: str
    purpose: str | None = None
    cards: tuple[Spent, ...] = ()
    is_open: bool = True
    #: By a working card's key, whether people have said that it applies.
    rulings: dict[str, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Yarn:
    """Cards played together to change the story, for the Referee to allow or veto."""

    id: str
    member: str
    text: str = ""
    cards: tuple[Spent, ...] = ()
    is_open: bool = True


@dataclass(frozen=True)
class T13State:
    cast: tuple[Member, ...] = ()
    spots: tuple[Spot, ...] = ()
    #: Cards that no spot or action has claimed yet.
    waiting: tuple[Draw, ...] = ()
    recent: tuple[Play, ...] = ()
    action: Action | None = None
    yarns: tuple[Yarn, ...] = ()
    decks: int = 2
    deck_each: bool = False
    pack: Pack = field(default_factory=Pack)
    #: The players who have been given a Character.
    seated: tuple[str, ...] = ()
    serial: int = 0

    def member(self, member_id: str) -> Member:
        return next(each for each in self.cast if each.id == member_id)

    def character_of(self, player: str | None) -> Member | None:
        return next((m for m in self.cast if player and m.player == player and m.holds_cards), None)

    def spot(self, spot_id: str | None) -> Spot | None:
        return next((each for each in self.spots if each.id == spot_id), None)

    def spot_name(self, spot: Spot) -> str:
        name, extra = self.member(spot.member).name, spot.id.count("+")
        return f"{name}'s pile {extra + 1}" if extra else name

    @property
    def open_action(self) -> Action | None:
        return self.action if self.action and self.action.is_open else None

    @property
    def open_yarn(self) -> Yarn | None:
        return next((each for each in self.yarns if each.is_open), None)


def book_of(state: T13State, setup: Setup) -> Book:
    return Book(state.pack.effects, not setup.switches.get(ACE_IS_NUMBER.id, False))
