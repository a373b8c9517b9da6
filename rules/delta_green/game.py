"""Delta Green as a table runs it: its house rules, and its commands."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from deckseer.rules import args
from deckseer.rules.delta_green.agents import Agent
from deckseer.rules.delta_green.arcana import FULL_DECK
from deckseer.rules.delta_green.play import checking, contesting, desk, flow, rolling, sheets
from deckseer.rules.delta_green.play.request import Request
from deckseer.rules.delta_green.reference import REFERENCE
from deckseer.rules.delta_green.state import State
from deckseer.rules.delta_green.view import view
from deckseer.rules.game import Command, Game, Json, Setup, Step, Switch, Viewer

COMMANDS: dict[str, flow.Handler] = {
    "card": flow.place,
    "flip": flow.place,
    "move": flow.move,
    "remove": flow.sweep,
    "check": flow.declaring(checking.declare),
    "san": flow.declaring(checking.declare_san),
    "roll": flow.declaring(rolling.declare),
    "opposed": flow.declaring(contesting.declare_opposed),
    "initiative": flow.declaring(contesting.declare_initiative),
    "adjust": flow.adjust,
    "automatic": checking.automatic,
    "buy": flow.buy,
    "typed": rolling.typed,
    "handlers-deck": rolling.use_handlers_deck,
    "killers": rolling.set_killers,
    "redraw": flow.redraw,
    "death": rolling.rule_on_death,
    "stand": contesting.stand,
    "next-turn": contesting.next_turn,
    "end-combat": contesting.end_combat,
    "accept": flow.accept,
    "clear": flow.clear,
    "agent": sheets.edit,
    "new-agent": sheets.start_again,
    "rest": sheets.rest,
}
HANDLERS_COMMANDS: dict[str, flow.Handler] = {
    "open-desk": desk.open_desk,
    "close-desk": desk.close_desk,
    "pull": desk.pull,
    "record": desk.record,
    "recover": desk.recover,
}


class DeltaGreen(Game[State]):
    id = "delta-green"
    title = "Delta Green"
    credit = "Tarot conversion by Curtis (Cube Drone). Delta Green is from Arc Dream Publishing."
    kind = "tarot"
    switches = (
        Switch("fumble-ends-draw", "A fumble card before any success ends the draw"),
        Switch("duds-rank", "In an opposed check, a later Tower or Moon ranks as a Major"),
        Switch("san-extremes", "On a SAN check, a crit loses the least and a fumble the most"),
        Switch("dice-minors-only", "Only Minors count for dice, but for a d20"),
        Switch("dice-on-handlers-deck", "Always roll dice on the Handler's deck"),
    )
    reference = REFERENCE
    state_type = State

    def start(self, setup: Setup) -> State:
        return self.seat(State(), setup)

    def seat(self, state: State, setup: Setup) -> State:
        """Every player has an agent. That of a player who leaves is kept, out of sight."""
        for player in setup.players:
            agent = state.agents.get(player.id, Agent(player.id, player.name))
            state = state.with_agent(replace(agent, player=player.name))
        return state

    def act(self, state: State, command: Command, setup: Setup, chance: Random) -> Step[State]:
        commands = COMMANDS | HANDLERS_COMMANDS
        kind = args.choice({"kind": command.kind}, "kind", commands)
        if kind in HANDLERS_COMMANDS:
            args.require_role(command.by, "gm", to="use the SAN desk")
        args.require_role(command.by, "gm", "table", "player", to="play")
        return commands[kind](state, Request(command, setup, chance))

    def view(self, state: State, viewer: Viewer, setup: Setup) -> Json:
        return view(state, viewer, setup)

    def drawable(self, state: State, command: Command, setup: Setup) -> Sequence[str]:
        return flow.drawable(state, command)

    def odds(self, setup: Setup) -> Mapping[str, float]:
        return {bar: len(cards) / len(FULL_DECK) for bar, cards in checking.TALLIES.items()}

    def conceals(self, state: State) -> bool:
        return state.concealed
