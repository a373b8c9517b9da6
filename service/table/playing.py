"""Carries out entries: the game's commands, the table's own, and cards that wait for a question."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from deckseer.rules.cards import UNKNOWN
from deckseer.rules.errors import DeckseerError, ForbiddenError, IllegalError
from deckseer.rules.game import Command, Note, Step
from deckseer.service.table.arranging import ARRANGING
from deckseer.service.table.chain import Link
from deckseer.service.table.patches import difference, same
from deckseer.service.table.records import (
    FOLLOWING,
    SHOWING,
    Entry,
    Lying,
    Question,
    Record,
    Scope,
    State,
    Status,
)
from deckseer.service.table.rulebook import Rulebook

REMARK = "table:remark"
_MOST_LYING = 300  # Nobody says when a tapped card leaves the table, so the oldest are forgotten.


@dataclass(frozen=True)
class _Outcome:
    state: State
    scope: Scope
    notes: tuple[Note, ...] = ()
    status: Status = "played"


def play(
    rules: Rulebook,
    state: State,
    entries: Iterable[Entry],
    *,
    strict: Collection[str] = (),
    earlier: Mapping[str, Sequence[Link]] | None = None,
) -> list[Link]:
    """Carries out entries in order.

    A refusal of one whose id is in `strict` is raised; any other is recorded as skipped. An entry that
    meets just the state that it met in `earlier` keeps that outcome, whatever the rules now say.
    """
    links = []
    for entry in entries:
        outcome = _recalled(state, entry, (earlier or {}).get(entry.id, ()))
        if outcome is None:
            try:
                outcome = _carry_out(rules, state, entry, insist=entry.id not in strict)
            except DeckseerError as error:
                if entry.id in strict:
                    raise
                outcome = _skipped(state, entry, error)
        after: State = {**outcome.state, "lying": _lying_after(state, entry, outcome.scope)}
        entry = replace(entry, scope=outcome.scope)
        links.append(
            Link(state, Record(entry, difference(state, after), outcome.notes, outcome.status), after)
        )
        state = after
    return links


def scope_of(rules: Rulebook, state: State, command: Command) -> Scope:
    """Who a new command is for, before the game has had its say."""
    draw, private = command.draw, state["private"]
    if draw and command.kind in FOLLOWING and draw.key in state["lying"]:
        scope = state["lying"][draw.key]["scope"]
        if scope != "public" or command.kind != "flip":
            return scope
    camera = draw is not None and draw.source == "camera" and command.by.role == "table"
    if private and (private["camera"] if camera else command.by.role == "gm"):
        return "private"
    return "secret" if _concealed(rules, state, command) else "public"


def _concealed(rules: Rulebook, state: State, command: Command) -> bool:
    draw = command.draw
    if draw is None or command.kind not in SHOWING:
        return False
    return (draw.source == "camera" or command.by.role == "gm") and rules.conceals(state)


def _recalled(state: State, entry: Entry, links: Sequence[Link]) -> _Outcome | None:
    def relevant(state: State) -> object:
        return {**state, "lying": state["lying"].get(entry.key or "")}

    for link in links:
        if link.record.entry == entry and same(relevant(link.before), relevant(state)):
            return _Outcome(link.after, entry.scope, link.record.notes, link.record.status)
    return None


def _carry_out(rules: Rulebook, state: State, entry: Entry, *, insist: bool) -> _Outcome:
    command = entry.command
    if command.kind == REMARK:
        return _Outcome(state, entry.scope, entry.remarks)
    if command.kind in ARRANGING:
        return _Outcome(_arranged(rules, state, entry), entry.scope, entry.remarks)
    if entry.scope == "private" and not state["private"]:
        return _Outcome(state, entry.scope, status="skipped")
    if (draw := command.draw) and command.kind in FOLLOWING:
        lying = state["lying"].get(draw.key)
        if command.kind == "flip":
            command = command if lying else replace(command, kind="card")
        elif lying is None or lying["card"] == UNKNOWN:
            return _Outcome(state, entry.scope, status="skipped")
        else:
            command = replace(command, draw=replace(draw, card=lying["card"]))
    if command.draw and command.draw.card == UNKNOWN:
        return _asked(state, entry, command.draw.key)
    if command.draw and any(question["scope"] == entry.scope for question in state["questions"]):
        return _held(rules, state, entry, command)
    return _acted(rules, state, entry, command, insist=insist)


def _acted(rules: Rulebook, state: State, entry: Entry, command: Command, *, insist: bool) -> _Outcome:
    def act(command: Command) -> Step[State]:
        return rules.act(state, entry.scope, command, rules.setup(state, entry.numbering), entry.seed)

    try:
        step = act(command)
    except IllegalError:
        if not insist:
            raise
        step = act(replace(command, force=True))  # It did happen, and there is nobody to warn.
    if entry.scope == "private":
        return _Outcome(step.state, "private", step.notes)
    hidden = step.secret or _concealed(rules, state, command)
    if entry.scope == "secret" and not hidden:
        # What was once secret must never be played in the open, whatever has been undone before it.
        return _Outcome(state, "secret", status="skipped")
    return _Outcome(step.state, "secret" if hidden else "public", step.notes)


def _asked(state: State, entry: Entry, key: str) -> _Outcome:
    if entry.passed:
        text = "Play went on without a card that nobody named. Tap it to name it."
        return _Outcome(state, entry.scope, (Note(text, None, "warning", (UNKNOWN,), (key,)),), "skipped")
    question = Question(key=key, candidates=list(entry.candidates), scope=entry.scope, waiting=0)
    return _Outcome({**state, "questions": [*state["questions"], question]}, entry.scope, status="held")


def _held(rules: Rulebook, state: State, entry: Entry, command: Command) -> _Outcome:
    """A card behind an open question waits, unless the game finds it to be a secret of the GM's."""
    try:
        outcome = _acted(rules, state, entry, command, insist=True)
        if outcome.scope != entry.scope:
            return outcome
    except ForbiddenError:
        raise
    except DeckseerError:
        pass  # It may be in order once the unknown card has been played.
    questions: list[Question] = [
        {**each, "waiting": each["waiting"] + 1}
        if each["scope"] == entry.scope and command.kind in SHOWING
        else each
        for each in state["questions"]
    ]
    return _Outcome({**state, "questions": questions}, entry.scope, status="held")


def _arranged(rules: Rulebook, state: State, entry: Entry) -> State:
    kind, args = entry.command.kind, entry.command.args
    if kind == "players":
        return rules.seat(state, args["players"], entry.numbering)
    if kind == "switches":
        return {**state, "switches": {**state["switches"], **args}}
    if args["on"]:
        game = state["private"]["game"] if state["private"] else state["game"]
        return {**state, "private": {"game": game, "camera": args["camera"]}}
    shared = [question for question in state["questions"] if question["scope"] != "private"]
    return {**state, "private": None, "questions": shared}


def _skipped(state: State, entry: Entry, error: DeckseerError) -> _Outcome:
    command = entry.command
    if command.kind in ("move", "remove"):
        return _Outcome(state, entry.scope, status="skipped")
    # A refusal is worded for whoever gave the command, so only the table screen's may be read by all.
    cause = f": {error}" if command.by.role == "table" and not command.args.get("face_down") else ""
    subject = "This card" if command.draw else f"“{command.kind}”"
    note = Note(f"{subject} was left out{cause}".rstrip(".") + ".", tone="warning")
    if command.draw:
        note = replace(note, cards=(entry.face,), draws=(command.draw.key,))
    return _Outcome(state, entry.scope, (note,), "skipped")


def _lying_after(state: State, entry: Entry, scope: Scope) -> dict[str, Lying]:
    command, draw, lying = entry.command, entry.command.draw, state["lying"]
    if draw is None or command.kind == "move":
        return lying
    if command.kind == "remove":
        return {key: each for key, each in lying.items() if key != draw.key}
    lying = {**lying, draw.key: Lying(card=entry.face, scope=scope)}
    alike = [key for key, each in lying.items() if each["scope"] == scope]
    if len(alike) > _MOST_LYING:
        del lying[alike[0]]
    return lying
