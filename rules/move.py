"""One command being carried out, for games whose rules take several steps over it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Generic, Protocol, Self

from deckseer.rules.args import Args
from deckseer.rules.errors import IllegalError, InvalidError
from deckseer.rules.game import Command, Draw, Note, Setup, State, Step, Tone


class Drawn(Protocol):
    """A card that is known by its draw."""

    @property
    def key(self) -> str: ...

    @property
    def card(self) -> str: ...


@dataclass
class BaseMove(Generic[State]):
    """The state so far, and what has been said of it."""

    state: State
    command: Command
    setup: Setup
    chance: Random
    notes: list[Note] = field(default_factory=list)

    @property
    def args(self) -> Args:
        return self.command.args

    @property
    def by_camera(self) -> bool:
        return self.command.draw is not None and self.command.draw.source == "camera"

    def carry_out(
        self,
        title: str,
        card_rules: Mapping[str, Callable[[Self, Draw], None]],
        other_rules: Mapping[str, Callable[[Self], None]],
    ) -> None:
        """Runs the rule for the command's kind. `title` names the game when there is none."""
        kind, draw = self.command.kind, self.command.draw
        if kind in card_rules and draw:
            card_rules[kind](self, draw)
        elif kind in other_rules:
            other_rules[kind](self)
        else:
            raise InvalidError(f"{title} has no command {kind[:40]!r}")

    def say(
        self, text: str, headline: str | None = None, tone: Tone = "plain", cards: Sequence[Drawn] = ()
    ) -> None:
        ids, keys = tuple(each.card for each in cards), tuple(each.key for each in cards)
        self.notes.append(Note(text, headline, tone, ids, keys))

    def object(self, reason: str) -> None:
        """Refuses an illegal play, unless it is forced or the camera saw it happen: those are noted."""
        if not (self.command.force or self.by_camera):
            raise IllegalError(reason)
        self.say(reason if self.by_camera else f"Allowed: {reason}", tone="warning")

    def step(self) -> Step[State]:
        return Step(self.state, tuple(self.notes))
