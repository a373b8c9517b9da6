"""A table's present and past, and the few ways in which they change: add, rewrite, undo and redo."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from deckseer.rules.errors import ForbiddenError
from deckseer.rules.game import Viewer
from deckseer.service.table import edits
from deckseer.service.table.chain import Chain, Link
from deckseer.service.table.changes import protect_secrets
from deckseer.service.table.errors import MissingError
from deckseer.service.table.log import FIRST_ROW, Log, Row
from deckseer.service.table.playing import play
from deckseer.service.table.records import REACH, Action, Entry, Event, Record, State
from deckseer.service.table.rulebook import Rulebook
from deckseer.service.table.settings import Settings
from deckseer.service.table.undo import UndoStacks


@dataclass(frozen=True)
class Draft:
    """A future that is not stored yet: `links` would take the place of `replaced`, after the row `base`."""

    base: int
    replaced: list[Record]
    links: list[Link]

    @property
    def records(self) -> list[Record]:
        return [link.record for link in self.links]


class Timeline:
    def __init__(self, log: Log, rules: Rulebook) -> None:
        self._log = log
        self._rules = rules
        self._chain = Chain(log)
        self.head = log.events(1)[-1][1].head
        #: How many commands have been stored since the table was opened.
        self.changes = 0

    @cached_property
    def stacks(self) -> UndoStacks:
        stacks = UndoStacks()
        for number, event in self._log.events(REACH):
            stacks.note(event, number)
        return stacks

    @property
    def state(self) -> State:
        return self._chain.state(self.head)

    def rows(self) -> Iterator[Row]:
        return self._chain.back(self.head)

    def records(self) -> Iterator[Record]:
        """Every record that stands, newest first."""
        return (row.record for row in self.rows())

    def transcript(self) -> tuple[State, list[bytes]]:
        """The first state, and the JSON of every later record that stands, oldest first."""
        return self._chain.state(FIRST_ROW), self._log.bodies(self.head)[1:]

    def reaching(self, keys: Collection[str], viewer: Viewer) -> list[Row]:
        """The rows from the first that holds one of these draws, as far as the viewer knows of them."""
        rows, wanted, seen, first = [], set(keys), 0, 0
        for row in self.rows():
            rows.append(row)
            entry = row.record.entry
            if entry.key in keys and row.record.shows(viewer) and entry.command.kind in ("card", "flip"):
                first = len(rows)
                wanted.discard(entry.key)
                if not wanted and entry.command.kind == "card":
                    break
            seen += not row.record.secret
            if seen >= REACH:
                break
        if wanted:
            raise MissingError(f"there is no such draw in the last {REACH:,} steps")
        return list(islice(rows, first))[::-1]

    def adding(self, entries: Sequence[Entry], strict: Collection[str]) -> Draft:
        return Draft(self.head, [], play(self._rules, self.state, entries, strict=strict))

    def rewriting(
        self, rows: Sequence[Row], entries: Sequence[Entry], strict: Collection[str], by: Viewer | None
    ) -> Draft:
        """Plays `entries` in place of the last `rows`. `by` is whoever asked, unless it is the table."""
        return self._replayed(rows[0].parent, rows, entries, strict, by, rows)

    def extended(self, draft: Draft, entry: Entry) -> Draft:
        state = draft.links[-1].after if draft.links else self._chain.state(draft.base)
        return Draft(draft.base, draft.replaced, [*draft.links, *play(self._rules, state, [entry])])

    def commit(
        self, command: str, draft: Draft, label: str | None, secret: bool, settings: Settings | None = None
    ) -> None:
        """Stores a draft. With a `label`, it is a step that can be undone."""
        rows = self._chain.rows_for(draft.base, draft.links)
        head = rows[-1].id if rows else draft.base
        action = Action(command, label, secret, self.head, head) if label else None
        self._append(command, Event(head, action), rows, settings)

    def reverse(self, command: str, action: Action, by: Viewer, *, redo: bool) -> None:
        """Undoes or redoes an action. If nothing has happened since, that only moves the head."""
        source, head = (action.before, action.after) if redo else (action.after, action.before)
        rows: list[Row] = []
        if self.head != source:
            draft = self._transplanted(source, head, by)
            rows = self._chain.rows_for(draft.base, draft.links)
            head = rows[-1].id if rows else draft.base
        else:
            self._keep_concealed(self._chain.state(head), by)
        event = Event(head, redid=action.id) if redo else Event(head, undid=action.id)
        self._append(command, event, rows, None)

    def _transplanted(self, source: int, target: int, by: Viewer) -> Draft:
        base = self._chain.fork(self._chain.fork(source, target), self.head)
        old, new, now = (self._chain.since(base, head) for head in (source, target, self.head))
        entries = edits.transplant(*([row.record.entry for row in rows] for rows in (now, old, new)))
        return self._replayed(base, now, entries, (), by, [*now, *new])

    def _replayed(
        self,
        base: int,
        rows: Sequence[Row],
        entries: Sequence[Entry],
        strict: Collection[str],
        by: Viewer | None,
        recorded: Sequence[Row],
    ) -> Draft:
        kept = 0
        while kept < min(len(rows), len(entries)) and rows[kept].record.entry == entries[kept]:
            base, kept = rows[kept].id, kept + 1
        earlier: dict[str, list[Link]] = {}
        for row in recorded:
            earlier.setdefault(row.record.entry.id, []).append(self._chain.link(row))
        links = play(self._rules, self._chain.state(base), entries[kept:], strict=strict, earlier=earlier)
        draft = Draft(base, [row.record for row in rows[kept:]], links)
        if by and by.role != "gm":
            protect_secrets(draft.replaced, draft.records)
            self._keep_concealed(links[-1].after if links else self._chain.state(base), by)
        return draft

    def _keep_concealed(self, after: State, by: Viewer) -> None:
        """Nobody else's undo may give the camera back to the room while the GM's cards are under it."""
        if by.role != "gm" and self._rules.conceals(self.state) and not self._rules.conceals(after):
            raise ForbiddenError("Only the GM can change that now.")

    def _append(self, command: str, event: Event, rows: list[Row], settings: Settings | None) -> None:
        stacks = self.stacks
        self._log.append(command, event, rows, settings)
        self._chain.adopt(rows)
        self.head = event.head
        self.changes += 1
        stacks.note(event)
