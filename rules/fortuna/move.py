"""One command of Fortuna being carried out, with what its rules all need to hand."""

from collections.abc import Sequence
from dataclasses import replace

from deckseer.rules import args
from deckseer.rules.errors import InvalidError
from deckseer.rules.fortuna.melds import HouseRules
from deckseer.rules.fortuna.state import FortunaState, house_rules, name_of
from deckseer.rules.game import Tone
from deckseer.rules.move import BaseMove, Drawn


class Move(BaseMove[FortunaState]):
    @property
    def rules(self) -> HouseRules:
        return house_rules(self.setup)

    def say(
        self, text: str, headline: str | None = None, tone: Tone = "plain", cards: Sequence[Drawn] = ()
    ) -> None:
        super().say(text, headline, tone, cards)
        if self.state.virtual:  # No card that the table dealt is a draw to be corrected.
            self.notes[-1] = replace(self.notes[-1], draws=())

    def name(self, player: str | None) -> str:
        return name_of(player, self.setup)

    def player(self, key: str = "player", default: str | None = None) -> str:
        """The seated player that an argument names."""
        return args.choice(self.args, key, self.state.seats, default=default)

    def require_game(self) -> None:
        """Raises unless a game is being played."""
        if self.state.checking:
            raise InvalidError("No game is on: this table is only checking melds.")
        if self.state.phase == "over":
            raise InvalidError("The game is over. Deal again to play on.")

    def require_turn(self, player: str) -> None:
        """Objects when a player's own device acts for someone else."""
        if self.command.by.role == "player" and self.command.by.player != player:
            self.object(f"That is for {self.name(player)} to do.")
