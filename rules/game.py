"""What a game must provide for a table to run it.

A game's state is a tree of frozen dataclasses, tuples, string-keyed dicts and JSON scalars, with cards
held as ids. The table stores each step as a change to that tree, so the state holds only what play still
needs (history is the notes), and a field added later has a default.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, Literal, TypeVar

from deckseer.rules.cards import DeckKind, Numbering

State = TypeVar("State")
Json = dict[str, Any]
Role = Literal["gm", "player", "table", "overlay"]
Tone = Literal["plain", "success", "failure", "critical", "fumble", "event", "warning"]


@dataclass(frozen=True)
class Viewer:
    """Who is looking or acting. `player` is the id of the player whose own device this is."""

    role: Role
    player: str | None = None


@dataclass(frozen=True)
class Player:
    id: str
    name: str


@dataclass(frozen=True)
class Switch:
    """A house rule that a table can turn on or off."""

    id: str
    label: str
    default: bool = False


@dataclass(frozen=True)
class Setup:
    """The table's settings when a command is given. `switches` has every switch of the game."""

    players: tuple[Player, ...] = ()
    switches: Mapping[str, bool] = field(default_factory=dict)
    numbering: Numbering = "rider-waite-smith"


@dataclass(frozen=True)
class Place:
    """The zone that a card lies in. `owner` is a player's id for a lane, and the game's id for a spot."""

    kind: Literal["lane", "spot", "discards"]
    owner: str | None = None


@dataclass(frozen=True)
class Draw:
    """One physical card, from the camera, a photo, the picker or the virtual deck alike.

    `key` names this draw for as long as the table exists. `card` is an id of the game's kind, or
    `face-down`; never `unknown`, since the table holds an unnamed card back until someone answers.
    `touching` has the keys of the draws that it overlaps, and `together` those that landed with it. Only a
    draw whose `source` is the camera is followed afterwards, as it moves or leaves.
    """

    key: str
    card: str
    source: Literal["camera", "photo", "tap", "virtual"] = "tap"
    reversed: bool = False
    sideways: bool = False
    place: Place | None = None
    touching: tuple[str, ...] = ()
    together: tuple[str, ...] = ()


@dataclass(frozen=True)
class Command:
    """One thing that happened at the table.

    Every game takes four kinds that carry a `draw`: `card` (it came to rest), `flip` (a face-down draw was
    turned; same key), `move` (it slid to another place) and `remove` (it left the table). Other kinds are
    the game's own. `args` is unchecked input from a device; a tapped `card` may carry some too. The camera
    acts as the `table` role, and can't answer a warning: its commands never raise `IllegalError`.
    """

    kind: str
    by: Viewer
    args: Mapping[str, Any] = field(default_factory=dict)
    draw: Draw | None = None
    force: bool = False


@dataclass(frozen=True)
class Note:
    """A line of history. One with a `headline` is a result, shown in large type.

    `text` says why, in a sentence. `draws` has the keys of `cards`, so that a tap can correct one.
    `audience` is None for everyone, or the players who may see it besides the GM. `tally` names the bar of
    `Game.odds` that this result counts towards.
    """

    text: str
    headline: str | None = None
    tone: Tone = "plain"
    cards: tuple[str, ...] = ()
    draws: tuple[str, ...] = ()
    audience: tuple[str, ...] | None = None
    tally: str | None = None


@dataclass(frozen=True)
class Step(Generic[State]):
    """The state after a command, and what to say of it.

    A `secret` step exists for the GM alone: no other device learns of it, or of the cards in it.
    """

    state: State
    notes: tuple[Note, ...] = ()
    secret: bool = False


class Game(ABC, Generic[State]):
    """A rule book. Methods are pure, and their only chance is the `Random` that they are handed."""

    id: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str]
    kind: ClassVar[DeckKind]
    switches: ClassVar[tuple[Switch, ...]] = ()
    #: The quick reference, as (heading, text).
    reference: ClassVar[tuple[tuple[str, str], ...]] = ()
    #: Whether players hold hands, which shared screens must not show even when the camera sees them.
    private_hands: ClassVar[bool] = False
    state_type: type[State]

    @abstractmethod
    def start(self, setup: Setup) -> State:
        """A new table, ready for its first card."""

    @abstractmethod
    def seat(self, state: State, setup: Setup) -> State:
        """The state after players were added, renamed or removed."""

    @abstractmethod
    def act(self, state: State, command: Command, setup: Setup, chance: Random) -> Step[State]:
        """Carries out a command, or raises `InvalidError`, `IllegalError` or `ForbiddenError`."""

    @abstractmethod
    def view(self, state: State, viewer: Viewer, setup: Setup) -> Json:
        """All that this viewer may know of the state, ready for the game's screen."""

    @abstractmethod
    def drawable(self, state: State, command: Command, setup: Setup) -> Sequence[str]:
        """The cards in the virtual deck that this command would draw from."""

    def confidants(self, state: State) -> Collection[str]:
        """The players who know more than the table screen. All others but the GM are given its view."""
        return ()

    def odds(self, setup: Setup) -> Mapping[str, float]:
        """The true chance of each `Note.tally`, in chart order. Empty charts the cards by suit."""
        return {}

    def conceals(self, state: State) -> bool:
        """Whether cards in view are now the GM's secret, so that no other device gets the camera."""
        return False

    def ask(self, state: State, command: Command, setup: Setup) -> Json | None:
        """Answers a private question that changes and stores nothing, or None for an unknown kind."""
        return None
