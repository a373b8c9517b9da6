"""What can be undone and redone, folded from the latest events."""

from collections.abc import Sequence

from deckseer.rules.game import Viewer
from deckseer.service.table.edits import card_name
from deckseer.service.table.records import REACH, Action, Event, Record

_Stack = list[tuple[int, Action]]


class UndoStacks:
    """Everyone shares the stacks, but only the GM sees the secret actions in them."""

    def __init__(self) -> None:
        self._done: _Stack = []
        self._undone: _Stack = []
        self._latest = 0

    def note(self, event: Event, number: int | None = None) -> None:
        self._latest = self._latest + 1 if number is None else number
        if event.action:
            self._done.append((self._latest, event.action))
            # A redo that vanished would tell others that the GM had done something.
            self._undone = [each for each in self._undone if event.action.secret and not each[1].secret]
        elif event.undid:
            _move(event.undid, self._done, self._undone)
        elif event.redid:
            _move(event.redid, self._undone, self._done)
        if len(self._done) > REACH:
            del self._done[0]

    @property
    def has_forgotten(self) -> bool:
        return self._latest > REACH

    def undoable(self, viewer: Viewer) -> Action | None:
        return self._top(self._done, viewer)

    def redoable(self, viewer: Viewer) -> Action | None:
        return self._top(self._undone, viewer)

    def _top(self, stack: _Stack, viewer: Viewer) -> Action | None:
        for number, action in reversed(stack):
            if number > self._latest - REACH and (viewer.role == "gm" or not action.secret):
                return action
        return None


def undo_label(records: Sequence[Record]) -> str | None:
    """What undo calls a step, in words that all who know of it may read. None for one that it skips."""
    if all(map(_is_routine, records)):
        return None
    if len(records) > 1:
        return f"{len(records)} cards"
    (record,) = records
    command = record.entry.command
    if command.draw and command.kind in ("card", "flip"):
        name = card_name(record.entry.face)
        return name[0].upper() + name[1:]
    notes = [note for note in record.notes if record.secret or note.audience is None]
    words = (notes[0].headline or notes[0].text) if notes else command.kind.replace("-", " ").capitalize()
    return words.rstrip(".") if len(words) <= 60 else words[:59] + "…"


def _is_routine(record: Record) -> bool:
    """Whether the camera only kept track of something, which undo should look past."""
    command = record.entry.command
    if command.draw is None or command.draw.source != "camera":
        return False
    idle = record.status != "held" and all(change[1][:1] == ["lying"] for change in record.patch)
    return command.kind == "remove" or (not record.notes and (idle or command.kind == "move"))


def _move(action_id: str, source: _Stack, target: _Stack) -> None:
    for index in reversed(range(len(source))):
        if source[index][1].id == action_id:
            target.append(source.pop(index))
            return
