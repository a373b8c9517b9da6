"""A table as one JSON document, and back. It holds the history that stands, but not what was undone."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from deckseer.rules import args
from deckseer.rules.cards import FACE_DOWN, UNKNOWN, card
from deckseer.rules.errors import InvalidError
from deckseer.rules.game import Command, Game, Viewer
from deckseer.service.table.chain import SNAPSHOT_EVERY
from deckseer.service.table.documents import check_tree, read_object
from deckseer.service.table.faults import invalid
from deckseer.service.table.log import FIRST_ROW, Row
from deckseer.service.table.patches import patched
from deckseer.service.table.playing import REMARK
from deckseer.service.table.records import FOLLOWING, REACH, Entry, Record, Seat, State
from deckseer.service.table.rulebook import Rulebook
from deckseer.service.table.settings import MOST_PLAYERS, Settings
from deckseer.service.table.table import Table

FORMAT = "deckseer-table"
VERSION = 1
LARGEST_EXPORT = 100_000_000
_LARGEST_STATE = 2_000_000
_LATEST_TIME = 32_000_000_000  # Windows can't show a date beyond the year 3000.


@dataclass(frozen=True)
class _Export:
    settings: Settings
    start: State
    records: list[Record]


_EXPORT, _STATE = TypeAdapter(_Export), TypeAdapter(State)
_SEATS, _FLAGS = TypeAdapter(list[Seat]), TypeAdapter(dict[str, bool])


def export_table(table: Table) -> bytes:
    """JSON with a line to each record. It holds the GM's secrets."""
    with table.lock:
        start, records = table.timeline.transcript()
        head = {
            "format": FORMAT,
            "version": VERSION,
            "game": table.game.id,
            "settings": table.settings.model_dump(mode="json"),
            "start": start,
        }
    fields = "".join(f'"{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in head.items())
    lines = b",\n".join(records)
    return b'{\n%s"records": [\n%s\n]\n}\n' % (fields.encode(), lines)


def read_export(
    data: bytes, games: Mapping[str, Game[Any]], now: float
) -> tuple[Game[Any], Settings, list[Row]]:
    if len(data) > LARGEST_EXPORT:
        raise InvalidError(f"the export is over the limit of {LARGEST_EXPORT // 10**6} MB")
    tree = read_object(data, "the export")
    if tree.get("format") != FORMAT:
        raise InvalidError(f'this is not an exported table: it lacks "format": "{FORMAT}"')
    if args.integer(tree, "version", low=1) > VERSION:
        raise InvalidError("this table was exported by a newer deckseer; upgrade to import it")
    game = games[args.choice(tree, "game", games)]
    try:
        export = _EXPORT.validate_python(tree)
    except ValidationError as error:
        raise invalid(error.errors()) from None
    at = export.records[0].entry.at if export.records else now
    rows = [first_row(export.start, at), *_rows(export, Rulebook(game))]
    return game, export.settings.changed(paused_by=None), rows


def first_row(state: State, at: float) -> Row:
    return Row(FIRST_ROW, 0, 0, Record(Entry("start", at, Command(REMARK, Viewer("table"))), []), state)


def _rows(export: _Export, rules: Rulebook) -> Iterator[Row]:
    state, where, ids = export.start, "start", set()
    try:
        _check_size(state)
        _check_shape(state, rules)
        _check_views(state, rules)
        for depth, record in enumerate(export.records, 1):
            where = f"records.{depth - 1}"
            _check_record(record)
            if record.entry.id in ids:
                raise InvalidError("this record is here twice")
            ids.add(record.entry.id)
            state = patched(state, record.patch)
            kept, last = depth % SNAPSHOT_EVERY == 0, depth == len(export.records)
            recent = depth > len(export.records) - REACH  # Only these can become the present again.
            if kept or last:
                _check_size(state)
            if kept or recent:
                _check_shape(state, rules)
            if last or (kept and recent):
                _check_views(state, rules)
            yield Row(depth + 1, depth, depth, record, state if kept else None)
    except ValidationError as error:
        raise InvalidError(f"{where}: {invalid(error.errors())}") from None
    except ValueError as error:
        raise InvalidError(f"{where}: {error}") from None


def _check_record(record: Record) -> None:
    entry, command = record.entry, record.entry.command
    if not 0 <= entry.at < _LATEST_TIME:
        raise InvalidError("its time is out of range")
    if (command.draw is None) == (command.kind in ("card", *FOLLOWING)):
        raise InvalidError(
            f"a {command.kind[:40]!r} command {'takes no' if command.draw else 'needs a'} draw"
        )
    named = [each for note in (*record.notes, *entry.remarks) for each in note.cards]
    for each in (*named, *entry.candidates, *([command.draw.card] if command.draw else [])):
        _check_card(each)
    if command.kind == "players":
        _SEATS.validate_python(command.args.get("players"), strict=True, extra="forbid")
    elif command.kind in ("switches", "private"):
        _FLAGS.validate_python(command.args, strict=True)
        if command.kind == "private" and set(command.args) != {"on", "camera"}:
            raise InvalidError("a 'private' command takes on and camera")


def _check_card(card_id: str) -> None:
    if card_id not in (FACE_DOWN, UNKNOWN):
        card(card_id)


def _check_size(state: State) -> None:
    check_tree(state, "the state")
    if len(json.dumps(state)) > _LARGEST_STATE:
        raise InvalidError(f"the state is over the limit of {_LARGEST_STATE // 10**6} MB")


def _check_shape(state: State, rules: Rulebook) -> None:
    _STATE.validate_python(state, strict=True, extra="forbid")
    rules.load(state, "private")
    rules.load(state)


def _check_views(state: State, rules: Rulebook) -> None:
    for lying in state["lying"].values():
        _check_card(lying["card"])
    viewers = [
        Viewer("gm"),
        Viewer("table"),
        *(Viewer("player", seat["id"]) for seat in state["players"][:MOST_PLAYERS]),
    ]
    try:
        for viewer in viewers:
            rules.game.view(rules.load(state), viewer, rules.setup(state))
    except Exception as error:  # A state of the right shape can still be one that play never reaches.
        raise InvalidError(f"this is not a state that {rules.game.title} can be in") from error
