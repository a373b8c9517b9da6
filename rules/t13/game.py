"""T13's cards, by CJ Moseley: Wyrd plays on spots, Ordeal plays for Pips, and Yarn plays on the story."""

from collections.abc import Callable, Collection, Sequence
from random import Random

from deckseer.rules import args
from deckseer.rules.game import Command, Draw, Game, Json, Setup, Step, Viewer
from deckseer.rules.t13 import amend, arrivals, cast, decks, ordeal, view, wyrd, yarn
from deckseer.rules.t13.move import Move
from deckseer.rules.t13.state import ACE_IS_NUMBER, GRUNTS_PLAY, T13State

_CARD_COMMANDS: dict[str, Callable[[Move, Draw], None]] = {
    "card": arrivals.landed,
    "flip": arrivals.flipped,
    "move": arrivals.slid,
    "remove": arrivals.left,
}
_COMMANDS: dict[str, Callable[[Move], None]] = {
    "add": cast.add,
    "edit": cast.edit,
    "retire": cast.retire,
    "refill": cast.refill,
    "aim": arrivals.aim,
    "dismiss": arrivals.dismiss,
    "cross": amend.cross,
    "copy": amend.copy,
    "pay": amend.pay,
    "discard": wyrd.discard,
    "act": wyrd.target_acts,
    "crisis": wyrd.crisis,
    "action": ordeal.declare,
    "purpose": ordeal.set_purpose,
    "applies": ordeal.rule_on_effect,
    "close": ordeal.close,
    "end-turn": ordeal.end_turn,
    "yarn": yarn.begin,
    "yarn-source": yarn.swap_source,
    "yarn-offer": yarn.offer,
    "yarn-withdraw": yarn.withdraw,
    "yarn-rule": yarn.rule,
    "decks": decks.set_decks,
    "pack": decks.set_pack,
    "drop-pack": decks.drop_pack,
}
_REFERENCE = (
    ("Spots", "Every Character, Descendant and Pact has one, and only its top card works. A Jack, Queen, "
     "King or Ace stays until it is covered or discarded. Any other card takes effect and goes."),
    ("Wyrd plays", "At any time, on anyone you can touch or affect. Lay the card sideways for Crossed."),
    ("Face down", "It silences what lies beneath, then turns and resolves when the target acts."),
    ("Jokers", "A joker copies any card but a court: the red one Normal, the black one Crossed."),
    ("The Wyrd hand", "Chi × cap ÷ maximum Chi, rounded down. The cap is 1 for a Grunt, 5 for a Mercari "
     "and 10 for a Solo."),
    ("Ordeal plays", "Add the Annex's Draw to your Pool. Then a Facet or Skill plays 1 card, a Talent 2, a "
     "Power 3, a Super-Skill 4 and a Super-Annex 5."),
    ("Pips", "Face value, with Jack 11, Queen 12, King 13, Ace 14 and joker 15. Trumps add 2: Spades to "
     "attack and perceive, Hearts to heal and deceive, Clubs to defend and control, Diamonds to move and "
     "prepare."),
    ("The Pool limit", "At the end of your turn, keep no more than Scale + active Hitches."),
    ("Yarn plays", "Solos and Plots lay several cards from hand and Pool. The Referee allows or vetoes."),
)  # fmt: skip


class T13(Game[T13State]):
    id = "t13"
    title = "T13"
    credit = "T13 is by CJ Moseley, who reserves all rights to it."
    kind = "playing"
    switches = (ACE_IS_NUMBER, GRUNTS_PLAY)
    reference = _REFERENCE
    private_hands = True
    state_type = T13State

    def start(self, setup: Setup) -> T13State:
        return cast.seated(T13State(), setup)

    def seat(self, state: T13State, setup: Setup) -> T13State:
        return cast.seated(state, setup)

    def act(self, state: T13State, command: Command, setup: Setup, chance: Random) -> Step[T13State]:
        move = Move(state, command, setup, chance)
        move.carry_out(self.title, _CARD_COMMANDS, _COMMANDS)
        move.state = wyrd.tidied(move.state, move.book)
        return move.step()

    def view(self, state: T13State, viewer: Viewer, setup: Setup) -> Json:
        return view.view(state, viewer, setup)

    def confidants(self, state: T13State) -> Collection[str]:
        piled = (each for spot in state.spots for each in spot.pile.cards)
        played = (*piled, *(each.wyrd for each in state.recent))
        return {each.known_to for each in played if each.face_down and each.known_to}

    def drawable(self, state: T13State, command: Command, setup: Setup) -> Sequence[str]:
        own = state.character_of(command.by.player)
        payer = args.text(command.args, "payer", default=own.id if own else "")
        return decks.undealt(state, payer)

    def ask(self, state: T13State, command: Command, setup: Setup) -> Json | None:
        return view.effects(state, setup) if command.kind == "effects" else None
