"""An open table: takes commands from devices and the camera, one at a time, and gives each its view."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random, SystemRandom
from typing import Any

from deckseer.rules import args
from deckseer.rules.cards import FACE_DOWN
from deckseer.rules.errors import InvalidError
from deckseer.rules.game import Command, Draw, Game, Json, Viewer
from deckseer.service.table import edits, views
from deckseer.service.table.amending import AMENDING, keys_concerned, read_edit
from deckseer.service.table.arranging import ARRANGING, read_arrangement
from deckseer.service.table.changes import what_changed
from deckseer.service.table.errors import MissingError, StorageError
from deckseer.service.table.log import Log
from deckseer.service.table.orders import Order
from deckseer.service.table.playing import REMARK, scope_of
from deckseer.service.table.records import FOLLOWING, REACH, Entry, State, short_hash
from deckseer.service.table.rulebook import Rulebook
from deckseer.service.table.timeline import Draft, Timeline
from deckseer.service.table.undo import undo_label


@dataclass(frozen=True)
class Seen:
    """A command that comes from a picture. An unknown card brings the best guesses."""

    command: Command
    candidates: tuple[str, ...] = ()


@dataclass(frozen=True)
class Receipt:
    """`notes` are the lines of history that a command added, as far as its sender may read them."""

    repeated: bool = False
    key: str | None = None
    notes: Sequence[Json] = ()


class Table:
    """Thread-safe. A method that raises has changed nothing; one that returns has saved its change."""

    def __init__(
        self,
        path: Path,
        games: Mapping[str, Game[Any]],
        *,
        read_only: bool = False,
        clock: Callable[[], float] = time.time,
        chance: Random | None = None,
    ) -> None:
        self.id = path.stem
        self.lock = threading.RLock()
        self._clock = clock
        self._chance = chance or SystemRandom()
        self._log = Log(path, read_only=read_only)
        try:
            if self._log.game not in games:
                raise StorageError(f"{path.name} is a table of {self._log.game}, a game that is not here.")
            self.game = games[self._log.game]
            self.rules = Rulebook(self.game)
            self.settings = self._log.settings()
            self.timeline = Timeline(self._log, self.rules)
            self._views = views.Views(self.timeline, self.rules)
            self.rules.load(self.timeline.state)
        except Exception as error:
            self._log.close()
            if isinstance(error, ValueError):
                raise self._log.damaged() from error
            raise

    def close(self) -> None:
        with self.lock:
            self._log.close()

    def view(self, viewer: Viewer) -> Json:
        with self.lock:
            return self._views.of(viewer, self.settings)

    @property
    def state(self) -> State:
        with self.lock:
            return self.timeline.state

    def is_blank(self) -> bool:
        """Whether nothing has ever been played here, not even something since undone."""
        with self.lock:
            return self._log.last_id() == 1 and not self.settings.zones

    def conceals(self) -> bool:
        """Whether the cards that the camera sees now are for the GM alone."""
        with self.lock:
            private = self.state["private"]
            return bool(private and private["camera"]) or self.rules.conceals(self.state)

    def draw(self, key: str, viewer: Viewer) -> Draw:
        """A recent draw as it stands now, corrections included."""
        with self.lock:
            return edits.face([row.record.entry for row in self.timeline.reaching([key], viewer)], key)[1]

    def history(self, viewer: Viewer, skip: int, most: int) -> list[Json]:
        with self.lock:
            return list(islice(views.lines(self.timeline.records(), viewer), skip, skip + most))

    def configure(self, **changes: object) -> None:
        with self.lock:
            settings = self.settings.changed(**changes)
            if settings != self.settings:
                self._log.save_settings(settings)
                self.settings = settings

    def ask(self, order: Order) -> Json:
        """The game's answer to a private question. Nothing is stored."""
        with self.lock:
            state, command = self.timeline.state, Command(order.kind, order.by, order.args)
            game_state = self.rules.load(state, scope_of(self.rules, state, command))
            answer = self.game.ask(game_state, command, self.rules.setup(state, self.settings.numbering))
        if answer is None:
            raise InvalidError(f"{self.game.title} has no question {order.kind!r}")
        return answer

    def submit(self, order: Order) -> Receipt:
        """Carries out a device's command, unless one with its id has been carried out already."""
        with self.lock:
            key = short_hash("draw", order.id) if order.kind in ("card", "virtual", "insert") else None
            if self._log.knows(order.id):
                return Receipt(True, key)
            if order.kind in ("undo", "redo"):
                self._reverse(order)
                return Receipt()
            if order.kind in AMENDING:
                draft = self._edit(order, key)
            elif order.kind in ARRANGING:
                draft = self._arrange(order)
            else:
                entry = self._entry(order.id, self._command(order, key))
                draft = self._add(order.id, [entry], strict=[entry.id])
            return Receipt(False, key, views.new_lines(draft, order.by))

    def observe(self, command_id: str, seen: Sequence[Seen], viewer: Viewer) -> Receipt:
        """Plays what a picture showed, as one step. What the game refuses is left out, with a warning."""
        with self.lock:
            if self._log.knows(command_id):
                return Receipt(True)
            lying = self.timeline.state["lying"]
            entries = [
                replace(self._entry(short_hash(command_id, index), each.command), candidates=each.candidates)
                for index, each in enumerate(seen)
                if each.command.kind in ("card", "flip")
                or (each.command.draw and each.command.draw.key in lying)
            ]
            if not entries:
                return Receipt()
            return Receipt(notes=views.new_lines(self._add(command_id, entries, strict=()), viewer))

    def _entry(self, entry_id: str, command: Command) -> Entry:
        scope = scope_of(self.rules, self.timeline.state, command)
        seed = self._chance.getrandbits(52)  # So that it survives a JSON reader that has only doubles.
        return Entry(entry_id, round(self._clock(), 3), command, seed, self.settings.numbering, scope)

    def _command(self, order: Order, key: str | None) -> Command:
        command = Command(order.kind, order.by, order.args, force=order.force)
        state = self.timeline.state
        if order.kind in FOLLOWING:
            lying = state["lying"].get(order.key)
            if lying is None or (lying["scope"] != "public" and order.by.role != "gm"):
                raise MissingError("that card is not on the table")
            if order.kind != "flip":
                return replace(command, draw=order.draw(order.key, lying["card"]))
            if lying["card"] != FACE_DOWN:
                raise InvalidError("that card is not face down")
            return replace(command, draw=order.draw(order.key, order.card(self.game.kind)))
        if key is None:
            return command
        if order.kind != "virtual":
            return replace(command, kind="card", draw=order.draw(key, order.card(self.game.kind)))
        command = replace(command, kind="card", draw=order.draw(key, FACE_DOWN))
        game_state = self.rules.load(state, scope_of(self.rules, state, command))
        deck = self.game.drawable(game_state, command, self.rules.setup(state, self.settings.numbering))
        if not deck:
            raise InvalidError("the virtual deck has no cards left")
        return replace(command, draw=order.draw(key, self._chance.choice(deck)))

    def _add(self, command_id: str, entries: Sequence[Entry], strict: Sequence[str]) -> Draft:
        state, first = self.timeline.state, entries[0]
        swept = [
            question["key"]
            for question in state["questions"]
            if question["scope"] == first.scope and question["key"] not in state["lying"]
        ]
        if swept and first.command.kind == "card":  # Nobody answered, and the group has moved on.
            rows = self.timeline.reaching(swept, Viewer("gm"))
            passed = edits.pass_over([row.record.entry for row in rows], swept)
            draft = self.timeline.rewriting(rows, [*passed, *entries], strict, None)
        else:
            draft = self.timeline.adding(entries, strict)
        added = draft.records[-len(entries) :]
        self.timeline.commit(command_id, draft, undo_label(added), all(record.secret for record in added))
        return draft

    def _arrange(self, order: Order) -> Draft:
        asked = read_arrangement(order, self.game, self.timeline.state["players"], self.settings)
        entry = self._entry(order.id, Command(order.kind, order.by, asked.args))
        draft = self.timeline.adding([replace(entry, scope=asked.scope, remarks=asked.notes)], [entry.id])
        self.timeline.commit(
            order.id, draft, undo_label(draft.records), asked.scope != "public", asked.settings
        )
        self.settings = asked.settings
        return draft

    def _edit(self, order: Order, new_key: str | None) -> Draft:
        def new_card() -> Entry:
            return self._entry(order.id, self._command(order, new_key))

        rows = self.timeline.reaching(keys_concerned(order), order.by)
        edit = read_edit(order, [row.record.entry for row in rows], self.game.kind, new_card)
        if edit.scope != "public" and order.by.role != "gm":
            raise MissingError("there is no such draw")
        draft = self.timeline.rewriting(rows, edit.entries, edit.touched, order.by)
        if order.kind != "answer":
            notes = what_changed(edit.label, draft.replaced, draft.records)
            remark = self._entry(short_hash("remark", order.id), Command(REMARK, order.by))
            draft = self.timeline.extended(draft, replace(remark, scope=edit.scope, remarks=notes))
        self.timeline.commit(order.id, draft, edit.label, edit.scope != "public")
        return draft

    def _reverse(self, order: Order) -> None:
        stacks, redo = self.timeline.stacks, order.kind == "redo"
        action = stacks.redoable(order.by) if redo else stacks.undoable(order.by)
        if action is None:
            reach = f" in the last {REACH:,} commands" if stacks.has_forgotten else ""
            raise InvalidError(f"there is nothing to {order.kind}{reach}")
        if args.text(order.args, "action", default=action.id) != action.id:
            raise InvalidError(f"the table has moved on; check what there is to {order.kind} now")
        self.timeline.reverse(order.id, action, order.by, redo=redo)
